import assert from "node:assert/strict";
import { test } from "node:test";

import { flat, near, refuses, settle, wendway } from "../common.js";

const open = () => flat(...Array(10).fill(".".repeat(10)));

test("an agent walks, and says when it has arrived", () => {
  const { navigator, map } = flat("..#..", ".....");
  const agent = navigator.addAgent(map, [0.5, 0.5], { speed: 2 });
  navigator.setDestination(agent, { x: 4.5, y: 0.5 });
  navigator.update(0.1);
  assert.deepEqual([...navigator.remainingPath(agent).subarray(-3)], [4.5, 0.5, 0]);
  near(navigator.distanceLeft(agent), 2 + 2 * Math.SQRT2 - 0.2);
  navigator.replan(agent);
  assert.deepEqual(settle(navigator), [{ agent, kind: "arrived" }]);
  const { id, map: its, status, position, destination, isPlanning } = navigator.agent(agent);
  assert.deepEqual([id, its, status, position, isPlanning], [agent, map, "arrived", destination, false]);
});

test("each kind of event has its own fields", () => {
  const { navigator, map } = flat("..#.#.");
  const agent = navigator.addAgent(map, [0.5, 0.5], { waitAtLinks: true });
  navigator.setLink(map, [1.5, 0.5], [3.5, 0.5], 1);
  navigator.setDestination(agent, [3.5, 0.5]);
  const [from, to] = [1.5, 3.5].map((x) => ({ x, y: 0.5, z: 0 }));
  assert.deepEqual(settle(navigator), [{ agent, kind: "reached_link", from, to, linkKind: 0, linkTag: 0 }]);
  navigator.finishLink(agent);
  assert.deepEqual(settle(navigator), [{ agent, kind: "arrived" }]);
  assert.equal(navigator.removeLink(map, from, to), true);
  navigator.setDestination(agent, [5.5, 0.5]);
  assert.deepEqual(settle(navigator), [{ agent, kind: "no_path" }]);
  navigator.stop(agent);
  navigator.setOpen(map, [3, 0], false);
  assert.deepEqual(settle(navigator), [{ agent, kind: "displaced", from: to }]);

  navigator.teleport(agent, [0.5, 0.5]);
  navigator.setAgentOptions(agent, { path: { algorithm: "jps" } });
  navigator.setLink(map, from, [5.5, 0.5], 1);
  navigator.setDestination(agent, [1.5, 0.5]);
  assert.deepEqual(settle(navigator), [{ agent, kind: "failed", error: "unsupported" }]);
  assert.equal(navigator.nextEvent(), undefined);
});

test("orders move and turn an agent", () => {
  const { navigator, map } = open();
  const agent = navigator.addAgent(map, [0.5, 0.5]);
  const at = () => Object.values(navigator.agent(agent).position);
  navigator.push(agent, [1, 0]);
  navigator.setHeading(agent, [0, -3]);
  assert.deepEqual(
    [at(), [...navigator.agentHeadings()]],
    [
      [1.5, 0.5, 0],
      [0, -1, 0],
    ],
  );
  navigator.setPath(agent, navigator.findPath(map, [1.5, 0.5], [6.5, 2.5]).points);
  settle(navigator);
  assert.deepEqual(at(), [6.5, 2.5, 0]);
  navigator.setAgentOptions(agent, { manual: true, speed: 2 });
  navigator.setPosition(agent, [6.5, 3.5]);
  navigator.chase(agent, [6.5, 9.5]);
  navigator.update(0.1);
  assert.deepEqual(
    [[...navigator.agentDesiredVelocities()], at()],
    [
      [0, 2, 0],
      [6.5, 3.5, 0],
    ],
  );
});

test("an agent's options can be given back to it", () => {
  const { navigator, map } = open();
  const agent = navigator.addAgent(map, [0.5, 0.5], { avoidanceMask: ~2, path: { weights: { 3: 0.01 }, snap: 2 } });
  const options = navigator.agentOptions(agent);
  assert.deepEqual([options.avoidanceMask, options.acceleration, options.path.snap], [2 ** 32 - 3, Infinity, 2]);
  navigator.setAgentOptions(agent, { ...options, speed: 7 });
  assert.deepEqual(navigator.agentOptions(agent), { ...options, speed: 7 });
});

test("a whole crowd is read in one call, in the order of its handles", () => {
  const { navigator, map } = open();
  const agents = [1, 2, 3, 4].map((y) => navigator.addAgent(map, [1, 1.5 * y], { radius: 0.4, avoidance: true }));
  navigator.removeAgent(agents.splice(1, 1)[0]);
  const disc = navigator.addDisc(map, [5, 1], { radius: 1 });
  navigator.moveDisc(disc, [5, 4], [0, 0]);
  navigator.moveGroup(agents, [8.5, 4.5], { matchSpeed: true });
  const into = new Float32Array(12).fill(-1);
  for (let frame = 0; frame < 120; frame++) {
    navigator.update(1 / 30);
    const all = (field) => navigator.agentIds().flatMap((agent) => Object.values(navigator.agent(agent)[field]));
    assert.equal(navigator.agentPositions(into), into);
    assert.deepEqual(
      [[...into], [...navigator.agentVelocities()]],
      [[...all("position"), -1, -1, -1], all("velocity")],
    );
    for (const { position } of navigator.agents()) assert(Math.hypot(position.x - 5, position.y - 4) > 1.3);
  }
  assert(navigator.agents().every(({ position }) => position.x > 6));
  navigator.removeDisc(disc);
  assert.equal(navigator.agentCount(), 3);
  refuses(() => navigator.agentPositions(new Float32Array(8)), "bad_value", /at least 9/);
});

test("a saved game and a clone go on as the navigator does", () => {
  const { navigator, map, level } = open();
  navigator.setDestination(navigator.addAgent(map, [0.5, 0.5]), [9.5, 5.5]);
  const [copy, restored, before] = [navigator.clone(), new wendway.Navigator({ budget: 5 }), navigator.stateHash()];
  restored.restore(navigator.save().buffer);
  assert(navigator.save("edited").length < navigator.save().length);
  [navigator, restored].forEach(settle);
  assert.deepEqual([restored.stateHash(), copy.stateHash()], [navigator.stateHash(), before]);
  assert.notEqual(navigator.stateHash(), before);
  navigator.setOpen(map, [3, 3], false);
  navigator.copyFrom(copy);
  navigator.copyFrom(navigator);
  assert.deepEqual([navigator.stateHash(), level.isOpen([3, 3])], [before, true]);
  refuses(() => navigator.restore(Uint8Array.of(1, 2, 3)), "bad_file", /not a saved game/);
});
