/**
 * Loads the table rows that a calculator picks from, at the first need.
 *
 * @import { Program } from "../dice/calculate.js"
 * @import { Input } from "../dice/settings.js"
 */

import { withOptions } from "../dice/sheets.js";
import { fetched } from "./fetched.js";

/**
 * @param {Program} program gains the sheets @param {Record<string, string>} addresses of those that it lacks
 * @param {(inputs: Input[]) => void} onLoad is called once
 * @returns {() => Promise<Input[]>} gives the inputs with their options; after a failure it tries again
 */
export function rowLoader(program, addresses, onLoad) {
  /** @type {Promise<Input[]> | undefined} */
  let loading;

  async function load() {
    for (const [key, address] of Object.entries(addresses)) program.sheets[key] = await fetched(address);
    const inputs = program.inputs.map((input) => withOptions(input, program.sheets));
    onLoad(inputs);
    return inputs;
  }

  return () => {
    loading ??= load();
    loading.catch(() => {
      loading = undefined;
    });
    return loading;
  };
}
