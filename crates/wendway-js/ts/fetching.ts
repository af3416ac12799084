/** Getting a file's bytes: over the network, or in Node from the disk. */

import { messageOf, WendwayError } from "./error.js";

/** The parts of Node that are used. They are asked for at run time, so that no bundler looks for them. */
interface NodeProcess {
  getBuiltinModule(name: "node:url"): { pathToFileURL(path: string): URL };
  getBuiltinModule(name: "node:fs/promises"): { readFile(file: URL): Promise<Uint8Array> };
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

export async function fetchBytes(url: URL): Promise<Uint8Array> {
  try {
    if (url.protocol === "file:" && process) return await process.getBuiltinModule("node:fs/promises").readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new WendwayError("io", `cannot read ${url.href.slice(0, 300)}: ${messageOf(cause)}`, { cause });
  }
}
