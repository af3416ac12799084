import { RawMap } from "#wasm";

import { bake, type OnProgress } from "./baking.js";
import * as decode from "./decode.js";
import { choice, count, type Encoded, flatten, integer, isObject, list, number, string } from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { Faces } from "./faces.js";
import { bytesOf, type FileData, FileSource, loadWith, type OtherFiles } from "./files.js";
import * as choices from "./generated/choices.js";
import * as results from "./generated/decoders.js";
import * as given from "./generated/encoders.js";
import type * as types from "./generated/types.js";
import { guarded } from "./module.js";
import * as places from "./places.js";
import { call, type Calls, instance, Resource } from "./resource.js";
import * as terrain from "./terrain.js";
import type * as values from "./values.js";

/**
 * A level, divided into nodes: a grid, a waypoint graph or a navmesh. Give it to a navigator to search and edit it.
 *
 * A new grid is all open. Its cells are 1 wide and start at the origin of a Y-up world, so that cell (2, 3) has its centre
 * at (2.5, 0, 3.5). For a 2D game, use `withPlacement({ space: "flat", cellSize })`.
 */
export class NavMap extends Resource {
  /**
   * The navigator that this is a view of, which must not be collected while the view is in use.
   * @internal
   */
  owner: object | undefined;

  /** Make a map with one of the static methods. */
  private constructor(raw: never) {
    if (!((raw as unknown) instanceof RawMap)) {
      throw new WendwayError("bad_value", "make a map with a static method, such as NavMap.square");
    }
    super(raw);
  }

  /**
   * Wraps the map that a call into the module makes.
   * @internal
   */
  static made(make: () => RawMap): NavMap {
    return new NavMap(guarded(make) as never);
  }

  /** A grid of squares. */
  static square(width: number, height: number, rules?: types.Rules): NavMap {
    const encoded = [count(width, "width"), count(height, "height"), given.rules(rules, "rules")];
    return NavMap.made(() => RawMap.square(flatten(encoded)));
  }

  /** A grid of squares, from rows of `.` for open cells and `#` for walls, or of 0 for open cells and 1 for walls. */
  static fromRows(rows: readonly (string | ArrayLike<number>)[], rules?: types.Rules): NavMap {
    const encoded = [list(row)(rows, "rows"), given.rules(rules, "rules")];
    return NavMap.made(() => RawMap.from_rows(flatten(encoded)));
  }

  /** A grid of hexagons, named by column and row. */
  static hex(width: number, height: number, layout: types.Hex): NavMap {
    const encoded = [count(width, "width"), count(height, "height"), choice(choices.HEX)(layout, "layout")];
    return NavMap.made(() => RawMap.hex(flatten(encoded)));
  }

  /** A grid of cubes, to fly or walk through. */
  static voxel(width: number, height: number, depth: number, motion: values.Motion = "flying26"): NavMap {
    const size = [count(width, "width"), count(height, "height"), count(depth, "depth")];
    const flight = choice(["flying26", "flying6"]);
    const way = isObject(motion) ? [2, given.walking(motion, "motion")] : flight(motion, "motion");
    return NavMap.made(() => RawMap.voxel(flatten([size, way])));
  }

  /** A graph with no waypoints yet. */
  static waypoints(): NavMap {
    return NavMap.made(() => RawMap.waypoints());
  }

  /** A navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired. */
  static mesh(faces: Faces, options?: types.ImportOptions): NavMap {
    const encoded = [given.importOptions(options)];
    return NavMap.made(() => RawMap.mesh(instance(faces, Faces, "faces").raw, flatten(encoded)));
  }

  /** A navmesh of where an agent can walk on a 3D level. */
  static bake(level: Faces, options?: types.BakeOptions, onProgress?: OnProgress): NavMap {
    const baked = bake(level, [given.bakeOptions(options), 0], onProgress);
    return NavMap.made(() => baked);
  }

