// On every page. Each feature is fetched only where it is needed.

import "./search/start.js";

/** @type {[string, () => Promise<{ start: () => unknown }>][]} */
const FEATURES = [
  ["[data-calculator], [data-roll-table]", () => import("./calculator/start.js")],
  ["[data-rule]", () => import("./quote/start.js")],
  ["[data-history]", () => import("./history/start.js")],
  ["[data-preview], [data-booklet]", () => import("./previews/start.js")],
  [".rk-views", () => import("./amendments/start.js")],
  [".rk-wording details", () => import("./shell/folds.js")],
  [".rk-matrix, .rk-stats", () => import("./tables/start.js")],
  ["[data-list]", () => import("./lists/start.js")],
  [".rk-drawer", () => import("./shell/panels.js")],
  [".rk-schemes", () => import("./shell/schemes.js")],
  ["[data-booklet]", () => import("./booklet/start.js")],
  ["[data-quick-reference], [data-booklet]", () => import("./booklet/fit.js")],
  ["[data-since]", () => import("./since/visit.js")],
  ["[data-since-page]", () => import("./since/start.js")],
  ["[data-offline-panel]", () => import("./offline/panel.js")],
  ["body", () => import("./offline/start.js")],
];

for (const [selector, load] of FEATURES) {
  if (document.querySelector(selector)) load().then((feature) => feature.start());
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.edit)) return;
  const menu = await import("./editing/menu.js").catch(() => undefined);
  if (menu) menu.openMenu(target.dataset.edit);
  else target.textContent = target.ariaLabel = "No signal. Reload the page to try again";
});
