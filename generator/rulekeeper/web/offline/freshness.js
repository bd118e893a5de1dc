/** Knows whether this page still shows the published rules, and says so when it may not. */

import { siteRoot } from "../site.js";
import { dateAndAge, showNotice } from "./notice.js";

const CHECK_EVERY_MS = 60_000;
const PATIENCE_MS = 3000;
const TRUSTED_MS = 10 * 60_000;

// Only a built site links its manifest. A preview reloads by itself, and is never kept.
export const isBuilt = document.querySelector("link[rel=manifest]") !== null;
// The worker adds this to a page that it takes from the copy.
const mark = document.querySelector("meta[name=rk-copy-checked]");

/** The version of the site that this page belongs to. */
let version = mark?.getAttribute("data-version");
let confirmed = Date.now();
let isOutdated = false;
/** @type {{ label: string, checked: number } | undefined} */
let copy = mark ? { label: "Offline copy", checked: Number(mark.getAttribute("content")) } : undefined;

/** Returns when all that the page shows was last known to be the published rules. */
export const currentAsOf = () => Math.min(confirmed, copy?.checked ?? confirmed);

/** Notes on the page that something it asked for came from the copy. @param {number} checked */
export function usesCopy(checked) {
  copy ??= { label: "Partly the offline copy", checked };
  describe();
}

function describe() {
  if (isOutdated) showNotice("The rules have been updated, so this page may be out of date.");
  else if (copy) showNotice(`${copy.label} from ${dateAndAge(copy.checked)}`);
  else showNotice(Date.now() - confirmed > TRUSTED_MS ? `This page is from ${dateAndAge(confirmed)}` : "");
}

/** @returns {Promise<string | undefined>} Nothing, if the site cannot be reached. */
function publishedVersion() {
  return fetch(new URL("offline-copy/summary.json", siteRoot), { cache: "no-cache" })
    .then(async (response) => (await response.json()).version)
    .catch(() => undefined);
}

/** Asks the site, but does not wait long for it. @returns {Promise<boolean>} Whether it has newer rules. */
export async function hasNewer() {
  if (!isBuilt) return false;
  const asked = Date.now();
  const answer = publishedVersion().then((published) => {
    if (published && published === version) confirmed = asked;
    else if (published && version) isOutdated = true;
    describe();
  });
  await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  describe();
  return isOutdated;
}

export async function watch() {
  describe();
  const check = () => document.hidden || hasNewer();
  for (const event of ["focus", "online"]) addEventListener(event, check);
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  addEventListener("beforeprint", describe);
  document.addEventListener("visibilitychange", check);
  setInterval(check, CHECK_EVERY_MS);
  if (mark) check();
  else version = await publishedVersion();
}
