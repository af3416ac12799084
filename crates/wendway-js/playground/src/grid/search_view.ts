import type { Cell, Explored, Path } from "wendway";

import { button, input, on, setText, showValue } from "../dom.js";
import type { CellAt } from "../drawing.js";
import type { Query } from "../exporting.js";
import type { Work } from "../work/client.js";
import type { GridView } from "./board.js";
import type { Camera } from "./camera.js";
import { Comparison } from "./comparison.js";
import type { Stroke } from "./gestures.js";
import { Tint, trace } from "./ground.js";
import type { Spot } from "./layout.js";
import type { GridScene } from "./scene.js";
import { dragCrate, EDITING_TOOLS, POINTER_ICON, type Tool } from "./tools.js";

const A_STAR = { algorithm: "astar" } as const;
/** The least width of a cell, in pixels, at which its scores can be read. */
const READABLE_PIXELS = 40;
const [OPEN_COLOUR, CLOSED_COLOUR] = [0x27a86c80, 0x3f7de070];

const cellOf = ({ node }: Explored): CellAt => [(node as Cell).x, (node as Cell).y];
const score = (cost: number): string => cost.toFixed(cost < 100 ? 1 : 0);

/** A search after some steps. */
interface Snapshot {
  step: number;
  nodes: Explored[];
  /** The node that the last step expanded. */
  latest: Explored | undefined;
  tint: Tint;
}

/** A grid with one query, whose search by A* can be stepped through. */
export class SearchView implements GridView {
  readonly hint = "search-hint";
  readonly tools: Tool[] = [
    {
      name: "Move",
      icon: POINTER_ICON,
      hint: "Drag the start or the goal, or click to put the goal there. Zoom in to read the scores.",
      press: (scene, at) => this.#move(scene, at),
    },
    ...EDITING_TOOLS,
  ];
  readonly #comparison: Comparison;
  readonly #slider = input("step");
  /** The whole search, and the revision of the scene that it is of. */
  #solved: { revision: number; path: Path } | undefined;
  #snapshot: Snapshot | undefined;
  /** While the search plays: the steps that it has taken, with the fraction of the next. */
  #played: number | undefined;
  #camera: Camera | undefined;

