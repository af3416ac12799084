/** Encodes what a query makes of terrain, as `src/values/settings.rs` reads it. */

import { choice, type Encoded, fields, isList, isObject, kind, list, number, pair } from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { cell } from "./places.js";

export function weights(value: unknown, name: string): Encoded {
  if (!isObject(value) || (Symbol.iterator in value && !isList(value))) {
    throw mustBe(name, "an array or an object of weights by kind", value);
  }
  const entries = Object.entries(value).filter(([key, weight]) => key !== "default" && weight !== undefined);
  const byKind = entries.map(([key, weight]) => [
    kind(/^\d+$/.test(key) ? Number(key) : key, `a key of ${name}`),
    number(weight, `${name}[${key}]`),
  ]);
  return [number(value.default ?? 1, `${name}.default`), byKind.length, byKind];
}

export function sight(value: unknown, name: string): Encoded {
  const given = fields(value, name, ["blockedBy", "through"]);
  const [blocking, clear] = [given.blockedBy ?? [], given.through ?? []] as number[][];
  const encoded = [list(kind)(blocking, `${name}.blockedBy`), list(kind)(clear, `${name}.through`)];
  const both = blocking.find((blocker) => clear.includes(blocker));
  if (both !== undefined) {
    throw new WendwayError("bad_value", `${name} has kind ${both} in both blockedBy and through`);
  }
  return encoded;
}

const closure = choice(["blocked", "no_stop"]);

export const override = pair("[cell, change]", cell, (change, name) =>
  typeof change === "number" ? [2, number(change, name)] : closure(change, name),
);
