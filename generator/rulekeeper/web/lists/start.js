/**
 * Filters, sorts and compares a list. The build has drawn every row; only a screenful is in the page at once.
 *
 * @import { Row } from "./data.js"
 */

import { inside } from "../shell/elements.js";
import { comparisonTable } from "./compare.js";
import { exampleFilter, offerLimits, offerOrders, showOrder, sortByHeadings } from "./controls.js";
import { readList } from "./data.js";
import { readFilter } from "./filter.js";
import { leaveForLinkedList, MOST_COMPARED, readLink, writeLink } from "./link.js";
import { rowElements } from "./rows.js";
import { sorted } from "./sort.js";

const FIRST_ROWS = 20;
const MORE_ROWS = 100;

export function start() {
  /** @type {HTMLElement} */
  const root = inside(document, "[data-list]");
  const name = root.dataset.list ?? "";
  const others = [...root.querySelectorAll("a")].filter((link) => link.matches(".rk-other-lists a"));
  if (
    leaveForLinkedList(
      name,
      others.map(({ href }) => href),
    )
  )
    return;
  const isAtOwnAddress = new URL(root.dataset.address ?? "", location.href).pathname === location.pathname;

  const list = readList(inside(root, "script").textContent);
  /** @type {HTMLTableElement} */
  const table = inside(root, "table");
  const header = table.rows[0];
  const elementOf = rowElements(table, root.querySelector("[data-rest]"));
  const form = inside(root, "form");
  const { find, sort } = form.elements;
  const [more, panel, bar] = [".rk-list-more", ".rk-compared", ".rk-list-picked"].map((selector) =>
    inside(root, selector),
  );
  const byKey = new Map(list.rows.map((row) => [row.key, row]));
  const linked = readLink();
  let picked = linked.compare.flatMap((key) => byKey.get(key) ?? []);
  let [ordered, matches] = [list.rows, list.rows];
  let shown = FIRST_ROWS;

  function showRows() {
    const [body, wanted] = [table.tBodies[0], matches.slice(0, shown).map(elementOf)];
    const isShown = wanted.length === body.rows.length && wanted.every((row, at) => row === body.rows[at]);
    if (!isShown) body.replaceChildren(...wanted);
    const left = matches.length - shown;
    more.hidden = left <= 0;
    more.textContent = left > MORE_ROWS ? `Show ${MORE_ROWS} more` : `Show the other ${left}`;
    showTicks();
  }

  function showTicks() {
    for (const box of table.querySelectorAll("input")) {
      box.checked = picked.some(({ key }) => key === box.value);
      box.disabled = !box.checked && picked.length >= MOST_COMPARED;
    }
  }

  function filter() {
    const tests = readFilter(find.value, list);
    matches = ordered.filter((row) => tests.every((test) => test.passes(row)));
    shown = FIRST_ROWS;
    const all = `${list.rows.length.toLocaleString("en")} ${list.rows.length === 1 ? "row" : "rows"}`;
    inside(root, "[role=status]").textContent = tests.length
      ? `${matches.length.toLocaleString("en")} of ${all}: ${tests.map(({ says }) => says).join(", ")}.`
      : `${all}, as played. Tick two or three to compare them.`;
    showRows();
  }

  function reorder() {
    ordered = sorted(list, sort.value);
    showOrder(header, list, sort.value);
  }

  function compare() {
    const canCompare = picked.length > 1;
    panel.hidden = !canCompare;
    panel.replaceChildren(canCompare ? comparisonTable(list.columns, picked, elementOf) : "");
    bar.hidden = picked.length === 0;
    bar.firstElementChild.disabled = !canCompare;
    bar.firstElementChild.textContent = canCompare ? `Compare ${picked.length}` : "Tick another";
    showTicks();
  }

  function remember() {
    const choices = { find: find.value.trim(), sort: sort.value, compare: picked.map(({ key }) => key) };
    writeLink(choices, isAtOwnAddress ? "" : name);
  }

  /** @param {Row[]} rows @param {Element} anchor It stays where it is on the screen. */
  function pick(rows, anchor) {
    const top = anchor.getBoundingClientRect().top;
    picked = rows;
    compare();
    scrollBy(0, anchor.getBoundingClientRect().top - top);
    remember();
  }

  form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  find.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Enter" && matchMedia("(pointer: coarse)").matches) find.blur(); // the keyboard hides the rows
  });
  form.addEventListener("input", (/** @type {Event} */ { target }) => {
    if (target === sort) reorder();
    else if (target !== find) return;
    filter();
    remember();
  });
  table.addEventListener("change", ({ target }) => {
    const row = target instanceof HTMLInputElement && byKey.get(target.value);
    if (row) pick(target.checked ? [...picked, row] : picked.filter((other) => other !== row), target);
  });
  more.addEventListener("click", () => {
    const next = matches[shown];
    shown += MORE_ROWS;
    showRows();
    inside(elementOf(next), "a").focus();
  });
  bar.firstElementChild.addEventListener("click", () => {
    panel.scrollIntoView();
    panel.focus({ preventScroll: true });
  });
  bar.lastElementChild.addEventListener("click", () => pick([], table));
  addEventListener("beforeprint", () => {
    shown = matches.length;
    showRows();
  });

  offerOrders(sort, list);
  offerLimits(form, list);
  sortByHeadings(header, sort, list);
  find.placeholder = exampleFilter(list);
  find.value ||= linked.find;
  sort.value = linked.sort;
  if (sort.selectedIndex < 0) sort.value = "";
  reorder();
  filter();
  compare();
}