  /**
   * Like `bake`, for only the tile between two opposite corners, which may be empty.
   *
   * @param level Every face that is near the box, out to the agent's height plus three radii.
   */
  static bakeTile(
    level: Faces,
    options: types.BakeOptions,
    corner: values.Position,
    opposite: values.Position,
    onProgress?: OnProgress,
  ): NavMap {
    const box = [2, places.vertex(corner, "corner"), places.vertex(opposite, "opposite")];
    const baked = bake(level, [given.bakeOptions(options), box], onProgress);
    return NavMap.made(() => baked);
  }

  /** A navmesh of floors less obstacles. */
  static fromOutlines(outlines: values.Outlines): NavMap {
    return NavMap.made(() => RawMap.from_outlines(flatten([places.outlines(outlines, "outlines")])));
  }

  /** The map in a file of any format, which is told from its contents. A 3D file must be a navmesh, not a level. */
  static read(data: FileData, options?: types.ReadOptions, files?: OtherFiles): NavMap {
    const [bytes, encoded, source] = [bytesOf(data, "data"), given.readOptions(options), new FileSource(files)];
    return NavMap.made(() => RawMap.read(bytes, flatten([encoded]), source));
  }

  /** Like `read`, for the file at a URL, or in Node at a path. It fetches any other file that this one names. */
  static load(url: string | URL, options?: types.ReadOptions): Promise<NavMap> {
    return loadWith(
      url,
      options,
      (bytes, files) => NavMap.read(bytes, options, files),
      (map) => map.dispose(),
    );
  }

  /** The map as a `.wway` file. */
  write(): Uint8Array<ArrayBuffer> {
    return guarded(() => this.raw.write()) as Uint8Array<ArrayBuffer>;
  }

  /** A copy that belongs to no navigator. */
  clone(): NavMap {
    return NavMap.made(() => this.raw.duplicate());
  }

  /** A copy of this grid, at another place and scale in the world. */
  withPlacement(placement: values.Placement): NavMap {
    return this.#derive("with_placement", places.placement(placement, "placement", this.space()));
  }

  /** A copy of this square or hex grid, with limits on steps and slopes. */
  withClimb(climb: types.Climb): NavMap {
    return this.#derive("with_climb", given.climb(climb, "climb"));
  }

  /** A copy of this grid or mesh, with the weights of queries that give none. A `.wway` file keeps them. */
  withWeights(weights: values.Weights): NavMap {
    return this.#derive("with_weights", terrain.weights(weights, "weights"));
  }

  /** A copy of the part of this navmesh that is in the box between two opposite corners, on every floor. */
  tile(corner: values.Position, opposite: values.Position): NavMap {
    return this.#derive("tile", places.box(corner, opposite));
  }

  /**
   * The waypoints at which a character can rest on this square grid, seen from the side, joined by all the ways in which it
   * can walk, climb, jump and fall. The new map does not follow this one's edits.
   */
  platforms(character?: types.Platformer): NavMap {
    return this.#derive("platforms", given.platformer(character, "character"));
  }

  /** How a character takes a path, given by its nodes, on a map from `platforms`. A straight walk or climb is one step. */
  platformSteps(nodes: readonly values.GivenNode[]): types.PlatformStep[] {
    return this.#call("platform_steps", decode.list(results.platformStep), places.nodes(nodes, "nodes"));
  }

  /** Which kind of map it is. */
  mapKind(): types.MapKind {
    return this.#call("map_kind", decode.choice(choices.MAP_KIND));
  }

  /** Which way is up. Waypoints have no such thing. */
  space(): types.Space | undefined {
    return this.#call("space", decode.optional(decode.choice(choices.SPACE)));
  }

  /** A grid's number of cells along x, y and z. A flat grid has 1 along z. */
  dimensions(): values.Point | undefined {
    return this.#call("dimensions", decode.optional(decode.point));
  }

