/** Fetches the files of one version of the site, and refuses those of any other. */

import { siteRoot } from "./scope.js";
import { readFile, writeFile } from "./store.js";

const SILENCE_MS = 20_000;
const SLOWEST_BYTES_A_MS = 5;
// On a file that did not match its hash: the one version for which it was accepted.
const ACCEPTED_FOR = "Accepted-For";

/**
 * @param {string} path
 * @param {number} bytes
 * @param {AbortSignal} stop
 * @param {RequestCache} [cache]
 */
async function request(path, bytes, stop, cache = "no-store") {
  stop.throwIfAborted();
  const stopper = new AbortController();
  const abort = () => stopper.abort();
  stop.addEventListener("abort", abort);
  const timer = setTimeout(abort, SILENCE_MS + bytes / SLOWEST_BYTES_A_MS);
  try {
    const address = path.replace(/(^|\/)index\.html$/, "$1").split("/");
    const url = siteRoot + address.map(encodeURIComponent).join("/");
    const response = await fetch(url, { cache, priority: "low", signal: stopper.signal });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return { content: await response.arrayBuffer(), type: response.headers.get("Content-Type") ?? "" };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", abort);
  }
}

/** @param {ArrayBuffer} content */
async function fingerprint(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 6);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {AbortSignal} stop @returns {Promise<import("../parts.js").Summary>} */
export async function fetchSummary(stop) {
  return new Response((await request("offline-copy/summary.json", 0, stop)).content).json();
}

/** @param {import("../parts.js").Part} part @param {AbortSignal} stop @returns {Promise<import("./store.js").Listing>} */
export async function fetchListing({ version, bytes }, stop) {
  const { content } = await request(`offline-copy/files-${version}.json`, bytes / 100, stop, "default");
  if ((await fingerprint(content)) !== version) throw new Error("The site is being published.");
  return new Response(content).json();
}

/** @param {string} path @param {string} hash @param {string} version */
export async function isStored(path, hash, version) {
  const stored = await readFile(path, hash);
  return stored !== undefined && (stored.headers.get(ACCEPTED_FOR) ?? version) === version;
}

/**
 * @param {{ path: string, bytes: number, hash: string, formerHash?: string }} file
 * @param {string} version
 * @param {AbortSignal} stop
 */
export async function download(file, version, stop) {
  const { content, type } = await request(file.path, file.bytes, stop);
  const hash = await fingerprint(content);
  const headers = new Headers({ "Content-Type": type });
  if (hash !== file.hash) {
    // Some hosts rewrite the pages that they serve, so a strange hash alone proves nothing.
    const isOfAnotherVersion = hash === file.formerHash || (await fetchSummary(stop)).version !== version;
    if (isOfAnotherVersion) throw new Error("The site is being published.");
    headers.set(ACCEPTED_FOR, version);
  }
  await writeFile(file.path, file.hash, new Response(content, { headers }));
}
