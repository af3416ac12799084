import type { Spot } from "./layout.js";

/** Room at the canvas's edges for the buttons that lie over it, in pixels. */
const marginOf = ({ clientHeight }: HTMLCanvasElement) =>
  clientHeight < 330 ? { side: 8, top: 8, bottom: 56 } : { side: 16, top: 56, bottom: 80 };

/** Which part of a grid's plane the canvas shows. */
export class Camera {
  /** The spot at the middle of the canvas. */
  centre: Spot = [0, 0];
  /** Pixels for each world unit. */
  scale = 1;
  /** The least and the greatest scale. */
  limits = [0, Infinity];
  /** Frames the same box again when the canvas changes size, until the user moves the camera. */
  #reframe: (() => void) | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.#reframe?.()).observe(canvas);
  }

  /** Shows a box as large as will fit, within a range of scales. */
  frame(low: Spot, high: Spot, [least, most] = this.limits): void {
    this.#reframe = () => {
      const { clientWidth, clientHeight } = this.canvas;
      if (clientWidth === 0) return;
      const margin = marginOf(this.canvas);
      const room = [clientWidth - 2 * margin.side, clientHeight - margin.top - margin.bottom];
      const fit = Math.min(...room.map((pixels, axis) => Math.max(pixels, 1) / (high[axis] - low[axis])));
      this.scale = Math.min(Math.max(fit, least), most);
      this.centre = [(low[0] + high[0]) / 2, (low[1] + high[1] + (margin.bottom - margin.top) / this.scale) / 2];
    };
    this.#reframe();
  }

  toSpot([x, y]: Spot): Spot {
    const { clientWidth, clientHeight } = this.canvas;
    return [this.centre[0] + (x - clientWidth / 2) / this.scale, this.centre[1] + (y - clientHeight / 2) / this.scale];
  }

  toPixels([u, v]: Spot): Spot {
    const { clientWidth, clientHeight } = this.canvas;
    return [(u - this.centre[0]) * this.scale + clientWidth / 2, (v - this.centre[1]) * this.scale + clientHeight / 2];
  }

  /** Drags the level by some pixels. */
  pan([x, y]: Spot): void {
    this.#reframe = undefined;
    this.centre = [this.centre[0] - x / this.scale, this.centre[1] - y / this.scale];
  }

  /** Zooms, and keeps still what is at a pixel. */
  zoom(factor: number, pixel = this.toPixels(this.centre)): void {
    const spot = this.toSpot(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, this.limits[0]), this.limits[1]);
    const moved = this.toPixels(spot);
    this.pan([pixel[0] - moved[0], pixel[1] - moved[1]]);
  }

  /** Pans no further than is needed to show a spot. */
  reveal(spot: Spot): void {
    const ROOM = 30;
    const [[x, y], { clientWidth, clientHeight }] = [this.toPixels(spot), this.canvas];
    const inside = (at: number, most: number): number => Math.min(Math.max(at, ROOM), most - ROOM) - at;
    const by: Spot = [inside(x, clientWidth), inside(y, clientHeight - marginOf(this.canvas).bottom)];
    if (by.some((pixels) => pixels !== 0)) this.pan(by);
  }

  /** Clears the canvas, and returns a context that draws in world units. */
  begin(): CanvasRenderingContext2D {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser cannot draw on a canvas.");
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    const [scale, [x, y]] = [this.scale * devicePixelRatio, this.toPixels([0, 0])];
    pen.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }
}
