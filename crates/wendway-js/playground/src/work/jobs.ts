/** What the page asks of its worker, and what the worker answers. */

import type { BakeOptions, Name, ReadOptions, Space } from "wendway";

import type { CellAt } from "../drawing.js";

/** A level's file, among all that came with it. */
export interface Source {
  path: string;
  files: Map<string, Blob>;
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** A map that the 3D view shows, and what to draw of it. Each array has x, y and z for each of its vertices. */
export interface Built {
  wway: Bytes;
  nodeCount: number;
  milliseconds: number;
  /** The triangles of a mesh's main ground, and of its islands, which are not joined to that. */
  ground: Float32Array;
  islands: Float32Array;
  /** Pairs of ends: of the edges between a mesh's pieces, of its walls, and of links. */
  seams: Float32Array;
  walls: Float32Array;
  links: Float32Array;
  /** The middles of solid voxels, or waypoints; and how wide to draw each. */
  blocks: Float32Array;
  blockSize: number;
}

export type Opened =
  | { is: "grid"; wway: Bytes; notes: string[]; names: Name[]; start?: CellAt; goal?: CellAt }
  | { is: "ambiguous"; reason: string; names: Name[] }
  | { is: "level"; triangles: Float32Array; space: Space }
  | { is: "built"; built: Built };

export interface Trial {
  algorithm: string;
  /** Why it cannot answer this query, if it cannot. */
  refusal?: string;
  /** The x and y of each cell that it reached. */
  reached: Int32Array;
  milliseconds: number;
}

export interface Jobs {
  open(source: Source, options: ReadOptions): Promise<Opened>;
  bake(source: Source, options: BakeOptions, isNavmesh: boolean): Promise<Built>;
  compare(wway: Bytes, start: CellAt, goal: CellAt): Promise<Trial[]>;
}

export interface Order {
  module: WebAssembly.Module;
  job: keyof Jobs;
  parameters: unknown[];
}

export type Report = { share: number } | { result: unknown } | { error: string };
