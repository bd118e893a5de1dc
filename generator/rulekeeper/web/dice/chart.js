/**
 * Turns odds into the rows of a chart, for one set-up or for two side by side.
 *
 * @import { Distribution } from "./distribution.js"
 * @typedef {"number" | "switch" | "text" | "dice"} Kind
 * @typedef {{step: string, label: string, kind: Kind, order: string[], formula: any}} Shown
 * @typedef {{exactly: string, atLeast: string, fraction: string, bar: number}} Chance
 * @typedef {{label: string, chances: Chance[]}} Outcome one chance for each set-up
 * @typedef {object} Chart
 * @property {string} step
 * @property {string} label
 * @property {Outcome[]} outcomes
 * @property {boolean} isNumbers
 * @property {string} aside what stands beside the label: the mean, or all there is to say
 * @property {boolean} isDrawn
 * @typedef {{label: string, outcomes: any[]}} Band
 */

import { digitsOf, priceOf, spend } from "./budget.js";
import { fractionsOf, percent } from "./chance.js";

const MOST_ROWS = 24;

/** @param {any} value @param {Kind} kind */
export function labelOf(value, kind) {
  return kind === "switch" ? (value ? "yes" : "no") : `${value}`;
}

/**
 * @param {Shown} shown @param {Distribution[]} setUps
 * @param {boolean} isExact every outcome with its fraction; otherwise a long chart is gathered into bands
 * @returns {Chart}
 */
export function chartOf(shown, setUps, isExact) {
  const [present, pinned] = setUps;
  const onlyPinned = pinned?.outcomes.filter((outcome) => !present.weightOf(outcome)) ?? [];
  const outcomes = inOrder(shown, [...present.outcomes, ...onlyPinned]);
  const isNumbers = shown.kind === "number";
  let bands = outcomes.map((outcome) => ({ label: labelOf(outcome, shown.kind), outcomes: [outcome] }));
  if (!isExact && isNumbers && bands.length > MOST_ROWS) bands = numberBands(outcomes, setUps);
  else if (!isExact && bands.length > 2 * MOST_ROWS) {
    const others = outcomes.slice(2 * MOST_ROWS - 1);
    bands.splice(2 * MOST_ROWS - 1, Infinity, { label: `${others.length} others`, outcomes: others });
  }
  const columns = setUps.map((odds) => chancesOf(bands, odds, isNumbers, isExact));
  const longest = columns.flat().reduce((most, { bar }) => Math.max(most, bar), 0);
  for (const chance of columns.flat()) chance.bar = Math.round((1000 * chance.bar) / longest) / 1000;
  return {
    step: shown.step,
    label: shown.label,
    outcomes: bands.map(({ label }, at) => ({ label, chances: columns.map((column) => column[at]) })),
    isNumbers,
    aside: bands.length === 1 ? bands[0].label : isNumbers ? meansOf(setUps) : "",
    isDrawn: bands.length > 1,
  };
}

/** @param {Distribution[]} setUps */
function meansOf(setUps) {
  return setUps.map((odds, at) => (at ? `(pinned ${meanOf(odds)})` : `mean ${meanOf(odds)}`)).join(" ");
}

/** @param {Shown} shown @param {any[]} outcomes */
function inOrder({ kind, order }, outcomes) {
  if (kind === "text")
    return [...new Set([...order.filter((label) => outcomes.includes(label)), ...outcomes])];
  return outcomes.sort((a, b) => (kind === "switch" ? b - a : a - b));
}

/** @param {Band[]} bands @param {Distribution} odds @param {boolean} isNumbers @param {boolean} isExact */
function chancesOf(bands, odds, isNumbers, isExact) {
  const { total } = odds;
  spend(bands.length * 20 * priceOf(digitsOf(total)));
  const fraction = isExact ? fractionsOf(total) : () => "";
  let left = total;
  return bands.map(({ outcomes }) => {
    const weight = outcomes.reduce((sum, outcome) => sum + odds.weightOf(outcome), 0n);
    const atLeast = isNumbers ? percent(left, total) : "";
    left -= weight;
    const bar = Number((weight << 32n) / total);
    return { exactly: percent(weight, total), atLeast, fraction: fraction(weight), bar };
  });
}

/** Gathers each faint tail into one row, and the rest into even bands. @param {number[]} numbers @param {Distribution[]} setUps */
function numberBands(numbers, setUps) {
  const from = faintTail(numbers, setUps);
  const to = numbers.length - faintTail(numbers.toReversed(), setUps);
  const middle = numbers.slice(from, to);
  const reach = (middle[middle.length - 1] - middle[0]) / MOST_ROWS;
  const width = middle.length <= MOST_ROWS ? 1 : roundUp(reach);
  /** @type {Map<number, number[]>} */
  const grouped = new Map();
  for (const number of middle) {
    const band = Math.floor(number / width);
    if (!grouped.has(band)) grouped.set(band, []);
    grouped.get(band)?.push(number);
  }
  /** @param {number[]} outcomes @param {string} label */
  const band = (outcomes, label) => ({ label: outcomes.length > 1 ? label : `${outcomes[0]}`, outcomes });
  return [
    band(numbers.slice(0, from), `${numbers[from - 1]} or less`),
    ...[...grouped.values()].map((group) => band(group, `${group[0]} to ${group.at(-1)}`)),
    band(numbers.slice(to), `${numbers[to]} or more`),
  ].filter(({ outcomes }) => outcomes.length);
}

/**
 * Counts the first numbers that together come up less than once in 200.
 * @param {number[]} numbers
 * @param {Distribution[]} setUps
 */
function faintTail(numbers, setUps) {
  const lengths = setUps.map((odds) => {
    let sum = 0n;
    return numbers.findIndex((number) => {
      sum += odds.weightOf(number);
      return sum * 200n >= odds.total;
    });
  });
  return Math.min(...lengths);
}

/** Rounds up to the next of 1, 2, 5, 10, 20 and so on. @param {number} number */
function roundUp(number) {
  const tens = 10 ** Math.floor(Math.log10(number));
  return tens * ([1, 2, 5].find((step) => step * tens >= number) ?? 10);
}

/** @param {Distribution} odds */
function meanOf({ outcomes, weights, total }) {
  const sum = weights.reduce((sofar, weight, at) => sofar + BigInt(outcomes[at]) * weight, 0n);
  const hundredths = (sum * 200n + (sum < 0n ? -total : total)) / (2n * total);
  return `${Number(hundredths) / 100}`;
}
