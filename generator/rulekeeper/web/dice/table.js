/**
 * The odds of a roll table.
 *
 * @typedef {[number | null, number | null]} Range from, to; null where it is open
 * @typedef {{count: number, sides: number, bonus: number, sign: number, rows: Range[][]}} RollTable
 */

import { resetBudget } from "./budget.js";
import { percent } from "./chance.js";
import { facesOf } from "./dice.js";
import { evenly } from "./distribution.js";
import { sumOf } from "./sum.js";

/** What the dice can show. @param {number} count @param {number} sides */
export function totalsOf(count, sides) {
  return oddsOfDice(count, sides).outcomes;
}

/** @param {RollTable} table @param {number} shown by the dice @param {number} modifier */
export function scoreOf(table, shown, modifier) {
  return shown + table.bonus + table.sign * modifier;
}

/**
 * For each score, the rows that hold it: exactly one, in a sound table.
 * @param {RollTable} table @param {number[]} scores in rising order
 */
export function rowsFor({ rows }, scores) {
  const found = scores.map(() => /** @type {number[]} */ ([]));
  rows.forEach((ranges, row) => {
    for (const [from, to] of ranges) {
      let at = firstFrom(scores, from ?? -Infinity);
      for (; scores[at] <= (to ?? Infinity); at++) if (found[at].at(-1) !== row) found[at].push(row);
    }
  });
  return found;
}

/** @param {RollTable} table @param {number} modifier */
export function rowChances(table, modifier) {
  const { outcomes, weights, total } = oddsOfDice(table.count, table.sides);
  const scores = outcomes.map((shown) => scoreOf(table, shown, modifier));
  const sums = table.rows.map(() => 0n);
  rowsFor(table, scores).forEach((rows, at) => {
    for (const row of rows) sums[row] += weights[at];
  });
  return sums.map((sum, row) => (table.rows[row].length ? percent(sum, total) : ""));
}

/** A binary search. @param {number[]} rising @param {number} least */
function firstFrom(rising, least) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {number} count @param {number} sides */
function oddsOfDice(count, sides) {
  resetBudget();
  return sumOf(count, evenly(facesOf(sides)));
}
