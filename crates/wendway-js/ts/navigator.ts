import { RawNavigator } from "#wasm";

import * as decode from "./decode.js";
import { choice, flatten, handle, number } from "./encode.js";
import { mustBe } from "./error.js";
import { bytesIn } from "./files.js";
import { SAVED_MAPS } from "./generated/choices.js";
import * as results from "./generated/decoders.js";
import * as given from "./generated/encoders.js";
import type { IndexInfo, IndexOptions, SavedMaps, Settings, Workload } from "./generated/types.js";
import { IndexBuilder } from "./index_builder.js";
import { answer, guarded } from "./module.js";
import { Agents } from "./navigator/agents.js";
import { instance } from "./resource.js";
import type { AgentEvent, MapId } from "./values.js";

const optionalEvent = decode.optional(decode.event);

/** Owns maps, path requests, agents and flow fields, and names each by a handle. */
export class Navigator extends Agents {
  /** A navigator with nothing in it. */
  constructor(settings?: Settings) {
    super(guarded(() => new RawNavigator()));
    if (settings !== undefined) this.setSettings(settings);
  }

  /** How much searching an update does. */
  settings(): Required<Settings> {
    return this.call("settings", results.settings);
  }

  /** Changes how much searching an update does. A setting that is left out goes back to its default. */
  setSettings(settings: Settings): void {
    this.call("set_settings", decode.nothing, given.settings(settings, "settings"));
  }

  /** How busy it is. */
  workload(): Workload {
    return this.call("workload", results.workload);
  }

  /** Runs one frame: searches within the budget, and moves the agents. */
  update(seconds: number): void {
    this.call("update", decode.nothing, number(seconds, "seconds"));
  }

  /**
   * Takes the oldest event that has not been read. Events wait through any number of updates, but once 1,024 are waiting,
   * and four more for each agent, an agent's further events are replaced by one `events_lost`.
   */
  nextEvent(): AgentEvent | undefined {
    return this.call("next_event", optionalEvent);
  }

  /** Takes the events that have not been read, one at a time: `for (const event of navigator.events())`. */
  *events(): Generator<AgentEvent, void> {
    for (let event = this.nextEvent(); event; event = this.nextEvent()) yield event;
  }

  /** Builds an index of a map, which later queries use by themselves. */
  buildIndex(map: MapId, options?: IndexOptions): IndexInfo {
    return this.call("build_index", results.indexInfo, handle(map, "map"), given.indexOptions(options));
  }

  /** Gives a map the index that a builder has finished. The map may have been edited since the builder was made. */
  adoptIndex(map: MapId, builder: IndexBuilder): IndexInfo {
    instance(builder, IndexBuilder, "builder");
    return answer(results.indexInfo, () => this.raw.adopt_index(flatten([handle(map, "map")]), builder.raw));
  }

  /** Frees a map's index, if it has one. */
  removeIndex(map: MapId): void {
    this.call("remove_index", decode.nothing, handle(map, "map"));
  }

  /** The whole navigator as bytes, which any language can restore: maps, agents, requests, flow fields and unread events. */
  save(maps: SavedMaps = "all"): Uint8Array<ArrayBuffer> {
    return guarded(() => this.raw.save(flatten([choice(SAVED_MAPS)(maps, "maps")]))) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Replaces everything in this navigator with a saved game, whose handles it then takes. A map that the game leaves out
   * must be here already, unedited. On an error, nothing changes.
   */
  restore(bytes: ArrayBuffer | ArrayBufferView): void {
    const saved = bytesIn(bytes, "bytes");
    if (!saved) throw mustBe("bytes", "what save gave", bytes);
    guarded(() => this.raw.restore(saved));
  }

  /** A copy that takes the same handles, and goes on exactly as this one would. */
  clone(): Navigator {
    const copy = new Navigator();
    copy.copyFrom(this);
    return copy;
  }

  /** Makes this navigator a copy of another, to roll back to a snapshot from `clone`. */
  copyFrom(source: Navigator): void {
    guarded(() => this.raw.copy_from(instance(source, Navigator, "source").raw));
  }

  /** Sixteen hex digits, to check that peers in lockstep agree. They are the same in every language. */
  stateHash(): string {
    return guarded(() => this.raw.state_hash())
      .toString(16)
      .padStart(16, "0");
  }
}
