// What tables gain from a script. They read well without one.

export function start() {
  for (const table of document.querySelectorAll(".rk-stats > table")) keepRoles(table);
  for (const frame of document.querySelectorAll(".rk-matrix > div")) {
    if (frame instanceof HTMLElement) import("./matrix.js").then(({ enliven }) => enliven(frame));
  }
}

/**
 * Gives a table explicit roles, since Safari 16 hides one from screen readers when its rows are laid out as
 * grids.
 * @param {Element} table
 */
function keepRoles(table) {
  table.setAttribute("role", "table");
  for (const row of table.querySelectorAll(":scope > * > tr")) keepRowRoles(row);
}

/** @param {Element} row */
export function keepRowRoles(row) {
  row.setAttribute("role", "row");
  const heading = row.matches("[data-head]") ? "columnheader" : "rowheader";
  for (const cell of row.children) cell.setAttribute("role", cell.matches("th") ? heading : "cell");
}
