"""In a glossary, each entry of a definition list is a term, as if it had a heading."""

import re

from rulekeeper.markup.dialects.dialect import outside_code
from rulekeeper.markup.source import PublicText

_HEADING_OR_ENTRY = (
    r"^(?P<marks>#{1,6}) |^(?=[^\s:#|>]).*\n\n?(?P<definitions>(?: {0,2}:[ \t]+\S.*(?:\n+[ \t]+\S.*)*\n*)+)"
)
_MARKER_OR_INDENT = re.compile(r"^(?:(?P<marker> {0,2}:[ \t]+)|\t| {1,4})", re.MULTILINE)


def terms_as_headings(source: PublicText) -> PublicText:
    changes: list[tuple[range, str]] = []
    level = 1
    for entry in outside_code(_HEADING_OR_ENTRY, source.text):
        if entry["marks"]:
            level = len(entry["marks"])
            continue
        changes.append((range(entry.start(), entry.start()), f"{'#' * min(level + 1, 6)} "))
        for start in _MARKER_OR_INDENT.finditer(source.text, *entry.span("definitions")):
            changes.append((range(*start.span()), "\n" if start["marker"] else ""))
    return source.replaced(changes)
