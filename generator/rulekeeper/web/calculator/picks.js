/**
 * A list of rows picked from a table, the same one as often as wanted, each in a state.
 *
 * @import { Input, Pick } from "../dice/settings.js"
 * @import { Field } from "./fields.js"
 */

import { readPicks, writePicks } from "../dice/settings.js";
import { part } from "./elements.js";

let radioGroups = 0;

/** @param {Element} holder @param {Input} input @returns {Field} */
export function picksField(holder, input) {
  const { options = [], states = [], most = 0 } = input;
  const [opener, choices, list] = [".rk-add", ".rk-choices", ".rk-picks"].map((name) => part(holder, name));
  /** @type {Set<Pick>} */
  const picks = new Set();
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {Pick} pick */
  function add(pick) {
    const row = part(holder, "template").content.firstElementChild.cloneNode(true);
    row.firstElementChild.textContent = pick.option.label;
    row.setAttribute("aria-label", pick.option.label);
    radioGroups++;
    for (const radio of row.querySelectorAll("input")) {
      radio.name = `state-${radioGroups}`;
      radio.checked = radio.value === pick.state;
      radio.addEventListener("input", () => Object.assign(pick, { state: radio.value }));
    }
    const remover = part(row, "button");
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

  opener.addEventListener("click", () => {
    choices.hidden = !choices.hidden;
    opener.setAttribute("aria-expanded", !choices.hidden);
  });
  options.forEach((option, at) => {
    choices.children[at].addEventListener("click", () => {
      if (picks.size >= most) return;
      add({ option, state: states[0] ?? "" });
      changed();
    });
  });

  return {
    read: () => writePicks([...picks]),
    write(setting) {
      picks.clear();
      list.replaceChildren();
      for (const pick of readPicks(input, setting)) add(pick);
    },
  };
}
