/**
 * One calculator in a page: keeps its form, its odds and the address in step.
 *
 * @import { Answer, Line, Program, Refused } from "../dice/calculate.js"
 * @import { Settings } from "../dice/settings.js"
 */

import { oddsInWords, pinnedInWords, sentence, settingsInWords } from "../dice/wording.js";
import { quoteResult } from "../quote/start.js";
import { inside } from "../shell/elements.js";
import { ask, UNREACHABLE } from "./ask.js";
import { drawChart } from "./charts.js";
import { fieldsOf } from "./fields.js";
import { changeSince, isLinked, readLink, writeLink } from "./link.js";
import { rowLoader } from "./rows.js";
import { sampleInWords, sampleLine } from "./sample.js";

/** @param {HTMLElement} root */
export function enliven(root) {
  new Calculator(root).start();
}

class Calculator {
  /** @type {Settings | undefined} */
  #pinned;
  /** What the charts show. @type {(Answer & {digest: string}) | undefined} */
  #answer;
  /** The last roll, while it is shown. @type {Line[]} */
  #rolled = [];
  #isExact = false;
  #isTouched = false;
  #changes = 0;
  /** @type {Promise<void> | undefined} */
  #working;

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {{program: Program, fetched: Record<string, string>, version: string, start: Settings, presets: Settings[]}} */
    const data = JSON.parse(inside(root, "script").textContent);
    this.root = root;
    this.id = root.dataset.calculator ?? "";
    this.data = data;
    /** @type {ReturnType<typeof rowLoader>} */
    this.load = rowLoader(data.program, data.fetched, (inputs) => this.fields.offer(inputs));
    this.fields = fieldsOf(inside(root, "form"), data.program.inputs, this.load);
  }

  async start() {
    const query = new URLSearchParams(location.search);
    this.fields.write(this.data.start);
    this.#listen();
    this.#part(".rk-calc-actions").hidden = false;
    if (isLinked(this.id, query)) await this.#follow(query);
    else if (Object.keys(this.data.fetched).length === 0) this.load();
    // The evaluator is fetched at the first sign of interest, so that it is warm for the first change.
    for (const sign of ["pointerenter", "focusin"]) {
      this.root.addEventListener(sign, () => this.#answer ?? this.#working ?? this.#refresh(), {
        once: true,
      });
    }
  }

  /** Sets the form as a link says. @param {URLSearchParams} query */
  async #follow(query) {
    const inputs = await this.load().catch(() => undefined);
    if (!inputs) {
      this.#show(UNREACHABLE);
      this.#notify("The link's inputs could not be loaded; reload the page");
      return;
    }
    const { setUps, ignored, stamp } = readLink({ id: this.id, inputs, start: this.data.start }, query);
    this.fields.write(setUps[0]);
    this.#pinned = setUps[1];
    if (ignored.length) this.#notify(`Part of the link was ignored: ${ignored.slice(0, 3).join("; ")}`);
    await this.#refresh();
    if (!this.#isTouched) this.#part(".rk-calc-changed").textContent = changeSince(stamp, this.#stamp());
  }

  #listen() {
    const [form, presets] = [this.#part("form"), this.#part(".rk-presets")];
    if (presets) presets.hidden = false;
    form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
    form.addEventListener("input", (/** @type {Event} */ { target }) => {
      if (target === presets) this.fields.write(this.data.presets[presets.value] ?? this.data.start);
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
        this.fields.write(this.data.start);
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
    this.#rolled = [];
    this.#part(".rk-sample").replaceChildren();
    this.#part(".rk-calc-changed").replaceChildren();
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

  /** @param {(Answer & {digest: string}) | Refused} reply */
  #show(reply) {
    const answer = "refusal" in reply ? undefined : reply;
    this.#answer = answer;
    this.root.classList.toggle("rk-unanswered", !answer);
    this.#action("exact").ariaPressed = this.#isExact;
    this.#action("pin")?.setAttribute("aria-pressed", Boolean(this.#pinned));
    for (const [at, check] of this.#checks().entries()) check.hidden = !answer?.failed.includes(at);
    if ("refusal" in reply) {
      this.#part(".rk-headline").replaceChildren();
      this.#notify(`No odds: ${reply.refusal.message}`);
      return;
    }
    for (const [at, chart] of this.root.querySelectorAll(".rk-chart").entries())
      drawChart(chart, reply.charts[at]);
    for (const name of ["roll", "exact"]) this.#action(name).hidden = !reply.rolls;
    const note = this.#part(".rk-pinned-note");
    note.hidden = !this.#pinned;
    note.textContent = this.#pinnedInWords(reply);
    this.fields.hide(reply.hidden);
    const headline = [...this.#faults(reply.failed).slice(0, 1), reply.headline].join(" ");
    if (this.#part(".rk-headline").textContent !== headline)
      this.#part(".rk-headline").textContent = headline;
    // An address that was followed stays as it is, so that it says the same after a reload.
    if (!this.#isTouched) return;
    const isAtStart = !this.#pinned && JSON.stringify(reply.settings) === JSON.stringify(this.data.start);
    const { href } = writeLink(this.id, isAtStart ? [] : this.#setUps(), this.#stamp(), location.href);
    if (href !== location.href) history.replaceState(history.state, "", href);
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
    this.#rolled = reply;
    this.#part(".rk-sample").replaceChildren(...reply.map(sampleLine));
    this.#part(".rk-sample").scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} button */
  async #copyLink(button) {
    if (!(await this.#settled())) {
      this.#part(".rk-sample").replaceChildren("There is no link until these inputs have odds.");
      return;
    }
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
    const answer = await this.#settled();
    if (!answer) return;
    const inputs = this.data.program.inputs.filter(({ name }) => !answer.hidden.includes(name));
    const roll = this.#rolled.map(sampleInWords).join("; ");
    const lines = [
      this.#part(".rk-calc-title").textContent,
      this.#part(".rk-calc-caveat")?.textContent,
      settingsInWords(inputs, answer.settings),
      ...this.#faults(answer.failed),
      this.#pinnedInWords(answer),
      ...(roll ? [`Rolled – ${roll}`] : []),
      ...answer.charts.map((chart) => oddsInWords(chart, 8)),
    ];
    quoteResult(button, lines.filter(Boolean), this.#link());
  }

  /** Waits for the answer to the form as it stands, if it has one. */
  async #settled() {
    if (this.#working || !this.#answer) await (this.#working ?? this.#refresh());
    return this.#answer;
  }

  /** @param {number[]} failed */
  #faults(failed) {
    return failed.map((at) => inside(this.#checks()[at], "span").textContent);
  }

  /** @param {Answer} answer */
  #pinnedInWords({ pinnedFailed }) {
    if (!this.#pinned) return "";
    const words = pinnedInWords(this.data.program.inputs, this.#setUps());
    const faults = this.#faults(pinnedFailed).join(" ");
    return faults ? `${words.replace(/\.?$/, ".")} The pinned set-up is not allowed: ${faults}` : words;
  }

  #stamp() {
    return `${this.data.version}-${this.#answer?.digest ?? ""}`;
  }

  #link() {
    const url = writeLink(
      this.id,
      this.#setUps(),
      this.#stamp(),
      this.root.dataset.address ?? location.pathname,
    );
    url.hash = this.root.id;
    return url.href;
  }

  /** @param {"odds" | "exact" | "roll"} task */
  #ask(task) {
    const question = () => ask({ id: this.id, program: this.data.program, setUps: this.#setUps(), task });
    return this.load().then(question, () => UNREACHABLE);
  }

  #setUps() {
    return this.#pinned ? [this.fields.read(), this.#pinned] : [this.fields.read()];
  }

  /** @param {string} message */
  #notify(message) {
    this.#part(".rk-calc-notice").textContent = message && sentence(message);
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
    return inside(this.root, selector);
  }
}
