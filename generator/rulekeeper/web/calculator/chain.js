/**
 * Shows a rolled result, with a button for each roll that it leads on to. Those results nest inside it.
 *
 * @import { Dice } from "../dice/cells.js"
 * @import { Onward, Outcome, ResultCell, Roll, Table } from "./throws.js"
 * @typedef {{node: HTMLElement, lines: () => string[]}} Shown with its words for a quote, as they stand when asked
 */

import { element } from "../shell/elements.js";
import { fetched } from "./fetched.js";
import { dieElement } from "./sample.js";
import { outcomeOf, thrown } from "./throws.js";

/**
 * @param {Table} table @param {Outcome} outcome @param {string} file the address of the table's results
 * @param {number} [column] the only one that was rolled for
 * @returns {Shown}
 */
export function shownOutcome(table, { rolls, sum, found, fault }, file, column) {
  const results = found.map((entry) =>
    table.results[entry].filter((cell) => column === undefined || cell.column === column),
  );
  const isHeaded = column !== undefined || results.some((cells) => cells.length > 1);
  const words = fault || results.map((cells) => wordsOf(cells, isHeaded)).join(" Or: ");
  const cells = results.flat();
  const offers = [
    ...cells.flatMap(({ dice }) => dice).map(diceOffer),
    ...cells.flatMap(({ onward }) => onward).map((to) => tableOffer(to, file)),
  ];
  const node = element("span", {}, ...diceShown(rolls, sum), words, ...offers.map((offer) => offer.node));
  const dice = rolls[1] ? `${table.dice} and ${table.second?.dice}` : table.dice;
  const line = sum ? `${table.title}, ${dice}: ${sum}. ${words}` : words;
  return { node, lines: () => [line, ...offers.flatMap((offer) => offer.lines())] };
}

/** Rolls once, or once for each column. @param {Table} table @param {string} file @param {number} modifier */
function rolledOn(table, file, modifier) {
  const columns = [...new Set(table.results.flat().map(({ column }) => column))].sort((a, b) => a - b);
  return (table.each ? columns : [undefined]).map((column) => {
    const outcome = outcomeOf(
      table,
      thrown(table),
      table.second ? thrown(table.second) : undefined,
      modifier,
    );
    return shownOutcome(table, outcome, file, column);
  });
}

/** @param {ResultCell[]} cells @param {boolean} isHeaded */
function wordsOf(cells, isHeaded) {
  return cells.map(({ heading, text }) => (isHeaded && heading ? `${heading}: ${text}` : text)).join(" · ");
}

/** @param {Roll[]} rolls @param {string} sum */
function diceShown(rolls, sum) {
  const faces = rolls.flatMap((roll) => roll.faces);
  const dice = faces.flatMap((face) => [dieElement({ face, mark: "" }, ""), " "]);
  return sum && sum !== faces.join(", then ") ? [...dice, element("b", {}, `${sum} `)] : dice;
}

/** @param {Dice} dice */
function diceOffer(dice) {
  return offer(`Roll ${dice.name}`, async () => {
    const roll = thrown(dice);
    const total = `${roll.total * dice.factor + dice.bonus}`;
    return [
      { node: element("span", {}, ...diceShown([roll], total)), lines: () => [`${dice.name}: ${total}`] },
    ];
  });
}

/** @param {Onward} to @param {string} from */
function tableOffer(to, from) {
  const box = Object.assign(document.createElement("input"), { type: "number" });
  const label = element("label", {});
  return offer(
    `Roll ${to.dice} on ${to.title}`,
    async () => {
      /** @type {Table} */
      const table = (await fetched(to.file, from))[to.part];
      if (table.modifier && !label.hasChildNodes()) {
        box.value = `${table.start}`;
        label.append(`${table.sign > 0 ? "+" : "−"} ${table.modifier} `, box);
        return [{ node: element("span", {}, "Set this, and roll."), lines: () => [] }];
      }
      return rolledOn(table, new URL(to.file, from).href, Math.trunc(Number(box.value)));
    },
    label,
  );
}

/** @param {string} name @param {() => Promise<Shown[]>} roll @param {Element[]} controls @returns {Shown} */
function offer(name, roll, ...controls) {
  /** @type {Shown[]} */
  let shown = [];
  const button = element("button", { className: "rk-button", type: "button" }, name);
  const place = element("span", {});
  button.addEventListener("click", async () => {
    const rolled = await roll().catch(() => []);
    // A result may say to roll twice, so earlier rolls stay.
    shown = [...shown.filter(({ lines }) => lines().length), ...rolled];
    place.replaceChildren(...shown.map(({ node }) => node));
    if (!rolled.length) place.append("That table could not be loaded. Try again.");
  });
  const node = element("span", { className: "rk-onward" }, button, ...controls, place);
  node.addEventListener("input", (event) => event.stopPropagation());
  return { node, lines: () => shown.flatMap(({ lines }) => lines()).map((line) => `→ ${line}`) };
}
