// The plain controls that the forms are made of.

import { element } from "../shell/elements.js";

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick) {
  return element("button", { type: "button", className: "rk-button", onclick }, label);
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return element("label", {}, element("span", {}, label), control);
}

/** @param {string} name */
export function textBox(name, defaultValue = "") {
  return element("textarea", { name, defaultValue, rows: 2 + Math.floor(defaultValue.length / 40) });
}

/** @param {string} name @param {[string, string][]} options each value with its label */
export function choice(name, options, chosen = options[0]?.[0]) {
  const made = options.map(([value, text]) => new Option(text, value, value === chosen, value === chosen));
  return element("select", { name }, ...made);
}

/** Makes a line that screen readers announce when it changes. */
export function statusLine() {
  const line = element("p", { className: "rk-editor-status" });
  line.setAttribute("role", "status");
  return line;
}

/** @param {(Node | false | undefined)[]} children */
export function actions(...children) {
  return element("div", { className: "rk-editor-actions" }, ...children);
}
