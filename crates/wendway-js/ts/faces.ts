import { RawFaces } from "#wasm";

import * as decode from "./decode.js";
import { count, type Encoded, fields, flatten, isObject, kind as kindOfTerrain, list, number, pair } from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { bytesOf, type FileData, FileSource, loadWith, type OtherFiles } from "./files.js";
import { importOptions } from "./generated/decoders.js";
import { readOptions } from "./generated/encoders.js";
import type { ImportOptions, ReadOptions, Space } from "./generated/types.js";
import {
  type Geometry,
  type Matrix,
  type SceneMesh,
  type SceneObject,
  transformed,
  type Triangles,
  triangles,
  trianglesOf,
} from "./geometry.js";
import { answer, guarded } from "./module.js";
import { positions as positionList, space, vertex } from "./places.js";
import { call, type Calls, Resource } from "./resource.js";
import type { Position, Positions } from "./values.js";

/** How to add triangles. */
export interface TriangleOptions {
  /** Their kind of terrain. The default is 0, and a bake does not walk on 255. */
  kind?: number;
  /** Where they are in the world, such as a mesh's `matrixWorld`. */
  matrix?: Matrix;
}

/** Where a height map lies. */
export interface HeightMapOptions {
  /** Where the first row starts. Heights are measured from here. The default is the world's origin. */
  origin?: Position;
  /** The distance between heights along a row, and between rows. The default is 1. */
  spacing?: number | readonly [number, number];
  /** The default is `y_up`. */
  space?: Space;
}

/** The faces of a 3D file, and how its format would have them imported. */
export interface FacesFile {
  faces: Faces;
  importOptions: ImportOptions;
}

/** Geometry to bake, or to import as a navmesh. Vertices count from 0. */
export class Faces extends Resource {
  /** No geometry. */
  constructor() {
    super(guarded(() => new RawFaces()));
  }

  /** Triangles from a mesh's arrays, as `addTriangles` takes them. */
  static fromTriangles(positions: ArrayLike<number>, indices?: ArrayLike<number> | null): Faces {
    return new Faces().addTriangles(positions, indices);
  }

  /** The faces of an OBJ, glTF or Polyanya file, to bake or to alter. */
  static read(data: FileData, options?: ReadOptions, files?: OtherFiles): FacesFile {
    const [bytes, encoded, source] = [bytesOf(data, "data"), readOptions(options), new FileSource(files)];
    const faces = new Faces();
    try {
      return { faces, importOptions: answer(importOptions, () => faces.raw.read(bytes, flatten([encoded]), source)) };
    } catch (error) {
      faces.dispose();
      throw error;
    }
  }

  /** Like `read`, for the file at a URL, or in Node at a path. It fetches any other file that this one names. */
  static load(url: string | URL, options?: ReadOptions): Promise<FacesFile> {
    return loadWith(
      url,
      options,
      (bytes, files) => Faces.read(bytes, options, files),
      (file) => file.faces.dispose(),
    );
  }

  /**
   * Adds a mesh's arrays, such as `geometry.attributes.position.array` and `geometry.index?.array`.
   *
   * @param positions The x, y and z of each vertex, with nothing between them.
   * @param indices Three vertices for each triangle. Without these, every three vertices make one.
   */
  addTriangles(positions: ArrayLike<number>, indices?: ArrayLike<number> | null, options?: TriangleOptions): this {
    return this.#add(triangles(positions, indices), options);
  }

  /** Adds a three.js `BufferGeometry`, whose positions may be interleaved or quantised. */
  addGeometry(geometry: Geometry, options?: TriangleOptions): this {
    return this.#add(trianglesOf(geometry), options);
  }

