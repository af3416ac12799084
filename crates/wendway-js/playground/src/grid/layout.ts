import { type Cell, type NavMap, type Point, WendwayError } from "wendway";

import type { CellAt } from "../drawing.js";

/** A place in the plane of a grid, in world units. */
export type Spot = [u: number, v: number];

/** Where a square or hex grid's cells lie in its plane. They may be of any size, and isometric. */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly isHex: boolean;
  /** The world's axis that runs down the screen: 1 for y, or 2 for z. */
  readonly down: 1 | 2;
  /** The way from a cell to the next along x, and along y. */
  readonly steps: [Spot, Spot];
  /** The distance between neighbours. */
  readonly unit: number;
  /** A cell's corners, relative to its centre. */
  readonly corners: Spot[];
  readonly bounds: [low: Spot, high: Spot];
  /** How far the grid's plane is along the third axis. */
  readonly #level: number;

  constructor(readonly map: NavMap) {
    const { x: width, y: height } = map.dimensions() ?? { x: 0, y: 0 };
    this.width = width;
    this.height = height;
    this.isHex = map.mapKind() === "hex";
    this.down = map.space() === "y_up" ? 2 : 1;
    this.#level = map.positionOf([0, 0])[this.down === 2 ? "y" : "z"];

    const first = this.centre([0, 0]);
    const wayTo = (cell: CellAt): Spot => this.centre(cell).map((at, axis) => at - first[axis]) as Spot;
    const downwards = height > 1 ? wayTo([0, 1]) : undefined;
    // A grid that is one cell across has square cells.
    const along: Spot = width > 1 ? wayTo([1, 0]) : downwards ? [downwards[1], -downwards[0]] : [1, 0];
    this.steps = [along, downwards ?? [-along[1], along[0]]];
    this.unit = Math.min(...this.steps.map((step) => Math.hypot(...step)));
    this.corners = this.isHex ? hexagon(...this.steps) : parallelogram(...this.steps);

    this.bounds = this.boxRound([
      [0, 0],
      [width - 1, height - 1],
    ]);
  }

  toSpot({ x, y, z }: Point): Spot {
    return [x, this.down === 2 ? z : y];
  }

  toWorld([u, v]: Spot, level = this.#level): Point {
    return this.down === 2 ? { x: u, y: level, z: v } : { x: u, y: v, z: level };
  }

  centre(cell: CellAt): Spot {
    return this.toSpot(this.map.positionOf(cell));
  }

  outline(cell: CellAt): Spot[] {
    const [u, v] = this.centre(cell);
    return this.corners.map((corner) => [u + corner[0], v + corner[1]]);
  }

  /** The low and high corners of the box round some cells. */
  boxRound(cells: CellAt[]): [low: Spot, high: Spot] {
    const [low, high] = cornersOf(cells);
    // On a hex grid, every other row or column juts out.
    const edges = (axis: number): number[] => [low[axis], Math.min(low[axis] + 1, high[axis]), high[axis]];
    const corners = edges(0).flatMap((x) => edges(1).flatMap((y) => this.outline([x, y])));
    const extreme = (pick: typeof Math.min): Spot => corners.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    return [extreme(Math.min), extreme(Math.max)];
  }

  cellAt(spot: Spot): CellAt | undefined {
    try {
      const { x, y } = this.map.nodeAt(this.toWorld(spot)) as Cell;
      return [x, y];
    } catch (error) {
      if (error instanceof WendwayError && error.kind === "off_map") return undefined;
      throw error;
    }
  }

  /** A cell's place among them all, row by row. */
  indexOf([x, y]: CellAt): number {
    return y * this.width + x;
  }

  cellOf(index: number): CellAt {
    return [index % this.width, Math.floor(index / this.width)];
  }
}

/** The least x and y of some cells, and the greatest. Of none, both are those of the first cell. */
export function cornersOf(cells: CellAt[]): [low: CellAt, high: CellAt] {
  const extreme = (pick: typeof Math.min): CellAt =>
    [0, 1].map((axis) => cells.reduce((best, cell) => pick(best, cell[axis]), cells.at(0)?.[axis] ?? 0)) as CellAt;
  return [extreme(Math.min), extreme(Math.max)];
}

function parallelogram(a: Spot, b: Spot): Spot[] {
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return signs.map(([p, q]) => [(p * a[0] + q * b[0]) / 2, (p * a[1] + q * b[1]) / 2]);
}

function hexagon(along: Spot, downwards: Spot): Spot[] {
  const isPointy = Math.abs(along[1]) < Math.abs(downwards[0]);
  const [side, tip] = isPointy ? [along[0] / 2, downwards[1] / 1.5] : [downwards[1] / 2, along[0] / 1.5];
  const corners = [
    [0, -1],
    [1, -0.5],
    [1, 0.5],
    [0, 1],
    [-1, 0.5],
    [-1, -0.5],
  ];
  return corners.map(([p, q]) => (isPointy ? [p * side, q * tip] : [q * tip, p * side]));
}
