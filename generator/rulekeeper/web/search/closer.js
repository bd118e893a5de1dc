/** A closer look at one of the best records: how well its names and clauses fit, and which clauses to mark. */

import { most, textOf, toMark, weighClauses, weightedSum } from "./answer.js";
import { union } from "./matcher.js";

/**
 * @import { Card, Clause } from "./index.js"
 * @import { Fit, Matcher } from "./matcher.js"
 * @import { Candidate } from "./rank.js"
 */

/** Log-odds that a rule is the one wanted, for each sign: fitted to the tuning queries, then rounded. */
const WEIGHTS = {
  // The query and one of its names are much the same.
  named: 3.1,
  // How much of its title the query has.
  titleAsked: 0.7,
  // The title's words run as the query's do.
  titleOrder: 2.9,
  // The query has one of its `Also` names.
  otherName: 2.5,
  // The query names a heading above it.
  aboveNamed: 1.7,
  // How much of the query one sentence has, with the title and the headings above.
  sentence: 1.9,
  // The same, of the sentence that asks.
  asking: 2,
  // How much of the query its first sentence has.
  opening: 0.9,
  // One clause's words run as the query's do.
  order: 2,
  // It has a ruling on the same question.
  asked: 2,
  // Its best clause's own log-odds.
  answer: 0.3,
  // Its best clause is a row: long tables match much by chance.
  row: -0.8,
  // It introduces the rules under it, which have the detail.
  parts: -0.4,
};
/** The weight of the first ranking's score, as a logarithm. */
const FIRST_RANKING = 2.4;
const EXACT_NAME = 1.4;

/**
 * Returns what to multiply the first score by, how its best name fits, and the clauses to mark: none if the
 * name says it all.
 * @param {Matcher} matcher @param {Candidate} candidate @param {Card} card
 * @param {Clause[]} clauses Those that may be marked.
 */
export function lookCloser(matcher, { group }, card, clauses) {
  const { question, phrases, subjects } = matcher.query;
  const fitsOf = (/** @type {string[]} */ texts = []) => texts.map((text) => matcher.fit(text));
  const title = matcher.fit(card.title);
  const names = fitsOf(card.names);
  const quotes = (/** @type {string} */ text) => phrases.some((phrase) => matcher.quotes(text, phrase));
  const isQuoted = phrases.length > 0 && !quotes(card.title);
  const markable = isQuoted ? clauses.filter((clause) => quotes(textOf(clause))) : clauses;
  const weighed = weighClauses(matcher, card, markable, title);
  const former = fitsOf(card.former);
  const fits = [...weighed.map(({ fit }) => fit), ...former];
  const above = fitsOf(card.trail.slice(1));
  const context = union([title, ...above].map(({ found }) => found));
  const sentences = [title, ...former, ...weighed.flatMap((each) => each.sentences)];
  const inContext = sentences.map(({ found }) => union([found, context]));
  const isTerm = group.kind === "glossary"; // Terms are short and have many names, whatever is asked.
  const signs = {
    named: Math.max(asName(title), 0.85 * most(names, asName), 0.6 * most(fitsOf(card.labels), asName)),
    titleAsked: title.whole,
    titleOrder: title.order,
    otherName: most(names, ({ share, whole, exact }) => (isTerm && !exact ? 0 : share * whole)),
    aboveNamed: most(above, asName),
    sentence: most(inContext, (found) => matcher.share(found)),
    asking: most(inContext, (found) => matcher.shareOfQuestion(found)),
    opening: weighed.find(({ clause }) => clause === clauses[0])?.sentences[0].share ?? 0,
    order: most([title, ...fits], ({ order }) => order ** 2),
    asked: most(weighed, ({ signs }) => signs.asked),
    answer: question.isQuestion ? (weighed[0]?.score ?? 0) : 0,
    row: Number(question.isQuestion && weighed[0]?.clause.kind === "row"),
    parts: question.isQuestion ? Math.log(1 + (card.parts ?? 0)) : 0,
  };
  const isNamed = [title, ...names].some(({ share, found }) => share > 0.6 && found.size === subjects.length);
  return {
    boost: Math.exp(weightedSum(signs, WEIGHTS) / FIRST_RANKING),
    marked: isNamed && !isQuoted && !question.isQuestion ? [] : toMark(weighed, question.isQuestion),
    name: [title, ...names].reduce((best, fit) => (asName(fit) > asName(best) ? fit : best)),
  };
}

/** Whether it holds every quoted phrase. @param {Matcher} matcher @param {Card} card */
export function holdsPhrases(matcher, { title, names = [], clauses, former = [] }) {
  const texts = [title, ...names, ...clauses.map(textOf), ...former];
  return matcher.query.phrases.every((phrase) => texts.some((text) => matcher.quotes(text, phrase)));
}

/** @param {Fit} fit */
function asName({ whole, share, exact }) {
  return whole ** 2 * share * (exact ? EXACT_NAME : 1);
}
