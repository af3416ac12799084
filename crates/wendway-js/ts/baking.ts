/** Running a bake, with the game's callback for progress. */

import { RawMap } from "#wasm";

import { type Encoded, flatten, isObject } from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { Faces } from "./faces.js";
import { guarded } from "./module.js";
import { instance } from "./resource.js";

/** Is told the share of a bake that is done, from 0 to 1. If it returns `false`, the bake ends in a `cancelled` error. */
export type OnProgress = (share: number) => unknown;

/** @internal */
export function bake(level: Faces, encoded: Encoded[], onProgress: OnProgress | undefined): RawMap {
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw mustBe("onProgress", "a function", onProgress);
  }
  if (isObject(level) && "isObject3D" in level) {
    throw new WendwayError("bad_value", "level must be Faces; give new Faces().addObject(scene)");
  }
  // Nothing may be thrown through the module, so the callback's own error waits until the bake has stopped.
  let thrown: { error: unknown } | undefined;
  const report = (share: number): boolean => {
    try {
      return onProgress?.(share) !== false;
    } catch (error) {
      thrown ??= { error };
      return false;
    }
  };
  try {
    return instance(level, Faces, "level").whileInUse(() =>
      guarded(() => RawMap.bake(level.raw, flatten(encoded), { report })),
    );
  } catch (error) {
    throw thrown ? thrown.error : error;
  }
}
