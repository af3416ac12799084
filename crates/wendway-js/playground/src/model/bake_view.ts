import { type BakeOptions, type MapId, Navigator, NavMap, type Point } from "wendway";

import { Crowd } from "../crowd.js";
import { attempt, duration, element, find, input, on, setText, showValue } from "../dom.js";
import type { Query } from "../exporting.js";
import { seeded } from "../random.js";
import type { Work } from "../work/client.js";
import type { Built, Opened, Source } from "../work/jobs.js";
import { Stage } from "./stage.js";

const SLIDERS = {
  radius: "bake-radius",
  height: "bake-height",
  maxStep: "bake-step",
  maxSlope: "bake-slope",
  maxDrop: "bake-drop",
} as const;
type Agent = Record<keyof typeof SLIDERS, number>;
const CROWD_SIZE = 24;

/** A map in the 3D view. */
interface Shown {
  navigator: Navigator;
  id: MapId;
  map: NavMap;
  built: Built;
  /** The agent that it was baked for, if it was baked here. */
  agent?: Agent;
  crowd?: Crowd;
}

/** A 3D level, which is baked again whenever the agent changes; or a stored map that is no flat grid. */
export class BakeView {
  name = "";
  readonly #stage = new Stage(find("model", HTMLCanvasElement), (point) => attempt(() => this.#goTo(point)));
  readonly #random = seeded(5);
  /** How many bakes have been started. */
  #bakes = 0;
  #source: Source | undefined;
  #shown: Shown | undefined;
  #ends: [Point, Point] | undefined;

