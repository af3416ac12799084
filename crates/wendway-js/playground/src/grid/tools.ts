/** The tools that both 2D views have. */

import type { Stroke } from "./gestures.js";
import type { Spot } from "./layout.js";
import { type Crate, type GridScene, SOLID } from "./scene.js";

export interface Tool {
  name: string;
  /** An SVG path, in a box of 20 by 20. */
  icon: string;
  hint: string;
  press(scene: GridScene, at: Spot): Stroke | undefined;
}

function brush(name: string, icon: string, hint: string, content: number): Tool {
  const press = (scene: GridScene, start: Spot): Stroke => {
    let last = start;
    // A quick pointer skips cells, so the line from its last place is filled in.
    const move = (to: Spot): void => {
      const count = Math.ceil((4 * Math.hypot(to[0] - last[0], to[1] - last[1])) / scene.layout.unit) + 1;
      for (let step = 1; step <= count; step++) {
        const spot = last.map((at, axis) => at + ((to[axis] - at) * step) / count) as Spot;
        const [cell, crate] = [scene.layout.cellAt(spot), content === 0 && scene.crateAt(spot)];
        if (crate) scene.removeCrate(crate);
        else if (cell) scene.paint(cell, content);
      }
      last = to;
    };
    scene.beginStroke();
    move(start);
    return { move };
  };
  return { name, icon, hint, press };
}

export function dragCrate(scene: GridScene, crate: Crate, from: Spot): Stroke {
  const centre = scene.layout.centre(crate.cell);
  const move = (to: Spot): void => {
    const cell = scene.layout.cellAt([to[0] - from[0] + centre[0], to[1] - from[1] + centre[1]]);
    if (cell) scene.moveCrate(crate, cell);
  };
  return { move };
}

export const POINTER_ICON = "M5 3l11 7-5 1.5-2 5.5z";

export const EDITING_TOOLS: Tool[] = [
  brush("Wall", "M3 4h14v12H3zM3 8h14M3 12h14M10 4v4M7 8v4M13 8v4M10 12v4", "Drag to draw walls.", SOLID),
  brush(
    "Mud",
    "M3 14c2-4 4-4 6-1s5 2 8-1M6 6h.1M11 5h.1M15 7h.1",
    "Drag to spread mud, which paths shun where they can.",
    1,
  ),
  brush(
    "Water",
    "M3 7q2-3 4.7 0t4.7 0 4.6 0M3 13q2-3 4.7 0t4.7 0 4.6 0",
    "Drag to pour water, which costs more than mud.",
    2,
  ),
  brush("Erase", "M8 16l-4-4 8-8 5 5-7 7zM8 16h9M8 8l5 5", "Drag to clear walls, terrain and crates.", 0),
  {
    name: "Crate",
    icon: "M4 4h12v12H4zM4 4l12 12M16 4L4 16",
    hint: "Click to drop a crate, or drag one. Paths are mended as it moves.",
    press(scene: GridScene, at: Spot): Stroke | undefined {
      const cell = scene.layout.cellAt(at);
      const crate = scene.crateAt(at) ?? (cell && scene.addCrate(cell));
      return crate && dragCrate(scene, crate, at);
    },
  },
  {
    name: "Pan",
    icon: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
    hint: "Drag to move the view. Two fingers, or the right button and the wheel, do so with any tool.",
    press: () => undefined,
  },
];
