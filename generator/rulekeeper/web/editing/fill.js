// Shows a form, and keeps its preview and its ways of sending in step with what is typed.

import { element } from "../shell/elements.js";
import { actions, button, statusLine } from "./controls.js";
import { keepDraft, rememberForm } from "./drafts.js";
import { show } from "./sheet.js";

/** @import { Context, Source } from "./compose.js" */
/** @import { Form } from "./forms.js" */
/** @import { Rules } from "./rules.js" */
/** @typedef {(source: Source, say: (message: string) => void, forgetDraft: () => void) => Node[]} Finish */

/** @param {Rules} rules @param {string} id @param {string[]} titles @returns {Context} */
export function contextOf(rules, id, titles) {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { rules, id, titles, today, suffix: Math.random().toString(36).slice(2, 7) };
}

/** @param {Form} spec @param {Finish} finish */
export function fill(spec, finish) {
  const form = element("form", { onsubmit: (event) => event.preventDefault() }, ...spec.fields);
  const [preview, status, ways] = [
    element("div", { className: "rk-text" }),
    statusLine(),
    element("div", {}),
  ];
  const forget = () => keepDraft(spec.draft, null);
  /** @param {string} message */
  const say = (message) => {
    if (status.textContent !== message) status.textContent = message;
  };

  function update() {
    const data = new Map(new FormData(form));
    const typed = (/** @type {string} */ name) => String(data.get(name) ?? "");
    const source = spec.source(typed);
    const isReady = "text" in source;
    say(isReady ? "" : source.fault);
    preview.replaceChildren(...((isReady && spec.preview?.(typed)) || []));
    ways.replaceChildren(...(isReady ? finish(source, say, forget) : []));
  }

  const clear = button("Start again", () => {
    form.reset();
    forget();
    update();
  });
  clear.classList.add("rk-quiet");
  rememberForm(spec.draft, form);
  form.addEventListener("input", update);
  update();
  return show(spec.title, form, preview, status, ways, actions(clear));
}