  constructor(readonly work: Work) {
    for (const id of [...Object.values(SLIDERS), "is-navmesh"]) on(id, "change", () => this.#bake());
    on("z-up", "change", () => {
      this.#clear();
      this.#stage.setUp(input("z-up").checked);
      this.fit();
      return this.#bake();
    });
    on("cutaway", "input", () => this.#stage.cutAway(input("cutaway").valueAsNumber / 100));
    on("random-path", "click", () => this.#pickPath());
    on("walkers", "change", () => this.#populate());
  }

  get map(): NavMap {
    if (!this.#shown) throw new Error("There is no navmesh yet. Change the agent to bake one.");
    return this.#shown.map;
  }

  async open(name: string, source: Source, opened: Opened & { is: "level" | "built" }): Promise<void> {
    this.name = name;
    this.#source = opened.is === "level" ? source : undefined;
    this.#clear();
    find("agent", HTMLFieldSetElement).disabled = !this.#source;
    input("is-navmesh").checked = false;
    this.#stage.showLevel(opened.is === "level" ? opened.triangles : undefined);
    const stored = opened.is === "built" ? NavMap.read(opened.built.wway) : undefined;
    input("z-up").checked = (opened.is === "level" ? opened.space : (stored?.space() ?? "y_up")) !== "y_up";
    this.#stage.setUp(input("z-up").checked);
    if (opened.is === "built") this.#stage.showMap(opened.built);
    input("cutaway").value = "100";
    showValue(input("cutaway"));
    this.fit();
    if (stored && opened.is === "built") this.#show(stored, opened.built);
    else await this.#bake();
  }

  query(): Query {
    const [from, to] = this.#ends ?? [
      this.map.positionOf(this.map.nodes()[0]),
      this.map.positionOf(this.map.nodes()[0]),
    ];
    return { call: "findPath", from, to, options: { followGround: true, partial: true } };
  }

  zoom(factor: number): void {
    this.#stage.zoom(factor);
  }

  fit(): void {
    this.#stage.fit();
    this.#stage.cutAway(input("cutaway").valueAsNumber / 100);
  }

  frame(seconds: number): void {
    this.#shown?.crowd?.update(seconds);
    this.#stage.draw(this.#shown?.crowd);
  }

  async #bake(): Promise<void> {
    const [source, isNavmesh] = [this.#source, input("is-navmesh").checked];
    element("agent-sliders").inert = isNavmesh;
    if (!source) return;
    const sizes = Object.entries(SLIDERS).map(([option, id]) => [option, input(id).valueAsNumber]);
    const agent = Object.fromEntries(sizes) as Agent;
    const options: BakeOptions = { ...agent, space: input("z-up").checked ? "z_up" : "y_up" };
    const number = ++this.#bakes;
    try {
      const built = await this.work.run(isNavmesh ? "Importing…" : "Baking…", "bake", source, options, isNavmesh);
      if (!built) return;
      this.#show(NavMap.read(built.wway), built, isNavmesh ? undefined : agent);
    } finally {
      if (number === this.#bakes) this.#matchControls();
    }
  }

  /** Sets the controls to what the mesh was made with, which they are not after a bake has failed or been cancelled. */
  #matchControls(): void {
    if (!this.#shown) return;
    const { agent } = this.#shown;
    input("is-navmesh").checked = element("agent-sliders").inert = !agent;
    for (const [option, value] of Object.entries(agent ?? {})) {
      const slider = input(SLIDERS[option as keyof Agent]);
      slider.valueAsNumber = value;
      showValue(slider);
    }
  }

  #clear(): void {
    this.#shown?.navigator.dispose();
    this.#shown = this.#ends = undefined;
    this.#stage.showMap(undefined);
    this.#stage.showPath(new Float32Array());
    this.#stage.showAgents(0, 1, 1);
    for (const id of ["node-count", "bake-time", "path-length"]) setText(id, "–");
  }

  #show(map: NavMap, built: Built, agent?: Agent): void {
    // The same path on the new mesh shows what the change did.
    const [from, to] = this.#ends?.map((end) => map.nearest(end, 3)) ?? [];
    this.#clear();
    const navigator = new Navigator();
    this.#shown = { navigator, id: navigator.addMap(map), map, built, agent };
    this.#stage.showMap(built);
    setText("node-count", built.nodeCount.toLocaleString("en"));
    setText("bake-time", duration(built.milliseconds));
    if (from && to) this.#findPath(from, to);
    else this.#pickPath();
    this.#populate();
  }

  /** A random place on a mesh's main ground, or near a random node of any other map. */
  #somewhere({ map, built }: Shown): Point | undefined {
    const size = map.dimensions();
    const below = (count: number): number => Math.floor(this.#random() * count);
    if (built.ground.length > 0) {
      const triangle = built.ground.subarray(9 * below(built.ground.length / 9));
      const middle = [0, 1, 2].map((axis) => (triangle[axis] + triangle[3 + axis] + triangle[6 + axis]) / 3);
      return map.nearest(middle, 1);
    }
    const node = size ? [below(size.x), below(size.y), below(size.z)] : below(built.nodeCount);
    return map.nearest(map.positionOf(node), built.blockSize);
  }

  /** Shows the longest of a few random paths. */
  #pickPath(): void {
    const shown = this.#shown;
    if (!shown) return;
    let best: { ends: [Point, Point]; cost: number } | undefined;
    for (let tries = 0; tries < 16; tries++) {
      const [from, to] = [this.#somewhere(shown), this.#somewhere(shown)];
      const cost = from && to && shown.navigator.pathCost(shown.id, from, to);
      if (from && to && cost !== undefined && cost >= (best?.cost ?? 0)) best = { ends: [from, to], cost };
    }
    if (best) this.#findPath(...best.ends);
  }

  #goTo(point: Point): void {
    const to = this.#shown?.map.nearest(point, 2 * this.#shown.built.blockSize);
    if (to) this.#findPath(this.#ends?.[1] ?? to, to);
  }

  #findPath(from: Point, to: Point): void {
    if (!this.#shown) return;
    this.#ends = [from, to];
    const path = this.#shown.navigator.findPath(this.#shown.id, from, to, this.query().options);
    this.#stage.showPath(path.points);
    setText("path-length", path.status === "found" ? path.length.toFixed(1) : "No way");
  }

  #populate(): void {
    const shown = this.#shown;
    if (!shown) return;
    shown.crowd?.remove(shown.crowd.ids);
    // The size of the agents that a stored map is for is not known.
    input("walkers").disabled = !shown.agent;
    const { radius, height } = shown.agent ?? { radius: 1, height: 1 };
    shown.crowd = new Crowd(shown.navigator, shown.id, 15 * height);
    const body = { radius, speed: 1.6 * height, acceleration: 8 * height, linkSpeed: 4 * height };
    for (let tries = 0; tries < CROWD_SIZE && shown.agent && input("walkers").checked; tries++) {
      const start = this.#ends && shown.navigator.randomPosition(shown.id, this.#ends[0], Infinity, tries);
      if (start) shown.crowd.add(start, body);
    }
    this.#stage.showAgents(shown.crowd.ids.length, radius, height);
  }
}
