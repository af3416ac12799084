/** The playground's own 3D levels, as OBJ files, so that they take the same road as a user's. */

import { seeded } from "../random.js";

type Span = [from: number, to: number];
type Vertex = [x: number, y: number, z: number];

class Obj {
  text = "";

  face(...corners: Vertex[]): void {
    for (const corner of corners) this.text += `v ${corner.map((at) => at.toFixed(3)).join(" ")}\n`;
    this.text += `f ${corners.map((_, at) => at - corners.length).join(" ")}\n`;
  }

  /** A box. If it has a `farTop`, its top slopes to that height at its greater x. */
  box([x0, x1]: Span, [bottom, top]: Span, [z0, z1]: Span, farTop = top): void {
    const low: Vertex[] = [
      [x0, bottom, z0],
      [x0, bottom, z1],
      [x1, bottom, z1],
      [x1, bottom, z0],
    ];
    const high = low.map(([x, , z]): Vertex => [x, x === x0 ? top : farTop, z]);
    this.face(...high);
    this.face(...[...low].reverse());
    for (let side = 0; side < 4; side++) this.face(low[side], low[(side + 1) % 4], high[(side + 1) % 4], high[side]);
  }
}

/** Each slider opens or shuts a way here: doors of two widths, a low arch, stairs, and ramps of two slopes. */
function courtyard(): string {
  const obj = new Obj();
  obj.box([-18, 18], [-0.6, 0], [-13, 13]);
  // Two terraces, and the bridge between them.
  obj.box([-18, -9], [0, 3], [-13, -5]);
  obj.box([8, 18], [0, 3], [-13, -3]);
  obj.box([-9, 8], [2.7, 3], [-11, -8]);
  for (const x of [-4, 2.4]) obj.box([x, x + 0.7], [0, 2.7], [-9.8, -9.1]);
  for (let step = 0; step < 11; step++) {
    obj.box([-16, -12], [0, 2.75 - 0.25 * step], [-5 + 0.5 * step, -4.5 + 0.5 * step]);
  }
  obj.box([-1, 8], [-0.1, 0], [-6, -3], 3);
  obj.box([12, 18], [0, 2], [5, 13]);
  obj.box([9.5, 12], [-0.1, 0], [8, 12], 2);
  // A walled garden, with a wide door, a narrow one and an arch.
  for (const span of [
    [-18, -13],
    [-10.5, -7],
    [-5.9, -3],
  ] as Span[])
    obj.box(span, [0, 2.4], [5, 5.5]);
  for (const span of [
    [5.5, 8],
    [11, 13],
  ] as Span[])
    obj.box([-3.5, -3], [0, 2.4], span);
  obj.box([-3.5, -3], [1.5, 2.4], [8, 11]);
  obj.box([-13, -8], [0, 0.3], [8, 11]);
  for (const [x, z, side] of [
    [2, 3, 1.6],
    [3.8, 3.4, 1],
    [-6, -1, 1.3],
    [3, 9, 1.4],
    [13, -9, 1.5],
    [13, 0, 1.2],
  ]) {
    const floor = z < -3 ? 3 : 0;
    obj.box([x, x + side], [floor, floor + side], [z, z + side]);
  }
  return obj.text;
}

function hills(): string {
  const [obj, random] = [new Obj(), seeded(3)];
  const at = (x: number, z: number): Vertex => {
    const peak = 9 * Math.exp(-((x - 8) ** 2 + (z + 9) ** 2) / 60);
    return [x, 2 * Math.sin(x / 5) * Math.cos(z / 6) + peak, z];
  };
  for (let x = -26; x < 26; x += 2) {
    for (let z = -22; z < 22; z += 2) {
      obj.face(at(x, z), at(x, z + 2), at(x + 2, z + 2));
      obj.face(at(x, z), at(x + 2, z + 2), at(x + 2, z));
    }
  }
  for (let rock = 0; rock < 26; rock++) {
    const [[x, y, z], side] = [at(46 * random() - 24, 38 * random() - 20), 0.8 + 1.6 * random()];
    obj.box([x, x + side], [y - 2.5, y + 1 + side / 2], [z, z + side]);
  }
  return obj.text;
}

export const MODELS = [
  { name: "Courtyard", write: courtyard },
  { name: "Hills", write: hills },
];
