/**
 * One calculator in a page: keeps its form, its odds and the address in step.
 *
 * @import { Answer, Line, Program, Refused } from "../dice/calculate.js"
 * @import { Settings } from "../dice/settings.js"
 */

import { quoteResult } from "../quote/start.js";
import { ask } from "./ask.js";
import { drawChart } from "./charts.js";
import { part } from "./elements.js";
import { fieldsOf } from "./fields.js";
import { readLink, writeLink } from "./link.js";
import { sampleLine } from "./sample.js";
import { oddsInWords, pinnedInWords, sentence, settingsInWords } from "./wording.js";

/** @param {HTMLElement} root */
export function enliven(root) {
  new Calculator(root).start();
}

class Calculator {
  /** @type {Settings | undefined} */
  #pinned;
  /** What the charts show. @type {Answer | undefined} */
  #answer;
  #isExact = false;
  #isTouched = false;
  #changes = 0;
  /** @type {Promise<void> | undefined} */
  #working;

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {{program: Program, start: Settings, presets: Settings[]}} */
    const { program, start, presets } = JSON.parse(part(root, "script").textContent);
    this.root = root;
    this.program = program;
    this.presets = presets;
    this.linked = { id: root.dataset.calculator ?? "", inputs: program.inputs, start };
    this.fields = fieldsOf(part(root, "form"), program.inputs);
  }

  start() {
    const { setUps, ignored } = readLink(this.linked, new URLSearchParams(location.search));
    this.fields.write(setUps[0]);
    this.#pinned = setUps[1];
    this.#listen();
    this.#part(".rk-calc-actions").hidden = false;
    if (ignored.length) this.#notify(`Part of the link was ignored: ${ignored.slice(0, 3).join("; ")}`);
    if (writeLink(this.linked, setUps, location.pathname).search) this.#refresh();
    // The evaluator is fetched at the first sign of interest, so that it is warm for the first change.
    for (const sign of ["pointerenter", "focusin"]) {
      this.root.addEventListener(sign, () => this.#answer ?? this.#working ?? this.#refresh(), {
        once: true,
      });
    }
  }

  #listen() {
    const [form, presets] = [this.#part("form"), this.#part(".rk-presets")];
    if (presets) presets.hidden = false;
    form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
    form.addEventListener("input", (/** @type {Event} */ { target }) => {
      if (target === presets) this.fields.write(this.presets[presets.value] ?? this.linked.start);
      else if (presets) presets.value = "";
      this.#changed();
    });
    /** @type {Record<string, (button: HTMLElement) => unknown>} */
    const actions = {
      roll: () => this.#roll(),
      link: (button) => this.#copyLink(button),
      quote: (button) => this.#quote(button),
      exact: () => {
        this.#isExact = !this.#isExact;
        this.#refresh();
      },
      pin: () => {
        this.#pinned = this.#pinned || this.root.matches(".rk-unanswered") ? undefined : this.fields.read();
        this.#changed();
      },
      reset: () => {
        this.#pinned = undefined;
        this.fields.write(this.linked.start);
        if (presets) presets.value = "";
        this.#changed();
      },
    };
    for (const [name, act] of Object.entries(actions)) {
      const button = this.#action(name);
      button?.addEventListener("click", () => act(button));
    }
  }

  #changed() {
    this.#isTouched = true;
    this.#notify("");
    this.#part(".rk-sample").replaceChildren();
    this.#refresh();
  }

  #refresh() {
    this.#changes++;
    this.#working ??= this.#catchUp();
    return this.#working;
  }

  /** Asks again for as long as the form has moved on, so an answer to older settings is never shown. */
  async #catchUp() {
    this.root.setAttribute("aria-busy", "true");
    let asked;
    let reply;
    while (asked !== this.#changes) {
      asked = this.#changes;
      reply = await this.#ask(this.#isExact ? "exact" : "odds");
    }
    this.#working = undefined;
    this.#show(reply);
    this.root.removeAttribute("aria-busy");
  }

  /** @param {Answer | Refused} reply */
  #show(reply) {
    const answer = "refusal" in reply ? undefined : reply;
    this.#answer = answer;
    this.root.classList.toggle("rk-unanswered", !answer);
    this.#action("exact").ariaPressed = this.#isExact;
    this.#action("pin")?.setAttribute("aria-pressed", Boolean(this.#pinned));
    for (const [at, check] of this.#checks().entries()) check.hidden = !answer?.failed.includes(at);
    if ("refusal" in reply) {
      this.#part(".rk-headline").textContent = this.#notify(`No odds: ${reply.refusal.message}`);
      return;
    }
    for (const [at, chart] of this.root.querySelectorAll(".rk-chart").entries())
      drawChart(chart, reply.charts[at]);
    for (const name of ["roll", "exact"]) this.#action(name).hidden = !reply.rolls;
    const note = this.#part(".rk-pinned-note");
    note.hidden = !this.#pinned;
    if (this.#pinned) note.textContent = pinnedInWords(this.program.inputs, this.#setUps());
    const address = writeLink(this.linked, this.#setUps(), location.href).href;
    if (address !== location.href) history.replaceState(history.state, "", address);
    if (this.#isTouched) this.#part(".rk-headline").textContent = this.#inWords(reply, 4)[0];
  }

  async #roll() {
    const asked = this.#changes;
    /** @type {Line[] | Refused} */
    const reply = await this.#ask("roll");
    if (asked !== this.#changes) return;
    if ("refusal" in reply) {
      this.#notify(`No roll: ${reply.refusal.message}`);
      return;
    }
    this.#part(".rk-sample").replaceChildren(...reply.map(sampleLine));
    this.#part(".rk-sample").scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} button */
  async #copyLink(button) {
    try {
      await navigator.clipboard.writeText(this.#link());
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren("Link"), 2000);
    } catch {
      this.#part(".rk-sample").replaceChildren(`Copy this link: ${this.#link()}`);
    }
  }

  /** @param {HTMLElement} button */
  async #quote(button) {
    if (this.#working || !this.#answer) await (this.#working ?? this.#refresh());
    if (!this.#answer) return;
    const { inputs } = this.program;
    const lines = [
      this.#part(".rk-calc-title").textContent,
      settingsInWords(inputs, this.#answer.settings),
      this.#pinned ? pinnedInWords(inputs, this.#setUps()) : "",
      ...this.#inWords(this.#answer, 8),
    ];
    quoteResult(button, lines.filter(Boolean), this.#link());
  }

  /** @param {Answer} answer @param {number} most outcomes of each chart */
  #inWords({ failed, charts }, most) {
    const checks = this.#checks();
    const faults = failed.map((at) => part(checks[at], "span").textContent);
    return [...faults, ...charts.map((chart) => oddsInWords(chart, most))];
  }

  #link() {
    const url = writeLink(this.linked, this.#setUps(), this.root.dataset.address ?? location.pathname);
    url.hash = this.root.id;
    return url.href;
  }

  /** @param {"odds" | "exact" | "roll"} task */
  #ask(task) {
    return ask({ id: this.linked.id, program: this.program, setUps: this.#setUps(), task });
  }

  #setUps() {
    return this.#pinned ? [this.fields.read(), this.#pinned] : [this.fields.read()];
  }

  /** @param {string} message */
  #notify(message) {
    this.#part(".rk-calc-notice").textContent = message && sentence(message);
    return message && sentence(message);
  }

  /** @returns {HTMLElement[]} */
  #checks() {
    return [...this.root.querySelectorAll("p")].filter((paragraph) => paragraph.matches(".rk-check"));
  }

  /** @param {string} name */
  #action(name) {
    return this.#part(`[data-action="${name}"]`);
  }

  /** @param {string} selector */
  #part(selector) {
    return part(this.root, selector);
  }
}
