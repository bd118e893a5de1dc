/**
 * Finds the inputs that only matter under a choice that was not made, such as "Dice kept" when all are added.
 *
 * @import { Program } from "./calculate.js"
 * @import { Formula } from "./graph.js"
 * @import { Settings } from "./settings.js"
 */

import { matches } from "./values.js";

/** @param {Program} program @param {Settings} settings */
export function idleInputs(program, settings) {
  const choices = program.inputs.filter(({ options }) => options);
  if (choices.length === 0) return [];
  /** @param {any} condition @returns {boolean | undefined} */
  function verdict(condition) {
    const [operation, subject, wanted] = Array.isArray(condition) ? condition : [];
    const choice = operation === "is" && choices.find(({ name }) => name === subject[1]);
    if (!choice || Array.isArray(wanted) || !["input", "label"].includes(subject[0])) return undefined;
    const option = choice.options?.find(({ label }) => label === settings[choice.name]);
    return matches(subject[0] === "label" ? option?.label : option?.value, wanted);
  }
  const needed = inputsReached(program, verdict);
  return [...inputsReached(program, () => undefined)].filter((name) => !needed.has(name));
}

/** @param {Program} program @param {(condition: Formula) => boolean | undefined} verdict */
function inputsReached({ steps, checks, show }, verdict) {
  /** @type {Set<string>} */
  const inputs = new Set();
  /** @type {Set<any>} */
  const parts = new Set([...checks, ...show.map(({ formula }) => formula)]);
  for (const part of parts) {
    if (!Array.isArray(part)) continue;
    const holds = part[0] === "if" ? verdict(part[1]) : undefined;
    if (part[0] === "input" || part[0] === "label") inputs.add(part[1]);
    else if (part[0] === "step") parts.add(steps[part[1]].formula);
    else for (const inner of holds === undefined ? part : [part[1], part[holds ? 2 : 3]]) parts.add(inner);
  }
  return inputs;
}