  /**
   * Adds every mesh of a three.js object and its descendants, visible or not, where each is in the world. An instanced
   * mesh counts once for each copy. Bones and morph targets are not applied.
   *
   * @param kindOf Gives a mesh's kind of terrain, or `undefined` to leave the mesh out. By default all have kind 0.
   */
  addObject<T extends SceneObject>(object: T, kindOf: (mesh: T) => number | undefined = () => 0): this {
    if (!isObject(object) || typeof object.traverse !== "function") throw mustBe("object", "an Object3D", object);
    if (typeof kindOf !== "function") throw mustBe("kindOf", "a function", kindOf);
    object.updateWorldMatrix(true, true);
    object.traverse((child) => {
      const mesh = child as SceneMesh;
      const kind = mesh.isMesh ? kindOf(child as T) : undefined;
      if (kind === undefined) return;
      if (mesh.isBatchedMesh) throw new WendwayError("unsupported", "add the geometries of a BatchedMesh one by one");
      const [own, instances] = [trianglesOf(mesh.geometry), mesh.instanceMatrix?.array];
      for (let copy = 0; copy < (instances ? mesh.count : 1); copy++) {
        const placed = instances ? transformed(own, instances.subarray(16 * copy, 16 * copy + 16)) : own;
        this.#add(placed, { kind, matrix: mesh.matrixWorld });
      }
    });
    return this;
  }

  /** Adds a vertex, and returns its number. */
  addVertex(position: Position): number {
    return this.#call("add_vertex", decode.number, vertex(position, "position"));
  }

  /** Adds a face of any shape and winding, from vertices that have been added. */
  addFace(vertices: ArrayLike<number>, kind = 0): this {
    this.#call("add_face", decode.nothing, list(count)(vertices, "vertices"), kindOfTerrain(kind, "kind"));
    return this;
  }

  /** Adds a face with vertices of its own. */
  addPolygon(corners: Positions, kind = 0): this {
    this.#call("add_polygon", decode.nothing, positionList(corners, "corners", vertex), kindOfTerrain(kind, "kind"));
    return this;
  }

  /** Adds terrain from heights, row by row. A row runs along x and has `columns` heights. NaN leaves a hole. */
  addHeightMap(heights: ArrayLike<number>, columns: number, options?: HeightMapOptions): this {
    const given = fields(options, "options", ["origin", "spacing", "space"]);
    const spacing = given.spacing ?? 1;
    this.#call(
      "add_height_map",
      decode.nothing,
      list((height, name) => (Number.isNaN(height) ? NaN : number(height, name)))(heights, "heights"),
      count(columns, "columns"),
      vertex(given.origin ?? [0, 0, 0], "options.origin"),
      pair(
        "a number or two",
        number,
        number,
      )(typeof spacing === "number" ? [spacing, spacing] : spacing, "options.spacing"),
      space(given.space, "options.space"),
    );
    return this;
  }

  /** Says that the edge between two vertices cannot be crossed. */
  addWall(a: number, b: number): this {
    this.#call("add_wall", decode.nothing, count(a, "a"), count(b, "b"));
    return this;
  }

  /**
   * Marks a position where agents start. If there are any, a bake of the whole level keeps only the ground that can be
   * reached from one, on foot or by the links that the bake adds.
   */
  addSeed(position: Position): this {
    this.#call("add_seed", decode.nothing, vertex(position, "position"));
    return this;
  }

  /** The x, y and z of each vertex. */
  vertices(): Float32Array {
    return this.#call("vertices", decode.points);
  }

  /** Each face's vertices and kind. */
  faces(): { vertices: number[]; kind: number }[] {
    const face = (input: decode.Input) => ({ vertices: decode.numbers(input), kind: decode.number(input) });
    return this.#call("faces", decode.list(face));
  }

  /** @internal */
  get raw(): RawFaces {
    return this.held as RawFaces;
  }

  #add(mesh: Triangles, options: TriangleOptions | undefined): this {
    const given = fields(options, "options", ["kind", "matrix"]) as TriangleOptions;
    const kind = kindOfTerrain(given.kind ?? 0, "options.kind");
    const { positions, indices } = given.matrix === undefined ? mesh : transformed(mesh, given.matrix);
    guarded(() => this.raw.add_triangles(positions, indices, kind));
    return this;
  }

  #call<T>(name: Calls<RawFaces>, decoder: decode.Decoder<T>, ...encoded: Encoded[]): T {
    return call(this.raw, name, decoder, encoded);
  }
}
