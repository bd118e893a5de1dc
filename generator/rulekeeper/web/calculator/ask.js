/**
 * The page's one worker, which replies in the order that it is asked.
 *
 * @import { Question } from "./worker.js"
 */

export const UNREACHABLE = {
  refusal: { code: "unreachable", message: "the calculator could not be loaded; try again", subject: "" },
};

/** @type {Worker | undefined} */
let worker;
/** @type {((reply: any) => void)[]} */
const waiting = [];

/** @param {Question} question @returns {Promise<any>} */
export function ask(question) {
  worker ??= startWorker();
  worker.postMessage(question);
  return new Promise((resolve) => waiting.push(resolve));
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }) => waiting.shift()?.(data));
  started.addEventListener("error", () => {
    started.terminate();
    worker = undefined;
    for (const resolve of waiting.splice(0)) resolve(UNREACHABLE);
  });
  return started;
}
