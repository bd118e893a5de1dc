// Remembers which record of a game this reader last saw. It is kept in the browser, and sent nowhere.

const NEW_VISIT_AFTER_MS = 6 * 3600_000;

/** @typedef {{ record: number, at: number }} Visit */

/** @param {URL} page */
const keyOf = (page) => `rulekeeper.visit:${page.pathname}`;

/**
 * Reads what is remembered. `last` is the visit before, or else how this one began.
 * @param {URL} page The game's page of changes.
 * @returns {{ seen?: Visit, last?: Visit }}
 */
function visits(page) {
  const { seen, before } = JSON.parse(localStorage.getItem(keyOf(page)) ?? "{}");
  return { seen, last: seen && Date.now() - seen.at > NEW_VISIT_AFTER_MS ? seen : before };
}

/**
 * Notes this visit, and returns the last.
 * @param {URL} page
 * @param {number} record The game's latest.
 */
export function noteVisit(page, record) {
  try {
    const { seen, last } = visits(page);
    // An offline copy may be older than what was seen.
    const now = { record: Math.max(record, seen?.record ?? 0), at: Date.now() };
    localStorage.setItem(keyOf(page), JSON.stringify({ seen: now, before: last ?? now }));
    return last;
  } catch {
    return undefined; // storage is blocked
  }
}

/**
 * Marks the rules that have changed since the last visit. Following a link to one rule is no visit to the
 * game.
 */
export async function start() {
  const root = /** @type {HTMLElement} */ (document.querySelector("[data-since]"));
  const [page, isOneRule] = [new URL(root.dataset.since ?? "", location.href), "history" in root.dataset];
  try {
    if (isOneRule && !visits(page).last) return;
    const latest = await (await fetch(new URL("latest.json", page), { cache: "no-cache" })).json();
    const last = isOneRule ? visits(page).last : noteVisit(page, latest.record);
    if (last && last.record < latest.record)
      await (await import("./marks.js")).mark(page, last.record, latest.recent);
  } catch {
    // With no signal, or no storage, there are no marks.
  }
}
