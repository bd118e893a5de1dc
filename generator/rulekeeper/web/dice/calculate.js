/**
 * The evaluator's front door, for the page's worker and for the build. Nothing in this folder touches a page.
 *
 * @import { Readings } from "./cells.js"
 * @import { Sheets } from "./sheets.js"
 * @import { Chart, Kind, Shown } from "./chart.js"
 * @import { Distribution } from "./distribution.js"
 * @import { Formula } from "./graph.js"
 * @import { Chooser, Throw } from "./sample.js"
 * @import { Input, Settings } from "./settings.js"
 * @typedef {object} Program
 * @property {Input[]} inputs
 * @property {Record<string, {formula: Formula, label: string, kind: Kind}>} steps
 * @property {Formula[]} checks
 * @property {Shown[]} show
 * @property {Readings} cells
 * @property {Sheets} sheets
 * @typedef {{settings: Settings, odds: Distribution[], failed: number[], rolls: boolean}} Solution
 * @typedef {object} Answer
 * @property {Settings} settings
 * @property {Chart[]} charts
 * @property {number[]} failed the checks that fail
 * @property {number[]} pinnedFailed those that fail in the set-up that it is compared with
 * @property {boolean} rolls
 * @property {string} headline the first chart, in a line
 * @property {string[]} hidden the inputs that belong to a choice that was not made
 * @typedef {{label: string, throws: Throw[], value: string, isShown: boolean}} Line one step of a sample roll
 * @typedef {{refusal: {code: string, message: string, subject: string}}} Refused
 */

import { Refusal, resetBudget } from "./budget.js";
import { Cells } from "./cells.js";
import { chartOf, labelOf } from "./chart.js";
import { oddsOf } from "./exact.js";
import { Graph, isConstant } from "./graph.js";
import { idleInputs } from "./relevance.js";
import { Sample } from "./sample.js";
import { readSettings } from "./settings.js";
import { withOptions } from "./sheets.js";
import { isFault } from "./values.js";
import { oddsInWords } from "./wording.js";

/** @param {Program} program @param {Settings} typed @returns {Solution} */
export function solve(program, typed) {
  const { graph, settings } = prepare(program, typed, true);
  const failed = program.checks.flatMap((check, at) => (sound(graph.certain(check).value) ? [] : [at]));
  const roots = program.show.map(({ step, formula }) => about(step, () => graph.add(formula)));
  /** @type {Distribution[]} */
  const odds = [];
  const solved = new Map();
  // Lower ids first: a step that builds on another then finds it solved.
  for (const at of [...roots.keys()].sort((a, b) => roots[a].id - roots[b].id)) {
    about(program.show[at].step, () => {
      odds[at] = oddsOf(roots[at], solved);
      for (const outcome of odds[at].outcomes) sound(outcome);
    });
  }
  return { settings, odds, failed, rolls: !roots.every(isConstant) };
}

/**
 * @param {Program} program @param {Solution[]} solutions the present set-up, then any that it is compared with
 * @param {boolean} isExact @returns {Answer}
 */
export function present(program, solutions, isExact) {
  resetBudget();
  const { settings, failed, rolls } = solutions[0];
  const charts = program.show.map((shown, at) => {
    const setUps = solutions.map(({ odds }) => odds[at]);
    const chart = about(shown.step, () => chartOf(shown, setUps, isExact));
    // Several rolls on one table need only one drawing of it.
    const twin = program.show.find((_, other) => solutions.every(({ odds }) => odds[other].equals(odds[at])));
    if (!twin || twin === shown || chart.outcomes.length < 3) return chart;
    return { ...chart, aside: `Same odds as ${twin.label}`, isDrawn: false };
  });
  const [headline, hidden] = [oddsInWords(charts[0], 4), idleInputs(program, settings)];
  return { settings, charts, failed, pinnedFailed: solutions[1]?.failed ?? [], rolls, headline, hidden };
}

/** @param {Program} program @param {Settings} typed @param {boolean} isExact */
export function answer(program, typed, isExact) {
  return orRefusal(() => present(program, [solve(program, typed)], isExact));
}

/**
 * Rolls all the shown steps together, once.
 * @param {Program} program
 * @param {Settings} typed
 * @param {Chooser} choose
 */
export function roll(program, typed, choose) {
  const { graph } = prepare(program, typed, false);
  const sample = new Sample(choose);
  const results = new Map(
    program.show.map(({ step, label, kind, formula }) => {
      const value = labelOf(sound(sample.roll(graph.add(formula))), kind);
      return [step, { label, value }];
    }),
  );
  /** @type {Line[]} */
  const lines = [];
  for (const [step, node] of graph.steps) {
    const value = sample.peek(node);
    if (value === undefined || (isConstant(node) && !results.has(step) && !graph.poolSizes.has(step)))
      continue;
    const { label, kind } = program.steps[step];
    const throws = sample.throws.filter((thrown) => thrown.step === step);
    const written = typeof value === "object" ? (value.name ?? "") : labelOf(value, kind);
    const line = { label, value: written, ...results.get(step), throws, isShown: results.has(step) };
    if (line.value || throws.length) lines.push(line);
  }
  return lines;
}

/** @template T @param {() => T} work @returns {T | Refused} */
export function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError && error.message.includes("stack")) return orRefusal(refuseDepth);
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, subject: error.subject } };
  }
}

/**
 * Refuses a calculator that overflows the stack. Within the checker's limits, only long chains of pools do.
 * @returns {never}
 */
function refuseDepth() {
  throw new Refusal("too-big", "too many steps rest on one another");
}

/** @param {Program} program @param {Settings} typed @param {boolean} joinsScores */
function prepare(program, typed, joinsScores) {
  resetBudget();
  const inputs = readSettings(
    program.inputs.map((input) => withOptions(input, program.sheets)),
    typed,
  );
  const cells = new Cells([program.cells, ...Object.values(program.sheets).map((sheet) => sheet.cells)]);
  return { graph: new Graph(program.steps, inputs, cells, joinsScores), settings: inputs.settings };
}

/** @template T @param {string} step @param {() => T} work */
function about(step, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) error.subject = step;
    throw error;
  }
}

/** @param {unknown} value */
function sound(value) {
  if (isFault(value)) throw new Refusal(value.code, value.message);
  return value;
}
