/** Brings the copy up to date. An update that is cut off changes nothing, and the next one carries on from it. */

import { download, fetchListing, fetchSummary, isStored } from "./download.js";
import { begin, changeState, erase, NAME, readListing, readState, switchTo } from "./store.js";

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
/** @type {Promise<boolean> | undefined} */
let running;
let stopper = new AbortController();

/** @returns {Promise<Progress>} */
export async function progress() {
  return { ...activity, ...(await readState()) };
}

/** @param {"keep" | "remove"} choice */
export async function choose(choice) {
  stopper.abort();
  await running;
  await navigator.locks.request(NAME, async () => {
    if (choice === "remove") await erase();
    await changeState({ choice });
  });
}

/** @returns {Promise<boolean>} False if the site has gone from this address, or a preview stands there now. */
export function update() {
  running ??= attempt().finally(() => {
    running = undefined;
  });
  return running;
}

async function attempt() {
  stopper = new AbortController();
  activity = { phase: "checking" };
  const { signal } = stopper;
  try {
    // The worker of an earlier release may still be at it.
    return await navigator.locks.request(NAME, { signal }, async () => {
      const summary = await fetchSummary(signal);
      await (summary ? catchUp(summary, signal) : erase());
      return summary !== undefined;
    });
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    activity = { phase: isFull ? "full" : "failed" };
    return true;
  }
}

/** @param {import("./download.js").Summary} summary @param {AbortSignal} stop */
async function catchUp(summary, stop) {
  const checked = Date.now();
  const { version, choice } = await readState();
  /** @param {number} bytes */
  const mustWait = (bytes) => {
    const waits = choice === "remove" || (choice !== "keep" && bytes > summary.unasked);
    activity = { phase: waits ? "waiting" : "saving", bytes, saved: 0 };
    return waits;
  };

  if (version !== summary.version) {
    if (!version && mustWait(summary.bytes)) return;
    const [listing, former] = [await fetchListing(summary, stop), await readListing(version)];
    const missing = [];
    for (const [path, [bytes, hash]] of Object.entries(listing)) {
      const formerHash = former[path]?.[1];
      if (!(await isStored(path, hash, summary.version))) missing.push({ path, bytes, hash, formerHash });
    }
    if (mustWait(missing.reduce((sum, file) => sum + file.bytes, 0))) return;
    await begin(summary.version, listing);
    await inTurns(missing, choice === "keep" ? AT_ONCE_ASKED : AT_ONCE_UNASKED, async (file) => {
      const get = () => download(file, summary.version, stop);
      await get().catch(get); // among hundreds of requests, a weak signal often loses one
      activity.saved = (activity.saved ?? 0) + file.bytes;
    });
  }
  await switchTo(summary.version, checked);
  activity = { phase: "current", bytes: summary.bytes };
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
