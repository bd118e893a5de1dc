// The Quote buttons: one for a rule, a quiet one for each clause, and one for selected words.

const RULE = "[data-quote-url]";

/** @type {typeof import("./quotes.js") | undefined} */
let loaded;

/**
 * Loads the quoting code and uses it, at once if it is there: Safari lets a page copy only straight after a
 * tap.
 * @param {(quotes: typeof import("./quotes.js")) => void} use
 */
function withQuotes(use) {
  if (loaded) return use(loaded);
  import("./quotes.js").then((quotes) => {
    loaded = quotes;
    use(quotes);
  });
}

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
    button?.addEventListener("click", () => withQuotes((quotes) => quotes.quoteWhole(rule)));
  }
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(type, () => withQuotes(() => {}), { once: true, passive: true });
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
  withQuotes((quotes) => quotes.quoteResult(button, lines, url));
}

/** @param {Element} rule */
function addClauseButtons(rule) {
  for (const clause of rule.querySelectorAll("[data-clause]")) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "rk-quote-clause";
    button.title = "Quote this";
    button.ariaLabel = `Quote clause ${clause.getAttribute("data-clause")} of ${rule.getAttribute("data-quote-title")}`;
    button.addEventListener("click", () => withQuotes((quotes) => quotes.quoteWhole(rule, clause)));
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
  let chosen = [];
  /** @type {number | undefined} */
  let hiding;
  /** @param {typeof import("./quotes.js")} quotes */
  function follow(quotes) {
    const selection = getSelection();
    const selected = selection?.isCollapsed === false ? quotes.quotesIn(selection.getRangeAt(0)) : [];
    clearTimeout(hiding);
    if (selected.length) {
      chosen = selected;
      button.hidden = false;
    } else {
      // A tap on the button may clear the selection before the click arrives.
      hiding = setTimeout(() => (button.hidden = document.activeElement !== button), 300);
    }
  }
  document.addEventListener("selectionchange", () => withQuotes(follow));
  button.addEventListener("click", () => {
    withQuotes((quotes) => quotes.offer(chosen));
    button.hidden = true;
  });
}
