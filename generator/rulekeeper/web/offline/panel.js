/** The page "Use offline": how the copy stands, and the buttons that save, remove and install it. */

import { dateAndAge } from "./notice.js";
import { idOf, sizeOf } from "./parts.js";
import { megabytes, Picker } from "./picker.js";
import { ask } from "./start.js";

/** @typedef {import("./worker/update.js").Progress} Progress */

const panel = /** @type {HTMLElement} */ (document.querySelector("[data-offline-panel]"));
const [status, keep, remove, install] = [
  "[role=status]",
  "[data-choice=keep]",
  "[data-choice=remove]",
  "[data-install]",
].map((selector) => /** @type {HTMLElement} */ (panel.querySelector(selector)));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));

const picker = new Picker(/** @type {HTMLFormElement} */ (panel.querySelector("form")), () => show(latest));

/** @type {Progress} */
let latest;

/** @param {Progress} progress */
function describe({ phase, bytes, checked, hasGaps, summary, parts: held }) {
  const gaps = hasGaps ? ", without the pages that have changed since" : "";
  const copy = checked
    ? `Your copy is from ${dateAndAge(checked)}${gaps}.`
    : "No copy is saved on this device.";
  const saved = summary?.parts.filter((part) => held?.[idOf(part)]) ?? [];
  const isAll = saved.length === summary?.parts.length;
  const hasAllWanted = picker.parts.every((part) => held?.[idOf(part)]);
  return {
    checking: checked ? `${copy} Looking for changes…` : "Looking at the site…",
    saving: `Saving ${megabytes(bytes)}…`,
    current: hasAllWanted
      ? `Ready for use offline. ${isAll ? "The whole site" : "What is ticked"} (${megabytes(sizeOf(saved))}) is saved on this device, and up to date.`
      : "Some of what is ticked is not saved yet.",
    waiting: copy,
    failed: `${copy} The download did not get through. It will carry on from where it stopped.`,
    full: `${copy} This device has too little free space.`,
  }[phase];
}

/** @param {Progress} progress */
function show(progress) {
  latest = progress;
  picker.show(progress);
  const { phase, bytes, saved, version, parts: held = {} } = progress;
  const text = describe(progress);
  if (status.textContent !== text) status.textContent = text; // a screen reader speaks every change
  Object.assign(bar, { hidden: phase !== "saving", max: bytes || 1, value: saved ?? 0 });
  const hasFailed = phase === "failed" || phase === "full";
  const isAsTicked = picker.parts.map(idOf).join() === Object.keys(held).join();
  keep.hidden = !hasFailed && phase !== "waiting" && !(phase === "current" && !isAsTicked);
  keep.textContent = hasFailed
    ? "Try again"
    : `${version ? "Update" : "Save"} the copy (${megabytes(sizeOf(picker.parts))})`;
  remove.hidden = !version && phase !== "saving" && !progress.others.length;
  remove.textContent = version ? "Remove the copy" : "Stop and remove";
}

let turn = 0;

/** @param {import("./start.js").Wish} wish */
async function follow(wish) {
  const own = ++turn;
  for (let progress = await ask(wish, picker.picks); own === turn; progress = await ask("report")) {
    show(progress);
    if (progress.phase !== "checking" && progress.phase !== "saving") return;
  }
}

/** @param {"keep" | "remove"} choice */
function choose(choice) {
  if (choice === "keep") navigator.storage?.persist?.(); // or the browser may drop the copy when space is short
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
