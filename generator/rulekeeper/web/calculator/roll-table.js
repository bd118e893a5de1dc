/**
 * Rolls on a table, or looks up what real dice showed, and lights the row.
 *
 * @import { RollTable } from "../dice/table.js"
 */

import { facesOf } from "../dice/dice.js";
import { rowChances, rowsFor, scoreOf, totalsOf } from "../dice/table.js";
import { element, part } from "./elements.js";
import { choose } from "./random.js";
import { dieElement } from "./sample.js";

const MOST_QUOTED = 240;

/** @param {HTMLFormElement} form */
export function enliven(form) {
  /** @type {RollTable & {dice: string, each: boolean}} */
  const rolls = JSON.parse(form.dataset.rollTable ?? "");
  const frame = /** @type {Element} */ (form.previousElementSibling);
  /** @type {HTMLTableElement} */
  const table = part(frame, "table");
  const rows = [...table.rows].filter((row) => row.dataset.row);
  const boxes = [...form.querySelectorAll("input")].filter(({ name }) => name === "rolled");
  const modifierBox = part(form, "[name=modifier]");
  const modifier = () => Math.trunc(modifierBox?.value ?? 0);
  /** The dice behind each box; none where the reader typed it. @type {number[][]} */
  const thrown = [];

  /** @param {HTMLInputElement} box @param {number} at */
  function lookUp(box, at) {
    const shown = Number(box.value);
    if (!totalsOf(rolls.count, rolls.sides).includes(shown))
      return [`${rolls.dice} cannot roll ${box.value}.`];
    const score = scoreOf(rolls, shown, modifier());
    const found = rowsFor(rolls, [score])[0].map((row) => (rolls.each ? rows[row].cells[at + 1] : rows[row]));
    for (const place of found) place.classList.add("rk-lit");
    const dice = (thrown[at] ?? []).flatMap((face) => [
      dieElement({ face, mark: "" }, `D${rolls.sides}`),
      " ",
    ]);
    const column = rolls.each ? `${table.rows[0].cells[at + 1].textContent}: ` : "";
    const sum = score === shown ? "" : `${shown} ${score > shown ? "+" : "−"} ${Math.abs(score - shown)} = `;
    const total = sum || thrown[at]?.length !== 1 ? element("b", "", `${sum}${score} `) : "";
    return [...dice, total, column, found.map(wordsOf).join(" Or: ") || "The table has no row for this."];
  }

  function show() {
    for (const lit of table.querySelectorAll(".rk-lit")) lit.classList.remove("rk-lit");
    const lines = boxes.flatMap((box, at) => (box.value ? [element("span", "", ...lookUp(box, at))] : []));
    part(form, "output").replaceChildren(...lines);
  }

  function showChances() {
    const cells = table.querySelectorAll("td.rk-chance");
    const chances = rowChances(rolls, modifier());
    for (const [row, cell] of cells.entries()) cell.textContent = chances[row];
    if (cells.length) part(/** @type {Element} */ (form.nextElementSibling), "span").textContent = modifier();
  }

  part(form, "button").addEventListener("click", () => {
    const faces = facesOf(rolls.sides);
    for (const [at, box] of boxes.entries()) {
      thrown[at] = Array.from({ length: rolls.count }, () => faces[choose(faces.length)]);
      box.value = `${thrown[at].reduce((sum, face) => sum + face)}`;
    }
    show();
    form.scrollIntoView({ block: "nearest" });
  });
  for (const [at, box] of boxes.entries()) box.addEventListener("input", () => delete thrown[at]);
  modifierBox?.addEventListener("input", showChances);
  form.addEventListener("input", show);
}

/** A row or cell, without its roll and its chance. @param {Element} place */
function wordsOf(place) {
  const cells = place.matches("tr") ? [...place.querySelectorAll(":scope > :not(.rk-chance)")] : [place];
  const texts = cells.map((cell) => cell.textContent?.trim() ?? "");
  const words = (texts.length > 1 && !/\p{L}/u.test(texts[0]) ? texts.slice(1) : texts).join(" – ");
  return words.length > MOST_QUOTED ? `${words.slice(0, MOST_QUOTED)}…` : words;
}
