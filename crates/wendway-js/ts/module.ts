/** Loading the WebAssembly module, and calling it. */

import instantiate from "#wasm";

import type { Decoder } from "./decode.js";
import { messageOf, WendwayError } from "./error.js";
import { fetchBytes, locate } from "./fetching.js";
import { ERROR_KIND } from "./generated/choices.js";

/** The name of this build's `.wasm` file, which the build fills in so that bundlers see a plain string. */
declare const WASM_FILE: string;

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory;
/** All of `memory`. It becomes empty whenever that grows. */
let numbers = new Float64Array();

/** Why no call can be made, if none can. */
let refusal: WendwayError | undefined = new WendwayError("not_ready", "Wendway is not loaded yet; await init() first");

/**
 * Loads the WebAssembly module. Await this once, on each page or in each worker, before any other call.
 *
 * @param source The `.wasm` file, if it is not beside the script: its URL, its path in Node, its bytes, a `Response`, or
 * a compiled `WebAssembly.Module`.
 */
export function init(source?: string | URL | object): Promise<void> {
  loading ??= load(source ?? new URL(WASM_FILE, import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: string | URL | object): Promise<void> {
  try {
    const module = typeof source === "string" || source instanceof URL ? await fetchBytes(locate(source)) : source;
    ({ memory } = await instantiate({ module_or_path: module }));
  } catch (cause) {
    const cure = "if a bundler has left the .wasm file behind, copy it to your site and give init its URL";
    const kind = cause instanceof WendwayError ? cause.kind : "bad_file";
    throw new WendwayError(kind, `cannot start the module: ${messageOf(cause)}; ${cure}`, { cause });
  }
  refusal = undefined;
}

/**
 * Runs a call into the module, and turns whatever it throws into a `WendwayError`.
 * @internal
 */
export function guarded<T>(call: () => T): T {
  if (refusal) throw new WendwayError(refusal.kind, refusal.message, { cause: refusal.cause });
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown === "string") {
      const space = thrown.indexOf(" ");
      throw new WendwayError(ERROR_KIND[Number(thrown.slice(0, space))], inCamelCase(thrown.slice(space + 1)));
    }
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
    // A trap leaves the module part of the way through a change, so no later answer could be trusted.
    const message = "Wendway ran out of memory or met a fault of its own; start the page or the worker again";
    throw (refusal = new WendwayError("crashed", message, { cause: thrown }));
  }
}

/** A message with the Rust names that it quotes spelt as JavaScript has them. */
function inCamelCase(message: string): string {
  return message.replace(/`[a-z_]+`/g, (name) => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()));
}

/**
 * Decodes what a call into the module answers, from the address that the call returns.
 * @internal
 */
export function answer<T>(decoder: Decoder<T>, call: () => number): T {
  const at = guarded(call) / Float64Array.BYTES_PER_ELEMENT;
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer);
  return decoder({ numbers, at });
}
