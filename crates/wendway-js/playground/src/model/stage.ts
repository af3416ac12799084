import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Point } from "wendway";

import type { Crowd } from "../crowd.js";
import type { Built } from "../work/jobs.js";

const ORBIT_KEYS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function geometryOf(positions: Float32Array): THREE.BufferGeometry {
  return new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(positions, 3));
}

function seeThrough(opacity: number): THREE.MaterialParameters {
  return { opacity, transparent: true, depthWrite: false };
}

/** Puts objects in a group, in place of its old ones, whose memory on the graphics card is freed. */
function refill(group: THREE.Group, ...objects: THREE.Object3D[]): void {
  for (const old of group.children as THREE.Mesh<THREE.BufferGeometry, THREE.Material>[]) {
    old.geometry.dispose();
    old.material.dispose();
    if (old instanceof THREE.InstancedMesh) old.dispose();
  }
  group.clear();
  if (objects.length > 0) group.add(...objects);
}

/** The 3D canvas: a level, the map over it, a path and a crowd, seen by an orbiting camera. */
export class Stage {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #camera = new THREE.PerspectiveCamera(40);
  readonly #controls: OrbitControls;
  readonly #scene = new THREE.Scene();
  /** Holds all that is in the level's own coordinates, and is turned if its up is Z. */
  readonly #world = new THREE.Group();
  readonly #level = new THREE.Group();
  /** Holds all that is drawn a little above the ground. */
  readonly #raised = new THREE.Group();
  readonly #map = new THREE.Group();
  readonly #path = new THREE.Group();
  readonly #agents = new THREE.Group();
  /** Nothing above this is drawn. */
  readonly #ceiling = new THREE.Plane(new THREE.Vector3(0, -1, 0));
  readonly #box = new THREE.Box3();
  /** The radius of the sphere round the level. */
  #reach = 1;
  #isZUp = false;
  /** Whether anything has changed since the last picture. */
  #isStale = true;

