import * as decode from "../decode.js";
import { type Encoded, handle, isList, list, number, pair } from "../encode.js";
import { mustBe, WendwayError } from "../error.js";
import * as results from "../generated/decoders.js";
import { pathOptions } from "../generated/encoders.js";
import type { Explored, FlowStep, Path, PathOptions, Piece } from "../generated/types.js";
import { ends, node as encodeNode, nodes, position as encodePosition, positions } from "../places.js";
import type * as values from "../values.js";
import type { FieldId, GivenNode, MapId, Position, Positions, RequestId } from "../values.js";
import { Edits } from "./edits.js";

const requestId = decode.number as decode.Decoder<RequestId>;
const fieldId = decode.number as decode.Decoder<FieldId>;
const cost = decode.optional(decode.number);

/** The part of a `Navigator` that answers queries. A path that cannot be found has the status `unreachable`. */
export abstract class Paths extends Edits {
  /** The cheapest path between two positions. */
  findPath(map: MapId, from: Position, to: Position, options?: PathOptions): Path {
    return this.call("find_path", results.path, ends(map, from, to), pathOptions(options));
  }

  /** The cheapest path between two nodes. On a grid it lists every cell. */
  findNodePath(map: MapId, from: GivenNode, to: GivenNode, options?: PathOptions): Path {
    return this.call("find_node_path", results.path, fromNode(map, from), encodeNode(to, "to"), pathOptions(options));
  }

  /** The cheapest path to any of some positions. With the options' `aim`, those are what to flee, hide from or see. */
  findPathToAny(map: MapId, from: Position, to: Positions, options?: PathOptions): Path {
    const query = [fromPosition(map, from), positions(to, "to"), pathOptions(options)];
    return this.call("find_path_to_any", results.path, query);
  }

  /** The cheapest path to any of some nodes. */
  findNodePathToAny(map: MapId, from: GivenNode, to: readonly GivenNode[], options?: PathOptions): Path {
    return this.call("find_node_path_to_any", results.path, fromNode(map, from), nodes(to, "to"), pathOptions(options));
  }

  /** A path for each pair of positions. An error names the pair that caused it. */
  findPaths(map: MapId, queries: readonly (readonly [Position, Position])[], options?: PathOptions): Path[] {
    if (!isList(queries)) throw mustBe("queries", "an array", queries);
    const [id, encoded] = [handle(map, "map"), pathOptions(options)];
    const query = pair("[from, to]", encodePosition, encodePosition);
    return Array.from(queries, (given, at) => {
      const both = query(given, `queries[${at}]`);
      try {
        return this.call("find_path", results.path, id, both, encoded);
      } catch (error) {
        throw error instanceof WendwayError ? new WendwayError(error.kind, `queries[${at}]: ${error.message}`) : error;
      }
    });
  }

  /** The nodes that the last search reached on a grid or on waypoints, to draw them. */
  explored(map: MapId): Explored[] {
    return this.call("explored", decode.list(results.explored), handle(map, "map"));
  }

  /** Every cell or waypoint that can be reached within the options' `costLimit`. */
  movementRange(map: MapId, from: GivenNode, options?: PathOptions): values.Reached[] {
    return this.call("movement_range", decode.list(decode.reached), fromNode(map, from), pathOptions(options));
  }

  /** The ground of a mesh that can be reached within the options' `costLimit`, as convex pieces that do not overlap. */
  movementArea(map: MapId, from: Position, options?: PathOptions): Piece[] {
    return this.call("movement_area", decode.list(results.piece), fromPosition(map, from), pathOptions(options));
  }

  /** The cost of the cheapest path between two positions, or `undefined` if there is none. */
  pathCost(map: MapId, from: Position, to: Position, options?: PathOptions): number | undefined {
    return this.call("path_cost", cost, ends(map, from, to), pathOptions(options));
  }

  /** The cost from one position to each of several. More than eight share one search. */
  pathCosts(map: MapId, from: Position, to: Positions, options?: PathOptions): (number | undefined)[] {
    const query = [fromPosition(map, from), positions(to, "to"), pathOptions(options)];
    return this.call("path_costs", decode.list(cost), query);
  }

  /** Whether `findPath` would find a path. Labels of the map's regions usually tell, with no search. */
  isConnected(map: MapId, from: Position, to: Position, options?: PathOptions): boolean {
    return this.call("is_connected", decode.boolean, ends(map, from, to), pathOptions(options));
  }

