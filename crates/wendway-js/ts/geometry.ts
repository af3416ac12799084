/** Reads triangles from three.js's objects. They are known by their shape alone, so three.js is no dependency. */

import { count, isList, isObject, list } from "./encode.js";
import { mustBe } from "./error.js";
import { finite } from "./places.js";

/** A 4×4 matrix in column-major order: its 16 numbers, or a `Matrix4`. */
export type Matrix = ArrayLike<number> | { readonly elements: ArrayLike<number> };

/** What is used of a `BufferAttribute` or an `InterleavedBufferAttribute`. */
export interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** What is used of a `BufferGeometry`. */
export interface Geometry {
  readonly attributes: { readonly position?: Attribute };
  readonly index: Attribute | null;
  readonly drawRange: { readonly start: number; readonly count: number };
}

/** What is used of an `Object3D`, such as a scene, a group or a mesh. */
export interface SceneObject {
  readonly matrixWorld: Matrix;
  updateWorldMatrix(updateParents: boolean, updateChildren: boolean): void;
  traverse(visit: (object: SceneObject) => void): void;
}

/** @internal */
export interface SceneMesh extends SceneObject {
  readonly isMesh?: boolean;
  readonly isBatchedMesh?: boolean;
  readonly geometry: Geometry;
  /** An `InstancedMesh` has this, with a matrix for each of its `count` copies. */
  readonly instanceMatrix?: { readonly array: Float32Array };
  readonly count: number;
}

/** @internal */
export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

/**
 * A checked copy of a mesh's arrays. Without indices, every three vertices make a triangle.
 * @internal
 */
export function triangles(positions: unknown, indices: unknown): Triangles {
  const coordinates = triples(positions, "positions", finite, Float32Array);
  if (indices !== undefined && indices !== null) {
    return { positions: coordinates, indices: triples(indices, "indices", count, Uint32Array) };
  }
  if (coordinates.length % 9 !== 0) {
    throw mustBe("with no indices, the length of positions", "a multiple of 9", coordinates.length);
  }
  return { positions: coordinates, indices: new Uint32Array(coordinates.length / 3).map((_, at) => at) };
}

function triples<T extends Float32Array | Uint32Array>(
  value: unknown,
  name: string,
  check: (value: unknown, name: string) => number,
  Typed: new (length: number) => T,
): T {
  if (!isList(value)) throw mustBe(name, "an array or a typed array of numbers", value);
  if (value.length % 3 !== 0) throw mustBe(`the length of ${name}`, "a multiple of 3", value.length);
  const [copy, item] = [new Typed(value.length), `each of ${name}`];
  for (let at = 0; at < value.length; at++) copy[at] = check(value[at], item);
  return copy;
}

/**
 * The triangles that a geometry draws. Its getters undo any interleaving and quantisation.
 * @internal
 */
export function trianglesOf(geometry: Geometry): Triangles {
  const position = isObject(geometry) && isObject(geometry.attributes) ? geometry.attributes.position : undefined;
  if (typeof position?.getX !== "function") throw mustBe("geometry", "a BufferGeometry with positions", geometry);
  const positions = new Float32Array(3 * position.count);
  for (let at = 0; at < position.count; at++) {
    positions.set([position.getX(at), position.getY(at), position.getZ(at)], 3 * at);
  }
  const { index, drawRange } = geometry;
  const drawn = Math.max(0, Math.min(drawRange.count, (index ?? position).count - drawRange.start));
  const indices = new Uint32Array(drawn - (drawn % 3));
  return triangles(
    positions,
    indices.map((_, at) => index?.getX(drawRange.start + at) ?? drawRange.start + at),
  );
}

/**
 * The triangles moved by a matrix. If it mirrors them, their corners are reversed so that they face the same way.
 * @internal
 */
export function transformed({ positions, indices }: Triangles, matrix: Matrix): Triangles {
  const given: unknown = isObject(matrix) && "elements" in matrix ? matrix.elements : matrix;
  if (!isList(given) || given.length !== 16) throw mustBe("matrix", "16 numbers or a Matrix4", given);
  list(finite)(given, "matrix");
  const m = given as ArrayLike<number>;
  const moved = positions.map((_, at) => {
    const [axis, first] = [at % 3, at - (at % 3)];
    return (
      m[axis] * positions[first] +
      m[4 + axis] * positions[first + 1] +
      m[8 + axis] * positions[first + 2] +
      m[12 + axis]
    );
  });
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
  return { positions: moved, indices: determinant < 0 ? indices.slice().reverse() : indices };
}
