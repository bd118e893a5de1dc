/**
 * A list of rows picked from a table, the same one as often as wanted, each in a state.
 *
 * @import { Input, Pick } from "../dice/settings.js"
 * @import { Field, Loader } from "./fields.js"
 */

import { readPicks, writePicks } from "../dice/settings.js";
import { inside } from "../shell/elements.js";
import { chooser } from "./chooser.js";

let radioGroups = 0;

/** @param {Element} holder @param {Input} declared @param {Loader} load @returns {Field} */
export function picksField(holder, declared, load) {
  const { states = [], most = 0 } = declared;
  const [opener, adding, list, full] = [".rk-add", ".rk-adding", ".rk-picks", ".rk-full"].map((name) =>
    inside(holder, name),
  );
  /** Until the rows have come, the list shows its setting as text. @type {Input | undefined} */
  let input;
  /** @type {Set<Pick>} */
  const picks = new Set();

  function changed() {
    sayIfFull();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function sayIfFull() {
    full.textContent = picks.size < most ? "" : `The list is full at ${most}. Remove one to add another.`;
  }

  /** @param {Pick} pick */
  function add(pick) {
    const row = inside(holder, "template").content.firstElementChild.cloneNode(true);
    row.firstElementChild.textContent = pick.option.label;
    row.setAttribute("aria-label", pick.option.label);
    radioGroups++;
    for (const radio of row.querySelectorAll("input")) {
      radio.name = `state-${radioGroups}`;
      radio.checked = radio.value === pick.state;
      radio.addEventListener("input", () => Object.assign(pick, { state: radio.value }));
    }
    const remover = inside(row, "button");
    remover.setAttribute("aria-label", `Remove ${pick.option.label}`);
    remover.addEventListener("click", () => {
      picks.delete(pick);
      (row.nextElementSibling?.querySelector("button") ?? opener).focus();
      row.remove();
      changed();
    });
    picks.add(pick);
    list.append(row);
  }

  /** @param {string} setting */
  function write(setting) {
    picks.clear();
    list.textContent = input ? "" : setting;
    for (const pick of input ? readPicks(input, setting) : []) add(pick);
    sayIfFull();
  }

  const options = async () => (await load()).options ?? [];
  const drawChoices = chooser(holder, options, (option) => {
    if (picks.size >= most) return;
    add({ option, state: states[0] ?? "" });
    changed();
  });
  opener.addEventListener("click", () => {
    adding.hidden = !adding.hidden;
    opener.setAttribute("aria-expanded", !adding.hidden);
    drawChoices();
  });

  return {
    read: () => (input ? writePicks([...picks]) : list.textContent),
    write,
    offer(loaded) {
      input = loaded;
      write(list.textContent);
    },
  };
}
