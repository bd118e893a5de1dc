/**
 * Refills the charts that the build drew, copying their own rows so that the markup is written in one place.
 *
 * @import { Chart, Outcome } from "../dice/chart.js"
 */

import { element, part } from "./elements.js";

/** @param {Element} holder @param {Chart} chart */
export function drawChart(holder, chart) {
  const body = part(holder, "tbody");
  const model = body.rows[0];
  part(holder, "p span").textContent = chart.aside;
  part(holder, "table").hidden = !chart.isDrawn;
  body.replaceChildren(...chart.outcomes.flatMap((outcome) => rowsOf(outcome, model)));
}

/** @param {Outcome} outcome @param {HTMLTableRowElement} model */
function rowsOf({ label, chances }, model) {
  return chances.flatMap((chance, setUp) => {
    const row = /** @type {HTMLTableRowElement} */ (model.cloneNode(true));
    const [heading, bar, exactly, atLeast] = row.cells;
    row.className = setUp ? "rk-pinned" : "";
    heading.replaceChildren(setUp ? element("span", "rk-unseen", `${label}, pinned`) : label);
    bar.style.setProperty("--bar", `${chance.bar}`);
    exactly.textContent = chance.exactly;
    if (atLeast) atLeast.textContent = chance.atLeast;
    if (!chance.fraction) return [row];
    const fraction = element("td", "", chance.fraction);
    fraction.setAttribute("colspan", "2");
    return [row, element("tr", "rk-fraction", element("td", ""), fraction)];
  });
}
