/**
 * The elements of a list's rows. The build has drawn them all, but most are parsed only when first shown.
 *
 * @import { Row } from "./data.js"
 */

import { keepRowRoles } from "../tables/start.js";

/**
 * @param {HTMLTableElement} table It holds the first rows.
 * @param {Element | null} rest The <noscript> whose inner lines are the others' HTML.
 * @returns {(row: Row) => HTMLTableRowElement} Gives a row's element, with its tick box.
 */
export function rowElements(table, rest) {
  const first = [...table.tBodies[0].rows];
  const others = rest?.textContent?.split("\n").slice(1) ?? [];
  const parser = document.createElement("tbody");
  /** @type {Map<Row, HTMLTableRowElement>} */
  const made = new Map();
  return (row) => {
    let element = made.get(row);
    if (element) return element;
    if (row.index >= first.length) parser.innerHTML = others[row.index - first.length];
    element = first[row.index] ?? parser.removeChild(parser.rows[0]);
    const box = Object.assign(document.createElement("input"), { type: "checkbox", value: row.key });
    box.setAttribute("aria-label", `Compare ${row.texts[0]}`);
    element.cells[0].prepend(box);
    keepRowRoles(element);
    made.set(row, element);
    return element;
  };
}
