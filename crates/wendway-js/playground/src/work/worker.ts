/** The worker, which does one job. */

import { init } from "wendway";

import { compare } from "./comparing.js";
import type { Jobs, Order, Report } from "./jobs.js";
import { bake, open } from "./reading.js";

const report = (message: Report): void => postMessage(message);
const onProgress = (share: number): void => report({ share });

const jobs: Jobs = {
  open,
  bake: (source, options, isNavmesh) => bake(source, options, isNavmesh, onProgress),
  compare: (wway, start, goal) => Promise.resolve(compare(wway, start, goal, onProgress)),
};

onmessage = async ({ data: { module, job, parameters } }: MessageEvent<Order>): Promise<void> => {
  try {
    await init(module);
    report({ result: await (jobs[job] as (...given: unknown[]) => Promise<unknown>)(...parameters) });
  } catch (error) {
    report({ error: error instanceof Error ? error.message : String(error) });
  }
};
