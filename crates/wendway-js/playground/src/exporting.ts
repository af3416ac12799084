/** Taking work away from the page: as a file, as code, or as a link. */

import type { NavMap, PathOptions, Point } from "wendway";

import { element, find, make, setText } from "./dom.js";
import type { CellAt } from "./drawing.js";

export type Query = { options: PathOptions } & (
  { call: "findPath"; from: Point; to: Point } | { call: "findNodePath"; from: CellAt; to: CellAt }
);

/** A level's name as that of a file. It has only plain letters, so it is safe to paste into code too. */
export function fileNameOf(level: string): string {
  const stem = level
    .toLowerCase()
    .replace(/\.[a-z]+$/, "")
    .match(/[a-z0-9]+/g)
    ?.join("-");
  return `${stem?.slice(0, 60) ?? "level"}.wway`;
}

export function download(name: string, map: NavMap): void {
  const link = make("a");
  link.href = URL.createObjectURL(new Blob([map.write()]));
  link.download = fileNameOf(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The fewest digits that give the same 32-bit number. */
function short(value: number): string {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === Math.fround(value)) return String(rounded);
  }
}

export function codeFor(name: string, { call, from, to, options }: Query): string {
  const place = (at: Point | CellAt): string =>
    `[${(Array.isArray(at) ? at : [at.x, at.y, at.z]).map(short).join(", ")}]`;
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== false);
  const settings = given.map(
    ([key, value]) => `${key}: ${typeof value === "number" ? short(value) : JSON.stringify(value)}`,
  );
  return `import { init, Navigator, NavMap } from "wendway";

await init();
const navigator = new Navigator();
const map = navigator.addMap(await NavMap.load("${fileNameOf(name)}"));

const from = ${place(from)};
const to = ${place(to)};
const options = {${settings.map((setting) => ` ${setting}`).join(",")} };
const path = navigator.${call}(map, from, to, options);
console.log(path.status, path.cost, path.points);
`;
}

/** Copies text, and shows it too, since a browser may refuse the clipboard. */
export async function offerToCopy(title: string, hint: string, text: string): Promise<void> {
  const box = find("copy-text", HTMLTextAreaElement);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setText("copy-status", "Copied");
    } catch {
      box.select();
      setText("copy-status", "Selected: copy it from the box");
    }
  };
  setText("copy-title", title);
  setText("copy-hint", hint);
  setText("copy-status", "");
  box.value = text;
  element("copy-again").onclick = copy;
  find("copy", HTMLDialogElement).showModal();
  await copy();
}
