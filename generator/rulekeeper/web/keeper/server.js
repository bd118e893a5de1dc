// Asks the preview server to read and write sources. Only `rulekeeper serve` has this folder.

import { siteRoot } from "../site.js";

const tools = /** @type {HTMLElement} */ (document.querySelector("[data-preview-token]"));

/**
 * Resolves to the answer, or to `{ fault }` with a sentence for the keeper.
 * @param {string} action
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(action, request) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const headers = { "Rulekeeper-Token": tools.dataset.previewToken ?? "" };
  try {
    return await (await fetch(`/.preview/${action}`, { method: "POST", headers, body })).json();
  } catch {
    return { fault: "The preview is not running, so nothing was saved. Start it with: rulekeeper serve" };
  }
}

/**
 * Makes a change, and loads the page that shows it. Otherwise says why not, and returns the answer.
 * @param {string} action
 * @param {object} request
 * @param {(message: string) => void} say
 * @param {(answer: any) => void} [done] Called before the page goes.
 */
export async function change(action, request, say, done) {
  if (tools.ariaBusy) return undefined; // a second tap must not make the change twice
  tools.ariaBusy = "true";
  const answer = await ask(action, request);
  if (answer.fault) {
    tools.ariaBusy = null;
    say(answer.fault);
    return answer;
  }
  done?.(answer);
  const url = new URL(answer.address ?? location.href, siteRoot);
  if (url.pathname !== location.pathname) return location.replace(url);
  history.replaceState(null, "", url);
  return location.reload();
}
