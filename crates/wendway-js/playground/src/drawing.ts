/** A drawn scene, and the link that holds one. */

export type CellAt = [x: number, y: number];

/** The letter of each kind of ground, from kind 0. */
export const GROUNDS = ".,~";
export const WALL = "#";

/** All distances are in cells. */
export interface Drawing {
  name: string;
  isHex: boolean;
  rows: string[];
  crates: CellAt[];
  agents: [x: number, y: number, radius: number][];
  start: CellAt;
  goal: CellAt;
}

export const MOST_AGENTS = 2000;
export const MOST_CRATES = 200;
const MOST_SIDE = 256;
const MOST_BYTES = 1 << 19;
const PREFIX = "#scene=";

/** The scene is in the link's fragment, which a browser sends to no server. */
export async function linkTo(drawing: Drawing): Promise<string> {
  const packed = new Blob([JSON.stringify(drawing)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** The scene in a link's fragment, if it names one. */
export async function drawingIn(fragment: string): Promise<Drawing | undefined> {
  if (!fragment.startsWith(PREFIX)) return undefined;
  const drawing = await unpack(fragment.slice(PREFIX.length)).catch(() => undefined);
  if (!isDrawing(drawing)) throw new Error("The link is damaged or cut short, so its scene cannot be opened.");
  return { ...drawing, name: drawing.name.slice(0, 80) };
}

async function unpack(text: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let left = MOST_BYTES;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      if ((left -= chunk.length) < 0) throw new Error("the scene is too large");
      stream.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

function isDrawing(value: unknown): value is Drawing {
  const { name, isHex, rows, crates, agents, start, goal } = Object(value) as Record<string, unknown>;
  const isList = (list: unknown, most: number, isItem: (item: unknown) => boolean): list is unknown[] =>
    Array.isArray(list) && list.length <= most && list.every(isItem);
  if (!isList(rows, MOST_SIDE, (row) => typeof row === "string" && /^[.,~#]+$/.test(row))) return false;
  const [width, height] = [(rows as string[]).at(0)?.length ?? 0, rows.length];
  const isIn = (at: unknown, side: number): boolean => Number.isInteger(at) && Number(at) >= 0 && Number(at) < side;
  const isCell = (cell: unknown, length = 2): cell is number[] =>
    Array.isArray(cell) && cell.length === length && isIn(cell[0], width) && isIn(cell[1], height);
  return (
    typeof name === "string" &&
    typeof isHex === "boolean" &&
    width <= MOST_SIDE &&
    (rows as string[]).every((row) => row.length === width) &&
    isList(crates, MOST_CRATES, (crate) => isCell(crate)) &&
    isList(agents, MOST_AGENTS, (agent) => isCell(agent, 3) && agent[2] >= 0.1 && agent[2] <= 2) &&
    isCell(start) &&
    isCell(goal)
  );
}
