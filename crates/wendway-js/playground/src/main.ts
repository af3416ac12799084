/** Loads the library, and runs the page's frames. */

import { init } from "wendway";

import { attempt, clearComplaint, complain, element, on, showValue } from "./dom.js";
import { Playground } from "./playground.js";
import { Work } from "./work/client.js";

/** After a longer frame, as when the tab was hidden, the crowd goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

function wireControls(): void {
  on("message-close", "click", clearComplaint);
  for (const slider of document.querySelectorAll<HTMLInputElement>("input[type=range]")) {
    showValue(slider);
    slider.addEventListener("input", () => showValue(slider));
  }
  for (const closer of document.querySelectorAll<HTMLElement>("[data-close]")) {
    closer.onclick = () => closer.closest("dialog")?.close();
  }
}

async function start(): Promise<void> {
  const response = await fetch("wendway.wasm");
  // The workers are handed this same compiled module.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init(module);
  const playground = new Playground(new Work(module));

  let last = performance.now();
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    attempt(() => playground.frame(Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME_SECONDS)));
    last = now;
  };
  requestAnimationFrame(frame);
  await playground.followLink();
}

wireControls();
start()
  .catch(complain)
  .finally(() => (element("busy").hidden = true));
