/**
 * Puts the inputs into a program. What is left is a graph of what depends on dice: dead branches are gone,
 * a name is one node however often it is used, and so is a sum that is written twice.
 *
 * @import { Cells } from "./cells.js"
 * @import { Settings } from "./settings.js"
 * @import { Score } from "./scores.js"
 * @import { Value } from "./values.js"
 * @typedef {number | string | [string, ...any[]]} Formula
 * @typedef {object} Node
 * @property {number} id
 * @property {string} operation "constant" for a known value
 * @property {Node[]} parts
 * @property {any} value of a constant
 * @property {boolean} rolls whether this node itself rolls dice
 * @property {number} level how many `repeat`s roll it afresh
 * @property {string} step the step that it was written in
 */

import { spend } from "./budget.js";
import { apply, PLAIN } from "./operations.js";
import { joinedScore } from "./scores.js";
import { Fault, isFault, List } from "./values.js";

const READS_CELLS = new Set(["number", "numbers", "span", "trait"]);
const NOT_CERTAIN = new Fault("a cell is dice where only a number can stand", "bad-cell");

/** @param {Node} node */
export function isConstant(node) {
  return node.operation === "constant";
}

export class Graph {
  size = 0;
  /** The steps that have been needed, each after those that it needs. @type {Map<string, Node>} */
  steps = new Map();
  /** @type {Map<string, Node>} */
  #alike = new Map();
  /** @type {Map<number, Node>} */
  #arguments = new Map();
  /** Where each recipe was given its argument. @type {Map<number, {step: string, level: number}>} */
  #bindings = new Map();
  /** The steps that say how many dice are rolled. @type {Set<string>} */
  poolSizes = new Set();
  #place = { step: "", level: 0 };

  /**
   * @param {Record<string, {formula: Formula}>} definitions
   * @param {{values: Map<string, Value>, settings: Settings}} inputs @param {Cells} cells
   * @param {boolean} joinsScores not for a sample roll, which shows each count
   */
  constructor(definitions, inputs, cells, joinsScores) {
    this.cells = cells;
    this.joinsScores = joinsScores;
    this.definitions = definitions;
    this.inputs = inputs;
  }

