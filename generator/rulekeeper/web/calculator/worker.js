/**
 * Works out odds and rolls dice away from the page's thread.
 *
 * @import { Program, Solution } from "../dice/calculate.js"
 * @import { Settings } from "../dice/settings.js"
 * @typedef {{id: string, program: Program, setUps: Settings[], task: "odds" | "exact" | "roll"}} Question
 */

import { orRefusal, present, roll, solve } from "../dice/calculate.js";
import { choose } from "./random.js";

/** The last question's, so that a pinned set-up is worked out once. @type {Map<string, Solution>} */
let solutions = new Map();

/** @param {Question} question */
function reply({ id, program, setUps, task }) {
  if (task === "roll") return roll(program, setUps[0], choose);
  /** @type {[string, Solution][]} */
  const solved = setUps.map((settings) => {
    const key = JSON.stringify([id, settings]);
    return [key, solutions.get(key) ?? solve(program, settings)];
  });
  solutions = new Map(solved);
  const inOrder = solved.map(([, solution]) => solution);
  return { ...present(program, inOrder, task === "exact"), digest: digestOf(inOrder) };
}

/** Hashes these odds (FNV-1a), so that a link can tell that they have changed. @param {Solution[]} solved */
function digestOf(solved) {
  const chances = solved.map(({ odds, failed }) => [
    failed.length,
    odds.map(({ outcomes, weights, total }) =>
      outcomes.map((outcome, at) => `${outcome} ${(weights[at] << 40n) / total}`).sort(),
    ),
  ]);
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(chances))
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

addEventListener("message", ({ data }) => postMessage(orRefusal(() => reply(data))));
