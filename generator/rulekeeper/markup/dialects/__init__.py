"""Translates other tools' Markdown into ours, and warns of what is surely theirs and is not understood."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rulekeeper.markup.dialects.dialect import Dialect, outside_code
from rulekeeper.markup.dialects.gitbook import GITBOOK
from rulekeeper.markup.dialects.github import GITHUB
from rulekeeper.markup.dialects.homebrewery import HOMEBREWERY
from rulekeeper.markup.dialects.jekyll import KRAMDOWN, LIQUID, SPACED_PATHS
from rulekeeper.markup.dialects.mdx import COMPONENTS, MDX
from rulekeeper.markup.dialects.mkdocs import MKDOCS
from rulekeeper.markup.dialects.obsidian import OBSIDIAN
from rulekeeper.markup.dialects.statblocks import STATBLOCKS
from rulekeeper.markup.dialects.unknown import DIAGRAMS, MATHS, TEMPLATES
from rulekeeper.markup.source import PublicText
from rulekeeper.problems import Report

# In order: a dialect sees only what those before it have left.
DIALECTS = (
    STATBLOCKS,
    OBSIDIAN,
    GITHUB,
    MKDOCS,
    GITBOOK,
    LIQUID,
    KRAMDOWN,
    SPACED_PATHS,
    MDX,
    COMPONENTS,
    HOMEBREWERY,
    TEMPLATES,
    MATHS,
    DIAGRAMS,
)


def translate(source: PublicText, report: Report, dialects: Iterable[Dialect] = DIALECTS) -> PublicText:
    for dialect in dialects:
        for sign in dialect.signs:
            # One character is found many times sooner than several.
            if sign[0] in source.text and sign in source.text:
                source = _translate(source, dialect, report)
                break
    return source


def translated_excerpt(text: str) -> str:
    """Translates a part of a file as if the rest gave evidence of every dialect."""
    evident = (replace(dialect, evidence="") for dialect in DIALECTS)
    return translate(PublicText.of_file(text, 1), Report(""), evident).text


def _translate(source: PublicText, dialect: Dialect, report: Report) -> PublicText:
    if dialect.evidence and not any(outside_code(dialect.evidence, source.text)):
        return source
    for rewrite in dialect.rewrites:
        matches = list(outside_code(rewrite.pattern, source.text))
        if matches and rewrite.unknown:
            _warn(rewrite.unknown, matches, source, report)
        changes = ((match, rewrite.replace(match)) for match in matches)
        source = source.replaced((range(*match.span()), new) for match, new in changes if new != match[0])
    return source


def _warn(what: str, matches: list[re.Match[str]], source: PublicText, report: Report) -> None:
    """Gives one warning for all of a kind in a file."""
    first, *others = dict.fromkeys(source.line_at(match.start()) for match in matches)
    typed = _some(" ".join(match[0].split())[:60] for match in matches)
    elsewhere = f" (also on line{'s' * (len(others) > 1)} {_some(map(str, others), 12)})" if others else ""
    message = f"{what} is not understood: {typed}{elsewhere}"
    report.warn(
        "foreign-markup", first, message, "write what it should show as plain text, a table or a picture"
    )


def _some(names: Iterable[str], most: int = 3) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:most]) + (", …" if len(distinct) > most else "")
