// The browser's and the language's features that scripts use. TypeScript says what each name belongs to.

import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { data, entry } from "./support.js";

const OPTIONS = { allowJs: true, checkJs: true, strict: true, noEmit: true, types: [] };

/** @returns {[file: string, uses: { feature: string, offset: number }[]][]} */
export function scriptUses(files) {
  const api = new API();
  try {
    const program = api.createProgram(
      files.map((file) => resolve(file)),
      OPTIONS,
    );
    const { checker } = program.getProject();
    return files.map((file) => [file, usesIn(program.getSourceFile(resolve(file)), checker)]);
  } finally {
    api.close();
  }
}

function usesIn(source, checker) {
  const names = [];
  const uses = [];
  const note = (node, feature) => feature && uses.push({ feature, offset: node.getStart() });
  const visit = (node) => {
    if (node.kind === SyntaxKind.Identifier && !isGuarded(node)) names.push(node);
    if (node.kind === SyntaxKind.StringLiteral) {
      for (const [, name] of node.text.matchAll(/:([a-z-]+)/g)) note(node, `css.selectors.${name}`);
    }
    if (node.kind === SyntaxKind.RegularExpressionLiteral && /\/[a-z]*v[a-z]*$/.test(node.text)) {
      note(node, "javascript.builtins.RegExp.unicodeSets");
    }
    node.forEachChild(visit);
  };
  visit(source);
  checker.getSymbolAtLocation(names).forEach((symbol, index) => {
    const isBuiltIn = symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
    if (isBuiltIn) note(names[index], featureOf(symbol, names[index]));
  });
  return uses;
}

/** Whether the name is followed by `?.`, which lets it be missing. */
function isGuarded(name) {
  const access = name.parent.name === name ? name.parent : name;
  return access.parent?.questionDotToken !== undefined && access.parent.expression === access;
}

function featureOf(symbol, node) {
  const { name } = symbol;
  const isMember = node.parent.kind === SyntaxKind.PropertyAccessExpression && node.parent.name === node;
  if (!isMember) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].find(entry);
  // TypeScript declares `URL.canParse` in a nameless type, and `Object.groupBy` in ObjectConstructor.
  const owners = [
    node.parent.expression.text,
    symbol.getParent()?.name.replace(/^Readonly|Constructor$/, ""),
  ];
  const features = owners.flatMap((owner) => [
    `api.${owner}.${name}${owner === owners[0] ? "_static" : ""}`,
    `javascript.builtins.${owner === "IteratorObject" ? "Iterator" : owner}.${name}`,
    `javascript.builtins.Intl.${owner}.${name}`,
  ]);
  // MDN has no mixins such as ARIAMixin or ParentNode. It lists their members under the interfaces.
  const hosts = owners[1] in data.api ? [] : ["Element", "HTMLElement", "Document", "Navigator", "Response"];
  return [...features, ...hosts.map((host) => `api.${host}.${name}`)].find(entry);
}
