// Paths and crowds on 3D levels. Each library bakes its own mesh of the same level, for the same agent.

import assert from "node:assert/strict";

import * as navcat from "navcat";
import * as blocks from "navcat/blocks";
import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

import { full, inBothBuilds, printTable, race, readData } from "./timing.js";

await recast.init();

const LEVELS = [
  "dungeon.obj",
  "nav_test.obj",
  "undulating.obj",
  "proto-level.glb",
  "AR0011SR-merged.mesh",
  "brc202d-merged.mesh",
];
const PEERS = ["recast-navigation", "navcat"];
/** The agent and the voxels of Recast's own demo. */
const [RADIUS, HEIGHT, STEP, SLOPE, CELL, CELL_HEIGHT] = [0.6, 2, 0.9, 45, 0.3, 0.2];
const EXTENTS = [1, 2, 1];
const [SPEED, ACCELERATION, TICK] = [3.5, 8, 1 / 30];

const asArray = ({ x, y, z }) => [x, y, z];

/** A level's triangles. A game map's floor is flat, and is laid down in a Y-up world. */
function trianglesOf(name) {
  const isFloor = name.endsWith(".mesh");
  const { faces, importOptions } = full.Faces.read(readData(`${isFloor ? "meshes" : "levels"}/${name}`));
  const fan = ({ vertices }) => vertices.slice(2).flatMap((last, at) => [vertices[0], vertices[at + 1], last]);
  const [positions, indices] = [faces.vertices(), new Uint32Array(faces.faces().flatMap(fan))];
  if (!isFloor) return { positions, indices };
  const layDown = (_, at) => positions[at - (at % 3) + [0, 2, 1][at % 3]];
  return { positions: importOptions.space === "y_up" ? positions : positions.map(layDown), indices: indices.reverse() };
}

function bakeAll(name) {
  const { positions, indices } = trianglesOf(name);
  const faces = full.Faces.fromTriangles(positions, indices);
  const [radius, climb, height] = [
    Math.ceil(RADIUS / CELL),
    Math.floor(STEP / CELL_HEIGHT),
    Math.ceil(HEIGHT / CELL_HEIGHT),
  ];
  const detour = generateSoloNavMesh(positions, indices, {
    ...{ cs: CELL, ch: CELL_HEIGHT, walkableSlopeAngle: SLOPE, maxEdgeLen: 40 },
    ...{ walkableRadius: radius, walkableClimb: climb, walkableHeight: height },
  }).navMesh;
  const cat = blocks.generateSoloNavMesh(
    { positions, indices },
    {
      ...{ cellSize: CELL, cellHeight: CELL_HEIGHT, walkableSlopeAngleDegrees: SLOPE, borderSize: 0 },
      ...{ walkableRadiusWorld: RADIUS, walkableClimbWorld: STEP, walkableHeightWorld: HEIGHT },
      ...{ walkableRadiusVoxels: radius, walkableClimbVoxels: climb, walkableHeightVoxels: height },
      ...{ minRegionArea: 64, mergeRegionArea: 400, maxSimplificationError: 1.3, maxEdgeLength: 40 },
      ...{ maxVerticesPerPoly: 6, detailSampleDistance: 6 * CELL, detailSampleMaxError: CELL_HEIGHT },
    },
  ).navMesh;
  const map = full.NavMap.bake(faces, { radius: RADIUS, height: HEIGHT, maxStep: STEP, maxSlope: SLOPE });
  const query = new recast.NavMeshQuery(detour, { maxNodes: 8192 });
  const halfExtents = { x: EXTENTS[0], y: EXTENTS[1], z: EXTENTS[2] };
  const finders = {
    ...inBothBuilds(
      map,
      (navigator, id) =>
        ({ from, to }) =>
          navigator.findPath(id, from, to),
    ),
    "recast-navigation": ({ from, to }) => query.computePath(from, to, { halfExtents, maxPathPolys: 1024 }).path,
    navcat: ({ from, to }) =>
      navcat.findPath(cat, asArray(from), asArray(to), EXTENTS, navcat.DEFAULT_QUERY_FILTER).path,
  };
  return { map, detour, cat, finders };
}