  /** What its index holds, if one has been built. */
  indexInfo(): types.IndexInfo | undefined {
    return this.#call("index_info", decode.optional(results.indexInfo));
  }

  /** Its own weight for each kind, unless every kind weighs 1. */
  weights(): number[] | undefined {
    return this.#call("weights", decode.optional(decode.numbers));
  }

  /** Every node, open or not. A grid's come row by row. */
  nodes(): values.MapNode[] {
    return this.#call("nodes", decode.list(decode.node));
  }

  /** For each of the `nodes`, 1 if it is open and otherwise 0. */
  openNodes(): Uint8Array {
    return guarded(() => this.raw.open_nodes());
  }

  /** The kind of terrain of each of the `nodes`. */
  kinds(): Uint8Array {
    return guarded(() => this.raw.kinds());
  }

  /** Every link, one way at a time. On waypoints, every edge. */
  links(): types.Link[] {
    return this.#call("links", decode.list(results.link));
  }

  /** The format of the file that it came from. */
  format(): types.Format | undefined {
    return this.#call("format", decode.optional(decode.choice(choices.FORMAT)));
  }

  /** What reading its file took for granted, such as which layer holds the walls. */
  notes(): string[] {
    return this.#call("notes", decode.list(decode.string));
  }

  /** The names in its file that options can refer to. To list those of an ambiguous file, read it with `walls: ["none"]`. */
  names(): types.Name[] {
    return this.#call("names", decode.list(results.name));
  }

  /** The objects of the Tiled map, or the entities of the LDtk level, that it came from. A `.wway` file keeps them. */
  places(): values.Place[] {
    return this.#call("places", decode.list(decode.place));
  }

  /** The cell that a text map marks `S`. */
  start(): values.Cell | undefined {
    return this.#call("start", decode.optional(decode.cell));
  }

  /** The cell that a text map marks `G`. */
  goal(): values.Cell | undefined {
    return this.#call("goal", decode.optional(decode.cell));
  }

  /** The cell that Tiled or LDtk shows at this column and row. They differ on an infinite or a staggered map. */
  cellOfTile(x: number, y: number): values.Cell {
    return this.#call("cell_of_tile", decode.cell, integer(x, "x"), integer(y, "y"));
  }

