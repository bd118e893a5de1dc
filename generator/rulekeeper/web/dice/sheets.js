/**
 * The table rows that an input picks from.
 *
 * @import { Readings } from "./cells.js"
 * @import { Input, Option } from "./settings.js"
 * @typedef {object} Sheet
 * @property {string[]} columns
 * @property {string[]} headings
 * @property {[string, string, ...(string | null)[]][]} rows a label, a shorter name, and the cells
 * @property {Readings} cells
 * @typedef {Record<string, Sheet>} Sheets
 */

import { Fault, Row } from "./values.js";

/** @type {WeakMap<Sheet, Option[]>} */
const known = new WeakMap();

/** Returns the input with an option for each row of its sheet. @param {Input} input @param {Sheets} sheets */
export function withOptions(input, sheets) {
  const sheet = input.sheet ? sheets[input.sheet] : undefined;
  if (!sheet) return input;
  const options =
    known.get(sheet) ?? sheet.rows.map((row, at) => ({ label: row[0], name: row[1], value: { sheet, at } }));
  known.set(sheet, options);
  return { ...input, options };
}

/** @param {{sheet: Sheet, at: number}} place @param {string} state */
export function rowAt({ sheet, at }, state = "") {
  const [label, , ...texts] = sheet.rows[at];
  const cells = sheet.columns.map((column, index) => [
    column,
    texts[index] ?? new Fault(`${label} has no ${sheet.headings[index]}`, "bad-cell"),
  ]);
  return new Row(label, { ...Object.fromEntries(cells), name: label, ...(state && { state }) });
}
