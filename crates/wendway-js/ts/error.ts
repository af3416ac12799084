/** The error that every call throws. */

import type { ErrorKind } from "./generated/types.js";

/**
 * What sort of thing went wrong. Besides the kinds that every language has:
 *
 * - `not_ready`: `init` has not finished.
 * - `crashed`: the WebAssembly module ran out of memory or met a fault of its own, and cannot be used again.
 */
export type WendwayErrorKind = ErrorKind | "not_ready" | "crashed";

/** Why a call failed. A search that finds no path gives an answer, not an error. */
export class WendwayError extends Error {
  override readonly name = "WendwayError";
  /** What sort of thing went wrong. Match on this, since the wording of messages may change. */
  readonly kind: WendwayErrorKind;

  constructor(kind: WendwayErrorKind, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.kind = kind;
  }
}

/**
 * The error for an argument that is not what it must be.
 * @internal
 */
export function mustBe(name: string, expected: string, value: unknown): WendwayError {
  return new WendwayError("bad_value", `${name} must be ${expected}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a promise; await it first";
  const isArray = Array.isArray(value) || ArrayBuffer.isView(value);
  return isArray && "length" in value ? `an array of ${String(value.length)}` : "an object";
}

/**
 * The message of anything that was thrown.
 * @internal
 */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : typeof thrown === "string" ? thrown : describe(thrown);
}
