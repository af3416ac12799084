/** The playground's own 2D levels. */

import { type CellAt, type Drawing, WALL } from "../drawing.js";
import { seeded } from "../random.js";

/** A level, and how many agents to scatter over it. */
export interface Sample {
  drawing: Drawing;
  crowd: number;
}

class Sketch {
  readonly cells: string[][];

  constructor(width: number, height: number) {
    this.cells = Array.from({ length: height }, () => Array<string>(width).fill("."));
  }

  fill(letter: string, ...boxes: [x: number, y: number, width: number, height: number][]): this {
    for (const [x, y, width, height] of boxes) {
      for (const row of this.cells.slice(y, y + height)) row.fill(letter, x, x + width);
    }
    return this;
  }

  paint(letterAt: (x: number, y: number) => string | false): this {
    this.cells.forEach((row, y) => row.forEach((old, x) => (row[x] = letterAt(x, y) || old)));
    return this;
  }

  finish(name: string, crowd: number, start: CellAt, goal: CellAt, more?: Partial<Drawing>): Sample {
    const rows = this.cells.map((row) => row.join(""));
    return { drawing: { name, isHex: false, rows, crates: [], agents: [], start, goal, ...more }, crowd };
  }
}

function town(): Sample {
  const river = (x: number, y: number): number => Math.abs(x - 36.5 - 2.2 * Math.sin(y / 5));
  return new Sketch(50, 34)
    .paint((x, y) => (river(x, y) < 1.7 ? "~" : river(x, y) < 2.8 && ","))
    .fill(".", [31, 8, 12, 3], [30, 23, 12, 3])
    .fill(WALL, [3, 3, 6, 5], [12, 3, 4, 4], [19, 2, 9, 4], [3, 11, 4, 7], [3, 21, 5, 4], [3, 28, 9, 3])
    .fill(
      WALL,
      [16, 27, 5, 4],
      [24, 26, 4, 5],
      [27, 12, 3, 8],
      [43, 3, 4, 4],
      [42, 13, 5, 3],
      [44, 16, 3, 5],
      [42, 28, 5, 3],
    )
    .fill(
      WALL,
      [12, 12, 2, 1],
      [21, 11, 2, 1],
      [12, 21, 2, 1],
      [21, 22, 2, 1],
      [17, 14, 1, 5],
      [15, 14, 2, 1],
      [15, 18, 2, 1],
    )
    .finish("Market town", 160, [15, 16], [20, 16], {
      crates: [
        [24, 8],
        [10, 25],
      ],
    });
}

function doors(): Sample {
  return new Sketch(44, 28)
    .fill(
      WALL,
      [0, 0, 44, 1],
      [0, 27, 44, 1],
      [0, 0, 1, 28],
      [43, 0, 1, 28],
      [14, 0, 1, 28],
      [29, 0, 1, 28],
      [29, 13, 15, 1],
    )
    .fill(".", [14, 5, 1, 1], [14, 18, 1, 4], [29, 5, 1, 3], [29, 20, 1, 2], [36, 13, 2, 1])
    .fill(WALL, [19, 8, 2, 2], [23, 8, 2, 2], [19, 16, 2, 2], [23, 16, 2, 2])
    .finish("Narrow doors", 110, [11, 9], [17, 9], { crates: [[7, 20]] });
}

/** A maze from a depth-first walk, with a few more walls knocked through so that it has loops. */
function maze(): Sample {
  const [columns, rows, random] = [13, 9, seeded(7)];
  const sketch = new Sketch(4 * columns + 1, 4 * rows + 1).paint((x, y) => (x % 4 === 0 || y % 4 === 0) && WALL);
  const seen = new Set<number>();
  const visit = (x: number, y: number): void => {
    seen.add(y * columns + x);
    const ways: CellAt[] = [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ];
    while (ways.length > 0) {
      const [[toX, toY]] = ways.splice(Math.floor(random() * ways.length), 1);
      const isNew = !seen.has(toY * columns + toX);
      if (toX < 0 || toY < 0 || toX >= columns || toY >= rows || (!isNew && random() > 0.08)) continue;
      const [left, top] = [4 * Math.min(x, toX) + 1, 4 * Math.min(y, toY) + 1];
      sketch.fill(".", [left, top, x === toX ? 3 : 7, y === toY ? 3 : 7]);
      if (isNew) visit(toX, toY);
    }
  };
  visit(0, 0);
  return sketch.finish("Maze", 70, [22, 18], [30, 18]);
}

function marsh(): Sample {
  const height = (x: number, y: number): number =>
    Math.sin(x / 3.1 + Math.cos(y / 4)) + Math.cos(y / 2.7 - x / 7) + 0.5 * Math.sin((x + y) / 2);
  return new Sketch(36, 28)
    .paint((x, y) => (height(x, y) > 1.45 ? WALL : height(x, y) < -1.3 ? "~" : height(x, y) < -0.7 && ","))
    .finish("Hex marsh", 80, [14, 13], [21, 13], { isHex: true });
}

function blank(): Sample {
  return new Sketch(40, 26).finish("Blank page", 12, [16, 13], [23, 12]);
}

export const DRAWINGS: Sample[] = [town(), doors(), maze(), marsh(), blank()];
