// Paths that list every cell, on the five game maps.

import assert from "node:assert/strict";

import EasyStar from "easystarjs";
import PF from "pathfinding";

import { full, inBothBuilds, printTable, race, readData } from "./timing.js";

const MAPS = ["AR0011SR", "Aftershock", "brc202d", "den520d", "ht_chantry"];
const QUERIES = 60;

/**
 * `pathfinding` leaves its marks in the grid, and its manual says to clone the grid for each query. That would take longer
 * than most searches, so here it gets a grid that notes which nodes a search touched, and only those are wiped.
 */
function pathfinding(rows, Finder) {
  const grid = new PF.Grid(rows);
  const finder = new Finder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const touched = [];
  const { getNeighbors, getNodeAt } = PF.Grid.prototype;
  grid.getNodeAt = (x, y) => (touched[touched.length] = getNodeAt.call(grid, x, y));
  grid.getNeighbors = (node, moves) => {
    const neighbours = getNeighbors.call(grid, node, moves);
    for (const neighbour of neighbours) if (!neighbour.opened) touched.push(neighbour);
    return neighbours;
  };
  return ({ from, to }) => {
    const path = finder.findPath(...from, ...to, grid);
    for (const node of touched) {
      node.opened = node.closed = false;
      node.g = node.h = 0;
      node.parent = undefined;
    }
    touched.length = 0;
    return path;
  };
}

function easystar(rows) {
  const finder = new EasyStar.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return ({ from, to }) => {
    let path;
    finder.findPath(...from, ...to, (found) => (path = found));
    finder.calculate();
    return path;
  };
}

function lengthOf(cells) {
  const points = cells.map((cell) => (Array.isArray(cell) ? cell : [cell.x, cell.y]));
  return points.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - points[at][0], y - points[at][1]), 0);
}

export function grids() {
  const rows = {};
  for (const name of MAPS) {
    const map = full.NavMap.read(readData(`grids/game/${name}.map`));
    const [{ x: width, y: height }, open] = [map.dimensions(), map.openNodes()];
    const walls = Array.from({ length: height }, (_, y) =>
      Array.from(open.subarray(y * width, (y + 1) * width), (is) => 1 - is),
    );
    const lines = String(readData(`grids/game/${name}.map.scen`))
      .trim()
      .split("\n")
      .slice(1);
    const queries = Array.from({ length: QUERIES }, (_, at) => {
      const [x, y, toX, toY, length] = lines[Math.floor(((at + 0.5) * lines.length) / QUERIES)]
        .trim()
        .split(/\s+/)
        .slice(4)
        .map(Number);
      return { from: [x, y], to: [toX, toY], length };
    });
    const contenders = {
      ...inBothBuilds(map, (navigator, id) => (query) => navigator.findNodePath(id, query.from, query.to).nodes),
      pathfinding: pathfinding(walls, PF.AStarFinder),
      "pathfinding, jump points": pathfinding(walls, PF.JumpPointFinder),
      easystarjs: easystar(walls),
    };
    for (const [contender, answer] of Object.entries(contenders)) {
      // EasyStar's estimate is too high, which makes it quicker, and its paths longer than they need be.
      const slack = contender === "easystarjs" ? 0.5 : 1e-4;
      for (const query of queries)
        assert(Math.abs(lengthOf(answer(query)) / query.length - 1) < slack, `${contender}, ${name}`);
    }
    rows[name] = race(contenders, queries);
  }
  printTable("map", "µs", ["pathfinding", "pathfinding, jump points", "easystarjs"], rows);
}
