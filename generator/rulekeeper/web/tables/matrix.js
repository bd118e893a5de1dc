// Lights the row and the column that the reader picks in a matrix, and the cell where they cross.

import { loadStyles } from "../shell/styles.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

loadStyles("tables/matrix.css");

/** @param {HTMLElement} frame The element that holds the table, and takes the keyboard's focus. */
export function enliven(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.firstElementChild);
  const widest = Math.max(...[...table.rows].map((row) => row.cells.length));
  const [header, ...body] = [...table.rows].filter((row) => row.cells.length === widest);
  const output = document.createElement("output");
  output.dataset.unquoted = "";
  frame.after(output);
  /** @type {HTMLTableRowElement | undefined} */
  let row;
  let column = 0; // the names' column, so none

  function show() {
    for (const cell of table.querySelectorAll("[data-picked]")) cell.removeAttribute("data-picked");
    const down = column ? [header, ...body].map(({ cells }) => cells[column]) : [];
    for (const cell of [...(row?.cells ?? []), ...down]) cell.dataset.picked = "line";
    const crossing = column ? row?.cells[column] : undefined;
    if (crossing) crossing.dataset.picked = "cell";
    const [corner, name, heading] = [header.cells[0], row?.cells[0], header.cells[column]].map(wordsOf);
    // "7" needs the corner's "Firepower" before it, unless the corner names both directions.
    const label = /^\d/.test(name) && !/[\\/]| vs?\b/.test(corner) ? `${corner} ${name}`.trim() : name;
    output.value = crossing ? `${label}, ${heading}: ${wordsOf(crossing) || "–"}` : "";
    return crossing;
  }

  table.addEventListener("click", ({ target }) => {
    const cell = target instanceof Element && !target.closest("a") && target.closest("td, th");
    if (!(cell instanceof HTMLTableCellElement) || getSelection()?.toString()) return;
    const tapped = body.find((other) => other === cell.parentElement);
    const at = cell.cellIndex;
    if (cell.parentElement === header) column = at === column ? 0 : at;
    else if (!tapped) return;
    else if (at === 0) row = tapped === row ? undefined : tapped;
    else [row, column] = tapped === row && at === column ? [undefined, 0] : [tapped, at];
    show();
  });

  frame.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.target !== frame || event.altKey || event.metaKey || event.shiftKey) return;
    if (event.key === "Escape") [row, column] = [undefined, 0];
    else if (step) {
      event.preventDefault();
      const shown = body.filter((other) => other.getClientRects().length > 0);
      const across = getComputedStyle(table).direction === "rtl" ? -step[1] : step[1];
      row = row ? (shown[shown.indexOf(row) + step[0]] ?? row) : shown[0];
      column = Math.min(widest - 1, Math.max(1, column + across));
    } else return;
    frame.style.scrollPadding = `${header.offsetHeight}px ${header.cells[0].offsetWidth}px 0`;
    show()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

/** As it is shown, without words that an amendment has hidden. @param {HTMLElement | undefined} cell */
// biome-ignore lint/performance/useDomNodeTextContent: textContent holds the hidden words too
const wordsOf = (cell) => cell?.innerText.trim() ?? "";