  /** @param {Formula} formula @returns {Node} */
  add(formula) {
    spend(5);
    if (!Array.isArray(formula)) return this.#constant(formula);
    const [operation, ...parts] = formula;
    switch (operation) {
      case "input":
        return this.#constant(this.inputs.values.get(parts[0]));
      case "label":
        return this.#constant(this.inputs.settings[parts[0]]);
      case "step":
        return this.#step(parts[0]);
      case "argument":
        return /** @type {Node} */ (this.#arguments.get(parts[0]));
      case "let":
        for (const [number, given] of parts[0]) {
          this.#arguments.set(number, this.add(given));
          this.#bindings.set(number, { ...this.#place });
        }
        return this.add(parts[1]);
      case "if":
        return this.#if(this.add(parts[0]), parts[1], parts[2]);
      case "where":
        return this.#where(parts[0], this.add(parts[1]), parts[2]);
      case "repeat":
        return this.#repeat(this.add(parts[0]), parts[1]);
      case "amount":
        return this.#amount(parts[0], parts[1]);
      case "amounts":
        return this.#amounts(this.add(parts[0]), parts[1]);
    }
    if (operation === "dice" && parts[0][0] === "step") this.poolSizes.add(parts[0][1]);
    const nodes = READS_CELLS.has(operation) ? [this.#constant(this.cells)] : [];
    for (const part of parts) nodes.push(this.add(part));
    return operation in PLAIN ? this.#plain(operation, nodes) : this.#node(operation, nodes);
  }

  /** @param {string} name */
  #step(name) {
    let node = this.steps.get(name);
    if (!node) {
      const outside = this.#place;
      this.#place = { step: name, level: 0 };
      node = this.add(this.definitions[name].formula);
      this.#place = outside;
      this.steps.set(name, node);
    }
    return node;
  }

  /**
   * Adds the node for a cell that may be dice. A cell that a name holds is rolled once, there.
   * @param {any} cell
   * @param {string} heading
   */
  #amount(cell, heading) {
    let holder = cell;
    const inner = () => /** @type {any} */ (this.definitions[holder[1]].formula);
    while (holder[0] === "step" && inner()[0] === "step") holder = inner();
    const text = this.add(cell);
    const place = holder[0] === "step" ? { step: holder[1], level: 0 } : this.#bindings.get(holder[1]);
    if (!place || !["step", "argument"].includes(holder[0])) return this.#rolledCell(text, heading);
    return this.#once(`amount ${holder} ${text.id}`, () => {
      const outside = this.#place;
      this.#place = place;
      const node = this.#rolledCell(text, heading);
      this.#place = outside;
      return node;
    });
  }

  /** Adds up a column in which some cells are dice. @param {Node} texts @param {string} heading */
  #amounts(texts, heading) {
    if (isFault(texts.value)) return texts;
    if (!isConstant(texts)) return this.#constant(NOT_CERTAIN);
    let total = this.#constant(0);
    for (const text of texts.value.items) {
      total = this.#plain("+", [total, this.#rolledCell(this.#constant(text), heading)]);
    }
    return total;
  }

  /** @param {Node} text @param {string} heading */
  #rolledCell(text, heading) {
    const parts = [this.#constant(this.cells), text, this.#constant(heading)];
    const isCertain = isConstant(text) && (isFault(text.value) || !this.cells.read(text.value).dice);
    return isCertain ? this.#plain("number", parts) : this.#node("amount", parts);
  }

  /**
   * Adds a formula that must not depend on dice, such as a check, and gives a fault if it does.
   * @param {Formula} formula
   */
  certain(formula) {
    const node = this.add(formula);
    return isConstant(node) ? node : this.#constant(NOT_CERTAIN);
  }

  /** @param {Node} condition @param {Formula} then @param {Formula} otherwise */
  #if(condition, then, otherwise) {
    if (isFault(condition.value)) return condition;
    if (isConstant(condition)) return this.add(condition.value ? then : otherwise);
    const [first, second] = [this.add(then), this.add(otherwise)];
    return first === second ? first : this.#plain("if", [condition, first, second]);
  }

  /** @param {number} argument stands for each row in turn @param {Node} rows @param {Formula} condition */
  #where(argument, rows, condition) {
    if (isFault(rows.value)) return rows;
    const kept = [];
    for (const row of rows.value.items) {
      this.#arguments.set(argument, this.#constant(row));
      const verdict = this.certain(condition);
      if (isFault(verdict.value)) return verdict;
      if (verdict.value) kept.push(row);
    }
    return this.#constant(List.of(kept));
  }

  /** @param {Node} times @param {Formula} body */
  #repeat(times, body) {
    this.#place.level++;
    const each = this.#node("each", [this.add(body)], false);
    this.#place.level--;
    return this.#node("repeat", [times, each]);
  }

  /** @param {string} operation @param {Node[]} parts @returns {Node} */
  #plain(operation, parts) {
    if (parts.every(isConstant)) {
      const values = parts.map((part) => part.value);
      return this.#constant(apply(operation, values));
    }
    return this.#once(`${operation} ${parts.map((part) => part.id)}`, () => {
      const score = this.joinsScores && joinedScore(operation, parts);
      if (score) return this.#plain("score", [score.pool, this.#constant(score)]);
      const node = this.#node(operation, parts, false);
      node.level = Math.max(...parts.map((part) => part.level));
      return node;
    });
  }

  /** @param {Value | Score | Cells | undefined} value */
  #constant(value) {
    return this.#once(`${typeof value} ${value}`, () =>
      Object.assign(this.#node("constant", [], false), { value, level: 0 }),
    );
  }

  /** @param {string} key @param {() => Node} make */
  #once(key, make) {
    const node = this.#alike.get(key) ?? make();
    this.#alike.set(key, node);
    return node;
  }

  /** @param {string} operation @param {Node[]} parts @returns {Node} */
  #node(operation, parts, rolls = true) {
    const { step, level } = this.#place;
    return { id: this.size++, operation, parts, value: undefined, rolls, step, level };
  }
}
