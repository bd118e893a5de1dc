/**
 * Rolls on a table, or looks up what real dice showed, and lights the row.
 *
 * @import { Roll, Table } from "./throws.js"
 */

import { rowChances } from "../dice/table.js";
import { quoteResult } from "../quote/start.js";
import { element, inside } from "../shell/elements.js";
import { shownOutcome } from "./chain.js";
import { fetched } from "./fetched.js";
import { outcomeOf, thrown } from "./throws.js";

/** @param {HTMLFormElement} form */
export async function enliven(form) {
  const file = new URL(form.dataset.rollTable ?? "", location.href).href;
  /** @type {Table} */
  const table = (await fetched(file))[form.dataset.part ?? ""];
  const frame = frameBefore(form);
  const lines = table.entries.map(({ line }) => inside(frame, `tr[data-row="${line}"]`));
  const boxes = [...form.querySelectorAll("input")].filter(({ name }) => name === "rolled");
  const [secondBox, modifierBox] = ["second", "modifier"].map((name) => inside(form, `[name=${name}]`));
  const modifier = () => Math.trunc(modifierBox?.value ?? 0);
  /** The dice behind each box, unless the reader typed in it. @type {Map<unknown, Roll>} */
  const rolls = new Map();
  /** @type {Element[]} */
  let lit = [];

  /** @param {HTMLInputElement | null} box @returns {Roll | undefined} */
  const rollIn = (box) =>
    box?.value ? (rolls.get(box) ?? { total: Number(box.value), faces: [] }) : undefined;

  /** @param {number} entry @param {number | undefined} column @returns {Element[]} */
  function placesOf(entry, column) {
    const { start, end } = table.entries[entry];
    if (column !== undefined) return [...lines[entry].cells].slice(column, column + 1);
    return end === null ? [lines[entry]] : [...lines[entry].cells].slice(start, end);
  }

  function show() {
    for (const place of lit) place.classList.remove("rk-lit");
    lit = [];
    const shown = boxes.flatMap((box, at) => {
      const first = rollIn(box);
      if (!first) return [];
      const column = table.each ? at + 1 : undefined;
      const outcome = outcomeOf(table, first, rollIn(secondBox), modifier());
      lit.push(...outcome.found.flatMap((entry) => placesOf(entry, column)));
      return [shownOutcome(table, outcome, file, column)];
    });
    for (const place of lit) place.classList.add("rk-lit");
    inside(form, "output").replaceChildren(...shown.map(({ node }) => node));
    quote.hidden = lit.length === 0;
    quote.onclick = () => {
      const words = shown.flatMap((each) => each.lines());
      quoteResult(form, words, addressOf(form));
    };
  }

  function showChances() {
    const chances = rowChances(table, modifier());
    /** @type {Map<Element, string[]>} */
    const cells = new Map();
    for (const [entry, line] of lines.entries()) {
      const cell = line.querySelector(".rk-chance");
      if (cell) cells.set(cell, [...(cells.get(cell) ?? []), chances[entry]]);
    }
    for (const [cell, found] of cells) cell.firstChild?.replaceWith(found.filter(Boolean).join(" / "));
    if (cells.size) inside(/** @type {Element} */ (form.nextElementSibling), "span").textContent = modifier();
  }

  const quote = element(
    "button",
    { className: "rk-button rk-quiet", type: "button", hidden: true },
    "Quote roll",
  );
  inside(form, "button").addEventListener("click", () => {
    for (const box of secondBox ? [...boxes, secondBox] : boxes) {
      const roll = thrown(box === secondBox && table.second ? table.second : table);
      rolls.set(box, roll);
      box.value = `${roll.total}`;
    }
    const first = rollIn(boxes[0]);
    if (secondBox && first && outcomeOf(table, first, undefined, modifier()).found.length)
      secondBox.value = "";
    show();
    form.scrollIntoView({ block: "nearest" });
  });
  form.append(quote);
  modifierBox?.addEventListener("input", showChances);
  form.addEventListener("input", ({ target }) => {
    rolls.delete(target);
    show();
  });
}

/** @param {Element} form */
function frameBefore(form) {
  let frame = form;
  while (!frame.querySelector("tr[data-row]") && frame.previousElementSibling)
    frame = frame.previousElementSibling;
  return frame;
}

/** Returns the link to this wording of the rule. @param {Element} form */
function addressOf(form) {
  const address = form.closest("[data-quote-url]")?.getAttribute("data-quote-url");
  return new URL(address ?? location.href, location.href).href;
}
