/**
 * Odds and settings as sentences, for a quote and for those who cannot see the chart.
 *
 * @import { Chart } from "./chart.js"
 * @import { Input, Settings } from "./settings.js"
 */

/** @param {Chart} chart @param {number} most outcomes to list; with more, only the mean or the likeliest */
export function oddsInWords(chart, most) {
  const { label, outcomes, isNumbers } = chart;
  if (!chart.isDrawn || (outcomes.length > most && isNumbers)) return `${label}: ${chart.aside}`;
  const likeliest = outcomes.toSorted((a, b) => b.chances[0].bar - a.chances[0].bar).slice(0, most);
  const listed = outcomes
    .filter((outcome) => likeliest.includes(outcome))
    .map(({ label, chances }) => {
      const [now, pinned] = chances.map(({ exactly, fraction }) =>
        fraction && fraction.length < 20 ? `${exactly} = ${fraction}` : exactly,
      );
      return `${label}${isNumbers ? ":" : ""} ${now}${pinned ? ` (pinned ${pinned})` : ""}`;
    });
  const separator = outcomes.some((outcome) => outcome.label.includes(",")) ? "; " : ", ";
  return `${label}: ${listed.join(separator)}${outcomes.length > most ? " and others" : ""}`;
}

/** @param {Input[]} inputs @param {Settings} settings */
export function settingsInWords(inputs, settings) {
  const said = inputs.map(({ name, label, group }, at) => {
    const heading = group && group !== inputs[at - 1]?.group ? `${group} – ` : "";
    return `${heading}${label}: ${settings[name] || "none"}`;
  });
  return said.join("; ");
}

/** @param {Input[]} inputs @param {Settings[]} setUps the present one and the pinned one */
export function pinnedInWords(inputs, [now, pinned]) {
  const changed = inputs.filter(({ name }) => now[name] !== pinned[name]);
  return changed.length
    ? `Pinned: ${settingsInWords(changed, pinned)}`
    : "Pinned. Change an input to compare.";
}

/** @param {string} message */
export function sentence(message) {
  return `${message[0].toUpperCase()}${message.slice(1)}.`;
}
