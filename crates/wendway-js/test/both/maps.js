import assert from "node:assert/strict";
import { test } from "node:test";

import { flat, floor, holding, isSmall, near, refuses, wendway } from "../common.js";

const { Cell, Faces, IndexBuilder, NavMap } = wendway;

test("a grid describes itself", () => {
  const level = NavMap.fromRows([".#.", "..."]).withPlacement({ origin: [10, 20], cellSize: 32, space: "flat" });
  assert.deepEqual([level.mapKind(), level.space(), level.dimensions()], ["square", "flat", { x: 3, y: 2, z: 1 }]);
  assert.deepEqual(level.positionOf([2, 1]), { x: 90, y: 68, z: 0 });
  assert.deepEqual(level.nodeAt({ x: 90, y: 68 }), new Cell(2, 1));
  assert.deepEqual(level.openNodes(), Uint8Array.of(1, 0, 1, 1, 1, 1));
  assert.deepEqual(level.nodes()[4], new Cell(1, 1));
  assert.deepEqual([level.format(), level.start(), level.goal(), level.indexInfo(), level.weights()], Array(5).fill());
  assert.deepEqual([level.notes(), level.names(), level.places()], [[], [], []]);
  assert.deepEqual([level.cellOfTile(2, 1), level.tileOfCell([2, 1])], [new Cell(2, 1), [2, 1]]);
  const isometric = level.withPlacement({
    steps: [
      [2, 1],
      [-2, 1],
    ],
    space: "flat",
  });
  assert.deepEqual(isometric.positionOf([1, 0]), { x: 2, y: 2, z: 0 });
});

test("rows may be numbers, and a new placement keeps the space", () => {
  assert.deepEqual(NavMap.fromRows([[0, 1], Uint8Array.of(1, 0)]).openNodes(), Uint8Array.of(1, 0, 0, 1));
  refuses(() => NavMap.fromRows([[0, 2]]), "bad_value", /rows\[0\]\[1\] must be 0 for an open cell or 1/);
  assert.equal(flat("..").level.withPlacement({ cellSize: 32 }).space(), "flat");
});

test("every edit of a grid shows in the map that was given", () => {
  const { navigator, map, level } = flat("...", "...");
  navigator.setOpen(map, [0, 0], false);
  navigator.fillOpen(map, [1, 0], [2, 0], false);
  navigator.setOpenCells(map, [1, 0], [2, 0], Uint8Array.of(1, 0));
  assert.deepEqual([...level.openNodes(), level.isOpen([0, 0])], [0, 1, 0, 1, 1, 1, false]);
  navigator.fillKind(map, [0, 0], [2, 1], 3);
  navigator.setKinds(map, [0, 1], [1, 1], [4, 5]);
  navigator.setKind(map, new Cell(1, 0), 255);
  assert.deepEqual([...level.kinds(), level.kind([1, 0])], [3, 255, 3, 4, 5, 3, 255]);
  navigator.setDanger(map, [0, 1], [1, 1], Float32Array.of(2, 7));
  navigator.setGroundHeight(map, [2, 1], 0.5);
  navigator.setGroundHeights(map, [0, 1], [1, 1], [1, 2]);
  assert.deepEqual([level.danger([1, 1]), level.groundHeight([1, 1]), level.groundHeight([2, 1])], [7, 2, 0.5]);
  navigator.setPassage(map, [0, 1], [1, 1], "forwards");
  assert.equal(navigator.map(map).passage([1, 1], [0, 1]), "backwards");
  navigator.setWeights(map, { 3: 2, default: 4, 5: Infinity });
  assert.deepEqual(level.weights().slice(2, 6), [4, 2, 4, Infinity]);
  assert.deepEqual(level.withWeights([1, 9]).weights().slice(0, 3), [1, 9, 1]);
  navigator.refreshRegions(map);
});

test("heights stop a path once the grid has a limit on steps", () => {
  const { navigator, map } = holding(NavMap.square(2, 1).withClimb({ maxStep: 1 }));
  navigator.setGroundHeight(map, [1, 0], 2);
  assert.equal(navigator.findNodePath(map, [0, 0], [1, 0]).status, "unreachable");
});

