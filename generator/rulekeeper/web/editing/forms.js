// The four forms. Each gives its fields, the source that they compose, and perhaps a preview.

import { element } from "../shell/elements.js";
import * as compose from "./compose.js";
import { choice, labelled, textBox } from "./controls.js";
import { hunks, wordsOf } from "./hunks.js";
import { shownClauses } from "./rules.js";
import { cleaned } from "./text.js";

/** @import { Context, Fault, Source } from "./compose.js" */
/** @import { Placed } from "./rules.js" */
/**
 * @typedef {(name: string) => string} Typed Gives a field's value.
 * @typedef {object} Form
 * @property {string} title
 * @property {string} draft The name under which half-written text is kept.
 * @property {Node[]} fields
 * @property {(typed: Typed) => Source | Fault} source
 * @property {(typed: Typed) => Node[]} [preview]
 */

/** @param {Context} context @returns {Form} */
export function proposalForm(context) {
  const { rules, id } = context;
  const shown = shownClauses(rules, id);
  /** @type {(typed: Typed) => string[][]} */
  const edited = (typed) =>
    shown.map((placed) => placed.clause.passages.map((_, n) => cleaned(typed(fieldName(placed, n)))));
  const isOffered = (/** @type {Placed} */ placed) => rules[placed.rule].inForce;
  return {
    title: `Propose a change to ${rules[id].title}`,
    draft: `change ${id}`,
    fields: [
      element("p", { className: "rk-small" }, "Edit the words. Empty a clause or a whole row to remove it."),
      ...shown.map((placed) => Object.assign(clauseFields(placed), { hidden: !isOffered(placed) })),
      Object.assign(labelled("A new clause", textBox("added")), { hidden: !rules[id].inForce }),
      labelled("Why?", textBox("reason")),
      standingField(),
    ],
    source: (typed) =>
      compose.proposal(context, {
        edited: edited(typed),
        added: typed("added"),
        reason: typed("reason"),
        isAdopted: typed("standing") === "house",
      }),
    preview: (typed) => [
      element("h3", {}, "How it would read"),
      ...edited(typed).flatMap((passages, index) => reading(shown[index], passages)),
      ...typed("added")
        .split("\n")
        .map((line) => element("p", {}, element("ins", {}, line))),
    ],
  };
}

/** @param {Context} context @returns {Form} */
export function questionForm(context) {
  const { rules, id } = context;
  const own = [...shownClauses(rules, id).entries()].filter(([, placed]) => placed.rule === id);
  /** @type {[string, string][]} */
  const options = own.map(([index, { clause }]) => [`${index}`, clause.passages.join(" | ").slice(0, 70)]);
  return {
    title: `Ask about ${rules[id].title}`,
    draft: `question ${id}`,
    fields: [
      labelled("About", choice("about", [["-1", "The whole rule"], ...options])),
      labelled("Your question", textBox("question")),
    ],
    source: (typed) => compose.question(context, { about: +typed("about"), question: typed("question") }),
  };
}

/** @param {Context} context @param {number} about The index of the open question. @returns {Form} */
export function answerForm(context, about) {
  const [question] = shownClauses(context.rules, context.id)[about].clause.passages;
  return {
    title: "Answer a question",
    draft: `answer ${context.id} ${question}`,
    fields: [
      element("p", { className: "rk-text" }, question),
      labelled("The answer", textBox("answer")),
      labelled("Who says so", element("input", { name: "by", maxLength: 80 })),
    ],
    source: (typed) => compose.answer(context, { about, answer: typed("answer"), by: typed("by") }),
  };
}

/** @param {Context} context @param {Record<string, string>} games @param {string} [game] @returns {Form} */
export function houseRuleForm(context, games, game) {
  const options = Object.entries(games);
  if (game === "" || !options.length) options.push(["", "No game"]);
  return {
    title: "Add a house rule",
    draft: "house rule",
    fields: [
      labelled("Game", choice("game", options, game)),
      labelled("Title", element("input", { name: "title", maxLength: 120 })),
      labelled("The rule", Object.assign(textBox("text"), { rows: 6 })),
      standingField(),
    ],
    source: (typed) =>
      compose.houseRule(context, {
        game: typed("game"),
        title: typed("title"),
        text: typed("text"),
        isAdopted: typed("standing") === "house",
      }),
  };
}

function standingField() {
  return labelled(
    "Standing",
    choice("standing", [
      ["proposed", "A proposal, not played yet"],
      ["house", "Agreed: play it from now on"],
    ]),
  );
}

/**
 * Names a field after its words, so that a draft never lands on a clause that has changed since.
 * @param {Placed} placed
 * @param {number} n
 */
function fieldName({ rule, clause }, n) {
  return encodeURIComponent(`${rule} ${n} ${clause.number} ${clause.passages[n]}`);
}

/** @param {Placed} placed */
function clauseFields(placed) {
  const { kind, number, passages, headings = [] } = placed.clause;
  const names =
    kind === "row" ? headings : passages.length > 1 || kind === "question" ? ["Question", "Answer"] : [];
  const fields = passages.map((text, n) => {
    const name = fieldName(placed, n);
    const field =
      kind === "row" && text.length < 30
        ? element("input", { name, defaultValue: text })
        : textBox(name, text);
    const label = labelled(names[n] || (kind === "row" ? `Column ${n + 1}` : `Clause ${number}`), field);
    label.classList.toggle("rk-wide", text.length > 9);
    return label;
  });
  if (kind !== "row") return element("div", {}, ...fields);
  const cells = element("div", { className: "rk-editor-cells" }, ...fields);
  return element("details", {}, element("summary", {}, passages.join(" | ")), cells);
}

/** Rows, examples and rulings are shown only if they change. @param {Placed} placed @param {string[]} fresh */
function reading({ clause }, fresh) {
  if (clause.kind !== "text" && fresh.every((text, n) => text === clause.passages[n])) return [];
  const paragraph = element("p", {});
  for (const [n, passage] of clause.passages.entries()) {
    const words = wordsOf(passage);
    let done = 0;
    paragraph.append(n ? " | " : "", clause.headings?.[n] ? `${clause.headings[n]}: ` : "");
    for (const hunk of hunks(words, wordsOf(fresh[n]), () => true)) {
      const [gone, added] = [
        element("del", {}, hunk.old.join(" ")),
        element("ins", {}, hunk.fresh.join(" ")),
      ];
      paragraph.append(words.slice(done, hunk.at).join(" "), " ", gone, " ", added, " ");
      done = hunk.at + hunk.old.length;
    }
    paragraph.append(words.slice(done).join(" "));
  }
  return [paragraph];
}
