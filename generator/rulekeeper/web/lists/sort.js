/**
 * Puts a list's rows in order.
 *
 * @import { List, Row } from "./data.js"
 */

import { unitOf, unitsIn } from "./data.js";

const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * Numbers come first, then words, then blanks, whichever the direction. Ties keep the book's order.
 * @param {List} list
 * @param {string} order A column's key, with "-" before it for the highest first; "" for the book's order.
 * @returns {Row[]}
 */
export function sorted(list, order) {
  const column = list.columns.findIndex(({ key }) => key === order.replace(/^-/, ""));
  if (column < 0) return list.rows;
  const sign = order.startsWith("-") ? -1 : 1;
  const { isNumeric } = list.columns[column];
  const hasUnits = isNumeric && unitsIn(list, column).size > 1;
  const keyed = list.rows.map((row) => {
    const text = row.texts[column];
    const number = isNumeric ? row.numbers[column] : null;
    const rank = number !== null ? 0 : /^[-–—]*$/.test(text) ? 2 : 1;
    return { row, rank, number: number ?? 0, words: rank === 1 ? text : hasUnits ? unitOf(text) : "" };
  });
  keyed.sort(
    (a, b) =>
      a.rank - b.rank || sign * ((a.words !== b.words && compare(a.words, b.words)) || a.number - b.number),
  );
  return keyed.map(({ row }) => row);
}
