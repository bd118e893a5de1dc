// The choice of light or dark. A line in each page applies it before the first paint.

import { siteRoot } from "../site.js";

const KEY = `${siteRoot.pathname}.__palette`;
const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

export function start() {
  const choices = /** @type {HTMLFieldSetElement} */ (document.querySelector(".rk-schemes"));
  const chosen = stored();
  for (const input of choices.querySelectorAll("input")) input.checked = input.value === chosen;
  const choice = () => choices.querySelector(":checked")?.getAttribute("value") ?? "auto";
  const apply = () => {
    const device = deviceIsDark.matches ? "slate" : "default";
    document.body.dataset.mdColorScheme = choice() === "auto" ? device : choice();
  };
  deviceIsDark.addEventListener("change", apply);
  choices.addEventListener("change", () => {
    apply();
    store(choice());
  });
  choices.hidden = false;
}

/** @returns {string} */
function stored() {
  try {
    return JSON.parse(localStorage[KEY]).color.scheme;
  } catch {
    return "auto";
  }
}

/** @param {string} scheme */
function store(scheme) {
  try {
    if (scheme === "auto") localStorage.removeItem(KEY);
    else localStorage[KEY] = JSON.stringify({ index: 0, color: { scheme } });
  } catch {
    // Where storage is forbidden, the choice lasts for this page.
  }
}
