import type { AgentId } from "wendway";

import { button, duration, input, on, setText, showValue } from "../dom.js";
import type { Query } from "../exporting.js";
import type { GridView } from "./board.js";
import type { Camera } from "./camera.js";
import type { Stroke } from "./gestures.js";
import type { Spot } from "./layout.js";
import type { GridScene } from "./scene.js";
import { dragCrate, EDITING_TOOLS, POINTER_ICON, type Tool } from "./tools.js";

const AGENT_COLOURS = ["#4fd8b2", "#6cb8ff", "#b69cff", "#ff9db1"];
const SELECTED_COLOUR = "#ffc857";
/** The most paths that are drawn at once. */
const MOST_PATHS = 200;

/** A grid with its crowd, whose agents can be selected, sent and resized. */
export class CrowdView implements GridView {
  readonly hint = "crowd-hint";
  readonly tools: Tool[] = [
    {
      name: "Select",
      icon: POINTER_ICON,
      hint: "Drag a box round agents, then click where they should go. Crates can be dragged too.",
      press: (scene, at) => this.#select(scene, at),
    },
    {
      name: "Agent",
      icon: "M10 3a3 3 0 100 6 3 3 0 000-6M4 17c0-7 12-7 12 0",
      hint: "Click to add an agent of the radius below.",
      press: (scene: GridScene, at: Spot): Stroke => {
        const cell = scene.layout.cellAt(at);
        if (cell && !scene.addAgent(cell, this.radius)) throw new Error("An agent of this size has no room there.");
        return {};
      },
    },
    ...EDITING_TOOLS,
  ];
  #selected = new Set<AgentId>();
  #box: [Spot, Spot] | undefined;
  #lastOrder: Query | undefined;
  #scene: GridScene | undefined;
  #camera: Camera | undefined;
  #isPaused = false;