  constructor(current: () => GridScene, work: Work) {
    this.#comparison = new Comparison(current, work, (low, high) => this.#camera?.frame(low, high));
    const goTo = (step: () => number) => (): void => {
      this.#play(undefined);
      this.#comparison.deselect();
      this.#slider.valueAsNumber = step();
    };
    on(
      "step",
      "input",
      goTo(() => this.#slider.valueAsNumber),
    );
    on(
      "step-on",
      "click",
      goTo(() => this.#slider.valueAsNumber + 1),
    );
    on(
      "step-back",
      "click",
      goTo(() => this.#slider.valueAsNumber - 1),
    );
    on(
      "step-end",
      "click",
      goTo(() => Number(this.#slider.max)),
    );
    on("far-goal", "click", () => {
      current().pickFarGoal();
      this.#camera?.frame(...current().layout.bounds);
    });
    on("play", "click", () => {
      this.#comparison.deselect();
      this.#play(this.#played !== undefined ? undefined : this.#isAtEnd ? 0 : this.#slider.valueAsNumber);
    });
  }

  get tint(): Tint | undefined {
    return this.#comparison.tint ?? this.#snapshot?.tint;
  }

  get #isAtEnd(): boolean {
    return this.#slider.value === this.#slider.max;
  }

  enter(scene: GridScene, camera: Camera): void {
    this.#solved = undefined;
    this.#camera = camera;
    this.#play(undefined);
    this.#solve(scene);
    this.#slider.valueAsNumber = Math.min(5, Number(this.#slider.max));
    const scales = [READABLE_PIXELS, 1.5 * READABLE_PIXELS].map((pixels) => pixels / scene.layout.unit);
    const [low, high] = scene.layout.boxRound([scene.start, scene.goal]);
    const room = 2 * scene.layout.unit;
    camera.frame([low[0] - room, low[1] - room], [high[0] + room, high[1] + room], scales);
  }

  query({ start, goal }: GridScene): Query {
    return { call: "findNodePath", from: start, to: goal, options: A_STAR };
  }

  update(scene: GridScene, seconds: number): void {
    const isEdited = this.#solved?.revision !== scene.revision;
    if (isEdited) {
      this.#solve(scene);
      this.#slider.value = this.#slider.max;
    }
    if (this.#played !== undefined) {
      const [LEAST_STEPS_A_SECOND, MOST_SECONDS] = [6, 12];
      this.#played += seconds * Math.max(LEAST_STEPS_A_SECOND, Number(this.#slider.max) / MOST_SECONDS);
      this.#slider.valueAsNumber = Math.floor(this.#played);
      if (this.#isAtEnd) this.#play(undefined);
    }
    if (this.#snapshot?.step === this.#slider.valueAsNumber) return;
    const isFirst = this.#snapshot === undefined;
    const { latest } = (this.#snapshot = snapshot(scene, this.#slider.valueAsNumber));
    if (latest && !isFirst && this.#played === undefined) this.#camera?.reveal(scene.layout.centre(cellOf(latest)));
    showValue(this.#slider);
    // A disabled button would lose the keyboard's focus.
    button("step-back").ariaDisabled = String(this.#slider.valueAsNumber === 0);
    button("step-on").ariaDisabled = String(this.#isAtEnd);
    setText("search-status", this.#status(scene, latest));
  }

  draw(pen: CanvasRenderingContext2D, scene: GridScene, camera: Camera): void {
    const [{ layout }, isComparing] = [scene, this.#comparison.tint !== undefined];
    const outline = (cell: CellAt, colour: string): void => {
      pen.beginPath();
      trace(pen, layout.outline(cell));
      pen.closePath();
      pen.lineWidth = 3 / camera.scale;
      pen.strokeStyle = colour;
      pen.stroke();
    };
    const showsScores = !isComparing && camera.scale * layout.unit >= READABLE_PIXELS - 0.5;
    if (this.#isAtEnd || isComparing) {
      pen.beginPath();
      trace(pen, this.#solved?.path.nodes.map((node) => layout.centre([(node as Cell).x, (node as Cell).y])) ?? []);
      pen.lineWidth = Math.max(layout.unit / 6, 2 / camera.scale);
      pen.strokeStyle = showsScores ? "#ffc85770" : "#ffc857";
      pen.stroke();
    }
    if (this.#snapshot?.latest && !isComparing) outline(cellOf(this.#snapshot.latest), "#ffffff");
    outline(scene.start, "#4fd8b2");
    outline(scene.goal, "#ffc857");

    // Text is drawn in pixels, since browsers round tiny fonts.
    pen.save();
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (showsScores) drawScores(pen, scene, camera, this.#snapshot?.nodes ?? []);
    drawLabel(pen, scene, camera, scene.start, "Start", "#4fd8b2");
    drawLabel(pen, scene, camera, scene.goal, "Goal", "#ffc857");
    pen.restore();
  }

  #solve({ navigator, map, start, goal, revision }: GridScene): void {
    const path = navigator.findNodePath(map, start, goal, A_STAR);
    this.#solved = { revision, path };
    this.#snapshot = undefined;
    // The last step takes the goal from the open list, and expands nothing.
    this.#slider.max = String(path.expanded + Number(path.status === "found"));
    this.#comparison.clear();
  }

  #play(from: number | undefined): void {
    this.#played = from;
    setText("play", from === undefined ? "Play" : "Pause");
  }

  #status({ level, start, goal }: GridScene, latest: Explored | undefined): string {
    const path = this.#solved?.path;
    if (!level.isOpen(start) || !level.isOpen(goal)) return "The start and the goal must be on open cells.";
    if (this.#isAtEnd) {
      return path?.status === "found"
        ? `Found a path of ${path.nodes.length} cells, at a cost of ${score(path.cost)}.`
        : "There is no path: walls part the goal from the start.";
    }
    if (!latest) return "Only the start is open. Press Step to expand it.";
    const { cost, estimate } = latest;
    return `Expanded (${cellOf(latest).join(", ")}): G ${score(cost)} + H ${score(estimate)} = F ${score(cost + estimate)}.`;
  }

  #move(scene: GridScene, at: Spot): Stroke | undefined {
    const FINGER_PIXELS = 20;
    const reach = Math.max(0.7 * scene.layout.unit, FINGER_PIXELS / (this.#camera?.scale ?? 1));
    const isNear = (end: "start" | "goal"): boolean =>
      Math.hypot(...scene.layout.centre(scene[end]).map((centre, axis) => centre - at[axis])) < reach;
    const [held, crate] = [(["start", "goal"] as const).find(isNear), scene.crateAt(at)];
    if (!held && crate) return dragCrate(scene, crate, at);
    const end = held ?? "goal";
    const move = (to: Spot): void => {
      const cell = scene.layout.cellAt(to);
      if (!cell || !scene.level.isOpen(cell) || scene.layout.indexOf(cell) === scene.layout.indexOf(scene[end])) return;
      scene[end] = cell;
      scene.revision++;
    };
    const pressed = scene.layout.cellAt(at);
    if (!held && pressed && !scene.level.isOpen(pressed))
      throw new Error("That is a wall. The goal needs an open cell.");
    if (!held) move(at);
    return { move };
  }
}

function snapshot({ level, layout, start, goal }: GridScene, step: number): Snapshot {
  const after = (steps: number): Explored[] => level.explore(start, goal, steps, A_STAR);
  const [nodes, before] = [after(step), step > 0 ? after(step - 1) : []];
  const wasClosed = new Set(before.filter(({ closed }) => closed).map((node) => layout.indexOf(cellOf(node))));
  const latest = nodes.find((node) => node.closed && !wasClosed.has(layout.indexOf(cellOf(node))));
  const tint = Tint.of(layout, nodes.map(cellOf), (at) => (nodes[at].closed ? CLOSED_COLOUR : OPEN_COLOUR));
  return { step, nodes, latest, tint };
}

function drawScores(pen: CanvasRenderingContext2D, { layout }: GridScene, camera: Camera, nodes: Explored[]): void {
  const [side, { clientWidth, clientHeight }] = [camera.scale * layout.unit, camera.canvas];
  for (const node of nodes) {
    const [x, y] = camera.toPixels(layout.centre(cellOf(node)));
    if (x < -side || y < -side || x > clientWidth + side || y > clientHeight + side) continue;
    pen.font = `${0.2 * side}px system-ui, sans-serif`;
    pen.fillStyle = "#d5e0ee";
    pen.fillText(score(node.cost), x - 0.24 * side, y - 0.22 * side, 0.42 * side);
    pen.fillText(score(node.estimate), x + 0.24 * side, y - 0.22 * side, 0.42 * side);
    pen.font = `600 ${0.3 * side}px system-ui, sans-serif`;
    pen.fillStyle = "#ffffff";
    pen.fillText(score(node.cost + node.estimate), x, y + 0.18 * side, 0.9 * side);
  }
}

/** Draws a tag on the top edge of a cell. */
function drawLabel(
  pen: CanvasRenderingContext2D,
  { layout }: GridScene,
  camera: Camera,
  cell: CellAt,
  text: string,
  colour: string,
): void {
  const [x, y] = camera.toPixels(layout.centre(cell));
  const top = y - (camera.scale * layout.unit) / 2 - 10;
  pen.beginPath();
  pen.roundRect(x - 19, top, 38, 14, 5);
  pen.fillStyle = colour;
  pen.fill();
  pen.font = "600 10px system-ui, sans-serif";
  pen.fillStyle = "#0e131a";
  pen.fillText(text, x, top + 7.5);
}
