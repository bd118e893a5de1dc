// Marks the rules on a page that have changed since the reader's last visit.

import { loadStyles } from "../shell/styles.js";
import { changesSince, filesSince } from "./spans.js";

/** @type {Record<string, string>} */
const LABELS = { added: "New", adopted: "Adopted", ruled: "New ruling" };

/** @param {URL} page @param {number} record @param {number} recent */
export async function mark(page, record, recent) {
  const [changes] = await Promise.all([
    changesSince(page, filesSince(record, recent), record),
    loadStyles("since/marks.css"),
  ]);
  const shown = [...document.querySelectorAll("[data-since] [data-rule]")];
  const rules = new Map(shown.map((rule) => [rule.getAttribute("data-rule"), rule]));
  for (const { ids, kind } of changes) {
    for (const id of ids) {
      const rule = rules.get(id);
      if (!rule || rule.querySelector(".rk-since-mark")) continue;
      const label = `${LABELS[kind] ?? "Changed"} since your last visit`;
      const link = Object.assign(document.createElement("a"), {
        className: "rk-since-mark",
        href: `${page}#since=visit`,
        title: label,
        ariaLabel: label,
      });
      rule.querySelector("h1, h2, h3, h4, h5, h6")?.after(link);
    }
  }
}
