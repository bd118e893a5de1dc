/**
 * Refills the charts that the build drew, copying their own rows so that the markup is written in one place.
 * What has not changed is left alone, because laying a table out again is most of what a change costs.
 *
 * @import { Chance, Chart } from "../dice/chart.js"
 */

import { element, inside } from "../shell/elements.js";

/** @param {Element} holder @param {Chart} chart */
export function drawChart(holder, chart) {
  const body = inside(holder, "tbody");
  const model = body.rows[0];
  const spare = [...body.querySelectorAll("tr:not(.rk-fraction)")];
  setText(inside(holder, "p span"), chart.aside);
  inside(holder, "table").toggleAttribute("hidden", !chart.isDrawn);
  const rows = chart.outcomes.flatMap(({ label, chances }) =>
    chances.flatMap((chance, setUp) =>
      filled(spare.shift() ?? model.cloneNode(true), label, chance, setUp > 0),
    ),
  );
  const wanted = new Set(rows);
  for (const row of [...body.rows]) if (!wanted.has(row)) row.remove();
  let next = body.firstElementChild;
  for (const row of rows) {
    if (row === next) next = row.nextElementSibling;
    else body.insertBefore(row, next);
  }
}

/** @param {HTMLTableRowElement} row @param {string} label @param {Chance} chance @param {boolean} isPinned */
function filled(row, label, chance, isPinned) {
  const [heading, bar, exactly, atLeast] = row.cells;
  row.classList.toggle("rk-pinned", isPinned);
  if (isPinned) heading.replaceChildren(element("span", { className: "rk-unseen" }, `${label}, pinned`));
  else setText(heading, label);
  bar.style.setProperty("--bar", `${chance.bar}`);
  setText(exactly, chance.exactly);
  if (atLeast) setText(atLeast, chance.atLeast);
  if (!chance.fraction) return [row];
  const fraction = element("td", {}, chance.fraction);
  fraction.setAttribute("colspan", "2");
  return [row, element("tr", { className: "rk-fraction" }, element("td", {}), fraction)];
}

/** @param {Element} cell @param {string} text */
function setText(cell, text) {
  if (cell.textContent !== text) cell.textContent = text;
}
