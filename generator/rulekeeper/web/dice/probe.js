/**
 * Tries the changes that a reader is likely to make, so that the build can warn of a table that lacks a row.
 *
 * @import { Program } from "./calculate.js"
 * @import { Input, Settings } from "./settings.js"
 */

import { orRefusal, solve } from "./calculate.js";

const MOST_TRIES = 60;
const MOST_OPTIONS = 12;

/** @param {Program} program @param {Settings} start */
export function firstMissingRow(program, start) {
  const numbers = program.inputs.filter(({ kind }) => kind === "number");
  /** @type {Settings[]} */
  const changes = [
    ...program.inputs.flatMap((input) =>
      triesOf(input, start[input.name]).map((to) => ({ [input.name]: to })),
    ),
    Object.fromEntries(numbers.map(({ name, most }) => [name, `${most}`])),
    Object.fromEntries(numbers.map(({ name, least }) => [name, `${least}`])),
  ];
  for (const change of changes.slice(0, MOST_TRIES)) {
    const reply = orRefusal(() => solve(program, { ...start, ...change }));
    if (!("refusal" in reply)) continue;
    if (reply.refusal.code === "no-row") return { change, refusal: reply.refusal };
    if (reply.refusal.code === "too-big" && Object.keys(change).length > 1) break;
  }
  return null;
}

/** @param {Input} input @param {string} setting */
function triesOf({ kind, least = 0, most = 0, options = [] }, setting) {
  if (kind === "switch") return [setting === "yes" ? "no" : "yes"];
  if (kind !== "number") return options.slice(0, MOST_OPTIONS).map(({ label }) => label);
  const start = Number(setting);
  const others = new Set([start + 1, start - 1, most, least]);
  return [...others].filter((to) => to !== start && to >= least && to <= most).map(String);
}
