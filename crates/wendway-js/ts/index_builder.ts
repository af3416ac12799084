import type { RawIndexBuilder } from "#wasm";

import * as decode from "./decode.js";
import { count, flatten, handle } from "./encode.js";
import { indexOptions } from "./generated/encoders.js";
import type { IndexOptions } from "./generated/types.js";
import { guarded } from "./module.js";
import { Maps } from "./navigator/maps.js";
import { call, instance, Resource } from "./resource.js";
import type { MapId } from "./values.js";

/** Builds an index while the game goes on. Step it a little in each frame, and then give it to `adoptIndex`. */
export class IndexBuilder extends Resource {
  /** A builder for one of a navigator's maps as it is now, which does no work yet. */
  constructor(navigator: Maps, map: MapId, options?: IndexOptions) {
    const encoded = [handle(map, "map"), indexOptions(options)];
    super(guarded(() => instance(navigator, Maps, "navigator").raw.index_builder(flatten(encoded))));
  }

  /** Does about this many units of work, as in an update's budget. Returns whether the index is finished. */
  step(budget: number): boolean {
    return call(this.raw, "step", decode.boolean, [count(budget, "budget")]);
  }

  /** Does all the work that is left. */
  finish(): void {
    call(this.raw, "finish", decode.nothing, []);
  }

  /** A rough share of the work that is done, which rises to 1. */
  progress(): number {
    return call(this.raw, "progress", decode.number, []);
  }

  /** @internal */
  get raw(): RawIndexBuilder {
    return this.held as RawIndexBuilder;
  }
}
