/**
 * The service worker. It answers the site's requests, and keeps the copy up to date when a page asks.
 * The build joins it and its imports into one classic script.
 */

import { answer } from "./answer.js";
import { pathOf, siteRoot } from "./scope.js";
import { erase } from "./store.js";
import { choose, progress, update } from "./update.js";

/**
 * TypeScript cannot load the types of a page and of a worker at once, so this names the few that are used.
 * @typedef {{ waitUntil(work: Promise<unknown>): void }} Extendable
 * @typedef {Extendable & { request: Request, clientId: string, respondWith(answer: Promise<Response>): void }} Fetch
 * @type {{
 *   registration: ServiceWorkerRegistration,
 *   clients: { claim(): Promise<void>, get(id: string): Promise<MessagePort | undefined> },
 *   skipWaiting(): Promise<void>,
 *   oninstall: () => void,
 *   onactivate: (event: Extendable) => void,
 *   onfetch: (event: Fetch) => void,
 *   onmessage: (event: Extendable & MessageEvent<import("../start.js").Message>) => void,
 * }}
 */
const worker = /** @type {any} */ (self);

const REPORT_MS = 400;
const UNATTENDED_MS = 240_000; // a browser stops a worker whose event has lasted five minutes

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(siteRoot.href)) return;
  /** @param {number} checked */
  const tellPage = async (checked) => (await worker.clients.get(event.clientId))?.postMessage({ checked });
  event.respondWith(answer(event.request, tellPage));
};

worker.onmessage = (event) => event.waitUntil(grant(event.data, event.ports[0]));

/** @type {Promise<unknown>} */
let work = Promise.resolve();

/**
 * Starts the work, and reports how it stands a moment later.
 * @param {import("../start.js").Message} message
 * @param {MessagePort} port
 */
async function grant({ wish, page, picks }, port) {
  if (wish === "leave") return leave();
  if (wish === "keep" || wish === "remove") await choose(wish, picks);
  // A page of an earlier release sends only a word.
  if (wish !== "report") work = update(pathOf(page ?? siteRoot.href));
  await Promise.race([work, pause(REPORT_MS)]);
  port.postMessage(await progress());
  await Promise.race([work, pause(UNATTENDED_MS)]);
}

/**
 * Removes the copy if the site has gone. A missing summary alone may be a deploy in progress, so only a
 * preview asks for this.
 */
async function leave() {
  const summary = await fetch(`${siteRoot}offline-copy/summary.json`, { cache: "no-store" });
  if (summary.status !== 404) return;
  await choose("remove");
  await erase();
  await worker.registration.unregister();
}
