// The features that a stylesheet uses outside @supports.

import { generate, parse, walk } from "css-tree";
import { data, entry } from "./support.js";

// Where one of these is unknown, the page only looks a little plainer.
const COSMETIC =
  /^(accent-color|break-after|cursor|orphans|overflow-anchor|resize|scrollbar-.+|text-wrap.*|widows|-webkit-tap-.+)$/;

/** @returns {{ feature: string, offset: number, prefixes?: string[] }[]} */
export function styleUses(text) {
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration" && COSMETIC.test(node.property)) return walk.skip;
    const prefixes = node.type === "Declaration" ? prefixesOf(node.property, this.block) : [];
    for (const feature of featuresOf(node, this)) {
      if (feature) uses.push({ feature, offset: node.loc.start.offset, prefixes });
    }
  });
  return uses;
}

function prefixesOf(property, block) {
  const isDeclared = (prefix) => block?.children.some((other) => other.property === prefix + property);
  return ["-webkit-", "-moz-"].filter(isDeclared);
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, rule && "css.selectors.nesting"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Raw": // the parser leaves a nested rule unread unless it starts with "&"
      return [node.value.includes("{") && "css.selectors.nesting"];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [!node.name.startsWith("-") && `css.selectors.${node.name}`];
    case "Declaration":
      return [`css.properties.${node.property}`, longerForm(node)];
    case "Identifier":
      return [`css.properties.${declaration?.property}.${node.name}`];
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    case "Function": {
      const groups = ["", ...Object.keys(data.css.types).map((type) => `${type}.`)];
      const feature = groups.map((group) => `css.types.${group}${node.name}`).find(entry);
      return [feature, node.children.first?.name === "from" && `${feature}.relative_syntax`];
    }
    default:
      return [];
  }
}

/** Old properties whose newer, longer values make a browser drop the whole declaration. */
function longerForm({ property, value }) {
  if (property === "content" && value.children?.some((part) => generate(part) === "/")) {
    return "css.properties.content.alt_text";
  }
  if (property === "text-decoration" && value.children?.size > 1) {
    return "css.properties.text-decoration.includes_color-and-style";
  }
}
