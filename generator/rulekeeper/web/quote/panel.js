// Copies a quote at once, then shows what was copied and offers the other formats.

import { loadStyles } from "../shell/styles.js";
import { FORMATS, richText } from "./formats.js";

/** @typedef {import("./formats.js").Quote} Quote */

const REMEMBERED = "rulekeeper.quote-format";

loadStyles("quote/panel.css");

const panel = document.createElement("dialog");
panel.className = "rk-quote-panel";
panel.setAttribute("aria-label", "Quote");
panel.innerHTML = `<form method="dialog">
  <p role="status"></p>
  <button class="rk-button" type="button" name="share">Share</button>
  <button class="rk-button">Close</button>
  <fieldset aria-label="Copy as">${Object.entries(FORMATS)
    .map(
      ([key, format]) =>
        `<label class="rk-button"><input type="radio" name="format" value="${key}">${format.name} <small>${format.for}</small></label>`,
    )
    .join("")}</fieldset>
  <textarea readonly rows="3" aria-label="The quote"></textarea>
</form>`;
const form = /** @type {HTMLFormElement} */ (panel.firstElementChild);
const choice = /** @type {RadioNodeList} */ (form.elements.namedItem("format"));
const share = /** @type {HTMLButtonElement} */ (form.elements.namedItem("share"));
const preview = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));

/** @type {Quote[]} */
let quotes;

/** @param {Quote[]} chosen */
export function offer(chosen) {
  quotes = chosen;
  if (!panel.isConnected) document.body.append(panel);
  choice.value = "markdown";
  withStorage((storage) => {
    choice.value = storage.getItem(REMEMBERED) ?? "";
  });
  share.hidden = !("share" in navigator);
  panel.show();
  form.querySelector("input:checked")?.closest("label")?.control?.focus({ preventScroll: true });
  copy();
}

async function copy() {
  const format = FORMATS[choice.value];
  preview.value = format.write(quotes);
  status.textContent = "";
  /** @type {Record<string, string>} */
  const flavours = { "text/plain": preview.value };
  if (format.isFormatted) flavours["text/html"] = richText(quotes);
  const copied = await toClipboard(flavours);
  status.textContent = copied ? `Copied as ${format.name}` : "Not copied. Copy the text below.";
}

/** @param {Record<string, string>} flavours the text of each media type */
async function toClipboard(flavours) {
  try {
    const blobs = Object.entries(flavours).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return true;
  } catch {
    // A site on plain http has no navigator.clipboard.
    preview.select();
    return document.execCommand("copy");
  }
}

/**
 * Uses the browser's storage if it may. One that blocks cookies throws, and the choice is then not
 * remembered.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  withStorage((storage) => storage.setItem(REMEMBERED, target.value));
  copy();
});

share.addEventListener("click", () => {
  const shared = choice.value === "link" ? { url: quotes[0].url } : { text: FORMATS.plain.write(quotes) };
  navigator.share?.({ title: quotes[0].title, ...shared }).catch(() => {}); // rejected when the reader cancels
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") panel.close();
});

// It must never hide the place to which the reader has gone on.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Node && !panel.contains(target)) panel.close();
  });
}
