/** From the files that the user gives to a level, with questions where they are needed. */

import type { Name, ReadOptions } from "wendway";

import { attempt, element, input, on } from "./dom.js";
import { askForEdges, askForWalls, askWhichFile } from "./questions.js";
import type { Work } from "./work/client.js";
import type { Opened, Source } from "./work/jobs.js";

/** The endings of levels, from those that name other files down to those that may just have come along. */
const LEVEL_ENDINGS = [
  /\.(tmx|tmj|ldtk|gltf|glb|obj|wway|map|mesh)$/i,
  /\.(json|ldtkl)$/i,
  /\.(csv|tsv)$/i,
  /\.(png|txt)$/i,
];
const HELPER_ENDINGS = /\.(tsx|tsj|tx|tj|bin|mtl|tiled-project)$/i;
const MOST_FILES = 10_000;

export interface Level {
  name: string;
  source: Source;
  options: ReadOptions;
  opened: Exclude<Opened, { is: "ambiguous" }>;
}

/** Calls `open` with the files that are picked or dropped, each under its path. */
export function listenForFiles(open: (files: Map<string, Blob>) => Promise<void>): void {
  on("open", "click", () => input("files").click());
  on("files", "change", () => {
    const files = new Map([...(input("files").files ?? [])].map((file) => [file.name, file]));
    input("files").value = "";
    return files.size > 0 && open(files);
  });
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    element("drop").hidden = !hasFiles(event);
  });
  addEventListener("dragleave", () => (element("drop").hidden = true));
  addEventListener("drop", (event) => {
    element("drop").hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    // The items can be read only until this handler returns.
    const items = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    attempt(async () => {
      const files = new Map<string, Blob>();
      for (const item of items) await gather(item, files);
      await open(files);
    });
  });
}

/** Adds a dropped file, or all that are in a dropped folder. */
async function gather(item: FileSystemEntry | File | null, files: Map<string, Blob>): Promise<void> {
  if (files.size > MOST_FILES) throw new Error("That folder has too many files. Drop the level's own.");
  if (item instanceof File) {
    files.set(item.name, item);
  } else if (item?.isFile) {
    files.set(
      item.fullPath.slice(1),
      await new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle)),
    );
  } else if (item) {
    const reader = (item as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const entry of batch) await gather(entry, files);
    }
  }
}

/** Opens the level among some files. It is `undefined` if the user gives up. */
export async function openFiles(work: Work, files: Map<string, Blob>): Promise<Level | undefined> {
  const paths = [...files.keys()].sort();
  const groups = LEVEL_ENDINGS.map((endings) => paths.filter((path) => endings.test(path)));
  const candidates = groups.find((group) => group.length > 0) ?? paths.filter((path) => !HELPER_ENDINGS.test(path));
  if (candidates.length === 0) throw new Error("None of those files is a level. Open the level together with them.");
  const path = candidates.length === 1 ? candidates[0] : await askWhichFile(candidates);
  if (path === undefined) return undefined;
  const projects = paths.filter((other) => /\.tiled-project$/i.test(other));
  const hasProject = projects.length === 1 && /\.(tmx|tmj|json)$/i.test(path);
  return read(work, { path, files }, hasProject ? { project: projects[0].split("/").at(-1) } : {});
}

/** Asks again which are the walls of a grid that is open. */
export async function chooseWalls(work: Work, { source, options }: Level, names: Name[]): Promise<Level | undefined> {
  const chosen = await askForWalls(names, options);
  return chosen && read(work, source, chosen);
}

async function read(work: Work, source: Source, options: ReadOptions): Promise<Level | undefined> {
  const name = source.path.split("/").at(-1) ?? "";
  const opened = await work.run(`Reading ${name}…`, "open", source, options).catch((error: unknown) => {
    throw new Error(`${name}: ${(error as Error).message}`, { cause: error });
  });
  if (opened?.is !== "ambiguous") return opened && { name, source, options, opened };
  const reason = `${name}: ${opened.reason}`;
  const chosen = await (opened.names.length > 0
    ? askForWalls(opened.names, options, reason)
    : askForEdges(reason, options));
  return chosen && read(work, source, chosen);
}
