// What the tables share: both builds, the public data, and a fair clock.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import * as full from "../dist/wendway.js";
import * as small from "../dist/wendway-small.js";

await Promise.all([full.init(), small.init()]);
export { full, small };

export function readData(path) {
  if (!process.env.WENDWAY_DATA) throw new Error("set WENDWAY_DATA; docs/development.md says what it holds");
  return readFileSync(join(process.env.WENDWAY_DATA, path));
}

/** Runs `use` on a navigator and a copy of the map in each build. */
export function inBothBuilds(map, use) {
  const entries = Object.entries({ full, small }).map(([name, { Navigator, NavMap }]) => {
    const navigator = new Navigator();
    return [name, use(navigator, navigator.addMap(NavMap.read(map.write())))];
  });
  return Object.fromEntries(entries);
}

/**
 * Each contender's mean microseconds for a query. They take turns for three passes, so that the first warms each one's
 * compiler up, and for each tenth of the queries the fastest pass counts.
 */
export function race(contenders, queries) {
  const size = Math.ceil(queries.length / 10);
  const best = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let pass = 0; pass < 3; pass++) {
    for (const [name, answer] of Object.entries(contenders)) {
      for (let part = 0; part * size < queries.length; part++) {
        const [some, start] = [queries.slice(part * size, (part + 1) * size), performance.now()];
        for (const query of some) answer(query);
        best[name][part] = Math.min(best[name][part] ?? Infinity, performance.now() - start);
      }
    }
  }
  const mean = (times) => (1000 * times.reduce((sum, time) => sum + time)) / queries.length;
  return Object.fromEntries(Object.entries(best).map(([name, times]) => [name, mean(times)]));
}

/** Prints a table of times, and of how many times as long each peer takes as the full build. */
export function printTable(title, unit, peers, rows) {
  const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const line = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  line(title, `full ${unit}`, `small ${unit}`, ...peers.map((peer) => `\`${peer}\``));
  line("---", "--:", "--:", ...peers.map(() => "--:"));
  const product = (of) => Object.values(rows).reduce((all, times) => all * of(times), 1);
  const mean = (name) => product((times) => times[name]) ** (1 / Object.keys(rows).length);
  const means = Object.fromEntries(["full", "small", ...peers].map((name) => [name, mean(name)]));
  for (const [name, times] of Object.entries({ ...rows, "**geometric mean**": means })) {
    line(name, figure(times.full), figure(times.small), ...peers.map((peer) => `${figure(times[peer] / times.full)}×`));
  }
  console.log();
}
