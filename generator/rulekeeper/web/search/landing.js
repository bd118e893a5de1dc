/** Where a link lands on a clause of a chapter, keeps its rule's title, game, standing and headings in view. */

import { loadStyles } from "../shell/styles.js";
import { markedWith } from "./marks.js";

const GAP = 12;
const styles = loadStyles("search/landing.css");

/** @type {(() => void)[]} */
let undo = [];
addEventListener("popstate", () => document.querySelector(".rk-landed :target") || clear());

function clear() {
  for (const step of undo) step();
  undo = [];
}

export async function land() {
  await styles;
  clear();
  const clause = document.querySelector(".rk-chapter [data-clause]:target");
  const rule = clause?.closest("[data-rule]");
  const head = rule?.querySelector(".rk-rule-head");
  if (!clause || !rule || !head) return;
  const others = markedWith(clause.id).flatMap((fragment) => document.getElementById(fragment) ?? []);
  addClass(rule, "rk-landed");
  for (const other of others) addClass(other, "rk-marked");
  const place = document.querySelectorAll(".rk-crumbs a:first-child, .rk-chapter h1");
  const names = new Set([...place].filter((step) => !head.contains(step)).map((step) => step.textContent));
  const caption = Object.assign(document.createElement("span"), { textContent: [...names].join(" › ") });
  head.prepend(temporary(caption, "rk-landed-place"));
  const headings = repeatHeadings(clause);
  // On Back or a reload, the browser restores the reader's own place.
  if (history.state?.landed) return;
  history.replaceState({ ...history.state, landed: true }, "");
  scrollToShow(rule, head, headings ?? clause, clause, others);
}

/** @param {Element} element @param {string} name */
function addClass(element, name) {
  element.classList.add(name);
  undo.push(() => element.classList.remove(name));
}

/** @param {Element} element @param {string} className */
function temporary(element, className) {
  element.className = className;
  element.setAttribute("aria-hidden", "true");
  undo.push(() => element.remove());
  return element;
}

/**
 * A table scrolls in a frame of its own, where a header cannot stick: so a far row gets a copy above it.
 * @param {Element} row @returns {Element | undefined} The headings that the row is read under.
 */
function repeatHeadings(row) {
  const header = row.closest("table")?.tHead?.rows[0];
  // On a phone a wide table is stacked, and each cell has its heading.
  if (!header || getComputedStyle(row).display !== "table-row") return undefined;
  if (box(row).top - box(header).top < innerHeight / 3) return header;
  const copy = /** @type {HTMLTableRowElement} */ (header.cloneNode(false));
  for (const { colSpan, textContent, style } of header.cells) {
    const cell = copy.appendChild(Object.assign(document.createElement("th"), { colSpan, textContent }));
    cell.style.textAlign = style.textAlign;
  }
  row.before(temporary(copy, "rk-landed-headings"));
  return copy;
}

/**
 * Starts from the rule's title if the marks then fit on the screen, or else from the first mark that allows it.
 * @param {Element} rule @param {Element} head @param {Element} start @param {Element} clause @param {Element[]} others
 */
function scrollToShow(rule, head, start, clause, others) {
  const pinned = Number.parseFloat(getComputedStyle(head).top) || 0;
  const room = innerHeight - pinned - GAP;
  const under = (/** @type {Element} */ element) => box(element).top - box(head).height - GAP;
  const first = Math.min(under(start), ...others.map(under));
  const last = Math.max(...[clause, ...others].map((mark) => box(mark).bottom));
  const fits = [
    [box(rule).top, last],
    [first, last],
    [box(rule).top, box(clause).bottom],
  ].find(([top, bottom]) => bottom - top <= room);
  scrollBy({ top: (fits?.[0] ?? under(start)) - pinned, behavior: "instant" });
}

/** @param {Element} element */
function box(element) {
  return element.getBoundingClientRect();
}
