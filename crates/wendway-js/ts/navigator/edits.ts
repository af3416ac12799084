import * as decode from "../decode.js";
import { boolean, choice, count, type Encoded, handle, kind as kindOfTerrain, list, number } from "../encode.js";
import { PASSAGE } from "../generated/choices.js";
import { linkOptions } from "../generated/encoders.js";
import type { LinkOptions, Passage } from "../generated/types.js";
import * as places from "../places.js";
import * as terrain from "../terrain.js";
import type { GivenCell, GivenNode, LinkId, MapId, Position, Shape, ShapeId, Weights } from "../values.js";
import { Maps } from "./maps.js";

const shapeId = decode.number as decode.Decoder<ShapeId>;
const linkId = decode.number as decode.Decoder<LinkId>;

/** The part of a `Navigator` that changes maps. Paths that an edit cuts are mended in the next update. */
export abstract class Edits extends Maps {
  /** Opens or shuts a cell, a waypoint or a polygon. */
  setOpen(map: MapId, node: GivenNode, open: boolean): void {
    this.call("set_open", decode.nothing, handle(map, "map"), places.node(node, "node"), boolean(open, "open"));
  }

  /** Opens or shuts the cells between two corners, both included. */
  fillOpen(map: MapId, corner: GivenCell, opposite: GivenCell, open: boolean): void {
    this.call("fill_open", decode.nothing, area(map, corner, opposite), boolean(open, "open"));
  }

  /** Says for each cell of an area, row by row, whether it is open: `true` or 1, or else `false` or 0. */
  setOpenCells(map: MapId, corner: GivenCell, opposite: GivenCell, open: ArrayLike<boolean | number>): void {
    const flags = list((flag, name) => (flag === 0 || flag === 1 ? flag : boolean(flag, name)));
    this.call("set_open_cells", decode.nothing, area(map, corner, opposite), flags(open, "open"));
  }

  /** Sets a cell's kind of terrain, from 0 to 255. */
  setKind(map: MapId, cell: GivenCell, kind: number): void {
    this.call("set_kind", decode.nothing, handle(map, "map"), places.cell(cell, "cell"), kindOfTerrain(kind, "kind"));
  }

  /** Sets the kind of the cells between two corners, both included. */
  fillKind(map: MapId, corner: GivenCell, opposite: GivenCell, kind: number): void {
    this.call("fill_kind", decode.nothing, area(map, corner, opposite), kindOfTerrain(kind, "kind"));
  }

  /** Sets the kind of each cell of an area, row by row. */
  setKinds(map: MapId, corner: GivenCell, opposite: GivenCell, kinds: ArrayLike<number>): void {
    this.call("set_kinds", decode.nothing, area(map, corner, opposite), list(kindOfTerrain)(kinds, "kinds"));
  }

  /**
   * Sets the danger of each cell of an area, row by row: what it costs to enter the cell besides the step, from 0 to a
   * million steps, times the options' `caution`. Agents heed it when they next search, which `replan` has them do.
   */
  setDanger(map: MapId, corner: GivenCell, opposite: GivenCell, danger: ArrayLike<number>): void {
    this.call("set_danger", decode.nothing, area(map, corner, opposite), list(number)(danger, "danger"));
  }

  /** Sets the weights that a grid or a mesh gives to queries that have none. */
  setWeights(map: MapId, weights: Weights): void {
    this.call("set_weights", decode.nothing, handle(map, "map"), terrain.weights(weights, "weights"));
  }

  /** Sets the height of the ground in a cell of a square or hex grid. */
  setGroundHeight(map: MapId, cell: GivenCell, height: number): void {
    const encoded = [handle(map, "map"), places.cell(cell, "cell"), number(height, "height")];
    this.call("set_ground_height", decode.nothing, encoded);
  }

  /** Sets the height of the ground in each cell of an area, row by row. */
  setGroundHeights(map: MapId, corner: GivenCell, opposite: GivenCell, heights: ArrayLike<number>): void {
    this.call("set_ground_heights", decode.nothing, area(map, corner, opposite), list(number)(heights, "heights"));
  }