  /** @param onPick Is given the place on the map that was clicked. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    onPick: (point: Point) => void,
  ) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.clippingPlanes = [this.#ceiling];
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.addEventListener("change", () => (this.#isStale = true));
    const sun = new THREE.DirectionalLight(0xffffff, 1.7);
    sun.position.set(-1, 2.5, 1.6);
    this.#scene.add(sun, new THREE.HemisphereLight(0xdfe9ff, 0x252b36, 1.3), this.#world);
    this.#world.add(this.#level, this.#raised.add(this.#map, this.#path, this.#agents));
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#listen(onPick);
  }

  /** Shows a level's triangles, or with none, only the map. Their backs are see-through, like a roof that faces inwards. */
  showLevel(triangles: Float32Array | undefined): void {
    const sides = [{ side: THREE.FrontSide }, { side: THREE.BackSide, ...seeThrough(0.25) }];
    const meshes = sides.map((side) => {
      const material = new THREE.MeshLambertMaterial({ color: 0x77869b, flatShading: true, ...side });
      return new THREE.Mesh(geometryOf(triangles ?? new Float32Array()), material);
    });
    refill(this.#level, ...(triangles ? meshes : []));
    this.#isStale = true;
  }

  /** Hides all that is above this share of the level's height, to show what is indoors. */
  cutAway(share: number): void {
    const { min, max } = this.#box;
    this.#ceiling.constant = share < 1 ? THREE.MathUtils.lerp(min.y, max.y, share) : max.y + 10 * this.#reach;
    this.#isStale = true;
  }

  setUp(isZUp: boolean): void {
    this.#isZUp = isZUp;
    this.#world.rotation.x = isZUp ? -Math.PI / 2 : 0;
  }

  showMap(built: Built | undefined): void {
    this.#isStale = true;
    if (!built) return refill(this.#map);
    const lines = (ends: Float32Array, color: number, opacity: number): THREE.LineSegments =>
      new THREE.LineSegments(geometryOf(ends), new THREE.LineBasicMaterial({ color, opacity, transparent: true }));
    const surface = (corners: Float32Array, color: number, opacity: number): THREE.Mesh => {
      const paint = { color, side: THREE.DoubleSide, flatShading: true, ...seeThrough(opacity) };
      return new THREE.Mesh(geometryOf(corners), new THREE.MeshLambertMaterial(paint));
    };
    const [side, count] = [built.blockSize, built.blocks.length / 3];
    const stone = new THREE.MeshLambertMaterial({ color: 0x77869b });
    const blocks = new THREE.InstancedMesh(new THREE.BoxGeometry(side, side, side), stone, count);
    for (let at = 0; at < count; at++) {
      blocks.setMatrixAt(at, new THREE.Matrix4().setPosition(new THREE.Vector3().fromArray(built.blocks, 3 * at)));
    }
    const ground = [surface(built.ground, 0x24dcab, 0.7), surface(built.islands, 0x8f9bff, 0.22)];
    const edges = [
      lines(built.seams, 0x06382c, 0.35),
      lines(built.walls, 0xc9fff0, 1),
      lines(built.links, 0xff9db1, 0.9),
    ];
    refill(this.#map, ...ground, ...(count > 0 ? [blocks] : []), ...edges);
  }

  showPath(points: Float32Array): void {
    const stops = Array.from({ length: points.length / 3 }, (_, at) => new THREE.Vector3().fromArray(points, 3 * at));
    const width = this.#reach / 170;
    const solid = (geometry: THREE.BufferGeometry, color: number, at: THREE.Vector3): THREE.Mesh => {
      // The path shows through walls and floors.
      const mesh = new THREE.Mesh(
        geometry,
        new THREE.MeshBasicMaterial({ color, depthTest: false, transparent: true }),
      );
      mesh.renderOrder = 1;
      mesh.position.copy(at);
      return mesh;
    };
    const legs = stops.slice(1).map((to, at) => {
      const [from, way] = [stops[at], to.clone().sub(stops[at])];
      const leg = solid(new THREE.CapsuleGeometry(width, way.length(), 2, 6), 0xffc857, from.clone().lerp(to, 0.5));
      leg.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, way.normalize());
      return leg;
    });
    const ends = stops.length > 0 ? [stops[0], stops[stops.length - 1]] : [];
    const balls = ends.map((end, at) => solid(new THREE.SphereGeometry(3.5 * width), at ? 0xffc857 : 0xffffff, end));
    refill(this.#path, ...legs, ...balls);
    this.#isStale = true;
  }

  /** Makes a body for each of some agents, which `draw` then moves. */
  showAgents(count: number, radius: number, height: number): void {
    const body = new THREE.CapsuleGeometry(radius, Math.max(height - 2 * radius, 0), 4, 10).translate(0, height / 2, 0);
    const colour = new THREE.MeshLambertMaterial({ color: 0x8fc4ff });
    const bodies = new THREE.InstancedMesh(body.rotateX(this.#isZUp ? Math.PI / 2 : 0), colour, count);
    bodies.frustumCulled = false;
    refill(this.#agents, ...(count > 0 ? [bodies] : []));
    this.#isStale = true;
  }

  fit(): void {
    this.#world.updateMatrixWorld();
    const box = this.#box.setFromObject(this.#level.children.length > 0 ? this.#level : this.#map);
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    this.#reach = Math.max(radius, 1e-3);
    this.#raised.position.set(0, 0, 0).setComponent(this.#isZUp ? 2 : 1, this.#reach / 350);
    this.#resize();
    const halfView = Math.tan(THREE.MathUtils.degToRad(this.#camera.fov / 2)) * Math.min(this.#camera.aspect, 1);
    this.#camera.position
      .set(0.3, 0.85, 0.9)
      .setLength((1.05 * this.#reach) / halfView)
      .add(center);
    this.#controls.target.copy(center);
    this.#controls.minDistance = this.#reach / 50;
    this.#controls.maxDistance = 12 * this.#reach;
    this.#controls.update();
  }

  zoom(factor: number): void {
    this.#camera.position.sub(this.#controls.target).divideScalar(factor).add(this.#controls.target);
    this.#controls.update();
  }

  draw(crowd: Crowd | undefined): void {
    const bodies = this.#agents.children.at(0);
    if (crowd && bodies instanceof THREE.InstancedMesh) {
      const [matrix, position] = [new THREE.Matrix4(), new THREE.Vector3()];
      for (let at = 0; at < bodies.count; at++) {
        bodies.setMatrixAt(at, matrix.setPosition(position.fromArray(crowd.positions, 3 * at)));
      }
      this.#isStale = bodies.instanceMatrix.needsUpdate = true;
    }
    if (this.#isStale) this.#renderer.render(this.#scene, this.#camera);
    this.#isStale = false;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0) return;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(clientWidth, clientHeight, false);
    Object.assign(this.#camera, { aspect: clientWidth / clientHeight, near: this.#reach / 100, far: 30 * this.#reach });
    this.#camera.updateProjectionMatrix();
    this.#isStale = true;
  }

  #listen(onPick: (point: Point) => void): void {
    const [{ canvas }, TAP_PIXELS] = [this, 6];
    const pick = (x: number, y: number): void => {
      const ray = new THREE.Raycaster();
      ray.setFromCamera(new THREE.Vector2(x, y), this.#camera);
      // The main ground comes first, so that a click through a roof finds the floor.
      const meshes = this.#map.children.filter((child) => child instanceof THREE.Mesh);
      const hits = meshes.flatMap((mesh) => ray.intersectObject(mesh));
      const hit = hits.find(({ point }) => this.#ceiling.distanceToPoint(point) >= 0);
      if (hit) onPick(this.#raised.worldToLocal(hit.point));
    };
    let pressed: PointerEvent | undefined;
    canvas.addEventListener(
      "pointerdown",
      (event) => (pressed = event.isPrimary && event.button === 0 ? event : undefined),
    );
    canvas.addEventListener("pointerup", ({ clientX, clientY, offsetX, offsetY }) => {
      if (!pressed || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > TAP_PIXELS) return;
      pick((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    });
    canvas.addEventListener("keydown", (event) => {
      const [turn, RADIANS] = [ORBIT_KEYS[event.key], 0.1];
      if (event.key === "Enter") pick(0, 0);
      if (!turn) return;
      event.preventDefault();
      this.#controls.rotateLeft(turn[0] * RADIANS);
      this.#controls.rotateUp(turn[1] * RADIANS);
    });
  }
}
