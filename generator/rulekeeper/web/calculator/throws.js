/**
 * One roll on a table, from the dice to the results that they lead to.
 *
 * @import { Dice } from "../dice/cells.js"
 * @import { RollTable, Thrown } from "../dice/table.js"
 * @typedef {{file: string, part: string, dice: string, title: string}} Onward a table that a result links to
 * @typedef {{column: number, heading: string, text: string, dice: Dice[], onward: Onward[]}} ResultCell
 * @typedef {{line: number, start: number, end: number | null, keys: number}} Entry
 * @typedef {RollTable & {title: string, each: boolean, modifier: string | null, start: number, entries: Entry[],
 *   results: ResultCell[][]}} Table
 * @typedef {{total: number, faces: number[]}} Roll with no faces where the reader typed it
 * @typedef {object} Outcome
 * @property {Roll[]} rolls the first, and any that chose a sub-row
 * @property {string} sum such as "5 + 10 = 15"
 * @property {number[]} found the entries that hold the score: one, in a sound table
 * @property {string} fault why there is none
 */

import { facesOfEach, rowsFor, scoreOf, totalsOf } from "../dice/table.js";
import { choose } from "./random.js";

/** @param {Thrown} dice @returns {Roll} */
export function thrown(dice) {
  const each = facesOfEach(dice);
  const faces = Array.from({ length: dice.count }, () => each[choose(each.length)]);
  return { total: faces.reduce((sum, face) => sum + face), faces };
}

/** @param {Table} table @param {Roll} first @param {Roll | undefined} second @param {number} modifier @returns {Outcome} */
export function outcomeOf(table, first, second, modifier) {
  /** @param {string} fault */
  const none = (fault) => ({ rolls: [], sum: "", found: [], fault });
  const shown = faceShown(table, first.total);
  if (shown === undefined) return none(`${table.dice} cannot roll ${first.total}.`);
  const score = scoreOf(table, shown, modifier);
  const added = `${shown} ${score > shown ? "+" : "−"} ${Math.abs(score - shown)} = `;
  const sum = `${score === shown ? "" : added}${score}`;
  const [found] = rowsFor(table.rows, [score]);
  const sub = table.second;
  if (!sub?.rows[found[0]]?.length) {
    return { rolls: [first], sum, found, fault: found.length ? "" : "The table has no row for this." };
  }
  if (!second) return none(`Now roll ${sub.dice}.`);
  const subShown = faceShown(sub, second.total);
  if (subShown === undefined) return none(`${sub.dice} cannot roll ${second.total}.`);
  const within = rowsFor(sub.rows, [subShown])[0].filter((entry) => found.includes(entry));
  return { rolls: [first, second], sum: `${sum}, then ${subShown}`, found: within, fault: "" };
}

/**
 * Reads what a player typed as a total of the dice. A real D10 shows 0 for 10, and a D100 00 for 100.
 * @param {Thrown} dice
 * @param {number} typed
 */
function faceShown(dice, typed) {
  const shown = typed === 0 && dice.count === 1 && [10, 100, 1000].includes(dice.sides) ? dice.sides : typed;
  return totalsOf(dice).includes(shown) ? shown : undefined;
}
