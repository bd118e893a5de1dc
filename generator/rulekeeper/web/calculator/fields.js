/**
 * A calculator's form. Each field holds its setting as text, and raises "input" when the reader changes it.
 *
 * @import { Input, Settings } from "../dice/settings.js"
 * @typedef {{read: () => string, write: (setting: string) => void, offer?: (input: Input) => void}} Field
 * @typedef {() => Promise<Input>} Loader gives the input with its rows, which may have to be fetched
 */

import { inside } from "../shell/elements.js";
import { chooser } from "./chooser.js";
import { picksField } from "./picks.js";

/** @param {HTMLFormElement} form @param {Input[]} inputs @param {() => Promise<Input[]>} load */
export function fieldsOf(form, inputs, load) {
  const holders = form.querySelectorAll("[data-input]");
  const fields = inputs.map((input, at) =>
    FIELDS[input.kind](holders[at], input, async () => (await load())[at]),
  );
  for (const fieldset of form.querySelectorAll("fieldset")) fieldset.disabled = false;
  return {
    /** @returns {Settings} */
    read: () => Object.fromEntries(inputs.map(({ name }, at) => [name, fields[at].read()])),
    /** @param {Settings} settings */
    write(settings) {
      for (const [at, { name }] of inputs.entries()) fields[at].write(settings[name]);
    },
    /** @param {Input[]} loaded the inputs, with their rows */
    offer(loaded) {
      for (const [at, input] of loaded.entries()) if (input.sheet) fields[at].offer?.(input);
    },
    /** @param {string[]} names */
    hide(names) {
      for (const [at, { name }] of inputs.entries())
        holders[at].toggleAttribute("hidden", names.includes(name));
    },
  };
}

/** @type {Record<Input["kind"], (holder: Element, input: Input, load: Loader) => Field>} */
const FIELDS = {
  list: picksField,
  choice: choiceField,
  number(holder, { least = 0, most = 0 }) {
    const box = inside(holder, "input");
    for (const button of holder.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        box.value = Math.min(Math.max(Math.round(box.value) + Number(button.dataset.step), least), most);
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
    return {
      read: () => box.value,
      write(setting) {
        box.value = setting;
      },
    };
  },
  switch(holder) {
    const box = inside(holder, "input");
    return {
      read: () => (box.checked ? "yes" : "no"),
      write(setting) {
        box.checked = setting === "yes";
      },
    };
  },
};

/** @param {Element} holder @param {Input} input @param {Loader} load @returns {Field} */
function choiceField(holder, input, load) {
  /** @type {HTMLSelectElement} */
  const select = inside(holder, "select");
  /** @param {string} setting which may come before the rows do */
  function write(setting) {
    select.value = setting;
    if (select.value !== setting) select.append(new Option(setting, setting, true, true));
  }
  if (input.searchable) {
    const [box, matches] = [".rk-row-search", ".rk-choices"].map((name) => inside(holder, name));
    const options = async () => (await load()).options ?? [];
    chooser(holder, options, ({ label }) => {
      write(label);
      box.value = "";
      matches.hidden = true;
      select.focus({ preventScroll: true });
      select.dispatchEvent(new Event("input", { bubbles: true }));
    });
    box.addEventListener("input", () => matches.toggleAttribute("hidden", !box.value));
  }
  return {
    read: () => select.value,
    write,
    offer({ options = [] }) {
      const setting = select.value;
      select.replaceChildren(...options.map(({ label }) => new Option(label, label)));
      select.value = setting;
    },
  };
}
