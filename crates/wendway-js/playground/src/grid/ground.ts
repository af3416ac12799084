/** Drawing a grid's cells and crates. */

import type { CellAt } from "../drawing.js";
import { cornersOf, type Layout, type Spot } from "./layout.js";
import { CRATE_SIDE, type GridScene, SOLID } from "./scene.js";

/** Red, green, blue and opacity, in hex. */
type Colour = number;

const GROUND_COLOURS: Colour[] = [0x1c2531ff, 0x4a3d2eff, 0x1d4468ff, 0x2f4d33ff, 0x4c3350ff, 0x4f4b2bff];
const WALL_COLOUR: Colour = 0x66778dff;
const COVERED_COLOUR: Colour = 0x3d3428ff;

const css = (colour: Colour): string => `#${colour.toString(16).padStart(8, "0")}`;

export function trace(path: CanvasPath, corners: Spot[]): void {
  corners.forEach(([u, v], at) => (at === 0 ? path.moveTo(u, v) : path.lineTo(u, v)));
}

/** Colours for a box of cells, in a form that is quick to draw: a pixel for each square, or a path for each colour of hexagon. */
export class Tint {
  readonly #picture: OffscreenCanvas | undefined;
  readonly #paths = new Map<Colour, Path2D>();

  /** @param colours The colour of each cell of a box that starts at `first` and is `width` wide, row by row. */
  constructor(
    readonly layout: Layout,
    readonly first: CellAt,
    width: number,
    colours: Uint32Array,
  ) {
    if (layout.isHex) {
      colours.forEach(
        (colour, at) =>
          colour !== 0 && this.#addHexagon([first[0] + (at % width), first[1] + Math.floor(at / width)], colour),
      );
      return;
    }
    const pixels = new ImageData(width, colours.length / width);
    const bytes = new DataView(pixels.data.buffer);
    for (let at = 0; at < colours.length; at++) bytes.setUint32(4 * at, colours[at]);
    this.#picture = new OffscreenCanvas(pixels.width, pixels.height);
    this.#picture.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** A tint of some cells, which leaves the others clear. */
  static of(layout: Layout, cells: CellAt[], colourOf: (at: number) => Colour): Tint {
    const [low, high] = cornersOf(cells);
    const width = high[0] - low[0] + 1;
    const colours = new Uint32Array(width * (high[1] - low[1] + 1));
    cells.forEach(([x, y], at) => (colours[(y - low[1]) * width + x - low[0]] = colourOf(at)));
    return new Tint(layout, low, width, colours);
  }

  /** Gives a square another colour, which must be opaque. */
  recolour([x, y]: CellAt, colour: Colour): void {
    const pen = this.#picture?.getContext("2d");
    if (!pen) return;
    pen.fillStyle = css(colour);
    pen.fillRect(x - this.first[0], y - this.first[1], 1, 1);
  }

  draw(pen: CanvasRenderingContext2D): void {
    for (const [colour, path] of this.#paths) {
      pen.fillStyle = css(colour);
      pen.fill(path);
    }
    const picture = this.#picture;
    if (picture) inCells(pen, this.layout, () => pen.drawImage(picture, ...this.first));
  }

  #addHexagon(cell: CellAt, colour: Colour): void {
    const path = this.#paths.get(colour) ?? new Path2D();
    this.#paths.set(colour, path);
    // A gap between hexagons stands for the grid's lines.
    const [[u, v], SIZE] = [this.layout.centre(cell), 0.95];
    trace(
      path,
      this.layout.corners.map((corner) => [u + SIZE * corner[0], v + SIZE * corner[1]]),
    );
  }
}

/** Draws on a square grid in units of cells. */
function inCells(pen: CanvasRenderingContext2D, layout: Layout, draw: () => void): void {
  pen.save();
  pen.transform(...layout.steps[0], ...layout.steps[1], ...layout.outline([0, 0])[0]);
  pen.imageSmoothingEnabled = false;
  draw();
  pen.restore();
}

/** A scene's ground. Given the `old` picture of it, a square grid repaints only the cells that have changed since. */
export function groundOf(scene: GridScene, old: Tint | undefined): Tint {
  const { cells, level, layout } = scene;
  const colourOf = (cell: number, isOpen: boolean): Colour => {
    if (cell === SOLID) return WALL_COLOUR;
    if (!isOpen) return COVERED_COLOUR;
    return GROUND_COLOURS[cell === 0 ? 0 : 1 + ((cell - 1) % (GROUND_COLOURS.length - 1))];
  };
  const changed = scene.changedCells.splice(0);
  if (old && (!layout.isHex || changed.length === 0)) {
    for (const cell of changed) old.recolour(cell, colourOf(cells[layout.indexOf(cell)], level.isOpen(cell)));
    return old;
  }
  const open = level.openNodes();
  const colours = new Uint32Array(cells.length).map((_, at) => colourOf(cells[at], open[at] === 1));
  return new Tint(layout, [0, 0], layout.width, colours);
}

/** Rules a square grid, unless its cells are too small on the screen for that. */
export function drawLines(pen: CanvasRenderingContext2D, layout: Layout, cellPixels: number): void {
  if (layout.isHex || cellPixels < 10) return;
  inCells(pen, layout, () => {
    pen.beginPath();
    for (let x = 1; x < layout.width; x++)
      trace(pen, [
        [x, 0],
        [x, layout.height],
      ]);
    for (let y = 1; y < layout.height; y++)
      trace(pen, [
        [0, y],
        [layout.width, y],
      ]);
    pen.lineWidth = 1 / cellPixels;
    pen.strokeStyle = "#0e131a55";
    pen.stroke();
  });
}

export function drawCrates(pen: CanvasRenderingContext2D, { crates, layout }: GridScene): void {
  const half = (CRATE_SIDE * layout.unit) / 2;
  for (const { cell } of crates) {
    const [[u, v], inner] = [layout.centre(cell), 0.72 * half];
    pen.beginPath();
    pen.roundRect(u - half, v - half, 2 * half, 2 * half, half / 6);
    pen.fillStyle = "#c58f4e";
    pen.fill();
    pen.beginPath();
    pen.rect(u - inner, v - inner, 2 * inner, 2 * inner);
    trace(pen, [
      [u - inner, v - inner],
      [u + inner, v + inner],
    ]);
    trace(pen, [
      [u + inner, v - inner],
      [u - inner, v + inner],
    ]);
    pen.lineWidth = half / 9;
    pen.strokeStyle = "#7d5526";
    pen.stroke();
  }
}
