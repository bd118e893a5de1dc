/** The page "Use offline": how the copy stands, and the buttons that save, remove and install it. */

import { dateAndAge } from "./age.js";
import { ask } from "./start.js";

/** @typedef {import("./update.js").Progress} Progress */

const panel = /** @type {HTMLElement} */ (document.querySelector("[data-offline-panel]"));
const [status, keep, remove, install] = [
  "[role=status]",
  "[data-choice=keep]",
  "[data-choice=remove]",
  "[data-install]",
].map((selector) => /** @type {HTMLElement} */ (panel.querySelector(selector)));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));

const megabytes = (bytes = 0) => `${Math.max(0.1, bytes / 1e6).toFixed(1)}\u00a0MB`;

/** @param {Progress} progress */
function describe({ phase, bytes, checked }) {
  const copy = checked ? `Your copy is from ${dateAndAge(checked)}.` : "No copy is saved on this device.";
  return {
    checking: checked ? `${copy} Looking for changes…` : "Looking at the site…",
    saving: `Saving ${megabytes(bytes)}…`,
    current: `Ready for use offline. The whole site (${megabytes(bytes)}) is saved on this device, and up to date.`,
    waiting: checked ? `${copy} The site has changed since.` : copy,
    failed: `${copy} The download did not get through. It will carry on from where it stopped.`,
    full: `${copy} This device has too little free space.`,
  }[phase];
}

/** @param {Progress} progress */
function show(progress) {
  const { phase, bytes, saved, version } = progress;
  const text = describe(progress);
  if (status.textContent !== text) status.textContent = text; // a screen reader speaks every change
  Object.assign(bar, { hidden: phase !== "saving", max: bytes || 1, value: saved ?? 0 });
  keep.hidden = !["waiting", "failed", "full"].includes(phase);
  keep.textContent =
    phase === "waiting" ? `${version ? "Update" : "Save"} the copy (${megabytes(bytes)})` : "Try again";
  remove.hidden = !version && phase !== "saving" && !progress.others.length;
  remove.textContent = version ? "Remove the copy" : "Stop and remove";
}

let turn = 0;

/** @param {import("./start.js").Wish} wish */
async function follow(wish) {
  const own = ++turn;
  for (let progress = await ask(wish); own === turn; progress = await ask("report")) {
    show(progress);
    if (progress.phase !== "checking" && progress.phase !== "saving") return;
  }
}

/** @param {"keep" | "remove"} choice */
function choose(choice) {
  if (choice === "keep") navigator.storage.persist(); // or the browser may drop the copy when space is short
  status.focus(); // the button is about to go
  follow(choice);
}

export function start() {
  status.tabIndex = -1;
  keep.addEventListener("click", () => choose("keep"));
  remove.addEventListener("click", () => choose("remove"));
  addEventListener("beforeinstallprompt", (offer) => {
    install.hidden = false;
    install.onclick = () => {
      install.hidden = true;
      /** @type {Event & { prompt(): void }} */ (offer).prompt();
    };
  });
  // If the browser allows no worker, the page's own text stays, and says what is needed.
  follow("update").catch(() => undefined);
}
