/**
 * What a formula can be worth. Yes and no are 1 and 0. Each class's `toString` tells its values apart,
 * so that several values joined make a key.
 *
 * @import { Distribution } from "./distribution.js"
 * @typedef {number | string | Span | Faces | Row | List | Fault} Value
 * @typedef {[any, number]} Run a face or row, and how many times it occurs
 */

let serial = 0;

export class Unique {
  key = `#${serial++}`;

  toString() {
    return this.key;
  }
}

/** A range of numbers, such as 4+. */
export class Span {
  /** @param {number} from @param {number} to */
  constructor(from, to) {
    this.from = from;
    this.to = to;
  }

  toString() {
    return `${this.from}..${this.to}`;
  }
}

/** A die with faces of its own, where a number of sides would stand. */
export class Faces {
  /** @param {number[]} faces */
  constructor(faces) {
    this.faces = faces;
  }

  toString() {
    return `[${this.faces.join(", ")}]`;
  }
}

/** A picked row of a table. */
export class Row extends Unique {
  /** @param {string} name @param {Record<string, string | Fault>} cells */
  constructor(name, cells) {
    super();
    this.name = name;
    this.cells = cells;
  }
}

/** Rows, a column, or rolled dice with the highest first. */
export class List extends Unique {
  /** @param {Run[]} runs @param {Distribution} [die] what a re-roll of one of them gives */
  constructor(runs, die) {
    super();
    this.runs = runs;
    this.die = die;
  }

  /** @param {any[]} items */
  static of(items) {
    return new List(items.map((item) => [item, 1]));
  }

  /** Returns the runs with the highest first. Dice that have been laid out are in that order already. */
  get ranked() {
    return this.die ? this.runs : ranked(this.runs);
  }

  get items() {
    return this.runs.flatMap(([item, times]) => Array(times).fill(item));
  }
}

/** A mistake such as dividing by zero. It travels as a value, so it matters only if a result depends on it. */
export class Fault {
  /** @param {string} message @param {"no-answer" | "no-row" | "bad-cell"} code */
  constructor(message, code = "no-answer") {
    this.message = message;
    this.code = code;
  }

  toString() {
    return `!${this.message}`;
  }
}

/** @param {unknown} value @returns {value is Fault} */
export function isFault(value) {
  return value instanceof Fault;
}

/** @param {any} value @param {Value} wanted a range, a number or a text */
export function matches(value, wanted) {
  if (wanted instanceof Span) return value >= wanted.from && value <= wanted.to;
  return typeof wanted === "string" ? value.toLowerCase() === wanted.toLowerCase() : value === wanted;
}

/** @param {Value[]} wanted @returns {(value: any) => boolean} */
export function matchesAny(wanted) {
  if (wanted.length === 1) return (value) => matches(value, wanted[0]);
  return (value) => wanted.some((each) => matches(value, each));
}

/** Sorts runs with the highest first, and joins equal faces. @param {Run[]} runs */
export function ranked(runs) {
  /** @type {Run[]} */
  const joined = [];
  const sorted = runs.toSorted((a, b) => (a[0] < b[0] ? 1 : a[0] > b[0] ? -1 : 0));
  for (let at = 0; at < sorted.length; at++) {
    const run = sorted[at];
    const last = joined[joined.length - 1];
    if (last?.[0] === run[0]) joined[joined.length - 1] = [run[0], last[1] + run[1]];
    else if (run[1] > 0) joined.push(run);
  }
  return joined;
}

/** Parts the first `count` dice from the others. @param {Run[]} runs @param {number} count */
export function split(runs, count) {
  /** @type {[Run[], Run[]]} */
  const parts = [[], []];
  let wanted = Math.max(count, 0);
  for (const [face, times] of runs) {
    const taken = Math.min(times, wanted);
    wanted -= taken;
    if (taken > 0) parts[0].push([face, taken]);
    if (taken < times) parts[1].push([face, times - taken]);
  }
  return parts;
}

/** @param {Run[]} runs @param {(face: any) => number} worth */
export function tally(runs, worth) {
  let sum = 0;
  for (let at = 0; at < runs.length; at++) sum += runs[at][1] * worth(runs[at][0]);
  return sum;
}
