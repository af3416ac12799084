/// <reference lib="esnext.disposable" preserve="true" />

import type { Decoder } from "./decode.js";
import { type Encoded, flatten } from "./encode.js";
import { mustBe, WendwayError } from "./error.js";
import { answer, guarded } from "./module.js";

/**
 * The names of an exported class's methods that take only numbers and give numbers.
 * @internal
 */
export type Calls<Raw> = {
  [Name in keyof Raw]: Raw[Name] extends (numbers: Float64Array) => number ? Name : never;
}[keyof Raw];

/**
 * Something that holds memory in the WebAssembly module. The garbage collector frees that in the end, but does not know
 * how large it is, so dispose of what you no longer need, or declare it with `using`.
 */
export abstract class Resource implements Disposable {
  #raw: { free(): void } | undefined;
  /** How many calls that may call back into the game are using it. */
  #users = 0;

  /** @internal */
  protected constructor(raw: { free(): void }) {
    this.#raw = raw;
  }

  /** Whether it has been disposed of. */
  get isDisposed(): boolean {
    return !this.#raw;
  }

  /** Frees its memory. Any later call but this one is an error. */
  dispose(): void {
    if (this.#users > 0)
      throw new WendwayError(
        "bad_value",
        `the ${this.constructor.name} cannot be disposed of while a call is using it`,
      );
    const raw = this.#raw;
    this.#raw = undefined;
    if (raw) guarded(() => raw.free());
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /**
   * Where a browser lacks `Symbol.dispose`, the code that bundlers write for `using` looks for this instead.
   * @internal
   */
  [Symbol.for("Symbol.dispose")](): void {
    this.dispose();
  }

  /**
   * Its object in the module. Each class narrows the type.
   * @internal
   */
  protected get held(): unknown {
    if (!this.#raw) throw new WendwayError("stale_handle", `the ${this.constructor.name} has been disposed of`);
    return this.#raw;
  }

  /**
   * Keeps it from being disposed of during `work`.
   * @internal
   */
  whileInUse<T>(work: () => T): T {
    this.#users++;
    try {
      return work();
    } finally {
      this.#users--;
    }
  }
}

/**
 * Calls a method of an object in the module with encoded arguments, and decodes its answer.
 * @internal
 */
export function call<Raw, T>(raw: Raw, name: Calls<Raw>, decoder: Decoder<T>, encoded: Encoded[]): T {
  return answer(decoder, () => (raw[name] as (numbers: Float64Array) => number).call(raw, flatten(encoded)));
}

/**
 * Checks that an argument is of a class of this build.
 * @internal
 */
export function instance<T>(value: T, type: { name: string; prototype: T }, name: string): T {
  if (Object.prototype.isPrototypeOf.call(type.prototype, value as object)) return value;
  throw mustBe(name, `a ${type.name}`, value);
}
