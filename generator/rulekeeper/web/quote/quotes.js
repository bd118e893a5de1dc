// What is quoted: the words, with the credit and the link that the build gives for them.

import { offer } from "./panel.js";
import { linesOf, selectedIn } from "./words.js";

export { offer };

const RULE = "[data-quote-url]";

/**
 * @param {Element} rule
 * @param {Element} [clause]
 */
export function quoteWhole(rule, clause) {
  offer([quoteOf(rule, linesOf(clause ?? rule), clause ? [clause] : [])]);
}

/**
 * @param {Element} button
 * @param {string[]} lines
 * @param {string} url
 */
export function quoteResult(button, lines, url) {
  offer([{ ...creditOf(button.closest(RULE)), lines, url }]);
}

/** @param {Element | null} rule null for a calculator in the manual */
function creditOf(rule) {
  return {
    title: rule?.getAttribute("data-quote-title") ?? document.title,
    facts: rule?.getAttribute("data-quote-facts") ?? location.host,
    notice: rule?.getAttribute("data-quote-notice") ?? "",
  };
}

/**
 * @param {Element} rule
 * @param {string[]} lines
 * @param {Element[]} clauses those that the lines are from, or none for the whole rule
 * @returns {import("./formats.js").Quote}
 */
function quoteOf(rule, lines, clauses) {
  /** @type {(name: string) => Record<string, string>} */
  const byClause = (name) => JSON.parse(rule.getAttribute(name) ?? "{}");
  const numbers = clauses.map((clause) => clause.getAttribute("data-clause") ?? "");
  const whole = rule.getAttribute("data-quote-url") ?? "";
  // A wording that is not recorded has no fragment, and so no link to a clause.
  const ownLink = (/** @type {string} */ number) => (whole.includes("#") ? `${whole}-${number}` : whole);
  const credit = creditOf(rule);
  const special = byClause("data-quote-clause-facts");
  const facts = [...new Set(numbers.map((number) => special[number] ?? credit.facts))];
  const links = numbers.map((number) => byClause("data-quote-links")[number] ?? ownLink(number));
  return {
    ...credit,
    facts: facts.length ? [...new Set(facts.flatMap((each) => each.split("; ")))].join("; ") : credit.facts,
    lines: lines.length ? lines : [credit.title],
    url: rangeLink(links[0] ?? whole, links.at(-1) ?? whole),
  };
}

/**
 * Links to the clauses from one to another, or to the first if the two are not of one wording.
 * @param {string} first
 * @param {string} last
 */
function rangeLink(first, last) {
  const url = new URL(first, location.href);
  const [from, to] = [first, last].map((link) => link.match(/^(.*#v-\w+)-(\w+)$/));
  if (from && to && from[1] === to[1] && from[2] !== to[2]) url.searchParams.set("to", to[2]);
  return url.href;
}

/**
 * Makes a quote for each rule that the selection reaches into, since each has its own standing and link.
 * @param {Range} range
 */
export function quotesIn(range) {
  const rules = [...document.querySelectorAll(RULE)].filter((rule) => range.intersectsNode(rule));
  return rules.flatMap((rule) => {
    const selected = selectedIn(rule, range);
    return selected ? quoteOf(rule, selected.lines, selected.clauses) : [];
  });
}
