// The elements and attributes in a template, or in a script's strings.

const TAG = /<([a-z][a-z0-9]*)((?:"[^"]*"|[^"<>])*)>/g;
const ATTRIBUTE = /([a-z][\w-]*)(?:="[^"]*")?/g;

// Hints, which a browser may ignore.
const HINTS = new Set(["autocapitalize", "autocomplete", "autocorrect", "inputmode", "spellcheck", "title"]);

/** @returns {{ feature: string, offset: number }[]} */
export function markupUses(text) {
  return [...text.matchAll(TAG)].flatMap(({ 1: element, 2: rest, index }) => {
    const attributes = [...rest.matchAll(ATTRIBUTE)]
      .map(([, name]) => name)
      .filter((name) => !HINTS.has(name));
    const features = attributes.flatMap((name) => [
      `html.global_attributes.${name}`,
      `html.elements.${element}.${name}`,
    ]);
    return [`html.elements.${element}`, ...features].map((feature) => ({ feature, offset: index }));
  });
}
