import type { AgentId, AgentOptions, MapId, Navigator, PathOptions, Position } from "wendway";

/** Agents that wander about a map whenever they have no order. */
export class Crowd {
  ids: AgentId[] = [];
  /** The x, y and z of each of the `ids`. */
  positions: Float32Array = new Float32Array();
  headings: Float32Array = new Float32Array();
  readonly radii = new Map<AgentId, number>();
  /** The milliseconds that recent updates took. */
  updateTime = 0;
  wanders = true;
  /** The agents that the user has sent somewhere, which stay there. */
  readonly #ordered = new Set<AgentId>();
  /** The agents that are due a new destination. */
  readonly #idle = new Set<AgentId>();
  #seed = 0;

  /** @param range How far an agent wanders at a time. */
  constructor(
    readonly navigator: Navigator,
    readonly map: MapId,
    readonly range: number,
  ) {}

  add(position: Position, options: AgentOptions & { radius: number }): void {
    const agent = this.navigator.addAgent(this.map, position, { avoidance: true, turnRate: 540, ...options });
    this.radii.set(agent, options.radius);
    this.#idle.add(agent);
    this.#relist();
  }

  remove(agents: Iterable<AgentId>): void {
    for (const agent of agents) {
      this.navigator.removeAgent(agent);
      for (const record of [this.radii, this.#ordered, this.#idle]) record.delete(agent);
    }
    this.#relist();
  }

  setRadius(agent: AgentId, radius: number): void {
    this.navigator.setAgentOptions(agent, { ...this.navigator.agentOptions(agent), radius });
    this.radii.set(agent, radius);
  }

  send(agents: AgentId[], destination: Position): void {
    this.navigator.moveGroup(agents, destination);
    for (const agent of agents) {
      this.#ordered.add(agent);
      this.#idle.delete(agent);
    }
  }

  /** Lets agents that were sent somewhere wander again, once they are there. */
  release(agents: Iterable<AgentId>): void {
    for (const agent of agents) {
      if (this.#ordered.delete(agent) && this.navigator.agent(agent).status !== "moving") this.#idle.add(agent);
    }
  }

  update(seconds: number): void {
    const start = performance.now();
    this.navigator.update(seconds);
    this.updateTime += (performance.now() - start - this.updateTime) / 30;
    for (const { agent, kind } of this.navigator.events()) {
      if (kind !== "reached_link" && kind !== "displaced" && !this.#ordered.has(agent)) this.#idle.add(agent);
    }
    if (this.wanders) this.#wander();
    this.navigator.agentPositions(this.positions);
    this.navigator.agentHeadings(this.headings);
  }

  #wander(): void {
    const MOST_IN_A_FRAME = 40;
    for (const agent of [...this.#idle].slice(0, MOST_IN_A_FRAME)) {
      const options: PathOptions = { radius: this.radii.get(agent), costLimit: 3 * this.range };
      const from = this.navigator.agent(agent).position;
      const to = this.navigator.randomPosition(this.map, from, this.range, ++this.#seed, options);
      // An agent that is walled in goes to the back of the line, and tries again.
      this.#idle.delete(agent);
      if (to) this.navigator.setDestination(agent, to);
      else this.#idle.add(agent);
    }
  }

  #relist(): void {
    this.ids = this.navigator.agentIds();
    this.positions = this.navigator.agentPositions();
    this.headings = this.navigator.agentHeadings();
  }
}
