// The words of a rule, read from the page as a reader sees them. The build marks what it adds to them.

const CLAUSE = "[data-clause]";
const UNQUOTED = "button, form, [hidden], [data-unquoted]";

/**
 * Returns the text of a node, without that of the clauses inside it.
 * @param {Node} node
 * @param {{ range?: Range, dead?: boolean }} only what lies in the range; `dead` reads a dead clause's words
 * @returns {string}
 */
function ownText(node, only = {}) {
  const { range, dead } = only;
  if (range && !range.intersectsNode(node)) return "";
  if (node instanceof Text) {
    const start = node === range?.startContainer ? range.startOffset : 0;
    return node.data.slice(start, node === range?.endContainer ? range.endOffset : undefined);
  }
  if (node instanceof HTMLImageElement) return node.alt;
  if (!(node instanceof Element)) return "";
  /** @param {Node} child */
  const isLeftOut = (child) =>
    child instanceof Element &&
    child.matches(`${CLAUSE}, ${UNQUOTED}`) &&
    !(dead && child.matches(`:is(del, a)[hidden]`));
  const text = [...node.childNodes]
    .filter((child) => !isLeftOut(child))
    .map((child) => ownText(child, only))
    .join("");
  // Struck words must not read as if they were in force.
  if (node.matches("s") && text && !dead) return `[struck out: ${text}]`;
  if (node.matches("[data-bracketed]") && tidy(text)) return ` (${tidy(text)})`;
  return node.matches("p, div, br, li, td, th") ? ` ${text} ` : text;
}

/** @param {string} text */
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/**
 * Returns an element's words, with "…" where the range cuts them.
 * @param {Element} element
 * @param {{ range?: Range, dead?: boolean }} only
 */
function excerpt(element, only) {
  const text = tidy(ownText(element, only));
  const whole = only.range ? tidy(ownText(element, { dead: only.dead })) : text;
  if (!text) return "";
  return `${whole.startsWith(text) ? "" : "… "}${text}${whole.endsWith(text) ? "" : " …"}`;
}

/** @param {HTMLTableRowElement} row */
const cellsOf = (row) => [...row.cells].filter((cell) => !cell.matches(UNQUOTED));

/**
 * Forums have no common table, so each cell is given with its heading. Part of a row keeps the row's name.
 * @param {HTMLTableRowElement} row
 * @param {{ range?: Range, dead?: boolean }} only
 */
function rowText(row, only) {
  const cells = cellsOf(row);
  const headings = [...(row.closest("table")?.rows ?? [])]
    .slice(0, 2)
    .filter((other) => !other.matches(CLAUSE))
    .map(cellsOf)
    .findLast((others) => others.length === cells.length);
  const texts = cells.map((cell) => excerpt(cell, only));
  if (!texts.some(Boolean)) return "";
  texts[0] ||= excerpt(cells[0], { dead: only.dead });
  const parts = texts.map((text, column) => {
    const heading = headings && tidy(ownText(headings[column]));
    if (!text) return excerpt(cells[column], { dead: only.dead }) && "…";
    return heading ? `${heading}: ${text}` : text;
  });
  return parts
    .filter(Boolean)
    .filter((part, at, kept) => part !== "…" || kept[at - 1] !== "…")
    .join(" | ");
}

/**
 * Returns the bullet or number that the page shows before a list's item.
 * @param {Element} clause
 */
function marker(clause) {
  const list = clause.parentElement;
  if (!(clause instanceof HTMLLIElement && list)) return "";
  if (!(list instanceof HTMLOListElement)) return "• ";
  let number = list.start - 1;
  for (const item of list.children) {
    number = Number(item.getAttribute("value") ?? number + 1);
    if (item === clause) break;
  }
  return `${clause.dataset.marker ?? `${number}.`} `;
}

/**
 * @param {Element} clause
 * @param {Range} [range]
 */
function lineOf(clause, range) {
  const fate = clause.getAttribute("data-dead");
  const only = { range, dead: fate !== null };
  const text = clause instanceof HTMLTableRowElement ? rowText(clause, only) : excerpt(clause, only);
  if (!text) return "";
  return (text.startsWith("…") ? "" : marker(clause)) + (fate ? `[${fate.toLowerCase()}: ${text}]` : text);
}

/**
 * Makes a line for each clause in an element, itself included. Dead clauses count only if the element is one.
 * @param {Element} element a rule or a clause
 */
export function linesOf(element) {
  const inside = element.querySelectorAll(
    element.matches("[data-dead]") ? CLAUSE : `${CLAUSE}:not([data-dead])`,
  );
  const clauses = element.matches(CLAUSE) ? [element, ...inside] : [...inside];
  return clauses.map((clause) => lineOf(clause)).filter(Boolean);
}

/**
 * Returns the selected words of one rule, and the clauses that they are in.
 * @param {Element} rule
 * @param {Range} range
 */
export function selectedIn(rule, range) {
  const parts = [...rule.querySelectorAll(CLAUSE)]
    .filter((clause) => range.intersectsNode(clause) && clause.getClientRects().length > 0)
    .map((clause) => ({ clause, line: lineOf(clause, range) }))
    .filter(({ line }) => line);
  return parts.length
    ? { lines: parts.map(({ line }) => line), clauses: parts.map(({ clause }) => clause) }
    : null;
}
