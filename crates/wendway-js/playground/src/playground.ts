import { NavMap } from "wendway";

import { attempt, clearComplaint, element, find, make, on, press } from "./dom.js";
import { type Drawing, drawingIn, linkTo } from "./drawing.js";
import { codeFor, download, fileNameOf, offerToCopy } from "./exporting.js";
import { Board } from "./grid/board.js";
import { CrowdView } from "./grid/crowd_view.js";
import { GridScene } from "./grid/scene.js";
import { SearchView } from "./grid/search_view.js";
import { DRAWINGS, type Sample } from "./levels/drawings.js";
import { MODELS } from "./levels/models.js";
import type { BakeView } from "./model/bake_view.js";
import { chooseWalls, type Level, listenForFiles, openFiles } from "./opening.js";
import type { Work } from "./work/client.js";

type ViewName = "crowd" | "search" | "bake";

const USUAL_RADIUS = 0.35;

function sceneOf({ drawing, crowd }: Sample): GridScene {
  const scene = GridScene.fromDrawing(drawing);
  scene.scatter(crowd, USUAL_RADIUS);
  // The crowd has set off by the time that it is first seen.
  for (let frame = 0; frame < 10 && crowd > 0; frame++) scene.crowd.update(1 / 30);
  return scene;
}

/** The page as a whole: which level is open, and which view shows it. */
export class Playground {
  readonly #levels = find("levels", HTMLSelectElement);
  /** The entry of the menu for a level that is not one of the page's own. */
  readonly #ownLevel = new Option("", "own");
  readonly #views: { crowd: CrowdView; search: SearchView };
  readonly #board: Board;
  /** The 3D view, once it has been needed. */
  #bake: BakeView | undefined;
  /** How many levels have been asked for. One that is slow to come must not replace a later one. */
  #levelRequests = 0;
  #view: ViewName = "crowd";
  /** The user's file that the grid came from. */
  #gridFile: Level | undefined;

  constructor(readonly work: Work) {
    const current = (): GridScene => this.#board.scene;
    this.#views = { crowd: new CrowdView(current), search: new SearchView(current, work) };
    this.#board = new Board(sceneOf(DRAWINGS[0]), this.#views.crowd);
    this.#listLevels();
    this.#listen();
  }

