/**
 * Reads inputs from text, wherever it comes from: a form, a link, an example or the command line.
 *
 * @import { Value } from "./values.js"
 * @typedef {{label: string, name?: string, value: any}} Option with a shorter name that may be typed instead
 * @typedef {object} Input
 * @property {string} name
 * @property {string} label
 * @property {"number" | "switch" | "choice" | "list"} kind
 * @property {string} [group]
 * @property {number} [least]
 * @property {number} [most]
 * @property {Option[]} [options]
 * @property {string} [sheet] the rows that are its options
 * @property {boolean} [searchable]
 * @property {string[]} [states]
 * @typedef {Record<string, string>} Settings
 * @typedef {{option: Option, state: string}} Pick
 */

import { Refusal } from "./budget.js";
import { rowAt } from "./sheets.js";
import { List } from "./values.js";

/**
 * @param {Input[]} inputs @param {Settings} typed one for each input
 * @returns {{values: Map<string, Value>, settings: Settings}} with each setting in its usual spelling
 */
export function readSettings(inputs, typed) {
  const values = new Map();
  /** @type {Settings} */
  const settings = {};
  for (const input of inputs) {
    const [value, text] = READERS[input.kind](input, typed[input.name].trim());
    values.set(input.name, value);
    settings[input.name] = text;
  }
  return { values, settings };
}

/** @type {Record<Input["kind"], (input: Input, text: string) => [Value, string]>} */
const READERS = {
  number(input, text) {
    const { least = 0, most = 0 } = input;
    const number = /^[+\-−]?\d+$/.test(text) ? Number(text.replace("−", "-")) : NaN;
    if (number >= least && number <= most) return [number, `${number}`];
    throw refusal(input, text, `a whole number from ${least} to ${most}`);
  },
  switch(input, text) {
    if (/^(yes|true)$/i.test(text)) return [1, "yes"];
    if (/^(no|false)$/i.test(text)) return [0, "no"];
    throw refusal(input, text, "yes or no");
  },
  choice(input, text) {
    const { options = [] } = input;
    const option =
      options.find(({ label }) => label === text) ??
      options.find(({ label }) => keyOf(label) === keyOf(text)) ??
      byShortName(options, text);
    if (!option) throw refusal(input, text, oneOf(input));
    const { label, value } = option;
    return [typeof value === "object" ? rowAt(value) : value, label];
  },
  list(input, text) {
    const picks = readPicks(input, text);
    const rows = picks.map(({ option, state }) => rowAt(option.value, state));
    return [List.of(rows), writePicks(picks)];
  },
};

/** Takes "lasgun slung", "Lasgun (slung)" and "Lasgun: slung" alike. @param {Input} input @param {string} text */
export function readPicks(input, text) {
  const { options = [], states = [], most = 0 } = input;
  const items = text.split(",").filter((item) => item.trim());
  if (items.length === 0) return [];
  /** @type {Map<string, Pick>} */
  const spellings = new Map();
  for (const option of options) {
    for (const state of states) spellings.set(keyOf(`${option.label} ${state}`), { option, state });
  }
  for (const option of options) spellings.set(keyOf(option.label), { option, state: states[0] ?? "" });
  if (items.length > most) throw refusal(input, `${items.length} rows`, `at most ${most}`);
  return items.map((item) => {
    const pick = spellings.get(keyOf(item));
    if (pick) return { ...pick };
    const option = byShortName(options, item);
    if (option) return { option, state: states[0] ?? "" };
    const withState = states.length ? `, which may be followed by ${states.join(" or ")}` : "";
    throw refusal(input, item.trim(), oneOf(input) + withState);
  });
}

/** @param {Pick[]} picks */
export function writePicks(picks) {
  return picks
    .map(({ option, state }) => option.label.replaceAll(",", "") + (state && ` (${state})`))
    .join(", ");
}

/** @param {Option[]} options @param {string} text */
function byShortName(options, text) {
  const found = options.filter(({ name }) => name && keyOf(name) === keyOf(text));
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Normalises a name for comparing. A minus in front of a number is kept, to tell "-1" from "1".
 * @param {string} text
 */
function keyOf(text) {
  return text.toLowerCase().replace(/[\s,:()[\]_'’]|-(?!\d)/g, "");
}

/** @param {Input} input */
function oneOf({ options = [] }) {
  const labels = options.map(({ label }) => label);
  return `one of ${labels.slice(0, 12).join(", ")}${labels.length > 12 ? " and so on" : ""}`;
}

/** @param {Input} input @param {string} text @param {string} wanted */
function refusal(input, text, wanted) {
  const refused = new Refusal(
    "bad-setting",
    `${input.label} cannot be "${text.slice(0, 40)}": it is ${wanted}`,
  );
  refused.subject = input.name;
  return refused;
}
