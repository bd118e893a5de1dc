/**
 * A calculator's form. Each field holds its setting as text, and raises "input" when the reader changes it.
 *
 * @import { Input, Settings } from "../dice/settings.js"
 * @typedef {{read: () => string, write: (setting: string) => void}} Field
 */

import { part } from "./elements.js";
import { picksField } from "./picks.js";

/** @param {HTMLFormElement} form @param {Input[]} inputs */
export function fieldsOf(form, inputs) {
  const holders = form.querySelectorAll("[data-input]");
  const fields = inputs.map((input, at) => FIELDS[input.kind](holders[at], input));
  for (const fieldset of form.querySelectorAll("fieldset")) fieldset.disabled = false;
  return {
    /** @returns {Settings} */
    read: () => Object.fromEntries(inputs.map(({ name }, at) => [name, fields[at].read()])),
    /** @param {Settings} settings */
    write(settings) {
      for (const [at, { name }] of inputs.entries()) fields[at].write(settings[name]);
    },
  };
}

/** @type {Record<Input["kind"], (holder: Element, input: Input) => Field>} */
const FIELDS = {
  list: picksField,
  choice: (holder) => valueField(part(holder, "select")),
  number(holder, { least = 0, most = 0 }) {
    const box = part(holder, "input");
    for (const button of holder.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        box.value = Math.min(Math.max(Math.round(box.value) + Number(button.dataset.step), least), most);
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
    return valueField(box);
  },
  switch(holder) {
    const box = part(holder, "input");
    return {
      read: () => (box.checked ? "yes" : "no"),
      write(setting) {
        box.checked = setting === "yes";
      },
    };
  },
};

/** @param {{value: string}} control @returns {Field} */
function valueField(control) {
  return {
    read: () => control.value,
    write(setting) {
      control.value = setting;
    },
  };
}
