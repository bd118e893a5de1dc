// Turns edited clauses into the `Amends` details and `Change:` instructions that yield exactly those words.

import { hunks, wordsOf } from "./hunks.js";
import { ownClauses, reference } from "./rules.js";
import { asRule, cleaned, escaped, folded } from "./text.js";

/** @import { Clause, Placed, Rules } from "./rules.js" */
/** @typedef {Placed & { passages: string[] }} Edit Its passages are the new ones, cleaned. */

// The build closes up a space that an amendment leaves before one of these.
const CLOSING_PUNCTUATION = /^[.,;:!?)]/;
// It also drops one arrow between the old words and the new, or a "to" between numbers.
const ARROW = /[→⇒⟶➔➜➡]|[-–—=]+>/;
const LEADING_ARROW = new RegExp(`^(?:${ARROW.source}|(?:to|with|becomes) [-+−]?[dD]?\\d)`);
const LEADING_DASH = /^[-‐‑–—−]/;

/**
 * Names whole rules where it can, because a clause's number changes when one is put in above it.
 * @param {Rules} rules
 * @param {Edit[]} edits
 * @returns {{ amends: string[], instructions: string[] } | undefined} Nothing if no amendment can say this.
 */
export function amendment(rules, edits) {
  const homes = [...new Set(edits.map((edit) => edit.rule))];
  const amenders = [...new Set(edits.flatMap((edit) => edit.clause.amenders ?? []))];
  const others = amenders.map((id) => reference(id));

  const reached = new Set([...homes, ...amenders]);
  for (const id of reached) for (const further of rules[id].amends ?? []) reached.add(further);
  const everything = [...reached].flatMap((id) => ownClauses(rules[id]));
  let instructions = instructionsFor(edits, everything);
  if (instructions) return { amends: [...homes.map((id) => reference(id)), ...others], instructions };

  // No reference can name a clause that another rule added.
  const edited = edits.map((edit) => edit.clause).filter((clause) => /^\d+$/.test(clause.number));
  instructions = instructionsFor(edits, everything, edited);
  const named = edits.map((edit) => reference(edit.rule, edit.clause));
  return instructions && { amends: [...named, ...others], instructions };
}

/**
 * @param {Edit[]} edits
 * @param {Clause[]} everything All the clauses in which the build might look for the old words.
 * @param {Clause[]} named Those that `Amends` names, where it looks first.
 */
function instructionsFor(edits, everything, named = []) {
  /** @type {string[]} */
  const instructions = [];
  // An earlier amendment brings its whole table back into the search for a row.
  const rows = named.length && !edits.some((edit) => edit.clause.amenders) ? named : everything;
  for (const { clause, passages } of edits) {
    const isNamed = named.includes(clause);
    const others = (/** @type {Clause[]} */ clauses) => clauses.filter((other) => other !== clause);
    const row = rowChange(clause, passages, others(rows), isNamed);
    const found = row ? [row] : wordChanges(clause, passages, others(isNamed ? named : everything), isNamed);
    if (!found) return undefined;
    for (const instruction of found) {
      const header = instruction.slice(0, instruction.lastIndexOf("\n") + 1);
      if (header && instructions.at(-1)?.startsWith(header)) {
        instructions.push(`${instructions.pop()}\n${instruction.slice(header.length)}`);
      } else instructions.push(instruction);
    }
  }
  return instructions;
}

