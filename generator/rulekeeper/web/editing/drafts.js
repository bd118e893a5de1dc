// Keeps half-written text on this device. Where the browser refuses storage, the forms work without it.

import { siteRoot } from "../site.js";

/** @param {string} name */
const keyOf = (name) => `rulekeeper.draft ${siteRoot.pathname} ${name}`;

/** @param {string} name @returns {any} */
export function readDraft(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} draft null forgets it. */
export function keepDraft(name, draft) {
  try {
    if (draft === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(draft));
  } catch {}
}

/**
 * Fills the form with what was typed in it before, and keeps what is typed from now on.
 * @param {string} name
 * @param {HTMLFormElement} form
 */
export function rememberForm(name, form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const blank = fields.map((field) => field.value);
  const draft = readDraft(name) ?? {};
  for (const field of fields.filter((field) => field.name in draft)) {
    field.value = draft[field.name];
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
    field.closest("details")?.setAttribute("open", "");
  }
  form.addEventListener("input", () => {
    const typed = fields.filter((field, index) => field.value !== blank[index]);
    keepDraft(
      name,
      typed.length ? Object.fromEntries(typed.map((field) => [field.name, field.value])) : null,
    );
  });
}
