/** Reads answers from the numbers that `src/encode.rs` wrote. No decoder returns a view of the module's memory. */

import { ERROR_KIND } from "./generated/choices.js";
import {
  type AgentEvent,
  type AgentId,
  Cell,
  type MapId,
  type MapNode,
  type Place,
  type Point,
  type Reached,
} from "./values.js";

/** The module's memory, and the place in it of an answer's next number. */
export interface Input {
  readonly numbers: Float64Array;
  at: number;
}

export type Decoder<T> = (input: Input) => T;

export function nothing(): void {
  // A call that gives nothing has no numbers to read.
}

export function number(input: Input): number {
  return input.numbers[input.at++];
}

export function boolean(input: Input): boolean {
  return number(input) !== 0;
}

export const agentId = number as Decoder<AgentId>;
export const mapId = number as Decoder<MapId>;

/** The next list of numbers, as a view that must be copied at once. */
export function run(input: Input): Float64Array {
  const length = number(input);
  return input.numbers.subarray(input.at, (input.at += length));
}

// A name that starts with a byte order mark must keep it, or the name could not be given back.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function string(input: Input): string {
  return utf8.decode(new Uint8Array(run(input)));
}

export function choice<T>(choices: readonly T[]): Decoder<T> {
  return (input) => choices[number(input)];
}

export function optional<T>(value: Decoder<T>): Decoder<T | undefined> {
  return (input) => (boolean(input) ? value(input) : undefined);
}

export function list<T>(item: Decoder<T>): Decoder<T[]> {
  return (input) => {
    const items: T[] = [];
    for (let left = number(input); left > 0; left--) items.push(item(input));
    return items;
  };
}

export const numbers = list(number);

export function point(input: Input): Point {
  return { x: number(input), y: number(input), z: number(input) };
}

export function points(input: Input): Float32Array {
  const coordinates = new Float32Array(3 * number(input));
  for (let at = 0; at < coordinates.length; at++) coordinates[at] = number(input);
  return coordinates;
}

export function node(input: Input): MapNode {
  const count = number(input);
  if (count === 1) return number(input);
  return new Cell(number(input), number(input), count === 3 ? number(input) : undefined);
}

export const cell = node as Decoder<Cell>;

export function reached(input: Input): Reached {
  return { node: node(input), cost: number(input) };
}

export function place(input: Input): Place {
  return {
    name: string(input),
    class: string(input),
    id: string(input),
    position: point(input),
    editorPosition: point(input),
    outline: points(input),
    line: points(input),
    // Of two properties with one name, the first is kept.
    properties: Object.fromEntries(list(property)(input).reverse()),
  };
}

function property(input: Input): [string, unknown] {
  const [name, text, isText] = [string(input), string(input), boolean(input)];
  try {
    return [name, isText ? text : JSON.parse(text)];
  } catch {
    // A file that was edited by hand may give a numeric property a value such as `lots`.
    return [name, text];
  }
}

const EVENT_KINDS = ["arrived", "no_path", "events_lost", "stuck", "reached_link", "displaced", "failed"] as const;

export function event(input: Input): AgentEvent {
  const agent = agentId(input);
  const kind = choice(EVENT_KINDS)(input);
  switch (kind) {
    case "reached_link":
      return { agent, kind, from: point(input), to: point(input), linkKind: number(input), linkTag: number(input) };
    case "displaced":
      return { agent, kind, from: point(input) };
    case "failed":
      return { agent, kind, error: choice(ERROR_KIND)(input) };
    default:
      return { agent, kind };
  }
}
