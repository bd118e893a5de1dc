/** On every page: watches for newer rules, and has the worker keep the copy up to date. */

import { siteRoot } from "../site.js";
import { isBuilt, usesCopy, watch } from "./freshness.js";

/**
 * @typedef {"update" | "report" | "keep" | "remove" | "leave"} Wish
 * @typedef {{ wish: Wish, page?: string, picks?: import("./parts.js").Picks }} Message
 */

const WORKER = "offline-worker.js";
const workers = navigator.serviceWorker;

/** @returns {Promise<ServiceWorker>} This site's own, not that of a site higher up on the same host. */
async function ownWorker() {
  const registration = await workers.register(new URL(WORKER, siteRoot));
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker) throw new Error("The browser keeps no worker.");
  return worker;
}

/** @param {Wish} wish @param {import("./parts.js").Picks} [picks] @returns {Promise<import("./worker/update.js").Progress>} */
export async function ask(wish, picks) {
  const { port1, port2 } = new MessageChannel();
  (await ownWorker()).postMessage({ wish, picks, page: location.href }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** Asks the worker to update the copy. If that fails, as in a private window, the site works without one. */
const update = () => ask("update").catch(() => undefined);

/** Reloads a stale page that the browser showed from its own cache, as it may where there is no worker. */
async function reloadIfOutdated() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.transferSize !== 0 || visit.type === "reload") return;
  /** @param {RequestCache} cache */
  const page = async (cache) => (await fetch(visit.name, { cache })).text();
  if ((await page("force-cache")) !== (await page("no-cache"))) location.reload();
}

export function start() {
  if (!workers?.controller) reloadIfOutdated().catch(() => undefined);
  if (isBuilt) watch();
  if (!workers) return;
  workers.onmessage = (event) => event.data?.checked && usesCopy(event.data.checked);

  if (!isBuilt) {
    // A built site was once served at this address.
    if (workers.controller?.scriptURL.endsWith(`/${WORKER}`))
      workers.controller.postMessage({ wish: "leave" });
    return;
  }
  const afterLoading = () => setTimeout(update, 500);
  if (document.readyState === "complete") afterLoading();
  else addEventListener("load", afterLoading);
  addEventListener("online", update);
  workers.oncontrollerchange = update; // an earlier release's worker may have been the one asked
  document.addEventListener("visibilitychange", () => document.hidden || update());
}
