/** Drawing a grid's cells and crates. */

import type { CellAt } from "../drawing.js";
import type { Layout, Spot } from "./layout.js";
import { CRATE_SIDE, type GridScene, SOLID } from "./scene.js";

/** Red, green, blue and opacity, in hex. */
type Colour = number;

const GROUND_COLOURS: Colour[] = [0x1c2531ff, 0x4a3d2eff, 0x1d4468ff, 0x2f4d33ff, 0x4c3350ff, 0x4f4b2bff];
const WALL_COLOUR: Colour = 0x66778dff;
const COVERED_COLOUR: Colour = 0x3d3428ff;

export function trace(path: CanvasPath, corners: Spot[]): void {
  corners.forEach(([u, v], at) => (at === 0 ? path.moveTo(u, v) : path.lineTo(u, v)));
}

/** A colour for each cell, kept in a form that is quick to draw: a pixel for each square, or a path for each colour of hexagon. */
export class Tint {
  readonly #picture: OffscreenCanvas | undefined;
  readonly #paths = new Map<Colour, Path2D>();

  constructor(
    readonly layout: Layout,
    colours: Uint32Array,
  ) {
    if (layout.isHex) {
      colours.forEach((colour, index) => {
        if (colour === 0) return;
        const path = this.#paths.get(colour) ?? new Path2D();
        this.#paths.set(colour, path);
        const [u, v] = layout.centre(layout.cellOf(index));
        trace(
          path,
          layout.corners.map((corner) => [u + 0.95 * corner[0], v + 0.95 * corner[1]]),
        );
      });
      return;
    }
    const pixels = new ImageData(layout.width, layout.height);
    const bytes = new DataView(pixels.data.buffer);
    colours.forEach((colour, index) => bytes.setUint32(4 * index, colour));
    this.#picture = new OffscreenCanvas(layout.width, layout.height);
    this.#picture.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** A tint of some cells, which leaves the others clear. */
  static of(layout: Layout, cells: Iterable<[CellAt, Colour]>): Tint {
    const colours = new Uint32Array(layout.width * layout.height);
    for (const [cell, colour] of cells) colours[layout.indexOf(cell)] = colour;
    return new Tint(layout, colours);
  }

  draw(pen: CanvasRenderingContext2D): void {
    for (const [colour, path] of this.#paths) {
      pen.fillStyle = `#${colour.toString(16).padStart(8, "0")}`;
      pen.fill(path);
    }
    const picture = this.#picture;
    if (picture) inCells(pen, this.layout, () => pen.drawImage(picture, 0, 0));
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

export function groundOf({ cells, level, layout }: GridScene): Tint {
  const open = level.openNodes();
  const colourOf = (cell: number, index: number): Colour => {
    if (cell === SOLID) return WALL_COLOUR;
    if (!open[index]) return COVERED_COLOUR;
    return GROUND_COLOURS[cell === 0 ? 0 : 1 + ((cell - 1) % (GROUND_COLOURS.length - 1))];
  };
  return new Tint(layout, Uint32Array.from(cells, colourOf));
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
    [pen.lineWidth, pen.strokeStyle] = [1 / cellPixels, "#0e131a55"];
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
    [pen.lineWidth, pen.strokeStyle] = [half / 9, "#7d5526"];
    pen.stroke();
  }
}