  /**
   * A random position that can be reached within the options' `costLimit`, or `undefined` if the agent cannot stand at `from`.
   *
   * @param distance How far away it may be in a straight line, which may be `Infinity`.
   * @param seed Any whole number. The same seed gives the same position, so give a new one each time.
   */
  randomPosition(
    map: MapId,
    from: Position,
    distance: number,
    seed: number | bigint,
    options?: PathOptions,
  ): values.Point | undefined {
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) throw mustBe("seed", "a whole number", seed);
    const halves = [BigInt(seed) >> 32n, BigInt(seed)].map((half) => Number(BigInt.asUintN(32, half)));
    const query = [fromPosition(map, from), number(distance, "distance"), halves, pathOptions(options)];
    return this.call("random_position", decode.optional(decode.point), query);
  }

  /** Like `findPath`, but `update` does the work, and `poll` gives the answer. */
  requestPath(map: MapId, from: Position, to: Position, options?: PathOptions): RequestId {
    return this.call("request_path", requestId, ends(map, from, to), pathOptions(options));
  }

  /** Like `findNodePath`, but `update` does the work. */
  requestNodePath(map: MapId, from: GivenNode, to: GivenNode, options?: PathOptions): RequestId {
    return this.call("request_node_path", requestId, fromNode(map, from), encodeNode(to, "to"), pathOptions(options));
  }

  /** Like `findPathToAny`, but `update` does the work. */
  requestPathToAny(map: MapId, from: Position, to: Positions, options?: PathOptions): RequestId {
    const query = [fromPosition(map, from), positions(to, "to"), pathOptions(options)];
    return this.call("request_path_to_any", requestId, query);
  }

  /** A request's answer, which ends the request, or `undefined` while the answer is on its way. */
  poll(request: RequestId): Path | undefined {
    return this.call("poll", decode.optional(results.path), handle(request, "request"));
  }

  /** Ends a request, answered or not. */
  cancel(request: RequestId): void {
    this.call("cancel", decode.nothing, handle(request, "request"));
  }

  /** Adds a field that leads from everywhere on a map to the cheapest of some nodes. A polygon stands for its middle. */
  addFlowField(map: MapId, goals: readonly GivenNode[], options?: PathOptions): FieldId {
    return this.call("add_flow_field", fieldId, handle(map, "map"), nodes(goals, "goals"), pathOptions(options));
  }

  /** Like `addFlowField`, for positions that each have a cost, from 0 to a million, which is added to that of the way. */
  addFlowFieldAt(map: MapId, goals: readonly (readonly [Position, number])[], options?: PathOptions): FieldId {
    const encoded = list(pair("[position, cost]", encodePosition, number))(goals, "goals");
    return this.call("add_flow_field_at", fieldId, handle(map, "map"), encoded, pathOptions(options));
  }

  /** Removes a field. */
  removeFlowField(field: FieldId): void {
    this.call("remove_flow_field", decode.nothing, handle(field, "field"));
  }

  /** The map that a field is of. */
  flowMap(field: FieldId): MapId {
    return this.call("flow_map", decode.mapId, handle(field, "field"));
  }

  /** Where a field leads from a position, or `undefined` if there is no way. */
  flowAt(field: FieldId, position: Position): FlowStep | undefined {
    const query = [handle(field, "field"), encodePosition(position, "position")];
    return this.call("flow_at", decode.optional(results.flowStep), query);
  }

  /** The cost from a node to a goal, or `undefined` if there is no way. */
  flowCost(field: FieldId, node: GivenNode): number | undefined {
    return this.call("flow_cost", cost, handle(field, "field"), encodeNode(node, "node"));
  }

  /** The node to go to next, which on a mesh is that of the next bend. There is none at a goal, or where there is no way. */
  flowNext(field: FieldId, node: GivenNode): values.MapNode | undefined {
    return this.call("flow_next", decode.optional(decode.node), handle(field, "field"), encodeNode(node, "node"));
  }

  /** The cost from every node, in the order of the map's `nodes`. Where there is no way it is `Infinity`. */
  copyFlowCosts(field: FieldId): Float32Array {
    return this.call("copy_flow_costs", (input) => new Float32Array(decode.run(input)), handle(field, "field"));
  }
}

function fromPosition(map: unknown, from: unknown): Encoded {
  return [handle(map, "map"), encodePosition(from, "from")];
}

function fromNode(map: unknown, from: unknown): Encoded {
  return [handle(map, "map"), encodeNode(from, "from")];
}
