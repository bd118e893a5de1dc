/** Marks the query's words in a text, and cuts a long one down to the sentences that matter. */

import { isFiller, isVague } from "./forms.js";
import { sentencesOf } from "./question.js";
import { findableTokens } from "./words.js";

/**
 * @import { Matcher } from "./matcher.js"
 * @typedef {[text: string, marked: boolean][]} Marked
 */

const LONGEST = 260;
const LEAD_IN = 60;

/** @param {Matcher} matcher @param {string} text @param {boolean} [fromStart] As a ruling's "No." must be. */
export function excerptOf(matcher, text, fromStart = false) {
  const { isQuestion, asking } = matcher.query.question;
  const hits = findableTokens(text)
    .filter(({ word }) => matcher.wants(word))
    .filter(({ word }) => !(isQuestion && (isVague(word) || isFiller(word) || asking.has(word))))
    .sort((a, b) => a.start - b.start);
  let [from, to] = text.length > LONGEST ? bestSentences(matcher, text, fromStart) : [0, text.length];
  if (to - from > 2 * LONGEST) {
    const wordEdge = (/** @type {number} */ at) => at + text.slice(at, at + 15).indexOf(" ") + 1;
    const first = hits.find(({ start }) => start >= from && start < to)?.start ?? from;
    if (!fromStart && first - from > LEAD_IN) from = wordEdge(first - LEAD_IN);
    to = Math.min(to, wordEdge(from + LONGEST));
  }
  /** @type {Marked} */
  const pieces = from ? [["… ", false]] : [];
  let at = from;
  for (const { start, end } of hits) {
    if (start < from || end <= at || end > to) continue;
    pieces.push([text.slice(at, start), false], [text.slice(Math.max(at, start), end), true]);
    at = end;
  }
  pieces.push([text.slice(at, to) + (to < text.length ? " …" : ""), false]);
  return pieces.filter(([piece]) => piece);
}

/**
 * Returns the span of the best sentence, with those after and before it that there is room for.
 * A sentence is kept whole, because its other half may say "unless".
 * @param {Matcher} matcher @param {string} text @param {boolean} fromStart
 */
function bestSentences(matcher, text, fromStart) {
  let end = 0;
  const spans = sentencesOf(text).map((sentence) => {
    const start = text.indexOf(sentence, end);
    end = start + sentence.length;
    const { share, order } = matcher.fit(sentence);
    return { start, end, score: fromStart ? 0 : share + order + matcher.kindFit(sentence) / 4 };
  });
  let first = spans.reduce((best, { score }, n) => (score > spans[best].score ? n : best), 0);
  let last = first;
  while (spans[last + 1] && spans[last + 1].end - spans[first].start <= LONGEST) last++;
  while (first > 0 && spans[last].end - spans[first - 1].start <= LONGEST) first--;
  return [spans[first].start, spans[last].end];
}
