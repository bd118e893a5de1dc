/** The operations that roll no dice. The checker has made sure that each gets the right kinds of value. */

import { Faces, Fault, isFault, List, matches, matchesAny, Span, split, tally } from "./values.js";

/** @import { Cells } from "./cells.js" @import { Row, Value } from "./values.js" */

// Far enough below 2 ** 53 that the total of any pool is exact.
const LARGEST = 1e12;
const TOO_LARGE = new Fault("a number grows beyond a million million");
const BY_ZERO = new Fault("it divides by zero");

/** @param {number} number */
export function bounded(number) {
  return Math.abs(number) > LARGEST ? TOO_LARGE : number;
}

/**
 * Returns a function that gives what a die adds to `count(pool, ...wanted)`.
 * @param {Value[]} wanted
 * @returns {(face: any) => number}
 */
export function countOf(wanted) {
  const isWanted = matchesAny(wanted);
  return (face) => (wanted.length === 0 || isWanted(face) ? 1 : 0);
}

/** @type {Record<string, (...values: any[]) => Value>} */
export const PLAIN = {
  "+": (a, b) => bounded(a + b),
  "-": (a, b) => bounded(a - b),
  "*": (a, b) => bounded(a * b),
  "/": (a, b) => (b === 0 ? BY_ZERO : Math.floor(a / b)),
  "<": (a, b) => +(a < b),
  "<=": (a, b) => +(a <= b),
  ">": (a, b) => +(a > b),
  ">=": (a, b) => +(a >= b),
  is: (value, wanted) => +matches(value, wanted),
  is_any: (value, ...wanted) => +matchesAny(wanted)(value),
  min: Math.min,
  max: Math.max,
  if: (condition, then, otherwise) => (isFault(condition) ? condition : condition ? then : otherwise),
  each: (value) => value,
  fault: (message) => new Fault(message),
  between: (from, to) => new Span(from, to),
  or_more: (from) => new Span(from, Infinity),
  or_less: (to) => new Span(-Infinity, to),
  any: () => new Span(-Infinity, Infinity),
  faces: (...faces) => new Faces(faces),
  total: (list) => bounded(tally(list.runs, Number)),
  count: (list, ...wanted) => tally(list.runs, countOf(wanted)),
  score: (list, score) => tally(list.runs, score.worth),
  highest: (list, count) => bounded(tally(split(list.ranked, count)[0], Number)),
  lowest: (list, count) => bounded(tally(split(list.ranked.toReversed(), count)[0], Number)),
  cell: (row, column) => row.cells[column],
  name: (row) => row.name,
  column: (list, column) => listOf(list.items.map((/** @type {Row} */ row) => row.cells[column])),
  in_state: (list, state) =>
    List.of(list.items.filter((/** @type {Row} */ row) => matches(row.cells.state, state))),
  names: (list) => list.items.map((/** @type {any} */ item) => item.name ?? item).join(", ") || "none",
  look_up(roll, what, ...pairs) {
    for (let at = 0; at < pairs.length; at += 2) if (matches(roll, pairs[at])) return pairs[at + 1];
    return new Fault(`the table has no ${what} for ${roll}`, "no-row");
  },
  crossing: (row, column, width, ...cells) => cells[row * width + column],
  number: (/** @type {Cells} */ cells, text, heading) => cells.number(text, heading),
  numbers: (/** @type {Cells} */ cells, list, heading) =>
    listOf(list.items.map((/** @type {string} */ text) => cells.number(text, heading))),
  span: (/** @type {Cells} */ cells, text, heading) => cells.span(text, heading),
  trait: (/** @type {Cells} */ cells, traits, name) => cells.trait(traits, name),
};

/** @param {any[]} items */
function listOf(items) {
  return items.find(isFault) ?? List.of(items);
}

/** @param {string} operation @param {Value[]} values */
export function apply(operation, values) {
  return (operation !== "if" && values.find(isFault)) || PLAIN[operation](...values);
}
