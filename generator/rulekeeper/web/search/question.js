/** Reads a query as a question: which part asks, and what kind of answer it wants. The patterns are English. */

import { words } from "./words.js";

const ASKS =
  /^(?:(?:so|and|but|ok)\W+)?(?:how|what|when|where|which|who|why|can|could|do|does|did|is|are|am|may|must|should|will|would|if)(?:s|n?t)?\b./;
/** A question may also follow its situation with no stop between. */
const ASKS_MIDWAY = /\bhow (?:many|much|far|long|often)\b|\b(?:can|do|does) (?:i|we|he|she|they)\b/;
const NUMBER = String.raw`\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half|twice|double)\b`;
const TIME = "turns?|rounds?|phases?|seconds?|minutes?|hours?|days?|weeks?|months?|years?";

/** How each kind is asked for, how an answer of that kind reads, and the words that only ask. */
const KINDS = /** @type {[asked: RegExp, answered: RegExp, asking?: string][]} */ ([
  [
    /\bhow (?:far|close|near|big|wide|high|tall)\b|\b(?:range|distance|radius|size)\b/,
    /\d ?(?:["”″'’]|-?(?:ft|feet|foot|cm|mm|m|inch|inches|yards?|miles?|squares?|hexes|spaces?)\b)/,
    "far close near big wide high tall apart together",
  ],
  [
    /\bhow long\b|\bduration\b/,
    new RegExp(
      String.raw`\b(?:lasts?|until)\b|(?:${NUMBER}|\ban?|\bthe) (?:${TIME})\b(?<!the (?:turn|round))`,
    ),
    "long",
  ],
  [
    /\bhow (?:many|much)\b|\b(?:cost|price|budget|dc)\b/,
    new RegExp(`${NUMBER}|\\b(?:as many|number|each)\\b`),
    "many much",
  ],
  [
    /\bhow (?:often|many times)\b|\b(?:again|twice|reuse|second time|more than once|multiple)\b/,
    /\b(?:once|twice|again|one use|only one|any number|more than one)\b/,
    "often times",
  ],
  [
    /\bwhat (?:\w+ ){0,4}(?:roll|die|dice|need)\b|\bwhich die\b|\b(?:chance|odds)\b|\bdo i roll\b/,
    /\b\d*d\d|\d\+|\brolls? (?:a|an|one|two|is|of|under|over)\b|\d or (?:more|higher|less|lower)|-in-\d|\bno roll\b/,
  ],
  [
    /(?:^|[,.] )when\b|\b(?:what|which) (?:turn|phase|round|point)\b|\bbefore or after\b/,
    /\b(?:when|whenever|before|after|once|during|phase|starts|begins|ends|(?:start|end|beginning) of|each time)\b/,
  ],
  [/(?:^|[,.] )where\b/, /\b(?:places?|placed|within|edge|zone|touching|from the|at the|anywhere)\b/],
  [/\bwho\b(?! is| has)/, /\b(?:players?|whoever|who|winner|owner|holder|chooses?|picks?|decides?|first)\b/],
  [
    /\b(?:max|maximum|limit|cap|most|minimum|how many .* can|how (?:much|big) .*can)\b/,
    /\b(?:maximum|minimum|limit|cap|at most|at least|more than|no more|up to|exceed)\b/,
  ],
  [
    /\b(?:stacks?|cumulative|add up|add together|combine)\b/,
    /\b(?:stacks?|cumulative|added|together|multiple|highest|only (?:the|one)|every)\b/,
  ],
  [
    /\b(?:means?|meaning|stands? for)\b/,
    /\b(?:means?|stands? for|measures|represents?|is (?:a|an|the))\b/,
    "stand",
  ],
  [/\bwhat (?:happens|if)\b/, /\b(?:if|when|on a|instead)\b/],
  [
    /\b(?:have to|need to|must|do \w+ need|required|mandatory)\b/,
    /\b(?:must|requires?|required|need|may|instead|cannot)\b/,
  ],
  [
    /(?:^|[,.] )(?:can|may|could)\b|\b(?:allowed|legal|possible)\b|\bhow (?:do|can) (?:i|you|we)\b/,
    /\b(?:may|can|cannot|can['’]t|never|must|only|allows?|allowed)\b/,
  ],
]);

/**
 * @typedef {{words: Set<string>, isQuestion: boolean, answers: RegExp[], asking: Set<string>}} Question
 *   `words` leaves out the sentences that only set the scene. `asking` holds words such as "far" in "how far".
 */

/** @param {string} typed @returns {Question} */
export function readQuestion(typed) {
  const sentences = sentencesOf(typed.toLowerCase().replace(/['’]/g, ""));
  const questions = sentences.filter((sentence) => sentence.endsWith("?") || ASKS.test(sentence));
  const asked = (questions.length ? questions : sentences).join(" ");
  const kinds = KINDS.filter(([pattern]) => pattern.test(asked));
  const isQuestion =
    questions.length > 0 || ASKS_MIDWAY.test(asked) || asked.split(/, /).some((part) => ASKS.test(part));
  return {
    words: new Set(words(asked)),
    isQuestion,
    answers: kinds.map(([, answered]) => answered),
    asking: new Set(isQuestion ? kinds.flatMap(([, , asking]) => asking?.split(" ") ?? []) : []),
  };
}

/** @param {string} text */
export function sentencesOf(text) {
  return text.trim().split(/(?<=[^.\s]{2}[.?!])\s+/);
}
