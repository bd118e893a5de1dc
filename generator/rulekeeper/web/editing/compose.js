// Writes the new source file that each form ends in. It needs no page, so tests run it in QuickJS.

import { amendment } from "./amendment.js";
import { reference, shownClauses } from "./rules.js";
import { asRule, cleaned, escaped, folded, paragraphs } from "./text.js";

/** @import { Rules } from "./rules.js" */
/**
 * @typedef {object} Context
 * @property {Rules} rules
 * @property {string} id The rule at which the form was opened.
 * @property {string[]} titles All that are taken.
 * @property {string} today
 * @property {string} suffix Keeps the file's name apart from those that other readers are writing.
 *
 * @typedef {{ path: string, title: string, text: string }} Source `path` lies inside rules_src.
 * @typedef {{ fault: string }} Fault
 */

// A folder of its own, so that nothing inherits the author or the terms of somebody's book.
const FOLDER = "club-additions";
const LONGEST_TITLE = 120;
const LONGEST_NAME = 36; // even in Chinese, within the 120 bytes of an id

/**
 * @param {Context} context
 * @param {{ edited: Record<number, string[]>, added: string, reason: string, isAdopted: boolean }} typed
 *   `edited` gives the passages of some of the rule's shown clauses, by their index.
 * @returns {Source | Fault}
 */
export function proposal(context, { edited, added, reason, isAdopted }) {
  const { rules, id } = context;
  const edits = shownClauses(rules, id)
    .map((placed, index) => ({ ...placed, passages: (edited[index] ?? placed.clause.passages).map(cleaned) }))
    .filter(({ clause, passages }) => passages.some((text, index) => text !== clause.passages[index]));
  const additions = paragraphs(added).map((text) => `Add: ${asRule(text)}`);
  if (!edits.length && !additions.length) return { fault: "Change some of the rule’s words first." };
  const found = amendment(rules, edits);
  if (!found && edits.length === 1) {
    return { fault: "No amendment can make this change. Ask about it, or edit the source." };
  }
  if (!found || (additions.length && found.amends.some((name) => name.includes("#")))) {
    return { fault: "These clauses are too much alike. Propose their changes one at a time." };
  }
  const amends = new Set([...(additions.length ? [reference(id)] : []), ...found.amends]);
  const details = [status(isAdopted), ...[...amends].map((name) => `Amends: ${name}`)];
  const blocks = [...paragraphs(reason), ...found.instructions, ...additions];
  return source(context, rules[id].game, `Change to ${rules[id].title}`, details, blocks);
}

/**
 * @param {Context} context
 * @param {{ about?: number, question: string }} typed `about` is the index of a shown clause.
 * @returns {Source | Fault}
 */
export function question(context, typed) {
  const { rules, id } = context;
  if (!cleaned(typed.question)) return { fault: "Type your question first." };
  const placed = shownClauses(rules, id)[typed.about ?? -1];
  const place = placed?.rule === id ? reference(id, placed.clause) : reference(subject(rules, id));
  const details = [status(true), `About: ${rules[id].about ? reference(subject(rules, id)) : place}`];
  const blocks = [`Q: ${escaped(typed.question)}`];
  return source(context, rules[id].game, `Question on ${rules[id].title}`, details, blocks);
}

/**
 * @param {Context} context
 * @param {{ about: number, answer: string, by: string }} typed `about` is the index of the open question.
 * @returns {Source | Fault}
 */
export function answer(context, typed) {
  const { rules } = context;
  if (!cleaned(typed.answer)) return { fault: "Type your answer first." };
  const { rule, clause } = shownClauses(rules, context.id)[typed.about];
  const id = subject(rules, rule);
  const by = [...cleaned(typed.by.replace(/[()]/g, " "))].slice(0, 80).join("");
  const signature = escaped([context.today, by].filter(Boolean).join(", "));
  const blocks = [`Q: ${escaped(clause.passages[0])}`, `A (${signature}): ${escaped(typed.answer)}`];
  const title = `Ruling on ${(rules[id] ?? rules[rule]).title}`;
  return source(context, rules[rule].game, title, [status(true), `About: ${reference(id)}`], blocks);
}

/**
 * @param {Context} context
 * @param {{ game: string, title: string, text: string, isAdopted: boolean }} typed
 * @returns {Source | Fault}
 */
export function houseRule(context, { game, title, text, isAdopted }) {
  const blocks = paragraphs(text);
  if (!cleaned(title) || !blocks.length) return { fault: "Give the rule a title and some words first." };
  return source(context, game, title, [status(isAdopted)], blocks);
}

/** Returns the rule at which this one's rulings are shown. @param {Rules} rules @param {string} id */
function subject(rules, id) {
  return rules[id].about?.[0] ?? id;
}

/** @param {boolean} isAdopted */
function status(isAdopted) {
  return `Status: ${isAdopted ? "house" : "proposed"}`;
}

/**
 * @param {Context} context
 * @param {string} game
 * @param {string} wanted
 * @param {string[]} details
 * @param {string[]} blocks
 */
function source({ titles, suffix }, game, wanted, details, blocks) {
  // Braces at a heading's end would give it an anchor.
  const base = cleaned([...cleaned(wanted)].slice(0, LONGEST_TITLE).join("")).replace(/\{(.*)\}$/, "($1)");
  const taken = new Set(titles.map(letters));
  let title = base;
  for (let n = 2; taken.has(letters(title)); n++) title = `${base} (${n})`;
  const name = `${fileName(title)}-${suffix}`;
  // Two readers may each be writing a "Change to Cover", and neither's id may depend on the other's.
  const listed = details.length > 1 ? [`Id: ${name}`, ...details] : details;
  const heading = `# ${escaped(title).replace(/#$/, "\\#")}`;
  const text = `${[heading, listed.map((detail) => `- ${detail}`).join("\n"), ...blocks].join("\n\n")}\n`;
  return { path: game ? `${game}/${FOLDER}/${name}.md` : `${name}.md`, title, text };
}

/** Reduces a title to what a reference or an id tells it apart by. @param {string} title */
function letters(title) {
  return folded(title).replace(/[^\p{L}\p{N}+]/gu, "");
}

/** @param {string} title */
function fileName(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["rule"];
  return words
    .join("-")
    .slice(0, LONGEST_NAME)
    .replace(/[-\ud800-\udbff]$/, "");
}
