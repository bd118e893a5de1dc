// The Quote buttons: one for a rule, a quiet one for each clause, and one for selected words.

import { offer } from "./panel.js";
import { linesOf, selectedIn } from "./words.js";

const RULE = "[data-quote-url]";

export function start() {
  // A chapter may hold thousands of clauses, so only those near the screen are given buttons.
  const nearby = new IntersectionObserver(
    (sightings) => {
      for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
        nearby.unobserve(target);
        addClauseButtons(target);
      }
    },
    { rootMargin: "400% 0px" },
  );
  for (const rule of document.querySelectorAll(RULE)) {
    nearby.observe(rule);
    const button = rule.querySelector("[data-quote]");
    button?.removeAttribute("hidden");
    button?.addEventListener("click", () => offer([quoteOf(rule, linesOf(rule), [])]));
  }
  watchSelection();
}

/**
 * Quotes a calculator's result, in the name of the rule that the button stands in.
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
 * A link to the clauses from one to another, or to the first if the two are not of one wording.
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
 * A quote for each rule that the selection reaches into, since each has its own standing and link.
 * @param {Range} range
 */
function quotesIn(range) {
  const rules = [...document.querySelectorAll(RULE)].filter((rule) => range.intersectsNode(rule));
  return rules.flatMap((rule) => {
    const selected = selectedIn(rule, range);
    return selected ? quoteOf(rule, selected.lines, selected.clauses) : [];
  });
}

/** @param {Element} rule */
function addClauseButtons(rule) {
  for (const clause of rule.querySelectorAll("[data-clause]")) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "rk-quote-clause";
    button.title = "Quote this";
    button.ariaLabel = `Quote clause ${clause.getAttribute("data-clause")} of ${creditOf(rule).title}`;
    button.addEventListener("click", () => offer([quoteOf(rule, linesOf(clause), [clause])]));
    if (clause instanceof HTMLTableRowElement) clause.lastElementChild?.append(button);
    else clause.insertBefore(button, clause.querySelector(":scope > :is(ul, ol)"));
  }
}

function watchSelection() {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "rk-button rk-primary rk-quote-selection";
  button.textContent = "Quote selection";
  button.hidden = true;
  document.body.append(button);
  /** @type {import("./formats.js").Quote[]} */
  let quotes = [];
  /** @type {number | undefined} */
  let hiding;
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const selected = selection?.isCollapsed === false ? quotesIn(selection.getRangeAt(0)) : [];
    clearTimeout(hiding);
    if (selected.length) {
      quotes = selected;
      button.hidden = false;
    } else {
      // A tap on the button may clear the selection before the click arrives.
      hiding = setTimeout(() => (button.hidden = document.activeElement !== button), 300);
    }
  });
  button.addEventListener("click", () => {
    offer(quotes);
    button.hidden = true;
  });
}
