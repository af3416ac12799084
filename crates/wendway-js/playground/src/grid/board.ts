import { clearComplaint, element, find, make, press, setText } from "../dom.js";
import type { Query } from "../exporting.js";
import { Camera } from "./camera.js";
import { Gestures, type Stroke, type Surface } from "./gestures.js";
import { drawCrates, drawLines, groundOf, type Tint, trace } from "./ground.js";
import type { Layout, Spot } from "./layout.js";
import type { GridScene } from "./scene.js";
import type { Tool } from "./tools.js";

/** One way to look at a grid: with its crowd, or with a search. */
export interface GridView {
  readonly tools: Tool[];
  /** The id of the element that explains the chosen tool. */
  readonly hint: string;
  /** Called when the view is shown, and when its scene is replaced. */
  enter(scene: GridScene, camera: Camera): void;
  update(scene: GridScene, seconds: number): void;
  /** What to lay over the ground, under the grid's lines. */
  readonly tint?: Tint;
  draw(pen: CanvasRenderingContext2D, scene: GridScene, camera: Camera): void;
  query(scene: GridScene): Query;
}

/** The 2D canvas and its toolbar, which show one scene through one view. */
export class Board implements Surface {
  readonly camera = new Camera(find("grid", HTMLCanvasElement));
  readonly #gestures = new Gestures(this);
  #tool: Tool;
  #ground: Tint | undefined;

  constructor(
    public scene: GridScene,
    public view: GridView,
  ) {
    this.#tool = view.tools[0];
    this.show(scene, view);
  }

  get layout(): Layout {
    return this.scene.layout;
  }

  show(scene: GridScene, view: GridView): void {
    if (scene !== this.scene) this.scene.navigator.dispose();
    this.scene = scene;
    this.view = view;
    this.#ground = undefined;
    this.#gestures.reset();
    const [{ unit, bounds }, [LEAST_PIXELS, MOST_CELL_PIXELS]] = [scene.layout, [100, 140]];
    const span = Math.max(bounds[1][0] - bounds[0][0], bounds[1][1] - bounds[0][1]);
    this.camera.limits = [LEAST_PIXELS / span, MOST_CELL_PIXELS / unit];
    element("tools").replaceChildren(...view.tools.map((tool, at) => this.#buttonFor(tool, at)));
    this.pickTool(0);
    view.enter(scene, this.camera);
  }

  pickTool(number: number): void {
    this.#tool = this.view.tools.at(number) ?? this.#tool;
    press(element("tools").children, (button) => button.textContent === this.#tool.name);
    setText(this.view.hint, this.#tool.hint);
    this.camera.canvas.style.cursor = this.#tool.name === "Pan" ? "grab" : number === 0 ? "default" : "crosshair";
  }

  press(at: Spot): Stroke | undefined {
    clearComplaint();
    return this.#tool.press(this.scene, at);
  }

  zoom(factor: number): void {
    this.camera.zoom(factor);
  }

  fit(): void {
    this.camera.frame(...this.layout.bounds);
  }

  frame(seconds: number): void {
    const { scene, view, camera, layout } = this;
    view.update(scene, seconds);
    this.#ground = groundOf(scene, this.#ground);
    const pen = camera.begin();
    this.#ground.draw(pen);
    view.tint?.draw(pen);
    drawLines(pen, layout, camera.scale * layout.unit);
    drawCrates(pen, scene);
    view.draw(pen, scene, camera);
    if (this.#gestures.cursor && document.activeElement === camera.canvas) {
      pen.beginPath();
      trace(pen, layout.outline(this.#gestures.cursor));
      pen.closePath();
      pen.lineWidth = 3 / camera.scale;
      pen.strokeStyle = "#ffffff";
      pen.stroke();
    }
  }

  #buttonFor(tool: Tool, number: number): HTMLButtonElement {
    const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    icon.setAttribute("viewBox", "0 0 20 20");
    path.setAttribute("d", tool.icon);
    icon.append(path);
    const button = make("button", icon, tool.name);
    button.title = `${tool.name} (${number + 1})`;
    button.onclick = () => this.pickTool(number);
    return button;
  }
}
