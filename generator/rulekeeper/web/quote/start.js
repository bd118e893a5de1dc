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
    button?.addEventListener("click", () => quote(rule, linesOf(rule)));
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
  offer({ ...creditOf(button.closest(RULE)), lines, url });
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
 * @param {Element} [clause]
 */
function quote(rule, lines, clause) {
  const whole = rule.getAttribute("data-quote-url") ?? "";
  // A wording that is not recorded has no fragment, and so no link to a clause.
  const address = clause && whole.includes("#") ? `${whole}-${clause.getAttribute("data-clause")}` : whole;
  const credit = creditOf(rule);
  offer({
    ...credit,
    lines: lines.length ? lines : [credit.title],
    url: new URL(address, location.href).href,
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
    button.addEventListener("click", () => quote(rule, linesOf(clause), clause));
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
  /** @type {(() => void) | undefined} */
  let quoteSelection;
  /** @type {number | undefined} */
  let hiding;
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : null;
    const start = range?.startContainer;
    const rule = (start instanceof Element ? start : start?.parentElement)?.closest(RULE);
    const selected = rule && range && selectedIn(rule, range);
    clearTimeout(hiding);
    if (selected) {
      quoteSelection = () => quote(rule, selected.lines, selected.clause);
      button.hidden = false;
    } else {
      // A tap on the button may clear the selection before the click arrives.
      hiding = setTimeout(() => (button.hidden = document.activeElement !== button), 300);
    }
  });
  button.addEventListener("click", () => {
    quoteSelection?.();
    button.hidden = true;
  });
}
