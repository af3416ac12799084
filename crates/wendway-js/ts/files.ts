/** Giving a reader its file, and the other files that the file names. */

import { fields, isBuiltIn, isObject, utf8 } from "./encode.js";
import { messageOf, mustBe, WendwayError } from "./error.js";
import { fetchBytes, locate } from "./fetching.js";
import { readOptions } from "./generated/encoders.js";
import type { ReadOptions } from "./generated/types.js";

/** The default of `Limits.bytes`. */
const MOST_BYTES = 2 ** 30;

/** A file's contents: its bytes, its text, or what `JSON.parse` made of it. */
export type FileData = ArrayBuffer | ArrayBufferView | string | object;

/**
 * The other files that a file names, such as tilesets and buffers. Each is looked up by its name relative to the first
 * file, with forward slashes.
 */
export type OtherFiles = Readonly<Record<string, FileData>> | ((name: string) => FileData | undefined);

/**
 * The bytes of a buffer or of a view of one, if `data` is either.
 * @internal
 */
export function bytesIn(data: unknown, name: string): Uint8Array | undefined {
  try {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    return isBuiltIn(data, "ArrayBuffer", "SharedArrayBuffer") ? new Uint8Array(data as ArrayBuffer) : undefined;
  } catch (cause) {
    throw new WendwayError("bad_value", `${name} is empty, since it was transferred to another thread`, { cause });
  }
}

/** @internal */
export function bytesOf(data: unknown, name: string): Uint8Array {
  if (typeof data === "string" && /^[^\n{<]*\w\.[a-z]{3,}$/i.test(data)) {
    throw new WendwayError("bad_value", `${name} is the name of a file, not its contents; load takes a URL or a path`);
  }
  if (typeof data === "string") return utf8.encode(data);
  const bytes = bytesIn(data, name);
  if (bytes) return bytes;
  if (isObject(data) && "arrayBuffer" in data) {
    throw new WendwayError("bad_value", `${name} has not been read yet; give it as await ${name}.arrayBuffer()`);
  }
  if (!isObject(data) || Symbol.iterator in data || data instanceof Promise || data instanceof URL) {
    throw mustBe(name, "a file's bytes, text or parsed JSON", data);
  }
  try {
    return utf8.encode(JSON.stringify(data));
  } catch (cause) {
    throw new WendwayError("bad_value", `${name} is not parsed JSON: ${messageOf(cause)}`, { cause });
  }
}

/**
 * The callbacks of `Files` in `src/making.rs`.
 * @internal
 */
export class FileSource {
  readonly #find: (name: string) => unknown;
  #reason = "";

  constructor(files: OtherFiles | undefined) {
    if (typeof files === "function") {
      this.#find = files;
    } else {
      const byName = fields(files, "files", Object.keys(files ?? {}));
      this.#find = (name) => (Object.hasOwn(byName, name) ? byName[name] : undefined);
    }
  }

  read(name: string): Uint8Array | undefined {
    try {
      const data = this.#find(name.replaceAll("\\", "/"));
      if (data !== undefined) return bytesOf(data, "the file");
      this.#reason = "it is not among the files given";
    } catch (error) {
      this.#reason = messageOf(error);
    }
    return undefined;
  }

  reason(): string {
    return this.#reason;
  }
}

/**
 * Fetches a file and reads it. A reader cannot wait, so it is run again whenever it has named files that had yet to be fetched.
 * @internal
 */
export async function loadWith<T>(
  place: string | URL,
  options: ReadOptions | undefined,
  read: (bytes: Uint8Array, files: OtherFiles) => T,
  discard: (value: T) => void,
): Promise<T> {
  if (typeof place !== "string" && !(place instanceof URL)) throw mustBe("url", "a string or a URL", place);
  // A mistake in the options is reported before anything is fetched.
  readOptions(options);
  const url = locate(place);
  let allowance = options?.limits?.bytes ?? MOST_BYTES;
  const bytes = await fetchBytes(url, allowance);
  allowance -= bytes.length;
  const fetched = new Map<string, Uint8Array | Error>();
  for (;;) {
    const wanted = new Set<string>();
    const find = (name: string): Uint8Array | undefined => {
      const file = fetched.get(name);
      if (file instanceof Error) throw file;
      if (!file) wanted.add(name);
      return file;
    };
    try {
      const value = read(bytes, find);
      if (wanted.size === 0) return value;
      discard(value);
    } catch (error) {
      if (wanted.size === 0) throw error;
    }
    for (const name of wanted) {
      const file = await fetchBeside(url, name, allowance).catch((error: unknown) => error as Error);
      if (file instanceof WendwayError && file.kind === "over_limit") throw file;
      allowance -= file instanceof Error ? 0 : file.length;
      fetched.set(name, file);
    }
  }
}

/** A name in a file is a relative path, never a URL, so a level cannot make the game call another server. */
async function fetchBeside(url: URL, name: string, mostBytes: number): Promise<Uint8Array> {
  if (name.startsWith("/") || name.includes(":")) throw new Error("it is not a relative name");
  return fetchBytes(new URL(name.split("/").map(encodeURIComponent).join("/"), url), mostBytes);
}
