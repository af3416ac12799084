/** The dialog that asks what a file leaves open. */

import type { Name, ReadOptions } from "wendway";

import { element, find, make, setText } from "./dom.js";

/** More names than this, as a photograph has colours, would make the list useless. */
const MOST_NAMES = 200;

/** Shows rows of controls, and says whether the user went on. */
function ask(title: string, hint: string, rows: HTMLElement[], reason = ""): Promise<boolean> {
  const dialog = find("choice", HTMLDialogElement);
  setText("choice-title", title);
  setText("choice-hint", hint);
  setText("choice-reason", reason);
  element("choice-why").hidden = reason === "";
  element("choice-rows").replaceChildren(...rows);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "open")));
}

function row(label: string, detail: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return make("label", make("span", label, make("small", detail)), control);
}

function menu(choices: string[], chosen = choices[0]): HTMLSelectElement {
  return make("select", ...choices.map((choice) => new Option(choice, choice, false, choice === chosen)));
}

export async function askWhichFile(paths: string[]): Promise<string | undefined> {
  const choice = menu(paths);
  const isGoing = await ask("Which file is the level?", "The others are there for it to name.", [
    row("Level", "", choice),
  ]);
  return isGoing ? choice.value : undefined;
}

/** Asks where a table's cells are. */
export async function askForEdges(reason: string, old: ReadOptions): Promise<ReadOptions | undefined> {
  const [rows, columns] = [old.skipRows, old.skipColumns].map((count) =>
    Object.assign(make("input"), { type: "number", min: "0", max: "1000", required: true, value: String(count ?? 0) }),
  );
  const totals = menu(["Cells", "Totals"], old.skipTotals ? "Totals" : "Cells");
  const isGoing = await ask(
    "Where are the cells?",
    "The edges of this table may be labels or totals.",
    [
      row("Lines to skip", "Titles and labels at the top", rows),
      row("Columns to skip", "Labels at the left", columns),
      row("A last row or column that adds up", "", totals),
    ],
    reason,
  );
  const edges = {
    skipRows: rows.valueAsNumber,
    skipColumns: columns.valueAsNumber,
    skipTotals: totals.value === "Totals",
  };
  return isGoing ? { ...old, ...edges } : undefined;
}

/** Asks which of a file's names are walls, and which of its levels to open. */
export async function askForWalls(names: Name[], old: ReadOptions, reason?: string): Promise<ReadOptions | undefined> {
  const ROLES = {
    "Not marked": undefined,
    Wall: "walls",
    "Slow terrain": "terrain",
    "The only floor": "floor",
  } as const;
  const levels = names.filter(({ kind }) => kind === "level").map(({ text }) => text);
  const level = menu(levels, old.level);
  const distinct = new Map(names.filter(({ kind }) => kind !== "level").map((name) => [name.text, name]));
  // The reader's own candidates come first, in its order. Bare values are the least likely, and the most numerous.
  const rank = ({ text, kind, count }: Name): number => {
    const mention = reason?.indexOf(`["${text}"]`) ?? -1;
    return mention >= 0 ? mention : 1e6 + (kind === "value" ? 1 + 1 / (count + 1) : 0);
  };
  const choices = [...distinct.values()]
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_NAMES)
    .map((name) => {
      const role = Object.entries(ROLES).find(([, option]) => option && old[option]?.includes(name.text));
      return { name, role: menu(Object.keys(ROLES), role?.[0]) };
    });
  const rows = choices.map(({ name, role }) =>
    row(name.text, `${name.kind} · ${name.count.toLocaleString("en")}`, role),
  );
  if (levels.length > 1) rows.unshift(row("Level", "", level));
  const isByConvention = reason === undefined && !old.walls?.length && !old.floor?.length;
  const hint =
    "Mark what blocks the way. Or mark the floor, and all else will be a wall." +
    (isByConvention ? " With neither, the walls stay as the file has them." : "");
  if (!(await ask("Which are the walls?", hint, rows, reason))) return undefined;

  const picked = (option: string): string[] =>
    choices.filter(({ role }) => ROLES[role.value as keyof typeof ROLES] === option).map(({ name }) => name.text);
  const [walls, floor, terrain] = [picked("walls"), picked("floor"), picked("terrain")];
  const isOtherLevel = levels.length > 1 && level.value !== (old.level ?? levels[0]);
  // Another level has other names, so if none was picked, it is read by convention first.
  const hasNoWalls = walls.length + floor.length === 0 && !isOtherLevel && !isByConvention;
  return {
    ...old,
    walls: hasNoWalls ? ["none"] : walls,
    floor,
    terrain,
    level: levels.length > 1 ? level.value : undefined,
  };
}
