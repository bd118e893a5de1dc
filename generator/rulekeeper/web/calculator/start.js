/** Brings calculators and roll tables to life. They have no behaviour yet. */
export function start() {}