/** @param {Clause} clause @param {string[]} fresh @param {Clause[]} rivals @param {boolean} isNamed */
function rowChange(clause, fresh, rivals, isNamed) {
  const { headings = [], passages: old } = clause;
  const isRemoved = !fresh.some(Boolean);
  const isRenamed = fresh[0] !== old[0];
  const namesOf = (/** @type {Clause} */ row) => wordings(row).map(([name]) => name);
  const isUnique = old[0]
    ? !rivals.some((row) => row.headings && namesOf(row).map(folded).includes(folded(old[0])))
    : isNamed && !rivals.length;
  // A table cannot empty or fill in a row's name, and a sub-row keeps its dash.
  const keepsName = old[0] && fresh[0] && (!LEADING_DASH.test(old[0]) || LEADING_DASH.test(fresh[0]));
  const canSay = !isRenamed || keepsName || (isRemoved && old[0]);
  if (clause.kind !== "row" || headings.length !== old.length || !isUnique || !canSay) return undefined;
  const name = isRenamed ? change(old[0], fresh[0]) : escaped(old[0]);
  const cells = fresh.map((text, column) => {
    if (isRemoved || text === old[column]) return "";
    return text && !(old[column] && ARROW.test(text)) ? asRule(escaped(text)) : change(old[column], text);
  });
  const rows = [headings.map(escaped), headings.map(() => "---"), [name, ...cells.slice(1)]];
  return `Change:\n\n${rows.map((row) => `| ${row.join(" | ")} |`).join("\n")}`;
}

/** @param {Clause} clause @param {string[]} fresh @param {Clause[]} rivals @param {boolean} isNamed */
function wordChanges(clause, fresh, rivals, isNamed) {
  const elsewhere = rivals.flatMap((other) => wordings(other).flat());
  const unbroken = new Set(clause.unbroken?.flatMap((text) => wordsOf(cleaned(text))));
  const found = [];
  for (const [index, passage] of clause.passages.entries()) {
    if (passage === fresh[index]) continue;
    const others = [...elsewhere, ...clause.passages.filter((_, other) => other !== index)].map(folded);
    const [own, words] = [folded(passage), wordsOf(passage)];
    /** @param {string[]} old */
    const standsOnce = (old) => {
      const key = folded(old.join(""));
      return (
        key !== "" && own.indexOf(key) === own.lastIndexOf(key) && !others.some((text) => text.includes(key))
      );
    };
    const changes = hunks(
      words,
      wordsOf(fresh[index]),
      (hunk) =>
        standsOnce(hunk.old) &&
        !wouldCloseUp(hunk, words) &&
        !wouldCutShort(hunk, words) &&
        !hunk.old.some((word) => [...unbroken].some((part) => word.includes(part))),
    );
    // In a named clause, the build prefers the passage that the old words are all of.
    const isOnlyWhole = isNamed && passage !== "" && !others.includes(own);
    if (changes[0].old.length === words.length && !standsOnce(words) && !isOnlyWhole) return undefined;
    found.push(...changes.map((hunk) => `Change: ${change(hunk.old.join(" "), hunk.fresh.join(" "))}`));
  }
  return found;
}

/**
 * Returns whether the build might also take out a space or a comma beside the hunk.
 * @param {import("./hunks.js").Hunk} hunk
 * @param {string[]} words
 */
function wouldCloseUp({ old, fresh, at }, words) {
  const next = fresh[0] ?? words[at + old.length];
  return next === undefined ? !!words[at - 1]?.endsWith(",") : CLOSING_PUNCTUATION.test(next);
}

/**
 * Returns whether the build might leave off the end of the new words, as a repeat or a stray full stop.
 * @param {import("./hunks.js").Hunk} hunk
 * @param {string[]} words
 */
function wouldCutShort({ old, fresh, at }, words) {
  const [typed, rest] = [fresh.join(" "), ["", ...words.slice(at + old.length)].join(" ")];
  const isStray = typed.endsWith(".") && !old.join("").endsWith(".") && /^ [a-z\d]/.test(rest);
  return isStray || [...typed.matchAll(/ /g)].some(({ index }) => rest.startsWith(typed.slice(index)));
}

/**
 * Lists a clause's present and earlier words, since the build matches against both.
 * @param {Clause} clause
 */
function wordings(clause) {
  return [clause.passages, ...(clause.earlier ?? [])];
}

/** @param {string} old @param {string} fresh */
function change(old, fresh) {
  const arrow = LEADING_ARROW.test(fresh) ? "→ " : "";
  return `~~${escaped(old)}~~ ${arrow}${asRule(escaped(fresh))}`.trimEnd();
}
