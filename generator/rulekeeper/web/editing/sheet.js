// The dialog in which every form opens: the whole screen on a phone.

import { closeOnBack, forgetBack } from "../shell/back.js";
import { element } from "../shell/elements.js";
import { loadStyles } from "../shell/styles.js";
import { button } from "./controls.js";

export const styled = loadStyles("editing/editing.css");
const heading = element("h2", { id: "rk-editor-title", tabIndex: -1 });
const content = element("div", {});
const header = element(
  "header",
  {},
  heading,
  button("Close", () => sheet.close()),
);
/** @type {HTMLDialogElement} */
export const sheet = element("dialog", { className: "rk-editor" }, header, content);
sheet.setAttribute("aria-labelledby", heading.id);
sheet.addEventListener("close", () => sheet.open || forgetBack());
sheet.addEventListener("keydown", (event) => event.stopPropagation()); // the page has keys of its own
document.body.append(sheet);

/** @param {string} title @param {Node[]} children */
export async function show(title, ...children) {
  await styled;
  heading.textContent = title;
  content.replaceChildren(...children);
  if (!sheet.open) sheet.showModal();
  closeOnBack(() => sheet.close());
  sheet.scrollTop = 0;
  heading.focus();
}