  /** Undoes `cellOfTile`. */
  tileOfCell(cell: values.GivenCell): [x: number, y: number] {
    return this.#call(
      "tile_of_cell",
      (input) => [decode.number(input), decode.number(input)],
      places.cell(cell, "cell"),
    );
  }

  /** The cell or polygon at a position, or the nearest waypoint. */
  nodeAt(position: values.Position): values.MapNode {
    return this.#call("node_at", decode.node, places.position(position, "position"));
  }

  /** The middle of a node, on the ground. */
  positionOf(node: values.GivenNode): values.Point {
    return this.#call("position_of", decode.point, places.node(node, "node"));
  }

  /** Whether a node is open, and not a wall or a shut door. */
  isOpen(node: values.GivenNode): boolean {
    return this.#call("is_open", decode.boolean, places.node(node, "node"));
  }

  /** The kind of terrain of a cell or a polygon. */
  kind(node: values.GivenNode): number {
    return this.#call("kind", decode.number, places.node(node, "node"));
  }

  /** What it costs to enter a cell besides the step, as `setDanger` set it. */
  danger(cell: values.GivenCell): number {
    return this.#call("danger", decode.number, places.cell(cell, "cell"));
  }

  /** The height of the ground in a cell of a square or hex grid. */
  groundHeight(cell: values.GivenCell): number {
    return this.#call("ground_height", decode.number, places.cell(cell, "cell"));
  }

  /** What stands between two cells of a square grid that share a side. */
  passage(from: values.GivenCell, to: values.GivenCell): types.Passage {
    return this.#call("passage", decode.choice(choices.PASSAGE), places.cell(from, "from"), places.cell(to, "to"));
  }

  /** The x, y and z of each corner of a mesh's polygon. */
  outline(polygon: number): Float32Array {
    return this.#call("outline", decode.points, places.node(polygon, "polygon"));
  }

  /** The ground of a mesh that an agent has room on, to draw it. It is cut to the box between two opposite corners. */
  pieces(corner: values.Position, opposite: values.Position, options?: types.PathOptions): types.Piece[] {
    return this.#call("pieces", decode.list(results.piece), places.box(corner, opposite), given.pathOptions(options));
  }

  /** The nearest position within `distance` where an agent can stand. */
  nearest(position: values.Position, distance: number, options?: types.PathOptions): values.Point | undefined {
    return this.#call("nearest", decode.optional(decode.point), near(position, distance, options));
  }

  /**
   * The nearest wall within `distance` on the same floor of a grid or a mesh. A wall is whatever stops the middle of an
   * agent with these options. It is an error if that agent cannot stand at `position`, or snap from there.
   */
  nearestWall(position: values.Position, distance: number, options?: types.PathOptions): types.Wall | undefined {
    return this.#call("nearest_wall", decode.optional(results.wall), near(position, distance, options));
  }

  /** The first thing in the way, or `undefined` if the line is clear. */
  raycast(from: values.Position, to: values.Position, sight?: values.Sight): types.Hit | undefined {
    const line = [places.position(from, "from"), places.position(to, "to")];
    return this.#call("raycast", decode.optional(results.hit), line, terrain.sight(sight, "sight"));
  }

  /**
   * Where an agent ends up on a grid or a mesh if it moves straight towards a position, and slides along any wall in the
   * way. It is an error if the agent cannot stand at `from`, or snap from there.
   */
  slide(from: values.Position, towards: values.Position, options?: types.PathOptions): values.Point {
    const move = [places.position(from, "from"), places.position(towards, "towards")];
    return this.#call("slide", decode.point, move, given.pathOptions(options));
  }

  /**
   * The cells of a square or hex grid that can be seen from a cell, which comes first. A cell that blocks is listed if any
   * part of it can be seen, and any other exactly when `raycast` finds nothing in the way.
   */
  fieldOfView(from: values.GivenCell, view?: values.View, sight?: values.Sight): values.Cell[] {
    const encoded = [places.cell(from, "from"), places.view(view, "view"), terrain.sight(sight, "sight")];
    return this.#call("field_of_view", decode.list(decode.cell), encoded);
  }

  /** The cells that a search of this grid has reached once it has expanded `steps` of them, to show how it goes. */
  explore(from: values.GivenCell, to: values.GivenCell, steps: number, options?: types.PathOptions): types.Explored[] {
    const query = [places.cell(from, "from"), places.cell(to, "to"), count(steps, "steps")];
    return this.#call("explore", decode.list(results.explored), query, given.pathOptions(options));
  }

  /** @internal */
  get raw(): RawMap {
    return this.held as RawMap;
  }

  #derive(name: "with_placement" | "with_climb" | "with_weights" | "tile" | "platforms", encoded: Encoded): NavMap {
    return NavMap.made(() => this.raw[name](flatten([encoded])));
  }

  #call<T>(name: Calls<RawMap>, decoder: decode.Decoder<T>, ...encoded: Encoded[]): T {
    return call(this.raw, name, decoder, encoded);
  }
}

/** A row of a grid, as text. */
function row(value: unknown, name: string): Encoded {
  const letter = (cell: unknown, cellName: string): number => {
    if (cell !== 0 && cell !== 1) throw mustBe(cellName, "0 for an open cell or 1 for a wall", cell);
    return ".#".charCodeAt(cell);
  };
  return typeof value === "string" ? string(value, name) : list(letter)(value, name);
}

function near(position: unknown, distance: unknown, options: unknown): Encoded {
  return [places.position(position, "position"), number(distance, "distance"), given.pathOptions(options)];
}
