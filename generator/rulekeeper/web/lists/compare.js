/**
 * Two or three rows side by side.
 *
 * @import { Column, Row } from "./data.js"
 */

/**
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => HTMLTableRowElement} elementOf Gives the list's own row, whose cells carry the links and marks.
 */
export function comparisonTable(columns, rows, elementOf) {
  const table = document.createElement("table");
  table.createCaption().textContent = "Compared. What differs is in bold.";
  table.toggleAttribute("data-namesakes", new Set(rows.map(({ texts }) => texts[0])).size < rows.length);
  const [head, body] = [table.createTHead(), table.createTBody()];
  for (const [at, { heading }] of columns.entries()) {
    const line = (at ? body : head).insertRow();
    line.append(
      Object.assign(document.createElement("th"), { scope: at ? "row" : "col", textContent: heading }),
    );
    line.toggleAttribute("data-differs", at > 0 && new Set(rows.map(({ texts }) => texts[at])).size > 1);
    for (const row of rows) {
      const cell = at
        ? document.createElement("td")
        : Object.assign(document.createElement("th"), { scope: "col" });
      const parts = [...elementOf(row).cells[at].childNodes].filter(
        (part) => !(part instanceof HTMLInputElement),
      );
      cell.append(...parts.map((part) => part.cloneNode(true)));
      line.append(cell);
    }
  }
  return table;
}
