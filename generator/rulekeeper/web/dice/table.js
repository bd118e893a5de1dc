/**
 * The odds of a roll table.
 *
 * @typedef {[number | null, number | null]} Range from, to; null where it is open
 * @typedef {{count: number, sides: number, faces?: number[]}} Thrown
 * @typedef {Thrown & {dice: string, rows: Range[][]}} SubRoll
 * @typedef {SubRoll & {bonus: number, sign: number, second: SubRoll | null}} RollTable
 */

import { resetBudget } from "./budget.js";
import { percent } from "./chance.js";
import { facesOf } from "./dice.js";
import { evenly } from "./distribution.js";
import { sumOf } from "./sum.js";

/** Lists the totals that the dice can show. @param {Thrown} dice @returns {number[]} */
export function totalsOf(dice) {
  return oddsOfDice(dice).outcomes;
}

/** @param {Thrown} dice */
export function facesOfEach({ sides, faces }) {
  return faces?.length ? faces : facesOf(sides);
}

/** @param {RollTable} table @param {number} shown by the dice @param {number} modifier */
export function scoreOf(table, shown, modifier) {
  return shown + table.bonus + table.sign * modifier;
}

/**
 * Finds the rows that hold each score: exactly one, in a sound table.
 * @param {Range[][]} rows @param {number[]} scores in rising order
 */
export function rowsFor(rows, scores) {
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
  const first = weightsOf(table, scoreOf(table, 0, modifier));
  const second = table.second && weightsOf(table.second, 0);
  return first.sums.map((sum, row) => {
    if (!table.rows[row].length) return "";
    const isSubRow = second && table.second?.rows[row].length;
    return isSubRow ? percent(sum * second.sums[row], first.total * second.total) : percent(sum, first.total);
  });
}

/** @param {SubRoll} roll @param {number} added */
function weightsOf(roll, added) {
  const { outcomes, weights, total } = oddsOfDice(roll);
  const scores = outcomes.map((shown) => shown + added);
  const sums = roll.rows.map(() => 0n);
  rowsFor(roll.rows, scores).forEach((rows, at) => {
    for (const row of rows) sums[row] += weights[at];
  });
  return { sums, total };
}

/**
 * Finds the index of the first number that is at least `least`, by binary search.
 * @param {number[]} rising
 * @param {number} least
 */
function firstFrom(rising, least) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Thrown} dice */
function oddsOfDice(dice) {
  resetBudget();
  return sumOf(dice.count, evenly(facesOfEach(dice)));
}
