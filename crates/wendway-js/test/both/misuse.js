import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { flat, floor, holding, isSmall, refusal, refuses, wendway } from "../common.js";

const { Cell, Faces, IndexBuilder, Navigator, NavMap, WendwayError } = wendway;

/** The names of a class's methods, with those that it inherits. */
function methodsOf(object) {
  if (object === Object.prototype || object === Function.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
    ([, { value }]) => typeof value === "function",
  );
  return [...own.map(([name]) => name), ...methodsOf(Object.getPrototypeOf(object))];
}

test("every call of Rust's navigator and map is here", () => {
  const listing = readFileSync(new URL("../../../wendway/api.txt", import.meta.url), "utf8");
  const elsewhere = {
    Navigator: { new: "constructor", cloneFrom: "copyFrom", shareMap: "map" },
    Map: {
      tryClone: "clone",
      tryWrite: "write",
      save: "write",
      readWith: "read",
      readWway: "read",
      tiles: "cellOfTile",
    },
  };
  // These are `Faces.read`, `Faces.load`, a navigator's `buildIndex`, and the way down to the lower crates.
  const rustOnly = ["readFaces", "loadFaces", "withIndex", "view"];
  for (const [rust, Class] of Object.entries({ Navigator, Map: NavMap })) {
    const calls = [...listing.matchAll(new RegExp(` fn ${rust}::(\\w+)`, "g"))].map((match) => match[1]);
    const names = calls.map((call) => call.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
    const here = [...methodsOf(Class), ...methodsOf(Class.prototype), ...rustOnly];
    assert(names.length > 40);
    assert.deepEqual(
      names.filter((name) => !here.includes(elsewhere[rust][name] ?? name)),
      [],
    );
  }
});

test("a wrong argument is named, with what it must be", () => {
  const { navigator, map, level } = flat("...");
  const [at, solid] = [[0.5, 0.5], holding(NavMap.mesh(floor(4)))];
  const crate = solid.navigator.addObstacle(solid.map, { position: [1, 0, 1], radius: 0.1, height: 1 });
  const walker = solid.navigator.addAgent(solid.map, [3, 0, 3]);
  const cases = [
    [
      () => navigator.findPath(map, at, at, { partail: true }),
      /unknown key "partail"; its keys are algorithm, weights/,
    ],
    [() => navigator.findPath(map, at, at, { cost_limit: 1 }), /unknown key "cost_limit"/],
    [() => navigator.findPath(map, at, at, { partial: 1 }), /options.partial must be true or false, but is 1/],
    [() => navigator.findPath(map, at, at, { algorithm: "A*" }), /must be "auto" or "astar"/],
    [() => navigator.findPath(map, at, at, { weights: { mud: 2 } }), /a key of options.weights must be a whole number/],
    [() => navigator.findPath(map, at, at, { weights: new Map([[1, 2]]) }), /an array or an object of weights/],
    [() => navigator.findPath(map, at, at, new Map()), /options must be an object of options/],
    [() => navigator.findPath(level, at, at), /map must be a handle/],
    [() => navigator.findPath(map, at, [1, NaN]), /to's y must be a finite number, but is NaN/],
    [() => navigator.findPath(map, at, ["1", 0]), /to's x must be a finite number, but is "1"/],
    [() => navigator.findPath(map, at, level.nodeAt(at)), /to is a cell, not a position/],
    [() => navigator.findPathToAny(map, at, [at, 3]), /to\[1\] must be a position/],
    [() => navigator.findNodePath(map, at, [0, 0]), /from's x must be a whole number/],
    [() => navigator.setKind(map, [0, 0], 256), /kind must be a whole number from 0 to 255/],
    [() => navigator.addAgent(map, at, { path: { size: -1 } }), /options.path.size must be a whole number/],
    [() => navigator.addMap(Promise.resolve(level)), /map must be a NavMap, but is a promise; await it first/],
    [() => navigator.update(), /seconds must be a number, but is undefined/],
    [() => NavMap.square(2 ** 32 + 1, 1), /width must be a whole number/],
    [() => new NavMap(3, 3), /static method/],
    [() => Faces.fromTriangles([0, 0, 0], [0, 0, 1]), /there is no vertex 1/],
    [() => Faces.fromTriangles([0, 0, 0, 1]), /multiple of 3/],
    [() => solid.navigator.findPath(solid.map, at, at), /only x and y/],
    [() => solid.navigator.setDestination(walker, at), /only x and y/],
    [() => solid.navigator.moveGroup([walker], at), /only x and y/],
    [() => solid.navigator.moveShape(crate, at), /only x and y/],
    [() => solid.navigator.addObstacle(solid.map, { position: [1, 0, 1], radius: 1 }), /needs a height/],
    [() => navigator.addObstacle(map, { position: at, radius: 1, size: at }), /either a size/],
  ];
  for (const [call, message] of cases) refuses(call, "bad_value", message);
  refuses(() => navigator.agent(map), "stale_handle", /not of an agent/);
  refuses(() => navigator.findPath(solid.map, at, at), "stale_handle", /not of a map/);
  refuses(() => navigator.setOpen(map, [3, 0], true), "off_map", /\(3, 0\)/);
});

test("any arguments give an answer or a WendwayError, and never break the module", () => {
  let state = 1;
  const pick = (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
  let answers = 0;
  for (let round = 0; round < 40; round++) {
    const { navigator, map, level } = pick([() => flat("..#.", "...."), () => holding(NavMap.mesh(floor(4)))])();
    const [at, faces, builder] = [[0.5, 0, 0.5], floor(3), new IndexBuilder(navigator, map)];
    const handles = [
      navigator.addAgent(map, at),
      navigator.addDisc(map, at),
      navigator.addFlowField(map, [level.nodeAt(at)]),
    ];
    const sensible = [
      map,
      ...handles,
      at,
      [1.5, 0, 0.2],
      [1, 1],
      [0, 0],
      0,
      1,
      0.5,
      true,
      undefined,
      {},
      [at, at],
      faces,
      builder,
    ];
    const odd = [
      null,
      NaN,
      -1,
      Infinity,
      1e39,
      2 ** 53,
      "",
      "flat",
      1n,
      Symbol(),
      [],
      [[]],
      [NaN, 0],
      () => 0,
      level,
      navigator,
    ];
    const stranger = [
      new Cell(1, 0, 0),
      { radius: -1 },
      { position: at, radius: 1e30, height: 1 },
      new Float32Array(6),
      Object.create(null),
    ];
    for (const object of [navigator, level, faces, builder, NavMap, Faces]) {
      const internal = ["constructor", "dispose", "load", "made", "call", "whileInUse", "removeMap"];
      for (const name of methodsOf(object).filter((name) => !internal.includes(name))) {
        const given = Array.from({ length: 5 }, () => pick(pick([sensible, sensible, sensible, odd, stranger])));
        if (object === navigator && pick([true, true, false])) given[0] = pick([map, map, ...handles]);
        try {
          object[name](...given);
          answers++;
        } catch (error) {
          assert(error instanceof WendwayError && error.kind !== "crashed", `${name}: ${error.cause ?? error.stack}`);
          assert.match(error.kind, /^[a-z_]+$/);
          assert.doesNotMatch(error.message, /different releases/, name);
        }
      }
    }
  }
  assert(answers > 1000, `only ${answers} calls were sound`);
});

test("options may be null or getters, and arrays may be of another realm", () => {
  const { navigator, map, level } = flat("....");
  class Cautious {
    get costLimit() {
      return 1;
    }
  }
  assert.equal(navigator.findNodePath(map, [0, 0], [3, 0], new Cautious()).status, "unreachable");
  assert.equal(level.withPlacement({ cellSize: 2, steps: null }).positionOf([0, 0]).x, 1);
  assert.equal(level.fieldOfView([0, 0], { facing: null, angle: null }).length, 4);
  const foreign = runInNewContext("Uint8Array.from(bytes).buffer", { bytes: level.write() });
  assert.equal(NavMap.read(foreign).dimensions().x, 4);
  assert.equal(navigator.findPathToAny(map, [0.5, 0.5], runInNewContext("Float32Array.of(2.5, 0.5, 0)")).cost, 2);
  const bytes = level.write();
  structuredClone(bytes, { transfer: [bytes.buffer] });
  refuses(() => NavMap.read(bytes), "bad_value", /transferred/);
});

test("what has been disposed of says so, and can be disposed of again", () => {
  const { navigator, map, level } = flat("...");
  navigator.map(map).dispose();
  assert.equal(navigator.map(map).mapKind(), "square");
  navigator[Symbol.dispose]();
  navigator.dispose();
  refuses(() => navigator.update(1), "stale_handle", /the Navigator has been disposed of/);
  refuses(() => level.mapKind(), "stale_handle", /navigator has been disposed of/);
  const faces = floor(1);
  faces.dispose();
  refuses(() => NavMap.mesh(faces), "stale_handle", /the Faces has been disposed of/);
});

/** A copy of the package that nothing has used, and that shows the memory of its module. */
async function freshCopy(name) {
  const copy = await import(`${import.meta.resolve(isSmall ? "wendway/small" : "wendway")}?${name}`);
  const start = async (mock, source) => {
    const instantiate = mock.method(WebAssembly, "instantiate");
    await copy.init(source);
    const made = await instantiate.mock.calls[0].result;
    return (made.instance ?? made).exports.memory;
  };
  return { ...copy, start };
}

test("growing memory spoils no array, and disposing gives memory back", async ({ mock }) => {
  const { NavMap, Navigator, start } = await freshCopy("memory");
  const memory = await start(mock);
  const navigator = new Navigator();
  const map = navigator.addMap(NavMap.square(3, 1));
  navigator.addAgent(map, [0.5, 0, 0.5]);
  const { points } = navigator.findNodePath(map, [0, 0], [2, 0]);
  const held = [
    points,
    navigator.agentPositions(),
    navigator.save(),
    navigator.map(map).write(),
    navigator.map(map).kinds(),
  ];
  const [copies, before] = [structuredClone(held), memory.buffer.byteLength];
  const churn = () => {
    const other = new Navigator();
    other.addMap(NavMap.square(300, 300));
    other.dispose();
    return memory.buffer.byteLength;
  };
  const after = churn();
  assert(after > before);
  assert.deepEqual(held, copies);
  for (let round = 0; round < 8; round++) assert(churn() < 1.5 * after);
});

test("nothing works before init, which can be tried again", async () => {
  const { init, Navigator } = await freshCopy("loading");
  assert.throws(() => new Navigator(), { name: "WendwayError", kind: "not_ready" });
  await assert.rejects(init("no-such.wasm"), { kind: "io", message: /no-such.wasm/ });
  await assert.rejects(init(Uint8Array.of(1, 2)), { kind: "bad_file" });
  const bytes = readFileSync(
    new URL(import.meta.resolve(isSmall ? "wendway/wendway-small.wasm" : "wendway/wendway.wasm")),
  );
  await Promise.all([init(bytes), init()]);
  assert.equal(new Navigator().agentCount(), 0);
  await assert.rejects(NavMap.load(7), refusal("bad_value", /url must be/));
});
