/** Turns a mouse, fingers and keys into strokes on the grid, and moves of the camera. */

import { attempt } from "../dom.js";
import type { CellAt } from "../drawing.js";
import type { Camera } from "./camera.js";
import type { Layout, Spot } from "./layout.js";

/** What a tool does from a press until the release. */
export interface Stroke {
  move?(to: Spot): void;
  /** @param isTap Whether the pointer hardly moved. */
  end?(isTap: boolean): void;
}

export interface Surface {
  readonly camera: Camera;
  readonly layout: Layout;
  /** Starts a stroke, or gives `undefined` to have the pointer drag the camera. */
  press(at: Spot): Stroke | undefined;
}

/** How far a tap may move, in pixels. */
const TAP_PIXELS = 6;
const ARROWS: Partial<Record<string, CellAt>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const distance = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /** The cell that the keyboard is at, once it has been used. */
  cursor: CellAt | undefined;
  /** Where each pointer that is down is, in pixels. */
  readonly #pointers = new Map<number, Spot>();
  #stroke: Stroke | undefined;
  /** A stroke starts only once its pointer has moved or lifted, since a second finger may yet make it a pinch. */
  #pressedAt: Spot | undefined;

  constructor(readonly surface: Surface) {
    const { canvas } = surface.camera;
    const listen = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      act: (event: HTMLElementEventMap[Name]) => void,
    ) => canvas.addEventListener(name, (event) => attempt(() => act(event)), { passive: false });
    listen("pointerdown", (event) => this.#down(event));
    listen("pointermove", (event) => this.#move(event));
    listen("pointerup", (event) => this.#up(event));
    listen("pointercancel", (event) => this.#up(event));
    listen("keydown", (event) => this.#key(event));
    listen("keyup", (event) => event.key === "Shift" && this.#end(false));
    listen("blur", () => this.#end(false));
    listen("contextmenu", (event) => event.preventDefault());
    listen("wheel", (event) => {
      event.preventDefault();
      surface.camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.offsetX, event.offsetY]);
    });
  }

  /** Forgets all that belongs to a scene that has gone. */
  reset(): void {
    this.cursor = this.#stroke = this.#pressedAt = undefined;
  }

  #down(event: PointerEvent): void {
    this.surface.camera.canvas.setPointerCapture(event.pointerId);
    this.#end(false);
    this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.#pressedAt = this.#pointers.size === 1 && event.button === 0 ? [event.offsetX, event.offsetY] : undefined;
    this.cursor = undefined;
  }

  #move(event: PointerEvent): void {
    const [{ camera }, old, now] = [
      this.surface,
      this.#pointers.get(event.pointerId),
      [event.offsetX, event.offsetY] as Spot,
    ];
    if (!old || (this.#pressedAt && distance(this.#pressedAt, now) < TAP_PIXELS)) return;
    this.#begin();
    this.#pointers.set(event.pointerId, now);
    if (this.#stroke) {
      this.#stroke.move?.(camera.toSpot(now));
      return;
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoom(distance(now, other) / Math.max(distance(old, other), 1), other);
    camera.pan([(now[0] - old[0]) / this.#pointers.size, (now[1] - old[1]) / this.#pointers.size]);
  }

  #up(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    if (event.type === "pointercancel") this.#pressedAt = undefined;
    const isTap = this.#pressedAt !== undefined;
    this.#begin();
    this.#end(isTap);
  }

  #begin(): void {
    const pixel = this.#pressedAt;
    this.#pressedAt = undefined;
    if (pixel) this.#stroke = this.surface.press(this.surface.camera.toSpot(pixel));
  }

  #end(isTap: boolean): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    stroke?.end?.(isTap);
  }

  #key(event: KeyboardEvent): void {
    const [{ camera, layout }, arrow] = [this.surface, ARROWS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    const from = (this.cursor ??= layout.cellAt(camera.centre) ?? [0, 0]);
    if (!arrow) {
      this.#stroke = this.surface.press(layout.centre(from));
      this.#end(true);
      return;
    }
    if (event.shiftKey) this.#stroke ??= this.surface.press(layout.centre(from));
    const within = (at: number, side: number): number => Math.min(Math.max(at, 0), side - 1);
    this.cursor = [within(from[0] + arrow[0], layout.width), within(from[1] + arrow[1], layout.height)];
    camera.reveal(layout.centre(this.cursor));
    this.#stroke?.move?.(layout.centre(this.cursor));
  }
}