test("hexes, voxels and waypoints have their own nodes", () => {
  const hexes = holding(NavMap.hex(4, 4, "flat_odd"));
  assert.equal(hexes.navigator.findNodePath(hexes.map, [0, 0], [3, 0]).cost, 3);
  const cubes = holding(NavMap.voxel(3, 3, 3, "flying6"));
  const flight = cubes.navigator.findNodePath(cubes.map, [0, 0, 0], { x: 2, y: 1, z: 2 });
  assert.deepEqual([flight.cost, flight.nodes.at(-1)], [5, new Cell(2, 1, 2)]);
  const walk = holding(NavMap.voxel(3, 3, 3, { headroom: 1 }));
  assert.equal(walk.navigator.findNodePath(walk.map, [0, 1, 0], [2, 1, 2]).status, "unreachable");

  const { navigator, map, level } = holding(NavMap.waypoints());
  const [a, b] = [navigator.addWaypoint(map, [0, 0]), navigator.addWaypoint(map, [3, 4])];
  navigator.connect(map, a, b);
  assert.deepEqual([navigator.findNodePath(map, a, b).nodes, level.links()[0].cost], [[0, 1], 5]);
  navigator.disconnect(map, a, b);
  assert.deepEqual(level.links(), []);
});

test("sight, walls and sliding", () => {
  const { navigator, map, level } = flat(".....", "..#..", ".....");
  assert.deepEqual(level.raycast([0.5, 1.5], [4.5, 1.5]), { node: new Cell(2, 1), position: { x: 2.5, y: 1.5, z: 0 } });
  navigator.setKind(map, [2, 1], 1);
  assert.equal(level.raycast([0.5, 1.5], [4.5, 1.5], { through: [1] }), undefined);
  assert.deepEqual(level.raycast([0.5, 0.5], [4.5, 0.5], { blockedBy: [0] }).node.y, 0);
  const seen = level.fieldOfView([0, 1], { range: 9, facing: [1, 0], angle: 10 });
  assert.deepEqual(seen, [new Cell(0, 1), new Cell(1, 1), new Cell(2, 1)]);
  near(level.nearestWall([1.7, 1.5], 1).distance, 0.3);
  near(level.slide([1.5, 1.5], [3.5, 1.5]).x, 2, 0.01);
  assert(level.isOpen(level.nodeAt(level.nearest([2.2, 1.5], 2))));
});

test("faces keep what they are given", () => {
  const faces = Faces.fromTriangles([0, 0, 0, 0, 0, 2, 2, 0, 0], Uint16Array.of(0, 1, 2));
  faces
    .addFace([2, 1, faces.addVertex({ x: 2, y: 0, z: 2 })], 7)
    .addWall(1, 2)
    .addSeed([0, 0, 0]);
  assert.deepEqual(faces.faces(), [
    { vertices: [0, 1, 2], kind: 0 },
    { vertices: [2, 1, 3], kind: 7 },
  ]);
  assert.deepEqual(faces.vertices().subarray(9), Float32Array.of(2, 0, 2));
  const { navigator, map } = holding(NavMap.mesh(faces));
  assert.equal(navigator.isConnected(map, [0.2, 0, 0.2], [1.8, 0, 1.8]), false);
  const hill = new Faces().addHeightMap([0, 1, NaN, 0, 1, 2], 3, { origin: [5, 0, 0], spacing: [2, 3] });
  assert.deepEqual([...hill.vertices().subarray(15)], [9, 2, 3]);
  assert(hill.faces().every(({ vertices }) => !vertices.includes(2)));
});

test("shapes cut a mesh, and come out again", () => {
  const { navigator, map, level } = holding(NavMap.mesh(floor(10)));
  const cost = (options) => navigator.pathCost(map, [1, 0, 5], [9, 0, 5], options);
  const wall = navigator.addObstacle(map, { position: [5, 0, 5], size: [12, 2, 1], angle: 90 });
  assert.deepEqual([cost(), level.pieces([0, 0, 0], [10, 0, 10]).length > 1], [undefined, true]);
  assert.equal(navigator.nextChangedTile(map).length, 2);
  navigator.setShapeOpen(wall, true);
  near(cost(), 8);
  navigator.setShapeOpen(wall, false);
  const link = navigator.addLink(map, [4, 0, 5], [6, 0, 5], { cost: 1, kind: 31, tag: -1 });
  const path = navigator.findPath(map, [1, 0, 5], [9, 0, 5]);
  assert.deepEqual([path.links, path.linkTags, cost({ barredLinks: 1 << 31 })], [[2], [2 ** 32 - 1], undefined]);
  navigator.removeLinkById(link);
  navigator.moveShape(wall, [5, 0, 1]);
  near(cost(), 8);
  navigator.removeShape(wall);
  navigator.addArea(
    map,
    {
      position: [4, 0, 0],
      corners: [
        [0, 0, -1],
        [0, 0, 11],
        [2, 0, 11],
        [2, 0, -1],
      ],
      height: 2,
    },
    1,
    3,
  );
  near(cost({ weights: [1, 3] }), 12, 0.05);
  assert.equal(level.outline(0).length, 12);
});