  constructor(current: () => GridScene) {
    on("pause", "click", () => {
      this.#isPaused = !this.#isPaused;
      setText("pause", this.#isPaused ? "Resume" : "Pause");
    });
    on("add-agents", "click", () => current().scatter(50, this.radius));
    on("select-all", "click", () => this.select(this.#selected.size > 0 ? [] : current().crowd.ids));
    on("remove-agents", "click", () => {
      current().crowd.remove(this.#selected);
      this.select([]);
    });
    on("radius", "input", () => {
      const { crowd, layout } = current();
      for (const agent of this.#selected.size > 0 ? this.#selected : crowd.ids) {
        crowd.setRadius(agent, this.radius * layout.unit);
      }
    });
  }

  /** The slider's radius, in cells. */
  get radius(): number {
    return input("radius").valueAsNumber;
  }

  enter(scene: GridScene, camera: Camera): void {
    if (scene !== this.#scene) [this.#selected, this.#lastOrder, this.#box] = [new Set(), undefined, undefined];
    this.#scene = scene;
    this.#camera = camera;
    input("radius").max = String(scene.mostRadius);
    this.select(this.#selected);
    camera.frame(...scene.layout.bounds);
  }

  /** Selects some agents, and lets those that were selected wander again. */
  select(agents: Iterable<AgentId>): void {
    const [old, crowd] = [this.#selected, this.#scene?.crowd];
    this.#selected = new Set(agents);
    crowd?.release([...old].filter((agent) => !this.#selected.has(agent)));
    const [hasAny, first] = [this.#selected.size > 0, [...this.#selected].at(0) ?? crowd?.ids.at(0)];
    const radius = first === undefined ? undefined : crowd?.radii.get(first);
    if (radius && this.#scene) input("radius").valueAsNumber = radius / this.#scene.layout.unit;
    showValue(input("radius"));
    setText("selected-count", String(this.#selected.size));
    setText("select-all", hasAny ? "Deselect" : "Select all");
    setText("radius-label", hasAny ? "Radius of the selected" : "Radius of all");
    button("remove-agents").disabled = !hasAny;
  }

  update({ crowd }: GridScene, seconds: number): void {
    crowd.wanders = input("wander").checked;
    // While paused, an update of no time still plans paths and moves agents out of new walls.
    crowd.update(this.#isPaused ? 0 : seconds);
    setText("agent-count", String(crowd.ids.length));
    setText("update-time", duration(crowd.updateTime));
  }

  query({ level, layout, start, goal }: GridScene): Query {
    const options = { radius: this.radius * layout.unit, smooth: !layout.isHex };
    return this.#lastOrder ?? { call: "findPath", from: level.positionOf(start), to: level.positionOf(goal), options };
  }

  draw(pen: CanvasRenderingContext2D, scene: GridScene, camera: Camera): void {
    const { crowd, layout } = scene;
    this.#drawPaths(pen, scene, camera);
    crowd.ids.forEach((agent, at) => {
      const [[u, v], radius] = [scene.agentSpot(at), Math.max(crowd.radii.get(agent) ?? 0, 2 / camera.scale)];
      const [along, down] = [crowd.headings[3 * at], crowd.headings[3 * at + layout.down]];
      pen.beginPath();
      pen.arc(u, v, radius, 0, 2 * Math.PI);
      pen.fillStyle = this.#selected.has(agent) ? SELECTED_COLOUR : AGENT_COLOURS[agent % AGENT_COLOURS.length];
      pen.fill();
      pen.beginPath();
      pen.arc(u + 0.5 * radius * along, v + 0.5 * radius * down, 0.28 * radius, 0, 2 * Math.PI);
      pen.fillStyle = "#0e131a";
      pen.fill();
    });
    if (this.#box) {
      const [[u, v], [toU, toV]] = this.#box;
      pen.lineWidth = 1.5 / camera.scale;
      pen.strokeStyle = SELECTED_COLOUR;
      pen.fillStyle = `${SELECTED_COLOUR}22`;
      pen.fillRect(u, v, toU - u, toV - v);
      pen.strokeRect(u, v, toU - u, toV - v);
    }
  }

  /** Draws the paths of the selected agents, or if there are none, those of a few faintly. */
  #drawPaths(pen: CanvasRenderingContext2D, scene: GridScene, camera: Camera): void {
    const [{ crowd, layout, navigator }, hasSelection] = [scene, this.#selected.size > 0];
    pen.beginPath();
    let left = hasSelection ? MOST_PATHS : 24;
    crowd.ids.forEach((agent, at) => {
      if ((hasSelection && !this.#selected.has(agent)) || left-- <= 0) return;
      const points = navigator.remainingPath(agent);
      pen.moveTo(...scene.agentSpot(at));
      for (let first = 0; first < points.length; first += 3) pen.lineTo(points[first], points[first + layout.down]);
    });
    pen.lineWidth = 1.5 / camera.scale;
    pen.strokeStyle = hasSelection ? `${SELECTED_COLOUR}88` : "#4fd8b240";
    pen.stroke();
  }

  #select(scene: GridScene, from: Spot): Stroke {
    const crate = scene.crateAt(from);
    if (crate) return dragCrate(scene, crate, from);
    const end = (isTap: boolean): void => {
      const to = this.#box?.[1] ?? from;
      this.#box = undefined;
      const isInBox = (spot: Spot): boolean => spot.every((at, axis) => (at - from[axis]) * (at - to[axis]) <= 0);
      if (isTap) this.#tap(scene, from);
      else this.select(scene.crowd.ids.filter((_, at) => isInBox(scene.agentSpot(at))));
    };
    return { move: (to) => (this.#box = [from, to]), end };
  }

  /** With a selection, a tap sends it. Otherwise it selects the agent that it is on, or nearly on. */
  #tap(scene: GridScene, spot: Spot): void {
    const [{ crowd, layout, navigator, level }, cell, agents] = [scene, scene.layout.cellAt(spot), [...this.#selected]];
    if (agents.length === 0) {
      const FINGER_PIXELS = 22;
      const gaps = crowd.ids.map((agent, at) => {
        const [u, v] = scene.agentSpot(at);
        return Math.hypot(u - spot[0], v - spot[1]) - (crowd.radii.get(agent) ?? 0);
      });
      const least = Math.min(...gaps);
      if (least < Math.max(layout.unit, FINGER_PIXELS / (this.#camera?.scale ?? 1)))
        this.select([crowd.ids[gaps.indexOf(least)]]);
    } else if (cell) {
      const [to, { radius, path }] = [level.positionOf(cell), navigator.agentOptions(agents[0])];
      crowd.send(agents, to);
      const options = { radius, smooth: !layout.isHex, snap: path.snap, partial: true };
      this.#lastOrder = { call: "findPath", from: navigator.agent(agents[0]).position, to, options };
    } else this.select([]);
  }
}
