import assert from "node:assert/strict";
import { test } from "node:test";

import { flat, floor, holding, near, refuses, wendway } from "../common.js";

const { Cell, NavMap } = wendway;

test("a path is plain data, with its points in a typed array", () => {
  const { navigator, map } = flat(".#.", "...");
  const path = navigator.findNodePath(map, [0, 0], { x: 2, y: 0 }, { algorithm: "astar" });
  assert.deepEqual([path.status, path.cost, path.length, path.algorithm], ["found", 4, 4, "astar"]);
  assert.deepEqual(path.points.subarray(0, 6), Float32Array.of(0.5, 0.5, 0, 0.5, 1.5, 0));
  assert.deepEqual(structuredClone(path).nodes[4], { x: 2, y: 0 });
  assert.equal(navigator.findPath(map, [0.5, 0.5], [1.5, 0.5]).points.length, 0);
});

test("each option of a query is heeded", () => {
  const { navigator, map } = flat(".....", ".....");
  const cost = (options) => navigator.findNodePath(map, [0, 0], [4, 0], options).cost;
  navigator.fillKind(map, [2, 0], [2, 1], 1);
  assert.equal(cost({ weights: { 1: 3 }, partial: undefined, snap: null }), 6);
  assert.equal(
    cost({
      overrides: [
        [[1, 0], 5],
        [[1, 1], "blocked"],
        [[3, 0], "no_stop"],
      ],
    }),
    9,
  );
  assert.equal(cost({ band: [2, 2] }), 2);
  assert.equal(cost({ costLimit: 2, partial: true }), 2);
});

test("several goals, batches and costs", () => {
  const { navigator, map } = flat("....#.");
  const [start, goals] = [[0.5, 0.5], Float32Array.of(5.5, 0.5, 0, 3.5, 0.5, 0)];
  assert.equal(navigator.findPathToAny(map, start, goals).cost, 3);
  assert.equal(navigator.findNodePathToAny(map, [0, 0], [[3, 0], new Cell(2, 0)]).cost, 2);
  assert.deepEqual(navigator.pathCosts(map, start, goals), [undefined, 3]);
  const batch = navigator.findPaths(map, [
    [start, [2.5, 0.5]],
    [start, [5.5, 0.5]],
  ]);
  assert.deepEqual(
    batch.map(({ status }) => status),
    ["found", "unreachable"],
  );
  refuses(
    () =>
      navigator.findPaths(map, [
        [start, start],
        [start, [9, 9]],
      ]),
    "off_map",
    /^queries\[1\]/,
  );
  assert.deepEqual(navigator.movementRange(map, [0, 0], { costLimit: 1 }).at(-1), { node: new Cell(1, 0), cost: 1 });
  const mesh = holding(NavMap.mesh(floor(10)));
  const [piece] = mesh.navigator.movementArea(mesh.map, [5, 0, 5], { costLimit: 2 });
  near(Math.hypot(piece.corners[0] - 5, piece.corners[2] - 5), 2, 0.01);
  assert.equal(piece.corners.length, 3 * piece.walls.length);
});

test("every bit of a seed counts", () => {
  const { navigator, map } = holding(NavMap.mesh(floor(100)));
  const pick = (seed) => navigator.randomPosition(map, [5, 0, 5], Infinity, seed);
  assert.deepEqual(pick(2 ** 40), pick(1n << 40n));
  assert.deepEqual(pick(-1), pick(2n ** 64n - 1n));
  assert.notDeepEqual(pick(0), pick(1n << 63n));
});

test("A* can be watched one cell at a time, and ends where the whole search does", () => {
  const [from, to, options] = [[1, 2], [22, 13], { algorithm: "astar" }];
  const patches = Array.from({ length: 24 * 16 }, (_, at) => Number((at * at + 4 * at) % 11 < 3));
  const grids = [
    { level: NavMap.square(24, 16) },
    { level: NavMap.square(24, 16), weights: [1, 3] },
    { level: NavMap.hex(24, 16, "flat_odd") },
  ];
  for (const { level, weights } of grids) {
    const { navigator, map } = holding(level);
    navigator.setKinds(map, [0, 0], [23, 15], patches);
    navigator.fillOpen(map, [12, 3], [12, 15], false);
    navigator.fillOpen(map, [6, 3], [12, 3], false);
    if (weights) navigator.setWeights(map, weights);
    const { expanded: steps } = navigator.findNodePath(map, from, to, options);
    const whole = navigator.explored(map);
    let before = level.explore(from, to, 0, options);
    assert.deepEqual(
      before.map(({ node, closed }) => [node, closed]),
      [[new Cell(...from), false]],
    );
    for (let step = 1; step <= steps; step++) {
      const now = level.explore(from, to, step, options);
      const closed = new Set(now.filter((it) => it.closed).map(({ node }) => `${node.x} ${node.y}`));
      const open = before.filter((it) => !it.closed && it.estimate > 0);
      const expanded = open.filter(({ node }) => closed.has(`${node.x} ${node.y}`));
      assert.equal(expanded.length, 1);
      // With weights, the open list is only sorted into buckets.
      const least = Math.min(...open.map(({ cost, estimate }) => cost + estimate));
      near(expanded[0].cost + expanded[0].estimate, least, weights ? 0.25 : 1e-6);
      before = now;
    }
    assert.deepEqual(level.explore(from, to, steps + 1, options), whole);
  }
});

test("requests are answered within the budget", () => {
  const { navigator, map } = holding(NavMap.square(60, 60).withPlacement({ space: "flat" }));
  navigator.fillOpen(map, [30, 0], [30, 58], false);
  navigator.setSettings({ budget: 200 });
  assert.deepEqual(navigator.settings(), { budget: 200, searches: 2 });
  const options = { algorithm: "astar" };
  const requests = [
    navigator.requestPath(map, [0.5, 0.5], [59.5, 0.5], options),
    navigator.requestNodePath(map, [0, 0], [59, 0], options),
    navigator.requestPathToAny(map, [0.5, 0.5], [[59.5, 0.5]], options),
  ];
  navigator.cancel(navigator.requestNodePath(map, [0, 0], [58, 0], options));
  assert.deepEqual([navigator.poll(requests[0]), navigator.workload().pending], [undefined, 3]);
  while (navigator.workload().pending > 0) navigator.update(0);
  for (const request of requests) near(navigator.poll(request).cost, navigator.pathCost(map, [0.5, 0.5], [59.5, 0.5]));
  refuses(() => navigator.poll(requests[0]), "stale_handle", /answered/);
});

test("flow fields lead to their goals", () => {
  const { navigator, map } = flat("...#.");
  const field = navigator.addFlowField(map, [[2, 0]]);
  assert.deepEqual(navigator.copyFlowCosts(field), Float32Array.of(2, 1, 0, Infinity, Infinity));
  assert.deepEqual([navigator.flowCost(field, [0, 0]), navigator.flowNext(field, [0, 0])], [2, new Cell(1, 0)]);
  assert.deepEqual(
    [navigator.flowAt(field, [0.5, 0.5]).direction, navigator.flowMap(field)],
    [{ x: 1, y: 0, z: 0 }, map],
  );
  navigator.removeFlowField(field);
  refuses(() => navigator.flowCost(field, [0, 0]), "stale_handle", /flow field/);
  assert.equal(navigator.flowCost(navigator.addFlowFieldAt(map, [[[2.5, 0.5], 10]]), [0, 0]), 12);
});
