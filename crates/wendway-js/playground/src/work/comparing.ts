/** Running one query with each algorithm. */

import { type Cell, type MapNode, Navigator, NavMap, type OnProgress, type PathOptions, WendwayError } from "wendway";

import type { CellAt } from "../drawing.js";
import type { Bytes, Trial } from "./jobs.js";

/** The least time for one call over several batches. A browser's clock is too coarse to time a single call. */
function time(call: () => unknown): number {
  const [BATCHES, BATCH_MILLISECONDS] = [5, 25];
  const times = Array.from({ length: BATCHES }, () => {
    const start = performance.now();
    let calls = 0;
    do {
      call();
      calls++;
    } while (performance.now() - start < BATCH_MILLISECONDS);
    return (performance.now() - start) / calls;
  });
  return Math.min(...times);
}

export function compare(wway: Bytes, start: CellAt, goal: CellAt, onProgress: OnProgress): Trial[] {
  const [navigator, level] = [new Navigator(), NavMap.read(wway)];
  const map = navigator.addMap(level);
  const [from, to] = [level.positionOf(start), level.positionOf(goal)];
  const cost = navigator.pathCost(map, from, to) ?? Infinity;

  const search = (options: PathOptions): [{ node: MapNode }[], number] => {
    const milliseconds = time(() => navigator.findPath(map, from, to, options));
    return [options.algorithm === "indexed" ? [] : navigator.explored(map), milliseconds];
  };
  const contenders: Record<string, () => [{ node: MapNode }[], number]> = {
    // Dijkstra's search reaches every cell that costs no more than the goal.
    Dijkstra: () => {
      const flood = () => navigator.movementRange(map, start, { costLimit: cost * (1 + 1e-6) });
      return [flood(), time(flood)];
    },
    "A*": () => search({ algorithm: "astar" }),
    // Jump point search needs every cell to cost the same.
    [level.weights() ? "Jump points, with no terrain" : "Jump points"]: () => search({ algorithm: "jps", weights: [] }),
    "Index, with no search": () => {
      navigator.buildIndex(map, { weights: level.weights() });
      return search({ algorithm: "indexed" });
    },
  };
  return Object.entries(contenders).map(([algorithm, run], done, all) => {
    onProgress(done / all.length);
    try {
      const [nodes, milliseconds] = run();
      const reached = new Int32Array(nodes.flatMap(({ node }) => [(node as Cell).x, (node as Cell).y]));
      return { algorithm, reached, milliseconds };
    } catch (error) {
      if (!(error instanceof WendwayError) || error.kind !== "unsupported") throw error;
      return { algorithm, refusal: error.message, reached: new Int32Array(), milliseconds: 0 };
    }
  });
}
