// Prints the hashes of three crowds. `crates/xtask/src/web/crowd.rs` makes the same calls in Rust.

import { readFileSync } from "node:fs";

import { floor, holding, wendway } from "./common.js";

const [SIDE, AGENTS] = [24, 80];

function crossing(level) {
  const { navigator, map } = holding(level);
  navigator.addObstacle(map, { position: [SIDE / 2, 0, SIDE / 2], radius: 2.5, height: 4 });
  for (let number = 0; number < AGENTS; number++) {
    const [column, z] = [(number % 4) + 1.5, Math.floor(number / 4) + 2.5];
    const x = number % 2 === 0 ? column : SIDE - column;
    const agent = navigator.addAgent(map, [x, 0, z], { radius: 0.375, acceleration: 12, avoidance: true });
    navigator.setDestination(agent, [SIDE - x, 0, SIDE - z]);
  }
  return navigator;
}

const restored = new wendway.Navigator();
restored.restore(readFileSync(new URL("../../../fuzz/seeds/saved_games/version-1.wnav", import.meta.url)));
for (const navigator of [
  crossing(wendway.NavMap.square(SIDE, SIDE)),
  crossing(wendway.NavMap.mesh(floor(SIDE))),
  restored,
]) {
  for (let frame = 1; frame <= 300; frame++) {
    navigator.update(1 / 32);
    if (frame % 30 === 0) console.log(navigator.stateHash());
  }
}
