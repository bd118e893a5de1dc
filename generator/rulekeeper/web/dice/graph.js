/**
 * Puts the inputs into a program. What is left is a graph of what depends on dice: dead branches are gone,
 * a name is one node however often it is used, and so is a sum that is written twice.
 *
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
import { isFault, List } from "./values.js";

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
  #place = { step: "", level: 0 };

  /**
   * @param {Record<string, {formula: Formula}>} definitions @param {Map<string, Value>} inputs
   * @param {boolean} joinsScores not for a sample roll, which shows each count
   */
  constructor(definitions, inputs, joinsScores) {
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
        return this.#constant(this.inputs.get(parts[0]));
      case "step":
        return this.#step(parts[0]);
      case "argument":
        return /** @type {Node} */ (this.#arguments.get(parts[0]));
      case "let":
        for (const [number, given] of parts[0]) this.#arguments.set(number, this.add(given));
        return this.add(parts[1]);
      case "if":
        return this.#if(this.add(parts[0]), parts[1], parts[2]);
      case "where":
        return this.#where(parts[0], this.add(parts[1]), parts[2]);
      case "repeat":
        return this.#repeat(this.add(parts[0]), parts[1]);
    }
    const nodes = [];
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
      const verdict = this.add(condition);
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

  /** @param {Value | Score | undefined} value */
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
