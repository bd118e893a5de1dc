/**
 * Settings in an address: `?disarm.initiative=4`, and `disarm*pin.initiative=3` for a pinned set-up.
 * Only what differs from the start is written.
 *
 * @import { Input, Settings } from "../dice/settings.js"
 * @typedef {{id: string, inputs: Input[], start: Settings}} Linked
 */

import { Refusal } from "../dice/budget.js";
import { readSettings } from "../dice/settings.js";

/**
 * @param {Linked} calculator @param {URLSearchParams} query
 * @returns {{setUps: Settings[], ignored: string[]}} the present set-up and any pinned one; what was wrong
 */
export function readLink({ id, inputs, start }, query) {
  /** @type {string[]} */
  const ignored = [];
  const prefixes = query.has(pinOf(id)) ? [id, pinOf(id)] : [id];
  const setUps = prefixes.map((prefix) => {
    const settings = { ...start };
    for (const [key, text] of query) {
      if (!key.startsWith(`${prefix}.`)) continue;
      const name = key.slice(prefix.length + 1);
      const input = inputs.find((known) => known.name === name);
      try {
        if (!input) throw new Refusal("bad-setting", `there is no input "${name.slice(0, 40)}"`);
        Object.assign(settings, readSettings([input], { [name]: text }).settings);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        ignored.push(error.message);
      }
    }
    return settings;
  });
  return { setUps, ignored };
}

/** @param {Linked} calculator @param {Settings[]} setUps @param {string} address whose other parameters are kept */
export function writeLink({ id, start }, setUps, address) {
  const url = new URL(address, location.href);
  const prefixes = [id, pinOf(id)];
  for (const key of [...url.searchParams.keys()]) {
    if (prefixes.includes(key.split(".")[0])) url.searchParams.delete(key);
  }
  setUps.forEach((settings, at) => {
    if (at > 0) url.searchParams.set(prefixes[at], "yes");
    for (const [name, setting] of Object.entries(settings)) {
      if (setting !== start[name]) url.searchParams.set(`${prefixes[at]}.${name}`, setting);
    }
  });
  return url;
}

/** An id cannot hold a star. @param {string} id */
function pinOf(id) {
  return `${id}*pin`;
}
