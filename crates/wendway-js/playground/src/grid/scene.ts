import { type MapId, Navigator, NavMap, type ShapeId, WendwayError } from "wendway";

import { Crowd } from "../crowd.js";
import { type CellAt, type Drawing, GROUNDS, MOST_AGENTS, MOST_CRATES, WALL } from "../drawing.js";
import { seeded } from "../random.js";
import { Layout, type Spot } from "./layout.js";

/** What a cell has: a kind of ground, or this. */
export const SOLID = -1;
/** A crate's side, in cells. */
export const CRATE_SIDE = 2.7;
/** Mud and water. Any other kind that a file has is as slow as mud. */
const WEIGHTS = { 0: 1, 2: 8, default: 3 };

export interface Crate {
  shape: ShapeId;
  cell: CellAt;
}

/** A grid, with its crates, its crowd and the two ends of its query. */
export class GridScene {
  readonly navigator = new Navigator();
  readonly map: MapId;
  readonly layout: Layout;
  readonly crowd: Crowd;
  /** What each cell has, whatever crate is on it. */
  readonly cells: Int16Array;
  readonly crates: Crate[] = [];
  start: CellAt;
  goal: CellAt;
  /** Rises with each change to the grid or to the query, so that what was worked out from those can be renewed. */
  revision = 0;
  /** The cells that may look different since whoever draws them last emptied this list. */
  readonly changedCells: CellAt[] = [];
  readonly #random = seeded(1);
  /** For each stroke that can be undone, what its cells had before. */
  readonly #strokes: Map<number, number>[] = [];

  /** @param isDrawn Whether it came from a drawing, so that a drawing can hold all of it. */
  constructor(
    readonly name: string,
    readonly level: NavMap,
    readonly isDrawn = false,
  ) {
    this.map = this.navigator.addMap(level);
    this.layout = new Layout(level);
    const [open, kinds] = [level.openNodes(), level.kinds()];
    this.cells = Int16Array.from(kinds, (kind, at) => (open[at] ? kind : SOLID));
    if (this.cells.some((cell) => cell > 0)) this.#weigh();
    this.crowd = new Crowd(this.navigator, this.map, 30 * this.layout.unit);
    [this.start, this.goal] = this.#pickQuery();
  }

  static fromDrawing({ name, isHex, rows, crates, agents, start, goal }: Drawing): GridScene {
    const [width, height, letters] = [rows[0].length, rows.length, Array.from(rows.join(""))];
    using navigator = new Navigator();
    const map = navigator.addMap(isHex ? NavMap.hex(width, height, "pointy_odd") : NavMap.square(width, height));
    const last = [width - 1, height - 1];
    navigator.setOpenCells(
      map,
      [0, 0],
      last,
      letters.map((letter) => letter !== WALL),
    );
    navigator.setKinds(
      map,
      [0, 0],
      last,
      letters.map((letter) => Math.max(0, GROUNDS.indexOf(letter))),
    );

    const scene = new GridScene(name, navigator.removeMap(map), true);
    scene.start = start;
    scene.goal = goal;
    crates.forEach((cell) => scene.addCrate(cell));
    agents.forEach(([x, y, radius]) => scene.addAgent([x, y], radius));
    return scene;
  }

  toDrawing(): Drawing {
    const { layout, crowd, name, start, goal } = this;
    const letters = Array.from(this.cells, (cell) => (cell === SOLID ? WALL : GROUNDS[cell])).join("");
    const rows = Array.from({ length: layout.height }, (_, y) =>
      letters.slice(y * layout.width, (y + 1) * layout.width),
    );
    const agents = crowd.ids.map((agent, at): Drawing["agents"][number] => {
      const [x, y] = layout.cellAt(this.agentSpot(at)) ?? start;
      return [x, y, Number(((crowd.radii.get(agent) ?? 0) / layout.unit).toFixed(2))];
    });
    return { name, isHex: layout.isHex, rows, crates: this.crates.map(({ cell }) => cell), agents, start, goal };
  }

  /** The greatest radius that an agent can have, in cells. */
  get mostRadius(): number {
    return this.layout.isHex ? 0.45 : 1.4;
  }

  /** Where the agent at this place among the crowd's ids is. */
  agentSpot(at: number): Spot {
    return [this.crowd.positions[3 * at], this.crowd.positions[3 * at + this.layout.down]];
  }

