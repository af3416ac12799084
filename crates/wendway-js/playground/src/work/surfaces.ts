/** Turning levels and maps into triangles and lines to draw. */

import { ShapeUtils } from "three/src/extras/ShapeUtils.js";
import { Vector2 } from "three/src/math/Vector2.js";
import { Vector3 } from "three/src/math/Vector3.js";
import { type Faces, type MapNode, Navigator, type NavMap } from "wendway";

import type { Built } from "./jobs.js";

/** The corners of a level's triangles. A face need not be convex. */
export function triangulate(faces: Faces): Float32Array {
  const vertices = faces.vertices();
  const corners = faces.faces().flatMap((face) => {
    if (face.vertices.length === 3) return face.vertices;
    const points = face.vertices.map((vertex) => new Vector3().fromArray(vertices, 3 * vertex));
    // Seen along the axis that is nearest to its normal, a face keeps its shape.
    const normal = new Vector3();
    points.forEach((point, at) => normal.add(point.clone().cross(points[(at + 1) % points.length])));
    const lengths = normal.toArray().map(Math.abs);
    const axis = lengths.indexOf(Math.max(...lengths));
    const flat = points.map(
      (point) => new Vector2(point.getComponent((axis + 1) % 3), point.getComponent((axis + 2) % 3)),
    );
    return ShapeUtils.triangulateShape(flat, []).flatMap((triangle) => triangle.map((at) => face.vertices[at]));
  });
  return new Float32Array(3 * corners.length).map((_, at) => vertices[3 * corners[Math.floor(at / 3)] + (at % 3)]);
}

const pack = (points: Vector3[]): Float32Array => new Float32Array(points.flatMap(({ x, y, z }) => [x, y, z]));

export function depict(map: NavMap, milliseconds: number): Built {
  const [kind, nodes] = [map.mapKind(), map.nodes()];
  if (nodes.length === 0) throw new Error("The map is empty.");
  const at = (node: number): Vector3 => new Vector3().copy(map.positionOf(nodes[node]));
  const links = map.links().flatMap(({ from, to }) => [new Vector3().copy(from), new Vector3().copy(to)]);
  const { ground, islands, seams, walls } = drape(map);
  const blocks: Vector3[] = [];
  if (kind !== "mesh")
    map.openNodes().forEach((isOpen, node) => (kind === "waypoints" || !isOpen) && blocks.push(at(node)));
  const spacing = links.length > 0 ? links[0].distanceTo(links[1]) : 1;
  return {
    wway: map.write(),
    nodeCount: nodes.length,
    milliseconds,
    ground: pack(ground),
    islands: pack(islands),
    seams: pack(seams),
    walls: pack(walls),
    links: pack(links),
    blocks: pack(blocks),
    blockSize: kind === "voxel" && nodes.length > 1 ? at(0).distanceTo(at(1)) : spacing / 5,
  };
}

/** Gives a test of whether a polygon is joined to the part of a mesh that has the most polygons. */
function mainGround(map: NavMap): (polygon: MapNode) => boolean {
  const [navigator, nodes, SAMPLES] = [new Navigator(), map.nodes(), 24];
  const id = navigator.addMap(map.clone());
  const areJoined = (a: MapNode, b: MapNode): boolean => {
    const [from, to] = [map.positionOf(a), map.positionOf(b)];
    return navigator.isConnected(id, from, to) || navigator.isConnected(id, to, from);
  };
  const sample = nodes.filter((_, at) => at % Math.ceil(nodes.length / SAMPLES) === 0);
  const reaches = sample.map((node) => sample.filter((other) => areJoined(node, other)).length);
  const home = sample[reaches.indexOf(Math.max(...reaches))];
  return (polygon) => areJoined(home, polygon);
}

type Drawn = Record<"ground" | "islands" | "seams" | "walls", Vector3[]>;

/** A mesh's pieces, split wherever the ground under them bends, as it does on stairs and hills. */
function drape(map: NavMap): Drawn {
  const [FAR, TOLERANCE, MOST_SPLITS] = [1e9, 0.04, 4];
  const lines: Drawn = { ground: [], islands: [], seams: [], walls: [] };
  if (map.mapKind() !== "mesh") return lines;
  const isMain = mainGround(map);
  const middle = (a: Vector3, b: Vector3): { point: Vector3; bends: boolean } => {
    const straight = a.clone().lerp(b, 0.5);
    const point = new Vector3().copy(map.nearest(straight, TOLERANCE) ?? straight);
    return { point, bends: point.distanceTo(straight) > TOLERANCE };
  };
  const addLine = (list: Vector3[], a: Vector3, b: Vector3, splits: number): void => {
    const { point, bends } = middle(a, b);
    // A slope that bends one way and then the other can pass through the middle, so a sloping line is always split once.
    if (splits < MOST_SPLITS && (bends || (splits === 0 && !isLevel(a, b)))) {
      addLine(list, a, point, splits + 1);
      addLine(list, point, b, splits + 1);
    } else list.push(a, b);
  };
  const addTriangle = (list: Vector3[], a: Vector3, b: Vector3, c: Vector3, splits: number): void => {
    const middles = [middle(a, b), middle(b, c), middle(c, a)];
    const isSloping = splits < 2 && !(isLevel(a, b) && isLevel(b, c));
    if (splits < MOST_SPLITS && (isSloping || middles.some(({ bends }) => bends))) {
      const [ab, bc, ca] = middles.map(({ point }) => point);
      for (const [p, q, r] of [
        [a, ab, ca],
        [ab, b, bc],
        [ca, bc, c],
        [ab, bc, ca],
      ])
        addTriangle(list, p, q, r, splits + 1);
    } else list.push(a, b, c);
  };
  const up = map.space() === "y_up" ? "y" : "z";
  const isLevel = (a: Vector3, b: Vector3): boolean => Math.abs(a[up] - b[up]) < TOLERANCE;

  for (const piece of map.pieces([-FAR, -FAR, -FAR], [FAR, FAR, FAR]).filter(({ isPassable }) => isPassable)) {
    const corners = piece.walls.map((_, at) => new Vector3().fromArray(piece.corners, 3 * at));
    const isIsland = !isMain(piece.node);
    corners.forEach((corner, at) => {
      const next = corners[(at + 1) % corners.length];
      if (piece.walls[at] || !isIsland)
        addLine(piece.walls[at] && !isIsland ? lines.walls : lines.seams, corner, next, 0);
      if (at >= 2) addTriangle(isIsland ? lines.islands : lines.ground, corners[0], corners[at - 1], corner, 0);
    });
  }
  return lines;
}
