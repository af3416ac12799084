/** The values that calls take and give, apart from those in `generated/types.ts`. */

import type { ErrorKind, Space, Walking } from "./generated/types.js";

/** A number that names something in a navigator. It can be compared, stored and used as a key. */
type Handle<Of extends string> = number & { readonly handleOf: Of };
export type MapId = Handle<"map">;
export type AgentId = Handle<"agent">;
export type RequestId = Handle<"request">;
export type FieldId = Handle<"field">;
export type DiscId = Handle<"disc">;
export type ShapeId = Handle<"shape">;
export type LinkId = Handle<"link">;

/** A position or a direction in the world. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/**
 * A position to give: `[x, y, z]`, or any object with `x`, `y` and `z`, such as a vector of three.js.
 * On a flat map and on waypoints, `z` may be left out.
 */
export type Position = Readonly<{ x: number; y: number; z?: number }> | ArrayLike<number>;

/** Positions to give: a list of them, or a typed array with x, y and z of each, such as a path's `points`. */
export type Positions = readonly Position[] | Float32Array | Float64Array;

/** A cell of a grid, counted from 0. It has a class of its own so that it cannot be mistaken for a position. */
export class Cell {
  declare readonly x: number;
  declare readonly y: number;
  /** Only a voxel has this. */
  declare readonly z?: number;

  constructor(x: number, y: number, z?: number) {
    this.x = x;
    this.y = y;
    if (z !== undefined) this.z = z;
  }
}

/** A cell, or the number of a waypoint or a polygon. */
export type MapNode = Cell | number;
/** A cell to give: `[x, y]`, or any object with `x` and `y`. A voxel needs `z` too. */
export type GivenCell = Cell | ArrayLike<number>;
export type GivenNode = GivenCell | number;

/**
 * What each kind of terrain costs: 0.01 to 1000, or `Infinity` for impassable. Give a list from kind 0, or an object
 * such as `{ 1: 4, default: 2 }`. A kind that is left out weighs `default`, or else 1.
 */
export type Weights = readonly number[] | Readonly<Partial<Record<number | "default", number>>>;

/** A cell, and what one query makes of it. A number is an extra cost. */
export type Override = readonly [GivenCell, "blocked" | "no_stop" | number];

/** How an agent moves among voxels: by flying, or by walking within some limits. */
export type Motion = "flying26" | "flying6" | Walking;

/** Where a grid lies in the world. */
export interface Placement {
  /** The low corner of the first cell. The default is the world's origin. */
  origin?: Position;
  /** The default is 1. */
  cellSize?: number;
  /** In place of a size: the way to the next cell along each axis, as for an isometric grid. */
  steps?: Positions;
  /** By default it stays as it was, which for a new grid is `y_up`. A 2D game's is `flat`. */
  space?: Space;
}

/** A box if it has a size, a cylinder if it has a radius, or a convex prism if it has corners. */
export type Shape = {
  /** The middle of a box or a cylinder. A prism's corners are relative to it. */
  position: Position;
  /** Degrees about the up axis. With Y up, 90 take z to x, and otherwise x to y. */
  angle?: number;
} & (
  | { size: Position }
  | { radius: number; /** It may be left out on a flat map. */ height?: number }
  | { corners: Positions; /** It may be left out on a flat map. */ height?: number }
);

/** Polygons to make a navmesh of: the floors, less the obstacles. */
export interface Outlines {
  floors: readonly Positions[];
  obstacles?: readonly Positions[];
  /** How far the mesh keeps from their edges. The default is 0. */
  radius?: number;
  /** The default is `y_up`. A 2D game's is `flat`. */
  space?: Space;
}

/** What blocks a line of sight on a grid. By default, walls do. */
export interface Sight {
  /** The kinds that stop a line even where they are open. */
  blockedBy?: readonly number[];
  /** The kinds that do not, even where they are walls. */
  through?: readonly number[];
}

/** How far, and which way, a viewer looks. A cone needs both `facing` and `angle`. */
export interface View {
  /** How far a cell's centre may be. Neighbours are 1 apart. The default is infinite. */
  range?: number;
  /** The direction in the world of the middle of the cone. */
  facing?: Position;
  /** How many degrees wide the cone is in all. */
  angle?: number;
}

/** A cell or a waypoint of a movement range. */
export interface Reached {
  node: MapNode;
  cost: number;
}

/** An object of a Tiled map or an entity of an LDtk level, such as a spawn point, a door or a patrol line. */
export interface Place {
  /** A Tiled object's name, which may be empty, or an LDtk entity's identifier. */
  name: string;
  /** A Tiled object's class or type, which may be empty, or an LDtk entity's identifier. */
  class: string;
  /** What the properties of other places call this one. Tiled's properties hold it as a number. */
  id: string;
  /** On the map: the start of its line if that is all it has, and otherwise its middle. */
  position: Point;
  /** The x and y that the editor shows, in pixels, which are often a corner's. */
  editorPosition: Point;
  /** The corners of the area that it covers, if it covers any. */
  outline: Float32Array;
  /** A Tiled polyline. For an LDtk entity with fields of points, its position and then those. */
  line: Float32Array;
  /** Its properties or fields, by name. */
  properties: Record<string, unknown>;
}

/** Something that happened to an agent. Ignore any kind that a later release adds. */
export type AgentEvent = { agent: AgentId } & (
  | { kind: "arrived" | "no_path" | "events_lost" | "stuck" }
  | { kind: "reached_link"; from: Point; to: Point; linkKind: number; linkTag: number }
  | { kind: "displaced"; from: Point }
  | { kind: "failed"; error: ErrorKind }
);

/** The kinds of the links that a bake adds: off a ledge; and across a gap or up onto a ledge. */
export const LinkKind = { DROP: 30, JUMP: 31 } as const;
