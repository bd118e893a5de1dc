/**
 * Rolls a graph once, and keeps every die so that it can be shown.
 *
 * @import { Cells } from "./cells.js"
 * @import { Node } from "./graph.js"
 * @typedef {{face: any, mark: "" | "kept" | "counted" | "re-rolled" | "added"}} Die
 * @typedef {{step: string, name: string, dice: Die[]}} Throw dice that hit the table together
 * @typedef {{face: any, dice: Die[]}} Member one of a pool: a die, with those that exploded from it
 * @typedef {{members: Member[], again: () => any, thrown: Throw}} Hand
 * @typedef {(count: number) => number} Chooser a whole number from 0 to below `count`, each as likely
 */

import { spend } from "./budget.js";
import { explosionDepth, facesOf, NO_SIDES, NOTHING_TO_PICK, poolSize } from "./dice.js";
import { isConstant } from "./graph.js";
import { apply } from "./operations.js";
import { isFault, List, matchesAny } from "./values.js";

export class Sample {
  /** @type {Throw[]} */
  throws = [];
  /** What has been rolled: one map for each level of `repeat` that is open. @type {Map<Node, any>[]} */
  #levels = [new Map()];
  /** @type {Map<List, Hand>} */
  #hands = new Map();

  /** @param {Chooser} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /** Its value, if that is certain or has been rolled. @param {Node} node */
  peek(node) {
    return isConstant(node) ? node.value : this.#levels[node.level]?.get(node);
  }

  /** @param {Node} node @returns {any} */
  roll(node) {
    if (isConstant(node)) return node.value;
    spend(3);
    const rolled = this.#levels[node.level];
    if (!rolled.has(node)) rolled.set(node, this.#work(node));
    return rolled.get(node);
  }

  /** @param {Node} node */
  #work(node) {
    const { operation, parts } = node;
    // Players make no check that could change nothing.
    const either = operation === "if" ? this.peek(parts[1]) : undefined;
    if (either !== undefined && either === this.peek(parts[2])) return either;
    const first = this.roll(parts[0]);
    if (isFault(first)) return first;
    if (operation === "if") return this.roll(parts[first ? 1 : 2]);
    if (operation === "repeat") return this.#repeat(node, first);
    const others = parts.slice(1).map((part) => this.roll(part));
    if (node.rolls) return others.find(isFault) ?? this.#rollDice(node, first, others);
    this.#markRead(operation, first, others);
    return apply(operation, [first, ...others]);
  }

  /** @param {Node} node @param {any} first @param {any[]} others */
  #rollDice(node, first, others) {
    if (node.operation === "random") return this.#oneOf(first.items) ?? NOTHING_TO_PICK;
    if (node.operation === "amount") return this.#rollCell(node, first, others[0], others[1]);
    if (node.operation === "dice") {
      const faces = others[0] < 1 ? [] : facesOf(others[0]);
      if (faces.length === 0) return NO_SIDES;
      return this.#throw(node, `D${others[0]}`, first, () => this.#oneOf(faces));
    }
    const hand = this.#pickUp(node, first);
    if (node.operation === "explode") this.#explode(hand, matchesAny([others[0]]), explosionDepth(others[1]));
    else for (const member of chosen(node.operation, hand.members, others)) this.#reroll(hand, member);
    return this.#putDown(hand);
  }

  /** @param {Node} node @param {Cells} cells @param {string} text @param {string} heading */
  #rollCell(node, cells, text, heading) {
    const { dice } = cells.read(text);
    if (!dice) return cells.number(text, heading);
    const faces = facesOf(dice.sides);
    const pool = this.#throw(node, `D${dice.sides}`, dice.count, () => this.#oneOf(faces));
    return Number(apply("total", [pool])) * dice.factor + dice.bonus;
  }

  /** @param {Node} node @param {number} times */
  #repeat(node, times) {
    const outer = this.#levels.slice(0, node.level + 1);
    return this.#throw(node, "", times, () => {
      const open = this.#levels;
      this.#levels = [...outer, new Map()];
      const value = this.roll(node.parts[1]);
      this.#levels = open;
      return value;
    });
  }

  /** @param {Node} node @param {string} name @param {number} count @param {() => any} again */
  #throw(node, name, count, again) {
    spend(poolSize(count));
    const dice = Array.from(
      { length: poolSize(count) },
      () => /** @type {Die} */ ({ face: again(), mark: "" }),
    );
    const thrown = { step: node.step, name, dice };
    // The rounds of a `repeat` have shown their own dice.
    if (name) this.throws.push(thrown);
    return this.#putDown({ members: dice.map((die) => ({ face: die.face, dice: [die] })), again, thrown });
  }

  /**
   * Copies a pool so that it can be changed. Within a step, the copy is shown in place of the old one.
   * @param {Node} node
   * @param {List} pool
   */
  #pickUp(node, pool) {
    const { members, again, thrown } = /** @type {Hand} */ (this.#hands.get(pool));
    /** @type {Member[]} */
    const copies = members.map(({ face, dice }) => ({
      face,
      dice: dice.map((die) =>
        die.mark === "kept" || die.mark === "counted" ? { ...die, mark: "" } : { ...die },
      ),
    }));
    const copy = { ...thrown, step: node.step };
    if (this.throws.at(-1) === thrown && thrown.step === node.step) this.throws.pop();
    this.throws.push(copy);
    return { members: copies, again, thrown: copy };
  }

  /** @param {Hand} hand */
  #putDown(hand) {
    hand.thrown.dice = hand.members.flatMap(({ dice }) => dice);
    const faces = hand.members.map(({ face }) => face);
    const pool = List.of(faces);
    this.#hands.set(pool, hand);
    return faces.find(isFault) ?? pool;
  }

  /** @param {Hand} hand @param {Member} member */
  #reroll(hand, member) {
    for (const die of member.dice) die.mark = "re-rolled";
    member.face = hand.again();
    member.dice.push({ face: member.face, mark: "" });
  }

  /** @param {Hand} hand @param {(face: number) => boolean} explodes @param {number} depth */
  #explode(hand, explodes, depth) {
    for (const member of hand.members) {
      let last = member.face;
      for (let rolls = 0; rolls < depth && explodes(last); rolls++) {
        last = hand.again();
        member.face += last;
        member.dice.push({ face: last, mark: "added" });
      }
    }
  }

  /** @param {string} operation @param {any} pool @param {any[]} settings */
  #markRead(operation, pool, settings) {
    const hand = this.#hands.get(pool);
    if (!hand || settings.length === 0 || settings.some(isFault)) return;
    for (const { dice } of chosen(operation, hand.members, settings)) {
      for (const die of dice) die.mark ||= operation === "count" ? "counted" : "kept";
    }
  }

  /** @template T @param {T[]} items */
  #oneOf(items) {
    return items.length ? items[this.choose(items.length)] : undefined;
  }
}

/**
 * Picks the dice that an operation keeps, counts or re-rolls.
 * @param {string} operation
 * @param {Member[]} members
 * @param {any[]} settings
 */
function chosen(operation, members, settings) {
  if (operation === "count" || operation === "reroll") {
    const isWanted = matchesAny(settings);
    return members.filter(({ face }) => isWanted(face));
  }
  const end = operation.endsWith("highest") ? 1 : -1;
  return members.toSorted((a, b) => end * (b.face - a.face)).slice(0, Math.max(settings[0], 0));
}
