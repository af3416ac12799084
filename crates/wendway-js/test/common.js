// The build under test, loaded, and what the tests share.

import assert from "node:assert/strict";

export const isSmall = process.env.WENDWAY_BUILD === "small";
export const wendway = await import(isSmall ? "wendway/small" : "wendway");
await wendway.init();

const { Faces, Navigator, NavMap, WendwayError } = wendway;

/** A navigator with one map. */
export function holding(level) {
  const navigator = new Navigator();
  return { navigator, level, map: navigator.addMap(level) };
}

/** A navigator with a 2D grid, whose cells are 1 wide. */
export const flat = (...rows) => holding(NavMap.fromRows(rows).withPlacement({ space: "flat" }));

/** A square of level ground in a Y-up world. */
export const floor = (side) =>
  new Faces().addPolygon([
    [0, 0, 0],
    [0, 0, side],
    [side, 0, side],
    [side, 0, 0],
  ]);

/** Checks an error's class, kind and message, as `assert.throws` and `assert.rejects` ask. */
export const refusal = (kind, message) => (error) => {
  assert(error instanceof WendwayError && error instanceof Error, `${error} is no WendwayError`);
  assert.equal(error.kind, kind, error.message);
  assert.match(error.message, message);
  return true;
};

export const refuses = (call, kind, message) => assert.throws(call, refusal(kind, message));

export function near(actual, expected, tolerance = 1e-3) {
  assert(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** Runs frames until no agent moves, and gives the events. */
export function settle(navigator) {
  for (let frame = 0; frame < 2000; frame++) {
    navigator.update(1 / 30);
    if (navigator.agents().every(({ status }) => status !== "moving")) return [...navigator.events()];
  }
  assert.fail("the agents never stop");
}
