/** Getting a file's bytes: over the network, or in Node from the disk. */

import { messageOf, WendwayError } from "./error.js";

/** The parts of Node that are used. They are asked for at run time, so that no bundler looks for them. */
interface NodeProcess {
  getBuiltinModule(name: "node:url"): { pathToFileURL(path: string): URL };
  getBuiltinModule(name: "node:fs/promises"): {
    readFile(file: URL): Promise<Uint8Array>;
    stat(file: URL): Promise<{ size: number; isFile(): boolean }>;
  };
}

const { process, location } = globalThis as { process?: NodeProcess; location?: { href: string } };

/** On a page or in its worker, a string is a URL. In Node it is a path, unless it starts as a URL does. */
export function locate(place: string | URL): URL {
  try {
    if (location) return new URL(place, "document" in globalThis ? document.baseURI : location.href);
    const isPath = typeof place === "string" && !/^(https?|file|data|blob):/.test(place);
    return isPath && process ? process.getBuiltinModule("node:url").pathToFileURL(place) : new URL(place);
  } catch (cause) {
    throw new WendwayError("bad_value", `${String(place)} is not a URL or a path`, { cause });
  }
}

/** A file's bytes. One of more than `mostBytes` is refused before it has been read whole. */
export async function fetchBytes(url: URL, mostBytes = Infinity): Promise<Uint8Array> {
  const name = url.href.slice(0, 300);
  const checkSize = (bytes: number): void => {
    if (bytes > mostBytes) throw new WendwayError("over_limit", `${name} takes the level over its limit on bytes`);
  };
  try {
    return await (url.protocol === "file:" && process
      ? readFromDisk(process, url, checkSize)
      : download(url, checkSize));
  } catch (cause) {
    if (cause instanceof WendwayError) throw cause;
    throw new WendwayError("io", `cannot read ${name}: ${messageOf(cause)}`, { cause });
  }
}

async function readFromDisk(node: NodeProcess, url: URL, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  const disk = node.getBuiltinModule("node:fs/promises");
  const file = await disk.stat(url);
  // A device or a pipe may never end.
  if (!file.isFile()) throw new Error("it is not an ordinary file");
  checkSize(file.size);
  return disk.readFile(url);
}

async function download(url: URL, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  try {
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      checkSize((size += chunk.value.length));
      chunks.push(chunk.value);
    }
  } finally {
    await reader?.cancel();
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