  /** Adds an agent on a cell or near it, and says whether there was room. */
  addAgent(cell: CellAt, radius: number): boolean {
    if (this.crowd.ids.length >= MOST_AGENTS) throw new Error(`The playground takes up to ${MOST_AGENTS} agents.`);
    const { unit } = this.layout;
    const [speed, path] = [(2.2 + 1.2 * this.#random()) * unit, { snap: 2 * unit, partial: true }];
    try {
      const body = { radius: Math.min(radius, this.mostRadius) * unit, speed, acceleration: 6 * speed, path };
      this.crowd.add(this.level.positionOf(cell), body);
      return true;
    } catch (error) {
      if (error instanceof WendwayError && error.kind === "off_map") return false;
      throw error;
    }
  }

  /** Adds agents on open cells that have none, as far as there are such cells. */
  scatter(count: number, radius: number): void {
    const { layout, crowd } = this;
    const taken = new Set(crowd.ids.map((_, at) => layout.indexOf(layout.cellAt(this.agentSpot(at)) ?? [0, 0])));
    const free = this.#openCells().filter((index) => !taken.has(index));
    for (let left = Math.min(count, Math.floor(free.length / 4)); left > 0; left--) {
      this.addAgent(layout.cellOf(free.splice(Math.floor(this.#random() * free.length), 1)[0]), radius);
    }
  }

  /** Moves the goal to the dearest to reach of a few random cells. */
  pickFarGoal(): void {
    const { navigator, map, layout } = this;
    const from = this.level.positionOf(this.start);
    const seed = (): number => Math.floor(2 ** 32 * this.#random());
    const goals = Array.from({ length: 6 }, () => navigator.randomPosition(map, from, Infinity, seed()) ?? from);
    const costs = navigator.pathCosts(map, from, goals).map((cost) => cost ?? 0);
    this.goal = layout.cellAt(layout.toSpot(goals[costs.indexOf(Math.max(...costs))])) ?? this.goal;
    this.revision++;
  }

  beginStroke(): void {
    const MOST_STROKES = 100;
    if (this.#strokes.at(-1)?.size !== 0) this.#strokes.push(new Map());
    if (this.#strokes.length > MOST_STROKES) this.#strokes.shift();
  }

  paint(cell: CellAt, content: number): void {
    const [index, stroke] = [this.layout.indexOf(cell), this.#strokes.at(-1)];
    if (this.cells[index] === content) return;
    if (!stroke?.has(index)) stroke?.set(index, this.cells[index]);
    this.#set(cell, content);
  }

  undo(): void {
    if (this.#strokes.at(-1)?.size === 0) this.#strokes.pop();
    this.#strokes.pop()?.forEach((content, index) => this.#set(this.layout.cellOf(index), content));
  }

  addCrate(cell: CellAt): Crate {
    if (this.crates.length >= MOST_CRATES) throw new Error(`The playground takes up to ${MOST_CRATES} crates.`);
    const side = CRATE_SIDE * this.layout.unit;
    const shape = this.navigator.addObstacle(this.map, {
      position: this.level.positionOf(cell),
      size: [side, side, side],
    });
    this.crates.push({ shape, cell });
    this.#noteCrateAt(cell);
    return this.crates[this.crates.length - 1];
  }

  moveCrate(crate: Crate, cell: CellAt): void {
    if (this.layout.indexOf(cell) === this.layout.indexOf(crate.cell)) return;
    this.navigator.moveShape(crate.shape, this.level.positionOf(cell));
    this.#noteCrateAt(crate.cell);
    this.#noteCrateAt((crate.cell = cell));
  }

  removeCrate(crate: Crate): void {
    this.navigator.removeShape(crate.shape);
    this.crates.splice(this.crates.indexOf(crate), 1);
    this.#noteCrateAt(crate.cell);
  }

  crateAt(spot: Spot): Crate | undefined {
    const reach = (CRATE_SIDE * this.layout.unit) / 2;
    return this.crates.findLast(({ cell }) =>
      this.layout.centre(cell).every((at, axis) => Math.abs(at - spot[axis]) <= reach),
    );
  }

  #set(cell: CellAt, content: number): void {
    if (content > 0) this.#weigh();
    this.navigator.setOpen(this.map, cell, content !== SOLID);
    this.navigator.setKind(this.map, cell, Math.max(content, 0));
    this.cells[this.layout.indexOf(cell)] = content;
    this.changedCells.push(cell);
    this.revision++;
  }

  /** Notes that a crate has come to a cell or left it. On an isometric grid, it covers cells that are some way off. */
  #noteCrateAt([x, y]: CellAt): void {
    const REACH = 6;
    for (let row = Math.max(y - REACH, 0); row <= Math.min(y + REACH, this.layout.height - 1); row++) {
      for (let column = Math.max(x - REACH, 0); column <= Math.min(x + REACH, this.layout.width - 1); column++) {
        this.changedCells.push([column, row]);
      }
    }
    this.revision++;
  }

  /** Makes terrain slow, unless the map's file has weights of its own. */
  #weigh(): void {
    if (!this.level.weights()) this.navigator.setWeights(this.map, WEIGHTS);
  }

  #openCells(): number[] {
    const cells: number[] = [];
    this.level.openNodes().forEach((isOpen, index) => isOpen && cells.push(index));
    return cells;
  }

  /** Two cells that are joined, and near enough to be seen together: of a few such pairs, the one with the longest path. */
  #pickQuery(): [CellAt, CellAt] {
    const { layout, navigator, map } = this;
    const open = this.#openCells();
    let [best, greatest]: [[CellAt, CellAt], number] = [
      [
        [0, 0],
        [layout.width - 1, layout.height - 1],
      ],
      -1,
    ];
    for (let seed = 0; seed < 12 && open.length > 0; seed++) {
      const start = layout.cellOf(open[Math.floor(this.#random() * open.length)]);
      const from = this.level.positionOf(start);
      const to = navigator.randomPosition(map, from, 9 * layout.unit, seed, { costLimit: 30 }) ?? from;
      const cost = navigator.pathCost(map, from, to) ?? 0;
      if (cost > greatest) [best, greatest] = [[start, layout.cellAt(layout.toSpot(to)) ?? start], cost];
    }
    return best;
  }
}