/** Random trips on the mesh's largest island that all three libraries can make. Their starts are at least `apart` apart. */
function trips({ map, finders }, count, apart) {
  const navigator = new full.Navigator();
  const id = navigator.addMap(map.clone());
  const middles = map.nodes().map((node) => map.positionOf(node));
  const sample = middles.filter((_, at) => at % Math.ceil(middles.length / 100) === 0);
  const reach = (from) => sample.filter((to) => navigator.isConnected(id, from, to)).length;
  const home = sample.map((middle) => [reach(middle), middle]).reduce((a, b) => (b[0] > a[0] ? b : a))[1];
  const gap = (a, b) => Math.hypot(a[0] - b.x, a[1] - b.y, a[2] - b.z);
  const found = [];
  for (let seed = 0; found.length < count; seed += 2) {
    assert(seed < 200 * count, "the level has no room for so many trips");
    const [from, to] = [seed, seed + 1].map((each) => navigator.randomPosition(id, home, Infinity, each));
    if (found.some((other) => gap(asArray(other.from), from) < apart)) continue;
    const [ours, detours, cats] = ["full", ...PEERS].map((name) => finders[name]({ from, to }));
    assert.equal(ours.status, "found");
    const ends = [detours.at(-1) && asArray(detours.at(-1)), cats.at(-1)?.position];
    if (ends.every((end) => end && gap(end, to) < 1)) found.push({ from, to });
  }
  return found;
}

export function meshes() {
  const rows = LEVELS.map((name) => {
    const level = bakeAll(name);
    return [name, race(level.finders, trips(level, 1000, 0))];
  });
  printTable("level", "µs", PEERS, Object.fromEntries(rows));
}

/** For each library, a function that sends agents on their trips, and gives one that runs a frame and reads every position. */
function crowdMakers({ map, detour, cat }, journeys) {
  const body = { radius: RADIUS, height: HEIGHT, maxSpeed: SPEED, maxAcceleration: ACCELERATION };
  const steering = {
    ...body,
    collisionQueryRange: 4 * RADIUS,
    pathOptimizationRange: 30 * RADIUS,
    separationWeight: 0,
  };
  const { ANTICIPATE_TURNS, OBSTACLE_AVOIDANCE } = blocks.crowd.CrowdUpdateFlags;
  const updateFlags = ANTICIPATE_TURNS | OBSTACLE_AVOIDANCE;
  return {
    ...inBothBuilds(map, (empty, id) => () => {
      const [navigator, positions] = [empty.clone(), new Float32Array(3 * journeys.length)];
      const options = { radius: RADIUS, speed: SPEED, acceleration: ACCELERATION, avoidance: true };
      for (const { from, to } of journeys) navigator.setDestination(navigator.addAgent(id, from, options), to);
      return () => {
        navigator.update(TICK);
        return navigator.agentPositions(positions);
      };
    }),
    "recast-navigation": () => {
      const crowd = new recast.Crowd(detour, { maxAgents: journeys.length, maxAgentRadius: RADIUS });
      const agents = journeys.map(({ from }) => crowd.addAgent(from, { ...steering, updateFlags }));
      agents.forEach((agent, at) => agent.requestMoveTarget(journeys[at].to));
      return () => {
        crowd.update(TICK);
        return agents.map((agent) => agent.position());
      };
    },
    navcat: () => {
      const [crowd, queryFilter] = [blocks.crowd.create(RADIUS), navcat.DEFAULT_QUERY_FILTER];
      const agents = journeys.map(({ from, to }) => {
        const agent = blocks.crowd.addAgent(crowd, cat, asArray(from), { ...steering, updateFlags, queryFilter });
        const goal = navcat.findNearestPoly(
          navcat.createFindNearestPolyResult(),
          cat,
          asArray(to),
          EXTENTS,
          queryFilter,
        );
        assert(blocks.crowd.requestMoveTarget(crowd, agent, goal.nodeRef, goal.position));
        return crowd.agents[agent];
      });
      return () => {
        blocks.crowd.update(crowd, cat, TICK);
        return agents.map((agent) => agent.position);
      };
    },
  };
}

export function crowds() {
  const TICKS = 300;
  const rows = {};
  for (const [name, count] of [
    ["dungeon.obj", 100],
    ["nav_test.obj", 200],
    ["undulating.obj", 1000],
  ]) {
    const level = bakeAll(name);
    const journeys = trips(level, count, 2.2 * RADIUS);
    const times = (rows[`${name}, ${count} agents`] = {});
    for (let pass = 0; pass < 3; pass++) {
      for (const [contender, make] of Object.entries(crowdMakers(level, journeys))) {
        const [tick, start] = [make(), performance.now()];
        for (let left = TICKS; left > 0; left--) tick();
        times[contender] = Math.min(times[contender] ?? Infinity, (performance.now() - start) / TICKS);
        // A crowd that stood still would be quick for the wrong reason.
        const ends = Array.from(tick()).flatMap((end) => (end.x === undefined ? end : asArray(end)));
        const moved = journeys.filter(
          ({ from }, at) => Math.hypot(ends[3 * at] - from.x, ends[3 * at + 2] - from.z) > 2,
        );
        assert(moved.length > count / 2, `only ${moved.length} of ${contender}'s agents walked on ${name}`);
      }
    }
  }
  printTable("crowd", "ms", PEERS, rows);
}
