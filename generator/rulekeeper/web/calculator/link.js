/**
 * Settings in an address: `?disarm.initiative=4`. A link holds every input, since a starting value may change.
 *
 * `disarm.-pin=yes` adds a pinned set-up, which differs by any `disarm.-pin.initiative=3`, and `disarm.-v` tells
 * which calculator gave which odds. Older links hold only what differed from the start, and pin with `disarm*pin`.
 *
 * @import { Input, Settings } from "../dice/settings.js"
 * @typedef {{id: string, inputs: Input[], start: Settings}} Linked
 */

import { Refusal } from "../dice/budget.js";
import { readSettings } from "../dice/settings.js";

/** @param {string} id @param {URLSearchParams} query */
export function isLinked(id, query) {
  return [...query.keys()].some((key) => isOwn(id, key));
}

/**
 * @param {Linked} calculator @param {URLSearchParams} query
 * @returns {{setUps: Settings[], ignored: string[], stamp: string}} the present set-up and any pinned one, what
 *   was wrong, and the link's stamp if it has one
 */
export function readLink({ id, inputs, start }, query) {
  /** @type {string[]} */
  const ignored = [];
  /** @param {string} prefix @param {Settings} others */
  function setUp(prefix, others) {
    const settings = { ...others };
    for (const [key, text] of query) {
      const name = key.slice(prefix.length + 1);
      if (!key.startsWith(`${prefix}.`) || name.startsWith("-")) continue;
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
  }
  const setUps = [setUp(id, start)];
  if (query.has(`${id}.-pin`)) setUps.push(setUp(`${id}.-pin`, setUps[0]));
  else if (query.has(`${id}*pin`)) setUps.push(setUp(`${id}*pin`, start));
  return { setUps, ignored, stamp: query.get(`${id}.-v`) ?? "" };
}

/**
 * @param {string} id @param {Settings[]} setUps none, to take the calculator out of the address
 * @param {string} stamp @param {string} address whose other parameters are kept
 */
export function writeLink(id, [present, pinned], stamp, address) {
  const url = new URL(address, location.href);
  const query = url.searchParams;
  for (const key of [...query.keys()]) if (isOwn(id, key)) query.delete(key);
  if (!present) return url;
  for (const [name, setting] of Object.entries(present)) query.set(`${id}.${name}`, setting);
  if (pinned) query.set(`${id}.-pin`, "yes");
  for (const [name, setting] of Object.entries(pinned ?? {})) {
    if (setting !== present[name]) query.set(`${id}.-pin.${name}`, setting);
  }
  query.set(`${id}.-v`, stamp);
  return url;
}

/** Says what has happened since a link was made. @param {string} then its stamp @param {string} now */
export function changeSince(then, now) {
  if (!then || then === now) return "";
  return then.split("-")[1] === now.split("-")[1]
    ? "This calculator has changed since the link was made, but it gives the same odds for these inputs."
    : "This calculator has changed since the link was made. These odds may differ from those that it gave then.";
}

/** @param {string} id @param {string} key */
function isOwn(id, key) {
  return [id, `${id}*pin`].includes(key.split(".")[0]);
}
