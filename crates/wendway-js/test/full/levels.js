import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import * as THREE from "three";

import { floor, holding, near, refusal, refuses, wendway } from "../common.js";
import { TILED_MAP, TILESET } from "../samples.js";

const { Cell, Faces, LinkKind, NavMap } = wendway;

const throwing = (thrown) => () => {
  throw thrown;
};

test("a Tiled map is read as parsed JSON, text or bytes, with the files that it names", () => {
  const [text, files] = [JSON.stringify(TILED_MAP), { "sets/rock #1.tsj": TILESET }];
  const padded = Buffer.from(`junk\ufeff${text}junk`).subarray(4, -4);
  for (const data of [TILED_MAP, text, padded, new Uint8Array(padded).buffer]) {
    assert.deepEqual([...NavMap.read(data, {}, files).openNodes()], [1, 0, 1, 1, 1, 1]);
  }
  const level = NavMap.read(TILED_MAP, undefined, (name) => files[name]);
  const [{ name, position, properties }] = level.places();
  assert.deepEqual([level.format(), name, position], ["tiled", "Épée", { x: 8, y: 24, z: 0 }]);
  assert.deepEqual(Object.entries(properties).sort(), [
    ["__proto__", "3"],
    ["awake", true],
    ["gold", 3],
  ]);
  assert.match(level.notes()[0], /collides/);
  refuses(() => NavMap.read(TILED_MAP), "bad_file", /rock #1.tsj.*not among the files given/);
  refuses(() => NavMap.read(TILED_MAP, {}, () => assert.fail("no disk")), "bad_file", /no disk/);
  refuses(() => NavMap.read(TILED_MAP, {}, throwing(Object.create(null))), "bad_file", /rock #1.tsj/);
  refuses(() => NavMap.read(new Blob([text])), "bad_value", /await data.arrayBuffer\(\)/);
});

test("an ambiguous file lists its names", () => {
  const sheet = "0,5,0\n0,2,0\n";
  refuses(() => NavMap.read(sheet), "ambiguous", /walls: \["NAME"\].*walls: \["none"\]/);
  refuses(() => NavMap.read("north,south\n0,1\n"), "ambiguous", /skipRows: 1/);
  refuses(() => NavMap.read(sheet, { mirrorX: true }), "bad_value", /`mirrorX`/);
  refuses(() => NavMap.read("levels/town.tmj"), "bad_value", /load takes a URL/);
  assert.deepEqual(
    NavMap.read(sheet, { walls: ["none"] })
      .names()
      .at(-1),
    { kind: "value", text: "2", count: 1 },
  );
  assert.equal(NavMap.read(sheet, { walls: ["5"], terrain: ["2"] }).kind([1, 1]), 1);
  const drawn = NavMap.read("S.\n.G\n", { rules: { moves: "four" } });
  assert.deepEqual([drawn.start(), drawn.goal()], [new Cell(0, 0), new Cell(1, 1)]);
});

test("load fetches what a file names, from beside that file alone", async (context) => {
  const named = (source) => ({ ...TILED_MAP, tilesets: [{ firstgid: 1, source }] });
  const files = { "/a/map.tmj": TILED_MAP, "/a/sets/rock%20%231.tsj": TILESET, "/lone.tmj": TILED_MAP };
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(url in files ? 200 : 404).end(JSON.stringify(files[url]));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}`;
  assert.equal((await NavMap.load(`${site}/a/map.tmj`)).isOpen([1, 0]), false);
  await assert.rejects(NavMap.load(new URL("/lone.tmj", site)), refusal("bad_file", /rock #1.tsj.*answered 404/));
  const limits = { bytes: 99 };
  await assert.rejects(NavMap.load(`${site}/a/map.tmj`, { limits }), refusal("over_limit", /map.tmj.*limit on bytes/));
  await assert.rejects(NavMap.load("package.json", { limits }), refusal("over_limit", /limit on bytes/));
  await assert.rejects(NavMap.load("test"), refusal("io", /not an ordinary file/));
  await assert.rejects(Faces.load(`${site}/none.glb`), refusal("io", /404/));
  for (const source of [`${site}/a/sets/rock%20%231.tsj`, `${site.slice(5)}/a.tsj`, "\\a.tsj"]) {
    [files["/far.tmj"], asked.length] = [named(source), 0];
    await assert.rejects(NavMap.load(`${site}/far.tmj`), refusal("bad_file", /not a relative name/));
    assert.deepEqual(asked, ["/far.tmj"]);
  }
});

test("a geometry gives the same triangles however three.js holds it", () => {
  const corners = (faces) => {
    const all = faces.vertices();
    return faces.faces().flatMap(({ vertices }) => vertices.flatMap((at) => [...all.subarray(3 * at, 3 * at + 3)]));
  };
  const box = new THREE.BoxGeometry(2, 4, 6);
  const [loose, { array }] = [box.toNonIndexed(), box.attributes.position];
  const expected = corners(Faces.fromTriangles(array, box.index.array));
  assert.deepEqual(corners(Faces.fromTriangles(loose.attributes.position.array, loose.index?.array)), expected);
  const spaced = new THREE.InterleavedBuffer(
    Int16Array.from([...array].flatMap((at, i) => (i % 3 ? at : [99, at]))),
    4,
  );
  const interleaved = box.clone().setAttribute("position", new THREE.InterleavedBufferAttribute(spaced, 3, 1));
  assert.deepEqual(corners(new Faces().addGeometry(interleaved)), expected);
  box.setDrawRange(6, 6);
  assert.deepEqual(corners(new Faces().addGeometry(box)), expected.slice(18, 36));
});

test("a scene bakes where it stands, with its instances and mirrored meshes", () => {
  const [scene, ground] = [new THREE.Group(), new THREE.Mesh(new THREE.PlaneGeometry(20, 10))];
  ground.rotation.x = -Math.PI / 2;
  ground.scale.x = -1;
  const walls = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 6, 8), undefined, 2);
  walls.setMatrixAt(0, new THREE.Matrix4().setPosition(-3, 0, 2));
  walls.setMatrixAt(1, new THREE.Matrix4().setPosition(3, 0, -2));
  scene.add(ground, walls, new THREE.PointLight()).position.x = 100;
  const lengthWith = (kindOf) => {
    const { navigator, map } = holding(NavMap.bake(new Faces().addObject(scene, kindOf), { radius: 0.5 }));
    return navigator.findPath(map, new THREE.Vector3(92, 0, 0), new THREE.Vector3(108, 0, 0)).length;
  };
  near(lengthWith(), 19.4, 0.3);
  near(
    lengthWith((mesh) => (mesh === walls ? undefined : 2)),
    16,
  );
});

test("a bake reports progress, and stops when told to or when the callback throws", () => {
  const [level, shares] = [floor(10), []];
  NavMap.bake(level, {}, (share) => shares.push(share));
  assert.deepEqual([shares.at(-1), shares], [1, shares.toSorted((a, b) => a - b)]);
  refuses(() => NavMap.bake(level, {}, () => false), "cancelled", /./);
  for (const own of [new SyntaxError(), "3 apples"]) {
    assert.throws(
      () => NavMap.bake(level, {}, throwing(own)),
      (thrown) => thrown === own,
    );
  }
  refuses(() => NavMap.bake(level, {}, () => level.dispose()), "bad_value", /while a call is using it/);
  refuses(() => NavMap.bake(level, {}, () => level.addSeed([0, 0, 0])), "bad_value", /being baked/);
  assert.equal(NavMap.bake(level, { threads: 4 }).mapKind(), "mesh");
  assert.equal(NavMap.bake(level, { threads: 0 }).mapKind(), "mesh");
});

test("the kinds of baked links are those that queries bar", () => {
  const ledge = (x, y) => [
    [x, y, 0],
    [x, y, 5],
    [x + 5, y, 5],
    [x + 5, y, 0],
  ];
  const level = new Faces().addPolygon(ledge(0, 2)).addPolygon(ledge(5, 0));
  const { navigator, map } = holding(NavMap.bake(level, { maxDrop: 3, jumpHeight: 3 }));
  const [high, low] = [
    [2, 2, 2],
    [8, 0, 2],
  ];
  const ways = (kind) =>
    [
      [high, low],
      [low, high],
    ].map((ends) => navigator.isConnected(map, ...ends, { barredLinks: 1 << kind }));
  assert.deepEqual(
    [ways(LinkKind.DROP), ways(LinkKind.JUMP)],
    [
      [false, true],
      [true, false],
    ],
  );
});
