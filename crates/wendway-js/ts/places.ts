/** Encodes positions, nodes and shapes, as `src/values/places.rs` reads them. */

import {
  choice,
  count,
  type Encoded,
  fields,
  handle,
  integer,
  isBuiltIn,
  isList,
  isObject,
  list,
  number,
} from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { SPACE } from "./generated/choices.js";
import { Cell } from "./values.js";

/** A count of coordinates, and then those. An object may have other keys too, so that a game's own vectors serve. */
function coordinates(
  value: unknown,
  name: string,
  what: string,
  read: (value: unknown, name: string) => number,
): number[] {
  let x: unknown, y: unknown, z: unknown;
  if (isList(value) && (value.length === 2 || value.length === 3)) {
    x = value[0];
    y = value[1];
    z = value[2];
  } else if (isObject(value) && "x" in value) {
    ({ x, y, z } = value);
  } else {
    throw mustBe(name, `${what}, such as [x, y] or { x, y, z }`, value);
  }
  const first = read(x, name + "'s x");
  const second = read(y, name + "'s y");
  return z === undefined ? [2, first, second] : [3, first, second, read(z, name + "'s z")];
}

export function finite(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw mustBe(name, "a finite number", value);
}

export function position(value: unknown, name: string): number[] {
  if (value instanceof Cell) {
    throw new WendwayError("bad_value", `${name} is a cell, not a position; give the map's positionOf it`);
  }
  return coordinates(value, name, "a position", finite);
}

/** A position that is not yet on any map, and so must have all three coordinates. */
export function vertex(value: unknown, name: string): Encoded {
  const encoded = position(value, name);
  if (encoded[0] === 2) throw new WendwayError("bad_value", `${name} needs a z too, which in a flat world is 0`);
  return encoded;
}

/** A list of positions, or a typed array with three numbers for each. */
export function positions(value: unknown, name: string, each: typeof vertex = position): Encoded {
  if (!isBuiltIn(value, "Float32Array", "Float64Array")) return list(each)(value, name);
  const flat = value as Float32Array;
  if (flat.length % 3 !== 0) throw mustBe(`${name}'s length`, "a multiple of 3", flat.length);
  const triples = Array.from({ length: flat.length / 3 }, (_, at) => flat.subarray(3 * at, 3 * at + 3));
  return list(each)(triples, name);
}

/** Two opposite corners of a box. */
export function box(corner: unknown, opposite: unknown): Encoded {
  return [position(corner, "corner"), position(opposite, "opposite")];
}

/** A map, and the two ends of a path or a link on it. */
export function ends(map: unknown, from: unknown, to: unknown): Encoded {
  return [handle(map, "map"), position(from, "from"), position(to, "to")];
}

export function cell(value: unknown, name: string): Encoded {
  return coordinates(value, name, "a cell", integer);
}

export function node(value: unknown, name: string): Encoded {
  return typeof value === "number" ? [1, count(value, name)] : cell(value, name);
}

export const nodes = list(node);

export function space(value: unknown, name: string): Encoded {
  return choice(SPACE)(value ?? "y_up", name);
}

export function shape(value: unknown, name: string): Encoded {
  const given = fields(value, name, ["position", "angle", "size", "radius", "corners", "height"]);
  const { size, radius, corners } = given;
  const place = [position(given.position, `${name}.position`), number(given.angle ?? 0, `${name}.angle`)];
  const height = given.height === undefined ? NaN : number(given.height, `${name}.height`);
  if ([size, radius, corners].filter((field) => field !== undefined).length === 1) {
    if (radius !== undefined) return [place, 1, number(radius, `${name}.radius`), height];
    if (corners !== undefined) return [place, 2, positions(corners, `${name}.corners`), height];
    if (given.height === undefined) return [place, 0, position(size, `${name}.size`)];
  }
  const forms = "a size, or a radius and a height, or corners and a height";
  throw new WendwayError("bad_value", `${name} must have either ${forms}`);
}

/** @param oldSpace The space that the grid has already. */
export function placement(value: unknown, name: string, oldSpace: string | undefined): Encoded {
  const given = fields(value, name, ["origin", "cellSize", "steps", "space"]);
  const start = [
    space(given.space ?? oldSpace, `${name}.space`),
    position(given.origin ?? [0, 0, 0], `${name}.origin`),
  ];
  if (given.steps === undefined) return [start, 0, number(given.cellSize ?? 1, `${name}.cellSize`)];
  if (given.cellSize === undefined) return [start, 1, positions(given.steps, `${name}.steps`)];
  throw new WendwayError("bad_value", `${name} may have cellSize or steps, but not both`);
}

export function outlines(value: unknown, name: string): Encoded {
  const given = fields(value, name, ["floors", "obstacles", "radius", "space"]);
  return [
    space(given.space, `${name}.space`),
    number(given.radius ?? 0, `${name}.radius`),
    list(positions)(given.floors, `${name}.floors`),
    list(positions)(given.obstacles ?? [], `${name}.obstacles`),
  ];
}

export function view(value: unknown, name: string): Encoded {
  const { range, facing, angle } = fields(value, name, ["range", "facing", "angle"]);
  const reach = number(range ?? Infinity, `${name}.range`);
  if (facing === undefined && angle === undefined) return [reach, 0];
  return [reach, 1, position(facing, `${name}.facing`), number(angle, `${name}.angle`)];
}
