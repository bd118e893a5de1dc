/** The boxes with which a reader chooses games, seasons and pictures. */

import { idOf, sizeOf, wantedParts } from "./parts.js";

/**
 * @typedef {import("./parts.js").Picks} Picks
 * @typedef {import("./parts.js").Summary} Summary
 */

export const megabytes = (bytes = 0) => `${Math.max(0.1, bytes / 1e6).toFixed(1)}\u00a0MB`;

export class Picker {
  /** @type {Summary | undefined} */
  #summary;
  #isTouched = false;

  /** @param {HTMLFormElement} form @param {() => void} changed */
  constructor(form, changed) {
    this.form = form;
    form.addEventListener("change", () => {
      this.#isTouched = true;
      this.#showSizeOfPictures();
      changed();
    });
  }

  /** @returns {Required<Picks>} */
  get picks() {
    /** @type {Record<string, boolean>} */
    const { pictures = true, ...sections } = Object.fromEntries(
      [...this.form.querySelectorAll("input")].map(({ name, checked }) => [name, checked]),
    );
    return { sections, pictures };
  }

  get parts() {
    return this.#summary ? wantedParts(this.#summary, this.picks) : [];
  }

  /** Ticks what the worker has, until the reader changes a box. @param {import("./worker/update.js").Progress} progress */
  show({ summary, picks, choice, parts: held, phase }) {
    if (!summary) return;
    const isNew = summary.version !== this.#summary?.version;
    const wanted = wantedParts(summary, this.#isTouched ? this.picks : picks);
    this.#summary = summary;
    if (isNew) this.#draw(summary);
    const lacksPictures =
      !choice && phase === "current" && wanted.some((part) => part.pictures && !held?.[idOf(part)]);
    if (isNew || !this.#isTouched) {
      for (const box of this.form.querySelectorAll("input")) {
        box.checked =
          box.name === "pictures"
            ? picks?.pictures !== false && !lacksPictures
            : wanted.some((part) => part.address === box.name);
      }
    }
    this.#showSizeOfPictures();
  }

  /** @param {Summary} summary */
  #draw({ parts }) {
    for (const group of this.form.querySelectorAll("fieldset")) {
      const { kind } = group.dataset;
      const boxes = parts
        .filter((part) => part.kind === kind && part.title && !part.pictures)
        .map((part) => box(part.address, part.title, megabytes(part.bytes)));
      if (kind === "pictures" && parts.some((part) => part.pictures))
        boxes.push(box(kind, "Pictures and attached files", ""));
      group.replaceChildren(group.children[0], ...boxes);
      group.hidden = !boxes.length;
    }
    this.form.hidden = false;
  }

  #showSizeOfPictures() {
    const size = this.form.querySelector("[name=pictures] ~ small");
    if (!size || !this.#summary) return;
    const parts = wantedParts(this.#summary, { ...this.picks, pictures: true });
    size.textContent = megabytes(sizeOf(parts.filter((part) => part.pictures)));
  }
}

/** @param {string} name @param {string} title @param {string} size */
function box(name, title, size) {
  const label = document.createElement("label");
  label.append(
    Object.assign(document.createElement("input"), { type: "checkbox", name }),
    Object.assign(document.createElement("span"), { textContent: title }),
    Object.assign(document.createElement("small"), { className: "rk-small", textContent: size }),
  );
  return label;
}
