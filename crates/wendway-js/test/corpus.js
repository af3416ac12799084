// Answers the shared corpus of queries, in the folder given.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { wendway } from "./common.js";

const ALGORITHMS = ["auto", "astar", "jps", "shortest", "corridor", "indexed", "landmarks"];
const [folder, navigator, maps] = [process.argv[2], new wendway.Navigator(), {}];

for (const line of readFileSync(join(folder, "queries.tsv"), "utf8").trim().split("\n")) {
  const [name, ...columns] = line.split("\t");
  const numbers = columns.map(Number);
  const [algorithm, partial, smooth, follow, size, snap, weight] = numbers.slice(6);
  maps[name] ??= navigator.addMap(await wendway.NavMap.load(join(folder, name)));
  try {
    const path = navigator.findPath(maps[name], numbers.slice(0, 3), numbers.slice(3, 6), {
      algorithm: ALGORITHMS[algorithm],
      partial: partial === 1,
      smooth: smooth === 1,
      followGround: follow === 1,
      size,
      snap: snap < 0 ? undefined : snap,
      weights: weight === 0 ? undefined : { 1: weight },
    });
    console.log([path.status, path.cost, path.length, ...path.points].join(" "));
  } catch (error) {
    console.log(`error ${error.message}`);
  }
}
