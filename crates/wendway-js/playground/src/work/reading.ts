/** Reading the user's files, and baking them. */

import {
  type BakeOptions,
  type Cell,
  Faces,
  type Limits,
  type Name,
  Navigator,
  NavMap,
  type OnProgress,
  type OtherFiles,
  type ReadOptions,
  WendwayError,
} from "wendway";

import type { CellAt } from "../drawing.js";
import type { Built, Opened, Source } from "./jobs.js";
import { depict, triangulate } from "./surfaces.js";

/** What the page can draw at a good pace. The library's own limits are far higher. */
const LIMITS: Limits = { cells: 2048 * 2048, polygons: 3_000_000, bytes: 1 << 29 };

/** In a worker, a file can be read at once, so only those that the level names are ever read. */
declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

/**
 * Finds a file by its path from the level. Files that are picked one by one have no folders, so failing that, it is the one
 * file whose own name is the same.
 */
function otherFiles({ path, files }: Source): OtherFiles {
  const partsOf = (name: string): string[] => name.toLowerCase().split("/");
  return (name) => {
    const wanted = partsOf(path).slice(0, -1);
    for (const part of partsOf(name)) {
      if (part === "..") wanted.pop();
      else if (part !== ".") wanted.push(part);
    }
    const all = [...files];
    const exact = all.filter(([other]) => other.toLowerCase() === wanted.join("/"));
    const matches = exact.length > 0 ? exact : all.filter(([other]) => partsOf(other).at(-1) === wanted.at(-1));
    if (matches.length === 1) return new FileReaderSync().readAsArrayBuffer(matches[0][1]);
    throw new Error(matches.length > 1 ? "several files have that name" : "open it together with the level");
  };
}

async function bytesOf({ path, files }: Source): Promise<ArrayBuffer> {
  const file = files.get(path) ?? new Blob();
  if (file.size > Number(LIMITS.bytes)) throw new Error("the file is too large for this page");
  return file.arrayBuffer();
}

export async function open(source: Source, choices: ReadOptions): Promise<Opened> {
  const [bytes, options, others] = [await bytesOf(source), { ...choices, limits: LIMITS }, otherFiles(source)];
  if (/\.(obj|gltf|glb)$/i.test(source.path)) {
    const { faces, importOptions } = Faces.read(bytes, options, others);
    return { is: "level", triangles: triangulate(faces), space: importOptions.space ?? "y_up" };
  }
  const start = performance.now();
  try {
    return opened(NavMap.read(bytes, options, others), start);
  } catch (error) {
    if (!(error instanceof WendwayError) || error.kind !== "ambiguous") throw error;
    const withoutWalls = { ...options, walls: ["none"], floor: [], terrain: [] };
    return { is: "ambiguous", reason: error.message, names: namesIn(() => NavMap.read(bytes, withoutWalls, others)) };
  }
}

/** A table whose edges are in doubt has no names yet. */
function namesIn(read: () => NavMap): Name[] {
  try {
    return read().names();
  } catch (error) {
    if (error instanceof WendwayError && error.kind === "ambiguous") return [];
    throw error;
  }
}

function opened(map: NavMap, startTime: number): Opened {
  // The page would have to build a stored index again as it read the map, and would hang meanwhile.
  const navigator = new Navigator();
  navigator.removeIndex(navigator.addMap(map));
  if (!["square", "hex"].includes(map.mapKind())) {
    return { is: "built", built: depict(map, performance.now() - startTime) };
  }
  const [start, goal] = [map.start(), map.goal()].map((cell?: Cell): CellAt | undefined => cell && [cell.x, cell.y]);
  return { is: "grid", wway: map.write(), notes: map.notes(), names: map.names(), start, goal };
}

export async function bake(
  source: Source,
  options: BakeOptions,
  isNavmesh: boolean,
  onProgress: OnProgress,
): Promise<Built> {
  const { faces, importOptions } = Faces.read(await bytesOf(source), { limits: LIMITS }, otherFiles(source));
  const start = performance.now();
  const map = isNavmesh
    ? NavMap.mesh(faces, { ...importOptions, space: options.space })
    : NavMap.bake(faces, options, onProgress);
  return depict(map, performance.now() - start);
}