  /** What is on the stage. */
  get #active(): Board | BakeView {
    return this.#view === "bake" && this.#bake ? this.#bake : this.#board;
  }

  get #name(): string {
    return this.#active instanceof Board ? this.#active.scene.name : this.#active.name;
  }

  frame(seconds: number): void {
    this.#active.frame(seconds);
  }

  /** Opens the scene in the page's address, if there is one. */
  async followLink(): Promise<void> {
    const drawing: Drawing | undefined = await drawingIn(location.hash);
    if (drawing) this.#showGrid(sceneOf({ drawing, crowd: 0 }));
  }

  #listLevels(): void {
    const group = (label: string, names: string[]): HTMLElement =>
      Object.assign(make("optgroup", ...names.map((name) => new Option(name))), { label });
    const [flat, solid] = [DRAWINGS.map(({ drawing }) => drawing.name), MODELS.map(({ name }) => name)];
    this.#levels.append(this.#ownLevel, group("2D", flat), group("3D", solid));
    this.#showName();
  }

  #showName(): void {
    const listed = [...this.#levels.options].find((option) => option !== this.#ownLevel && option.value === this.#name);
    this.#ownLevel.text = this.#name;
    this.#ownLevel.hidden = listed !== undefined;
    (listed ?? this.#ownLevel).selected = true;
  }

  #listen(): void {
    for (const tab of element("views").querySelectorAll("button")) {
      tab.onclick = () => attempt(() => this.#pickView(tab.dataset.show as ViewName));
    }
    on("levels", "change", () => this.#pickLevel(this.#levels.value).finally(() => this.#showName()));
    listenForFiles(async (files) => this.#showLevel(await openFiles(this.work, files)));
    on("choose-walls", "click", async () => {
      const file = this.#gridFile;
      if (file?.opened.is === "grid") await this.#showLevel(await chooseWalls(this.work, file, file.opened.names));
    });
    on("zoom-in", "click", () => this.#active.zoom(1.4));
    on("zoom-out", "click", () => this.#active.zoom(1 / 1.4));
    on("zoom-fit", "click", () => this.#active.fit());
    on("download", "click", () => {
      download(this.#name, this.#active instanceof Board ? this.#active.scene.level : this.#active.map);
    });
    on("show-code", "click", () => {
      const query = this.#active instanceof Board ? this.#active.view.query(this.#active.scene) : this.#active.query();
      const hint = `It loads ${fileNameOf(this.#name)}, which the Download button saves.`;
      return offerToCopy("Code for this query", hint, codeFor(this.#name, query));
    });
    on("share", "click", async () => {
      const { scene } = this.#board;
      if (!scene.isDrawn)
        throw new Error("A link holds a drawn scene, never your file. Download the .wway to pass that on.");
      await offerToCopy(
        "Link to this scene",
        "The whole scene is in the link itself.",
        await linkTo(scene.toDrawing()),
      );
    });
    addEventListener("hashchange", () => attempt(() => this.followLink()));
    addEventListener("keydown", (event) => attempt(() => this.#shortcut(event)));
  }

  #shortcut(event: KeyboardEvent): void {
    if (document.querySelector("dialog[open]") || event.target instanceof HTMLSelectElement || event.altKey) return;
    const { key } = event;
    const isFlat = this.#view !== "bake";
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" && isFlat) this.#board.scene.undo();
    } else if (["+", "=", "-"].includes(key)) {
      this.#active.zoom(key === "-" ? 1 / 1.25 : 1.25);
    } else if (key === "Escape") {
      clearComplaint();
      this.#views.crowd.select([]);
    } else if (/^[1-9]$/.test(key) && isFlat) {
      this.#board.pickTool(Number(key) - 1);
    }
  }

  async #pickView(view: ViewName): Promise<void> {
    if (view === "bake" && !this.#bake?.name) return this.#pickLevel(MODELS[0].name);
    this.#setView(view);
    if (view !== "bake") this.#board.show(this.#board.scene, this.#views[view]);
  }

  #setView(view: ViewName): void {
    if (view !== this.#view) document.querySelector("aside")?.scrollTo(0, 0);
    document.body.dataset.view = this.#view = view;
    press(element("views").children, (tab) => tab.dataset.show === view);
    this.#showName();
  }

  async #pickLevel(name: string): Promise<void> {
    const sample = DRAWINGS.find(({ drawing }) => drawing.name === name);
    const model = MODELS.find((each) => each.name === name);
    if (sample) this.#showGrid(sceneOf(sample));
    if (!model) return;
    const level = await openFiles(this.work, new Map([[`${name}.obj`, new Blob([model.write()])]]));
    await this.#showLevel(level && { ...level, name });
  }

  async #showLevel(level: Level | undefined): Promise<void> {
    if (!level) return;
    const { name, source, opened } = level;
    if (opened.is === "grid") {
      const scene = new GridScene(name, NavMap.read(opened.wway));
      scene.start = opened.start ?? scene.start;
      scene.goal = opened.goal ?? scene.goal;
      scene.scatter(Math.min(Math.ceil(scene.cells.filter((cell) => cell >= 0).length / 14), 300), USUAL_RADIUS);
      this.#showGrid(scene, level);
      return;
    }
    // three.js is fetched only now, so that the first view is quick to load.
    const request = ++this.#levelRequests;
    const { BakeView } = await import("./model/bake_view.js");
    if (request !== this.#levelRequests) return;
    this.#bake ??= new BakeView(this.work);
    this.#bake.name = name;
    this.#setView("bake");
    await this.#bake.open(name, source, opened);
  }

  #showGrid(scene: GridScene, file?: Level): void {
    const view = this.#view === "search" ? "search" : "crowd";
    const opened = file?.opened;
    this.work.cancel();
    this.#levelRequests++;
    clearComplaint();
    this.#gridFile = file;
    const { notes, names } = opened?.is === "grid" ? opened : { notes: [], names: [] };
    const size = `${scene.layout.width} × ${scene.layout.height} cells.`;
    element("notes").replaceChildren(...[size, ...notes].map((note) => make("li", note)));
    element("file").hidden = !file;
    element("choose-walls").hidden = names.length === 0;
    document.body.dataset.view = view;
    this.#board.show(scene, this.#views[view]);
    this.#setView(view);
  }
}
