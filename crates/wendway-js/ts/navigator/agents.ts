import type { RawNavigator } from "#wasm";

import * as decode from "../decode.js";
import { handle, isBuiltIn, list } from "../encode.js";
import { mustBe } from "../error.js";
import * as results from "../generated/decoders.js";
import * as given from "../generated/encoders.js";
import type { Agent, AgentOptions, DiscOptions, GroupOptions } from "../generated/types.js";
import { guarded } from "../module.js";
import * as places from "../places.js";
import type { Calls } from "../resource.js";
import type { AgentId, DiscId, MapId, Position, Positions } from "../values.js";
import { Paths } from "./paths.js";

const discId = decode.number as decode.Decoder<DiscId>;

/** In the order of their numbers in `src/navigator/agents.rs`. */
const VECTORS = ["position", "velocity", "desiredVelocity", "heading"] as const;

/** The part of a `Navigator` that has agents, and the discs that they avoid. */
export abstract class Agents extends Paths {
  /** Puts a new agent on a map. */
  addAgent(map: MapId, position: Position, options?: AgentOptions): AgentId {
    const encoded = [handle(map, "map"), places.position(position, "position"), given.agentOptions(options)];
    return this.call("add_agent", decode.agentId, encoded);
  }

  /** Removes an agent, and its events that have not been taken. */
  removeAgent(agent: AgentId): void {
    this.call("remove_agent", decode.nothing, handle(agent, "agent"));
  }

  /** An agent as it is now. */
  agent(agent: AgentId): Agent {
    return this.call("agent", results.agent, handle(agent, "agent"));
  }

  /** Every agent as it is now, in an order that only adding and removing change. */
  agents(): Agent[] {
    return this.call("agents", decode.list(results.agent));
  }

  /** How many agents there are. */
  agentCount(): number {
    return this.call("agent_count", decode.number);
  }

  /** Every agent's handle, in the order of `agents`. Ask again after adding or removing one. */
  agentIds(): AgentId[] {
    return this.call("agent_ids", decode.list(decode.agentId));
  }

  /**
   * The x, y and z of every agent's position, in the order of `agentIds`. This is the quick way to draw a crowd.
   *
   * @param into An array to fill and return, in place of a new one. It may be longer than is needed.
   */
  agentPositions(into?: Float32Array): Float32Array {
    return this.#vectors("position", into);
  }

  /** Like `agentPositions`, for how each agent moved in the last update. */
  agentVelocities(into?: Float32Array): Float32Array {
    return this.#vectors("velocity", into);
  }

  /** Like `agentPositions`, for the move that the game should make next for each manual agent. */
  agentDesiredVelocities(into?: Float32Array): Float32Array {
    return this.#vectors("desiredVelocity", into);
  }

  /** Like `agentPositions`, for the direction that each agent faces. */
  agentHeadings(into?: Float32Array): Float32Array {
    return this.#vectors("heading", into);
  }

  /** The x, y and z of each point that an agent has yet to pass, as of the last update. */
  remainingPath(agent: AgentId): Float32Array {
    return this.call("remaining_path", decode.points, handle(agent, "agent"));
  }

  /** How far an agent has yet to walk. It is `undefined` with no path, and while one to somewhere new is on its way. */
  distanceLeft(agent: AgentId): number | undefined {
    return this.call("distance_left", decode.optional(decode.number), handle(agent, "agent"));
  }

  /** The options that an agent was last given, with their defaults filled in. */
  agentOptions(agent: AgentId): Required<AgentOptions> {
    return this.call("agent_options", results.agentOptions, handle(agent, "agent"));
  }

  /** Replaces an agent's options. One that is left out goes back to its default, so spread `agentOptions` to keep the rest. */
  setAgentOptions(agent: AgentId, options: AgentOptions): void {
    this.call("set_agent_options", decode.nothing, handle(agent, "agent"), given.agentOptions(options));
  }

