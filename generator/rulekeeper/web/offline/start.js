/** On every page: says when it comes from the copy, and has the worker keep the copy up to date. */

import { siteRoot } from "../site.js";

/** @typedef {"update" | "report" | "keep" | "remove"} Wish */

const WORKER = "offline-worker.js";
const workers = navigator.serviceWorker;
// Only a built site links its manifest. A preview is never kept.
const isBuilt = document.querySelector("link[rel=manifest]") !== null;

/** @param {number} checked @param {boolean} isWhole */
const showAge = async (checked, isWhole) => (await import("./age.js")).showAge(checked, isWhole);

/** @returns {Promise<ServiceWorker>} This site's own, not that of a site higher up on the same host. */
async function ownWorker() {
  const registration = await workers.register(new URL(WORKER, siteRoot), { type: "module" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker) throw new Error("The browser keeps no worker.");
  return worker;
}

/** @param {Wish} wish @param {ServiceWorker} [worker] @returns {Promise<import("./update.js").Progress>} */
export async function ask(wish, worker) {
  const { port1, port2 } = new MessageChannel();
  (worker ?? (await ownWorker())).postMessage(wish, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** Where it fails, as in a private window, the site works as it would without a copy. */
const update = () => ask("update").catch(() => undefined);

/** With no worker to prevent it, the browser may have shown this page from its own cache, without asking. */
async function reloadIfOutdated() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.transferSize !== 0 || visit.type === "reload") return;
  /** @param {RequestCache} cache */
  const page = async (cache) => (await fetch(visit.name, { cache })).text();
  if ((await page("force-cache")) !== (await page("no-cache"))) location.reload();
}

export function start() {
  if (!workers?.controller) reloadIfOutdated().catch(() => undefined);
  if (!workers) return;
  const mark = document.querySelector("meta[name=rk-copy-checked]");
  if (mark) showAge(Number(mark.getAttribute("content")), true);
  workers.onmessage = (event) => event.data?.checked && showAge(event.data.checked, false);

  if (!isBuilt) {
    // A built site was once served at this address. Its worker will find that it has gone, and leave.
    if (workers.controller?.scriptURL.endsWith(`/${WORKER}`)) ask("update", workers.controller);
    return;
  }
  const afterLoading = () => setTimeout(update, 500);
  if (document.readyState === "complete") afterLoading();
  else addEventListener("load", afterLoading);
  addEventListener("online", update);
  document.addEventListener("visibilitychange", () => document.hidden || update());
}