test("tiles leave a mesh and come back", () => {
  const { navigator, map, level } = holding(NavMap.mesh(floor(10)));
  const box = [
    [4, 0, 0],
    [6, 0, 10],
  ];
  const tile = level.tile(...box);
  navigator.removeTile(map, ...box);
  assert.equal(navigator.isConnected(map, [1, 0, 5], [9, 0, 5]), false);
  navigator.addTile(map, tile);
  assert.equal(navigator.isConnected(map, [1, 0, 5], [9, 0, 5]), true);
});

test("a side-on level gives steps", () => {
  const { navigator, map, level } = holding(
    flat(".....", ".....", ".....", "##.##").level.platforms({ jumpHeight: 1.5 }),
  );
  const steps = level.platformSteps(navigator.findPath(map, [0.5, 3], [4.5, 3]).nodes);
  assert(steps.some(({ movement, velocity }) => movement === "jump" && velocity.y < 0));
});

test("an index is built at once or in steps", () => {
  const { navigator, map, level } = flat("......", ".##...", "...#..");
  assert.equal(navigator.buildIndex(map, { memoryLimit: 2 ** 33 }).hasLabels, true);
  navigator.removeIndex(map);
  assert.equal(level.indexInfo(), undefined);
  const builder = new IndexBuilder(navigator, map);
  assert.deepEqual([builder.step(1), builder.progress() < 1], [false, true]);
  builder.finish();
  assert.deepEqual(navigator.adoptIndex(map, builder), level.indexInfo());
  assert.equal(navigator.findNodePath(map, [0, 0], [5, 2]).algorithm, "indexed");
});

test("maps are handed over, replaced and given back", () => {
  const { navigator, map, level } = flat("..");
  refuses(() => navigator.addMap(level), "bad_value", /belongs to a navigator already/);
  const wider = NavMap.read(flat("....").level.write());
  const old = navigator.replaceMap(map, wider);
  assert.deepEqual(
    [old, level, wider, level.clone()].map((each) => each.dimensions().x),
    [2, 4, 4, 4],
  );
  assert.equal(navigator.removeMap(map).dimensions().x, 4);
  refuses(() => level.dimensions(), "stale_handle", /removed/);
  refuses(() => navigator.map(map), "stale_handle", /removed/);
});

test("only the full build bakes and reads other formats, and the small one says so", () => {
  const level = floor(10);
  const { navigator, map } = holding(isSmall ? NavMap.mesh(level) : NavMap.bake(level));
  for (const call of [
    () => NavMap.bake(level),
    () => NavMap.bakeTile(level, {}, [0, 0, 0], [5, 0, 5]),
    () => navigator.rebake(map, level, {}, [0, 0, 0], [5, 0, 5]) ?? navigator.map(map),
    () =>
      NavMap.fromOutlines({
        floors: [
          [
            [0, 0],
            [4, 0],
            [0, 4],
          ],
        ],
        space: "flat",
      }),
    () => NavMap.read("..#\n...\n"),
    () => NavMap.mesh(Faces.read("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n").faces),
  ]) {
    if (isSmall) refuses(call, "unsupported", /import from "wendway"/);
    else assert(call().nodes().length > 0);
  }
  refuses(() => NavMap.read(navigator.map(map).write(), { limits: { bytes: 10 } }), "over_limit", /10 bytes/);
  refuses(() => NavMap.read(navigator.map(map).write(), { walls: ["a"] }), "bad_value", /keeps the walls/);
});
