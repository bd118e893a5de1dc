/** Answers a request from the network if it can, and otherwise from the copy, saying how old that is. */

import { CODE, pathOf } from "./scope.js";
import { readFile, readListing, readState } from "./store.js";

const PATIENCE_MS = 3000;
const PATIENCE_AFTER_FAILURE_MS = 1000;
// Named by its content.
const PART_OF_SEARCH_INDEX = /(^|\/)search\/.+-[0-9a-f]{6}\.json$/;

const NO_COPY = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>No connection</title>
<main style="font: 18px/1.5 system-ui; max-width: 30em; margin: 15vh auto; padding: 0 16px"><h1>No connection</h1>
<p>This page is not saved on this device. When you have a signal, choose <b>Use offline</b> in the site’s menu.
<p><button style="font: inherit" onclick="history.back()">Go back</button>`;

let patience = PATIENCE_MS;

/**
 * @param {Request} request
 * @param {(checked: number) => void} tellPage Called where a page that is already open gets a stored file.
 */
export async function answer(request, tellPage) {
  const path = pathOf(request.url);
  if (CODE.test(path) || PART_OF_SEARCH_INDEX.test(path))
    return (await fromCopy(path))?.response ?? fetch(request);

  const isPage = request.mode === "navigate";
  const live = fromNetwork(request, path);
  const delay = new Promise((resolve) => setTimeout(resolve, patience));
  const prompt = await Promise.race([live, delay]);
  if (prompt instanceof Response && prompt.status < 500) return prompt;

  const stored = await fromCopy(path);
  if (stored) {
    patience = PATIENCE_AFTER_FAILURE_MS;
    if (path.endsWith(".html") && isPage) return dated(stored, 200);
    tellPage(stored.checked);
    return stored.response;
  }
  if (isPage && (await fromCopy(`${path}/index.html`))) {
    const folder = new URL(request.url);
    folder.pathname += "/";
    return Response.redirect(folder);
  }
  return (await live) ?? (isPage ? missingPage() : Response.error());
}

/**
 * Fetches a file from the host. The browser's own cache is used only if the host confirms it.
 * @param {Request} request
 * @param {string} path
 */
async function fromNetwork(request, path) {
  try {
    const response = await fetch(request, { cache: "no-cache" });
    // A connection can also hang halfway through.
    if (/\.(html|json)$/.test(path)) await response.clone().arrayBuffer();
    patience = PATIENCE_MS;
    return response;
  } catch {
    return undefined;
  }
}

/** @param {string} path */
async function fromCopy(path) {
  try {
    const { version, checked = 0, published = "", isWhole } = await readState();
    const hash = (await readListing(version))[path]?.[1];
    const response = hash ? await readFile(path, hash) : undefined;
    return response && { response, checked, published, isWhole };
  } catch {
    return undefined; // damaged storage must not take the live site down with it
  }
}

/** Answers for a page that the copy lacks. Only a copy of the whole site can tell that it does not exist. */
async function missingPage() {
  const stored = await fromCopy("404.html");
  return stored?.isWhole ? dated(stored, 404) : page([NO_COPY], 503);
}

/** @param {{ response: Response, checked: number, published: string }} stored @param {number} status */
async function dated({ response, checked, published }, status) {
  const mark = `<meta name="rk-copy-checked" content="${checked}" data-version="${published}">`;
  return page([await response.blob(), mark], status);
}

/** @param {BlobPart[]} parts @param {number} status */
function page(parts, status) {
  return new Response(new Blob(parts), { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}
