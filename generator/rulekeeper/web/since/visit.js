// Remembers which record of a game this reader last saw. It is kept in the browser, and sent nowhere.

const NEW_VISIT_AFTER_MS = 6 * 3600_000;

/**
 * Notes this visit.
 * @param {URL} page The game's page of changes.
 * @param {number} record The game's latest.
 * @returns {{ record: number, at: number } | undefined} The visit before, or else how this one began.
 */
export function noteVisit(page, record) {
  const key = `rulekeeper.visit:${page.pathname}`;
  const now = { record, at: Date.now() };
  try {
    const { seen = now, before = now } = JSON.parse(localStorage.getItem(key) ?? "{}");
    const last = now.at - seen.at > NEW_VISIT_AFTER_MS ? seen : before;
    // An offline copy may be older than what was seen.
    now.record = Math.max(record, seen.record);
    localStorage.setItem(key, JSON.stringify({ seen: now, before: last }));
    return last === now ? undefined : last;
  } catch {
    return undefined; // storage is blocked
  }
}

/** In a chapter. */
export async function start() {
  const page = new URL(
    document.querySelector("[data-since]")?.getAttribute("data-since") ?? "",
    location.href,
  );
  try {
    const latest = await (await fetch(new URL("latest.json", page), { cache: "no-cache" })).json();
    const last = noteVisit(page, latest.record);
    if (last && last.record < latest.record)
      await (await import("./marks.js")).mark(page, last.record, latest.recent);
  } catch {
    // With no signal, there are no marks.
  }
}
