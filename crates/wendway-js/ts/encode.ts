/** Checks arguments, and turns them into the numbers that `src/decode.rs` reads. */

import { mustBe, WendwayError } from "./error.js";

/** Numbers, which are sent in order however they are nested. */
export type Encoded = number | ArrayLike<Encoded>;

/** Checks and encodes an argument. An error calls the argument by `name`. */
export type Encoder = (value: unknown, name: string) => Encoded;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Whether a value is of a built-in class. Unlike `instanceof`, this holds for one from an iframe or a test runner's sandbox. */
export function isBuiltIn(value: unknown, ...classes: string[]): boolean {
  return isObject(value) && classes.includes((value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? "");
}

/** Any number but NaN. */
export function number(value: unknown, name: string): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw mustBe(name, "a number", value);
  return value;
}

function wholeNumber(least: number, most: number): (value: unknown, name: string) => number {
  return (value, name) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
    throw mustBe(name, `a whole number from ${least} to ${most}`, value);
  };
}

export const kind = wholeNumber(0, 255);
export const count = wholeNumber(0, 2 ** 32 - 1);
export const largeCount = wholeNumber(0, Number.MAX_SAFE_INTEGER);
export const integer = wholeNumber(-(2 ** 31), 2 ** 31 - 1);
const signedOrUnsigned = wholeNumber(-(2 ** 31), 2 ** 32 - 1);

/** 32 bits. JavaScript's bit operators give a negative number where the top one is set. */
export function bits(value: unknown, name: string): number {
  return signedOrUnsigned(value, name) >>> 0;
}

export function boolean(value: unknown, name: string): number {
  if (typeof value !== "boolean") throw mustBe(name, "true or false", value);
  return Number(value);
}

export const utf8 = new TextEncoder();

export function string(value: unknown, name: string): Encoded {
  if (typeof value !== "string") throw mustBe(name, "a string", value);
  const bytes = utf8.encode(value);
  return [bytes.length, bytes];
}

export function handle(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  throw mustBe(name, "a handle that the navigator gave", value);
}

/** One of some strings, as its place among them. */
export function choice(choices: readonly string[]): (value: unknown, name: string) => number {
  return (value, name) => {
    const place = choices.indexOf(value as string);
    if (place < 0) throw mustBe(name, choices.map((text) => `"${text}"`).join(" or "), value);
    return place;
  };
}

/** An array or a typed array, as its length and then its items. */
export function list(item: Encoder): Encoder {
  return (value, name) => {
    if (!isList(value)) throw mustBe(name, "an array", value);
    const encoded: Encoded[] = [value.length];
    // Naming every item would take longer than checking it, so only one that fails is checked again under its name.
    let at = 0;
    try {
      for (; at < value.length; at++) encoded.push(item(value[at], name));
    } catch (error) {
      item(value[at], `${name}[${at}]`);
      throw error;
    }
    return encoded;
  };
}

/** An array of two things, which `form` describes. */
export function pair(form: string, first: Encoder, second: Encoder): Encoder {
  return (value, name) => {
    if (!isList(value) || value.length !== 2) throw mustBe(name, form, value);
    return [first(value[0], `${name}[0]`), second(value[1], `${name}[1]`)];
  };
}

export const range = pair("[least, most]", number, number);

/**
 * An object's fields, without those that are `undefined` or `null`, once it is known to have no key but these. A misspelt
 * option is an error, never ignored.
 */
export function fields(value: unknown, name: string, keys: readonly string[]): Record<string, unknown> {
  if (value === undefined || value === null) return {};
  if (!isObject(value) || Symbol.iterator in value || value instanceof Promise) {
    throw mustBe(name, "an object of options", value);
  }
  const present = Object.keys(value);
  const unknown = present.find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new WendwayError("bad_value", `${name} has the unknown key "${unknown}"; its keys are ${keys.join(", ")}`);
  }
  const given: Record<string, unknown> = {};
  // An instance of a class may have getters, which are not among its own keys.
  for (const key of Object.getPrototypeOf(value) === Object.prototype ? present : keys) {
    const field = value[key];
    if (field !== undefined && field !== null) given[key] = field;
  }
  return given;
}

/** Options, as a count, and then the place and the value of each one that was given. */
export function options(encoders: Record<string, Encoder>): (value: unknown, name?: string) => Encoded {
  const keys = Object.keys(encoders);
  return (value, name = "options") => {
    if (value === undefined) return 0;
    const given = Object.entries(fields(value, name, keys));
    return [given.length, given.map(([key, field]) => [keys.indexOf(key), encoders[key](field, `${name}.${key}`)])];
  };
}

let buffer = new Float64Array(64);
let used = 0;

/** The numbers in one flat array, which is good until the next call of this. */
export function flatten(encoded: ArrayLike<Encoded>): Float64Array {
  const MOST_KEPT = 1 << 16;
  if (buffer.length > MOST_KEPT) buffer = new Float64Array(MOST_KEPT);
  used = 0;
  append(encoded);
  return buffer.subarray(0, used);
}

function append(items: ArrayLike<Encoded>): void {
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (typeof item !== "number") {
      append(item);
      continue;
    }
    if (used === buffer.length) {
      const larger = new Float64Array(2 * used);
      larger.set(buffer);
      buffer = larger;
    }
    buffer[used++] = item;
  }
}
