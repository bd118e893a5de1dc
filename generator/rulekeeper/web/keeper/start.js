// On every page of the preview: the keeper's bar, dropped files, and reloading.

import { checks } from "./checks.js";
import { reloadOnChange } from "./reload.js";

const bar = /** @type {HTMLElement} */ (document.querySelector("[data-preview-token]"));
const tools = () => import("./tools.js");

bar.addEventListener("click", async ({ target }) => {
  const { action, path, line } = /** @type {HTMLElement} */ (target).dataset;
  if (path) (await tools()).openSource(path, Number(line));
  else if (action === "tools") (await tools()).openTools();
  else if (action === "undo") (await tools()).undo();
  else if (action === "checks") (await tools()).openChecks();
});

document.addEventListener("click", async ({ target }) => {
  const request = target instanceof HTMLElement && target.dataset.setStatus;
  if (request) (await tools()).setStatus(JSON.parse(request));
});

function countChecks() {
  const button = /** @type {HTMLElement} */ (bar.querySelector("[data-action=checks]"));
  button.textContent = `${checks().length} to check`;
  button.hidden = !checks().length;
}

// The page's own sticky bars stand above this one.
new ResizeObserver(() => document.body.style.setProperty("--rk-keeper-bar", `${bar.offsetHeight}px`)).observe(
  bar,
);

countChecks();
document.addEventListener("close", countChecks, true);
if (checks().length && sessionStorage.getItem("rulekeeper.show-checks")) {
  sessionStorage.removeItem("rulekeeper.show-checks");
  tools().then(({ openChecks }) => openChecks());
}

addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", async (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length || bar.firstElementChild?.hasAttribute("hidden")) return;
  event.preventDefault();
  const first = new DataTransfer(); // the event's own list is emptied once it is over
  first.items.add(files[0]);
  (await tools()).openImport(first.files);
});

reloadOnChange(bar);
