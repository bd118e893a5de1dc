/**
 * Shows a roll: each die, what became of it, and what it led to.
 *
 * @import { Line } from "../dice/calculate.js"
 * @import { Die } from "../dice/sample.js"
 */

import { element } from "../shell/elements.js";

const MOST_DICE_SHOWN = 200;

/** @param {Line} line */
export function sampleLine({ label, throws, value, isShown }) {
  const dice = throws.flatMap((thrown) => thrown.dice.map((die) => ({ die, name: thrown.name })));
  const shown = dice.slice(0, MOST_DICE_SHOWN).flatMap(({ die, name }) => [dieElement(die, name), " "]);
  if (dice.length > MOST_DICE_SHOWN) shown.push(`and ${dice.length - MOST_DICE_SHOWN} more `);
  if (dice.length && value) shown.push("→ ");
  const result = element(isShown ? "b" : "span", {}, value);
  return element("p", {}, element("span", {}, `${label} `), element("span", {}, ...shown, result));
}

/** @param {Line} line */
export function sampleInWords({ label, throws, value }) {
  const dice = throws.flatMap((thrown) => thrown.dice);
  const faces = dice.slice(0, MOST_DICE_SHOWN).map(({ face, mark }) => (mark ? `${face} (${mark})` : face));
  if (dice.length > MOST_DICE_SHOWN) faces.push("…");
  return `${label}: ${[faces.join(", "), value].filter(Boolean).join(" → ")}`;
}

/** @param {Die} die @param {string} name such as "D6" */
export function dieElement({ face, mark }, name) {
  const drawn = element("span", { className: "rk-die" }, `${face}`);
  drawn.title = `${name} ${mark}`.trim();
  if (mark) {
    drawn.dataset.mark = mark;
    drawn.append(element("span", { className: "rk-unseen" }, ` (${mark})`));
  }
  return drawn;
}
