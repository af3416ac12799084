import { duration, find, make, on, press } from "../dom.js";
import type { CellAt } from "../drawing.js";
import type { Work } from "../work/client.js";
import type { Trial } from "../work/jobs.js";
import { Tint } from "./ground.js";
import { cornersOf, type Spot } from "./layout.js";
import type { GridScene } from "./scene.js";

const REACHED_COLOUR = 0x8f6fe880;

function cellsOf({ reached }: Trial): CellAt[] {
  return Array.from({ length: reached.length / 2 }, (_, at) => [reached[2 * at], reached[2 * at + 1]]);
}

/** The table that compares algorithms on the scene's query. Choosing a row shows the cells that it reached. */
export class Comparison {
  tint: Tint | undefined;
  readonly #table = find("comparison", HTMLTableElement);

  /** @param show Is given the low and high corners of all that the algorithms reached, to bring that into view. */
  constructor(current: () => GridScene, work: Work, show: (low: Spot, high: Spot) => void) {
    on("compare", "click", async () => {
      const scene = current();
      const { revision } = scene;
      const trials = await work.run("Comparing…", "compare", scene.level.write(), scene.start, scene.goal);
      if (!trials || scene !== current() || scene.revision !== revision) return;
      this.#table.tBodies[0].replaceChildren(...trials.map((trial) => this.#row(scene, trial, trials)));
      this.#table.hidden = false;
      show(
        ...scene.layout.boxRound([
          scene.start,
          scene.goal,
          ...trials.flatMap((trial) => (trial.reached.length > 0 ? cornersOf(cellsOf(trial)) : [])),
        ]),
      );
      this.#table.querySelector("button")?.click();
      this.#table.scrollIntoView({ block: "nearest" });
    });
  }

  clear(): void {
    this.deselect();
    this.#table.hidden = true;
  }

  deselect(): void {
    this.tint = undefined;
    press(this.#table.querySelectorAll("button"), () => false);
  }

  #row({ layout }: GridScene, trial: Trial, all: Trial[]): HTMLTableRowElement {
    const choose = make("button", trial.algorithm);
    choose.onclick = () => {
      this.tint = Tint.of(layout, cellsOf(trial), () => REACHED_COLOUR);
      press(this.#table.querySelectorAll("button"), (button) => button === choose);
    };
    if (trial.refusal !== undefined) {
      const note = Object.assign(make("td", "Not on this map"), {
        colSpan: 2,
        title: trial.refusal,
        className: "hint",
      });
      choose.disabled = true;
      return make("tr", make("td", choose), note);
    }
    const figure = (text: string, of: (each: Trial) => number): HTMLTableCellElement => {
      const bar = make("div");
      bar.className = "bar";
      bar.style.width = `${(100 * of(trial)) / Math.max(...all.map(of), 1e-9)}%`;
      return make("td", text, bar);
    };
    return make(
      "tr",
      make("td", choose),
      figure((trial.reached.length / 2).toLocaleString("en"), ({ reached }) => reached.length),
      figure(duration(trial.milliseconds), ({ milliseconds }) => milliseconds),
    );
  }
}
