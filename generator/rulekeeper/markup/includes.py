"""One file's request for the text of another, as mdBook, MkDocs, Jekyll, GitBook and MDX write it."""

import re
from collections.abc import Iterator, Mapping

from rulekeeper.markup.dialects.dialect import on_own_line, outside_code
from rulekeeper.markup.dialects.mdx import IMPORT
from rulekeeper.markup.source import PublicText

_DIRECTIVE = (
    r"\{\{ *#include +(?P<mdbook>[^{}\n]+?) *\}\}"
    r"""|-+8<-+ +["'](?P<mkdocs>[^"'\n]+)["']"""
    r"""|\{%-? *include(?:_relative|-markdown)? +["']?(?P<liquid>[^\s"'{}%]+)(?:(?!\{%)[^\n])*?%\}"""
    r"|<(?P<component>[A-Z]\w*) */>"
)


def may_include(text: str) -> bool:
    return ("{" in text and "include" in text) or ("<" in text and ("8<-" in text or "import " in text))


def directives(source: PublicText) -> Iterator[tuple[re.Match[str], str]]:
    """Yields each directive, with the path that it names and any `:lines` or `:section` after that."""
    if not may_include(source.text):
        return
    imports = outside_code(IMPORT, source.text)
    imported = {found["name"]: found["path"] for found in imports if found["path"].endswith((".md", ".mdx"))}
    for match in outside_code(_DIRECTIVE, source.text):
        target = imported.get(match["component"]) if match["component"] else match[match.lastindex or 0]
        if target:
            yield match, target


def with_included(source: PublicText, texts: Mapping[str, str]) -> PublicText:
    """Puts each target's text in place of its directive. One that has none is taken out."""

    def placed(match: re.Match[str], text: str) -> str:
        return on_own_line(match, text) if "\n" in text else text

    found = directives(source)
    return source.replaced(
        (range(*match.span()), placed(match, texts.get(name, ""))) for match, name in found
    )
