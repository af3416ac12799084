import type { RawNavigator } from "#wasm";

import * as decode from "../decode.js";
import { type Encoded, flatten, handle, number } from "../encode.js";
import { Faces } from "../faces.js";
import { bakeOptions } from "../generated/encoders.js";
import type { BakeOptions } from "../generated/types.js";
import { NavMap } from "../map.js";
import { answer, guarded } from "../module.js";
import { box } from "../places.js";
import { call, type Calls, instance, Resource } from "../resource.js";
import type { MapId, Point, Position } from "../values.js";

/** The part of a `Navigator` that holds maps and their tiles. Each of the other parts extends the one before. */
export abstract class Maps extends Resource {
  /** The view of each map that `map` has handed out, so that a call in every frame makes no garbage. */
  readonly #views = new Map<MapId, NavMap>();

  /** Takes a map in. The object given then shows the navigator's map, edits included. */
  addMap(map: NavMap): MapId {
    const id = answer(decode.mapId, () => this.raw.add_map(instance(map, NavMap, "map").raw));
    map.owner = this;
    return id;
  }

  /** A view of a map, to read. It shows whatever the handle names, also after `restore` or `copyFrom`. */
  map(map: MapId): NavMap {
    this.call("check_map", decode.nothing, handle(map, "map"));
    let view = this.#views.get(map);
    if (!view || view.isDisposed) {
      view = NavMap.made(() => this.raw.map(flatten([map])));
      view.owner = this;
      this.#views.set(map, view);
    }
    return view;
  }

  /** Gives a map back. Its agents, requests and flow fields are removed with it. */
  removeMap(map: MapId): NavMap {
    const removed = NavMap.made(() => this.raw.remove_map(flatten([handle(map, "map")])));
    this.#views.delete(map);
    return removed;
  }

  /** Puts another map in a map's place, and gives the old one back. Agents keep their positions and destinations. */
  replaceMap(map: MapId, replacement: NavMap): NavMap {
    instance(replacement, NavMap, "replacement");
    const old = NavMap.made(() => this.raw.replace_map(flatten([handle(map, "map")]), replacement.raw));
    replacement.owner = this;
    return old;
  }

  /** Puts a copy of a tile in place of whatever a navmesh has in the tile's box. Polygons are numbered afresh. */
  addTile(map: MapId, tile: NavMap): void {
    guarded(() => this.raw.add_tile(flatten([handle(map, "map")]), instance(tile, NavMap, "tile").raw));
  }

  /** Removes what a navmesh has in the box between two opposite corners. */
  removeTile(map: MapId, corner: Position, opposite: Position): void {
    this.call("remove_tile", decode.nothing, handle(map, "map"), box(corner, opposite));
  }

  /**
   * Bakes a navmesh again wherever a change to the level between two opposite corners can matter.
   *
   * @param level Every face that is near the box, out to twice the agent's height plus six radii.
   * @param options What the mesh was baked with.
   */
  rebake(map: MapId, level: Faces, options: BakeOptions, corner: Position, opposite: Position): void {
    const encoded = [handle(map, "map"), bakeOptions(options), box(corner, opposite)];
    guarded(() => this.raw.rebake(flatten(encoded), instance(level, Faces, "level").raw));
  }

  /**
   * Takes the low and high corners of a tile in which a mesh's pieces have changed, for agents of up to this radius. At
   * first every tile has changed.
   */
  nextChangedTile(map: MapId, radius = 0): [low: Point, high: Point] | undefined {
    const corners = decode.optional((input): [Point, Point] => [decode.point(input), decode.point(input)]);
    return this.call("next_changed_tile", corners, handle(map, "map"), number(radius, "radius"));
  }

  /** @internal */
  get raw(): RawNavigator {
    return this.held as RawNavigator;
  }

  /** @internal */
  protected call<T>(name: Calls<RawNavigator>, decoder: decode.Decoder<T>, ...encoded: Encoded[]): T {
    return call(this.raw, name, decoder, encoded);
  }
}