  /** Sends an agent somewhere. That ends in an `arrived`, `no_path` or `failed` event, unless another order comes first. */
  setDestination(agent: AgentId, destination: Position): void {
    this.#order("set_destination", agent, destination, "destination");
  }

  /**
   * Sends an agent after a moving target: call this in every frame. While the target moves by a little at a time, the agent
   * is not told again that it has arrived or has no path.
   */
  chase(agent: AgentId, target: Position): void {
    this.#order("chase", agent, target, "target");
  }

  /**
   * Sends an agent along a path of the game's own. The agent finds its way to the first point, and from there each point
   * must be a straight walk or a link from the one before.
   */
  setPath(agent: AgentId, points: Positions): void {
    this.call("set_path", decode.nothing, handle(agent, "agent"), places.positions(points, "points"));
  }

  /** Makes an agent look for a better path. */
  replan(agent: AgentId): void {
    this.call("replan", decode.nothing, handle(agent, "agent"));
  }

  /** Halts an agent at once, and takes away its destination. */
  stop(agent: AgentId): void {
    this.call("stop", decode.nothing, handle(agent, "agent"));
  }

  /** Puts an agent somewhere else on its map. */
  teleport(agent: AgentId, position: Position): void {
    this.#order("teleport", agent, position, "position");
  }

  /** Tells an agent where the game has really moved it. */
  setPosition(agent: AgentId, position: Position): void {
    this.#order("set_position", agent, position, "position");
  }

  /** Shoves an agent. It slides along walls and never passes through one. */
  push(agent: AgentId, by: Position): void {
    this.#order("push", agent, by, "by");
  }

  /** Turns an agent to face a direction at once. */
  setHeading(agent: AgentId, heading: Position): void {
    this.#order("set_heading", agent, heading, "heading");
  }

  /** Puts an agent that waits at a link at the link's far end. */
  finishLink(agent: AgentId): void {
    this.call("finish_link", decode.nothing, handle(agent, "agent"));
  }

  /**
   * Sends agents of one map to one place. Each gets its own events, and leaves the group when it is sent elsewhere. On an
   * error, no agent's order changes.
   */
  moveGroup(agents: readonly AgentId[], destination: Position, options?: GroupOptions): void {
    const order = [places.position(destination, "destination"), given.groupOptions(options)];
    this.call("move_group", decode.nothing, list(handle)(agents, "agents"), order);
  }

  /** Puts a disc on a map, at rest. A disc is a body that the game moves, and that agents with `avoidance` keep clear of. */
  addDisc(map: MapId, position: Position, options?: DiscOptions): DiscId {
    const encoded = [handle(map, "map"), places.position(position, "position"), given.discOptions(options)];
    return this.call("add_disc", discId, encoded);
  }

  /** Says where a disc is and how it is moving. Each update moves the disc on at that velocity. */
  moveDisc(disc: DiscId, position: Position, velocity: Position): void {
    const motion = [places.position(position, "position"), places.position(velocity, "velocity")];
    this.call("move_disc", decode.nothing, handle(disc, "disc"), motion);
  }

  /** Removes a disc. */
  removeDisc(disc: DiscId): void {
    this.call("remove_disc", decode.nothing, handle(disc, "disc"));
  }

  #order(call: Calls<RawNavigator>, agent: AgentId, position: Position, name: string): void {
    this.call(call, decode.nothing, handle(agent, "agent"), places.position(position, name));
  }

  #vectors(vector: (typeof VECTORS)[number], into: Float32Array | undefined): Float32Array {
    const length = 3 * this.agentCount();
    const target = into ?? new Float32Array(length);
    if (!isBuiltIn(target, "Float32Array") || target.length < length) {
      throw mustBe("into", `a Float32Array of at least ${length} numbers`, into);
    }
    guarded(() => this.raw.copy_agent_vectors(VECTORS.indexOf(vector), target.subarray(0, length)));
    return target;
  }
}
