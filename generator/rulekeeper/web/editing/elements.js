// The plain controls that the forms are made of.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(string | Node | false | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(.../** @type {(string | Node)[]} */ (children.filter(Boolean)));
  return made;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick) {
  return make("button", { type: "button", className: "rk-button", onclick }, label);
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return make("label", {}, make("span", {}, label), control);
}

/** @param {string} name */
export function textBox(name, defaultValue = "") {
  return make("textarea", { name, defaultValue, rows: 2 + Math.floor(defaultValue.length / 40) });
}

/** @param {string} name @param {[string, string][]} options each value with its label */
export function choice(name, options, chosen = options[0]?.[0]) {
  const made = options.map(([value, text]) => new Option(text, value, value === chosen, value === chosen));
  return make("select", { name }, ...made);
}

/** Makes a line that screen readers announce when it changes. */
export function statusLine() {
  const line = make("p", { className: "rk-editor-status" });
  line.setAttribute("role", "status");
  return line;
}

/** @param {(Node | false | undefined)[]} children */
export function actions(...children) {
  return make("div", { className: "rk-editor-actions" }, ...children);
}
