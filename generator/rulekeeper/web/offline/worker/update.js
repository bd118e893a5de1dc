/** Brings the copy up to date. An update that is cut off changes nothing, and the next one carries on from it. */

import { affordableParts, idOf, wantedParts } from "../parts.js";
import { download, fetchSummary } from "./download.js";
import { PublishedSite } from "./published.js";
import { begin, changeState, dropOutdated, erase, NAME, readState, switchTo } from "./store.js";

/**
 * @typedef {object} Activity
 * @property {"checking" | "saving" | "current" | "waiting" | "failed" | "full"} phase
 *   "waiting" is for the reader to ask, and "full" is the device.
 * @property {number} [bytes] What there is to download.
 * @property {number} [saved] How much of that has arrived.
 * @typedef {Activity & import("./store.js").State} Progress
 */

const AT_ONCE_UNASKED = 2;
const AT_ONCE_ASKED = 6;

/** @type {Activity} */
let activity = { phase: "failed" }; // what a page is told if the browser stopped the worker in mid-update
/** @type {Promise<void> | undefined} */
let running;
let stopper = new AbortController();

/** @returns {Promise<Progress>} */
export async function progress() {
  return { ...activity, ...(await readState()) };
}

/** @param {"keep" | "remove"} choice @param {import("../parts.js").Picks} [picks] */
export async function choose(choice, picks) {
  stopper.abort();
  await running;
  await navigator.locks.request(NAME, async () => {
    const { summary } = await readState();
    if (choice === "remove") await erase();
    await changeState({ choice, picks, summary });
  });
}

/** @param {string} page The path of the page that asks. */
export async function update(page) {
  // The update under way knows nothing of this season.
  while (running && page.startsWith("seasons/")) await running;
  running ??= attempt(page).finally(() => {
    running = undefined;
  });
  return running;
}

/** @param {string} page */
async function attempt(page) {
  stopper = new AbortController();
  activity = { phase: "checking" };
  const { signal } = stopper;
  try {
    // The worker of an earlier release may still be at it.
    await navigator.locks.request(NAME, { signal }, () => catchUp(page, signal));
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    activity = { phase: isFull ? "full" : "failed" };
  }
}

/** @param {string} page @param {AbortSignal} stop */
async function catchUp(page, stop) {
  const checked = Date.now();
  const [summary, state] = [await fetchSummary(stop), await readState()];
  const site = new PublishedSite(summary, state, stop);
  // Before all else, because the rest may take long, or never get through.
  if (state.summary?.withdrawals !== summary.withdrawals) await dropOutdated(await site.listingOfHeld());

  const season = summary.parts.find(({ kind, address }) => kind === "season" && page.startsWith(address));
  const picks = { ...state.picks, sections: { ...state.picks?.sections } };
  if (season) picks.sections[season.address] = true;
  await changeState({ summary, picks });

  const wanted = state.choice === "remove" ? [] : wantedParts(summary, picks);
  const parts =
    state.choice === "keep"
      ? wanted
      : await affordableParts(wanted, summary.unasked, (part) => site.bytesMissing(part));
  if (!parts.length) {
    // This may last for good, so the copy must not go on showing what has since been changed.
    await dropOutdated(await site.listingOfHeld());
    activity = { phase: "waiting" };
    return;
  }

  const version = parts.map((part) => part.version).join("-");
  if (version !== state.version || (await readState()).hasGaps) {
    const listing = await site.listing(parts);
    const missing = await site.missing(listing);
    activity = { phase: "saving", bytes: missing.reduce((sum, file) => sum + file.bytes, 0), saved: 0 };
    await begin(version, listing);
    await inTurns(missing, state.choice === "keep" ? AT_ONCE_ASKED : AT_ONCE_UNASKED, async (file) => {
      const get = () => download(file, summary.version, stop);
      await get().catch(get); // among hundreds of requests, a weak signal often loses one
      activity.saved = (activity.saved ?? 0) + file.bytes;
    });
  }
  await switchTo({
    version,
    checked,
    published: summary.version,
    parts: Object.fromEntries(parts.map((part) => [idOf(part), part.version])),
    isWhole: summary.parts.every((part) => part.pictures || parts.includes(part)),
  });
  activity = { phase: "current" };
}

/**
 * Stops at the first failure, but returns only when nothing is under way any more.
 * @template T @param {T[]} items @param {number} atOnce @param {(item: T) => Promise<void>} handle
 */
async function inTurns(items, atOnce, handle) {
  const queue = (function* () {
    yield* items; // unlike an array's iterator, a generator closes when one of its loops throws
  })();
  const lanes = Array.from({ length: atOnce }, async () => {
    for (const item of queue) await handle(item);
  });
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