  /** Puts a thin wall or a one-way gate between two cells that share a side. */
  setPassage(map: MapId, from: GivenCell, to: GivenCell, passage: Passage): void {
    const cells = [handle(map, "map"), places.cell(from, "from"), places.cell(to, "to")];
    this.call("set_passage", decode.nothing, cells, choice(PASSAGE)(passage, "passage"));
  }

  /** Adds a waypoint, and returns its number. They count from 0, in the order added. */
  addWaypoint(map: MapId, position: Position): number {
    return this.call("add_waypoint", decode.node, handle(map, "map"), places.position(position, "position")) as number;
  }

  /** Joins two waypoints both ways, at the cost of their distance. */
  connect(map: MapId, a: number, b: number): void {
    this.call("connect", decode.nothing, handle(map, "map"), places.node(a, "a"), places.node(b, "b"));
  }

  /** Removes the edges between two waypoints. */
  disconnect(map: MapId, a: number, b: number): void {
    this.call("disconnect", decode.nothing, handle(map, "map"), places.node(a, "a"), places.node(b, "b"));
  }

  /** Adds a one-way link between two positions, or changes its cost. */
  setLink(map: MapId, from: Position, to: Position, cost: number): void {
    this.call("set_link", decode.nothing, places.ends(map, from, to), number(cost, "cost"));
  }

  /** Removes the link from one position to another, and says whether there was one. */
  removeLink(map: MapId, from: Position, to: Position): boolean {
    return this.call("remove_link", decode.boolean, places.ends(map, from, to));
  }

  /**
   * Adds a link to a mesh. It stays through every edit, changes of tiles and `replaceMap`. Events and paths give its tag,
   * and a query can bar its kind.
   */
  addLink(map: MapId, from: Position, to: Position, options?: LinkOptions): LinkId {
    return this.call("add_link", linkId, places.ends(map, from, to), linkOptions(options));
  }

  /** Removes a link that `addLink` made. */
  removeLinkById(link: LinkId): void {
    this.call("remove_link_by_id", decode.nothing, handle(link, "link"));
  }

  /**
   * Adds an obstacle. On a mesh, each agent keeps its own radius from it. On a grid, it shuts every cell that it overlaps.
   * An agent that it covers is moved out.
   */
  addObstacle(map: MapId, shape: Shape): ShapeId {
    return this.call("add_obstacle", shapeId, handle(map, "map"), places.shape(shape, "shape"));
  }

  /**
   * Paints a kind of terrain over the ground that a shape reaches. Where areas overlap, the highest priority wins, and of
   * those the area that was added last.
   */
  addArea(map: MapId, shape: Shape, kind: number, priority = 0): ShapeId {
    const paint = [kindOfTerrain(kind, "kind"), count(priority, "priority")];
    return this.call("add_area", shapeId, handle(map, "map"), places.shape(shape, "shape"), paint);
  }

  /** Moves an obstacle or an area to a position, and turns it to an angle in degrees. */
  moveShape(shape: ShapeId, position: Position, angle = 0): void {
    const place = [places.position(position, "position"), number(angle, "angle")];
    this.call("move_shape", decode.nothing, handle(shape, "shape"), place);
  }

  /** Opens or shuts an obstacle or an area, like a door. A shut area is an obstacle, and an open obstacle blocks nobody. */
  setShapeOpen(shape: ShapeId, open: boolean): void {
    this.call("set_shape_open", decode.nothing, handle(shape, "shape"), boolean(open, "open"));
  }

  /** Removes an obstacle or an area. */
  removeShape(shape: ShapeId): void {
    this.call("remove_shape", decode.nothing, handle(shape, "shape"));
  }

  /** Works out afresh which parts of a grid are cut off. It never changes an answer. */
  refreshRegions(map: MapId): void {
    this.call("refresh_regions", decode.nothing, handle(map, "map"));
  }
}

function area(map: unknown, corner: unknown, opposite: unknown): Encoded {
  return [handle(map, "map"), places.cell(corner, "corner"), places.cell(opposite, "opposite")];
}
