"""Obsidian's common plugins. Its own links, callouts and comments are part of our Markdown."""

import re

from rulekeeper.markup.dialects.dialect import KEPT, Dialect, Rewrite


def _admonition(match: re.Match[str]) -> str:
    settings = dict(re.findall(r"(\w+): *(.*)", match["settings"]))
    return f":::{match['kind']} {settings.get('title', '')}\n{match['body']}:::"


OBSIDIAN = Dialect(
    ("`dice", "`ad-", "`=", "`$=", "<%"),
    (
        Rewrite(r"`dice(?:[+-]|-mod)?: *(\[\[[^`\n]+?\]\])[^`\n]*`", r"\1"),
        Rewrite(r"`dice(?:[+-]|-mod)?: *([^`|\n]+?)(?:\\?\|[^`\n]*)?`", r"\1"),
        Rewrite(
            r"^(?P<fence>`{3,}+)ad-(?P<kind>[a-z][\w-]*) *\n"
            r"(?P<settings>(?:(?:title|collapse|icon|color):.*\n)*)"
            r"(?P<body>(?:(?!(?P=fence)).*\n)*+)(?P=fence) *$",
            _admonition,
        ),
        Rewrite(
            r"`(?:= *this\.|\$= *dv\.)[^`\n]+`|<%[*_-]? *tp\.[^\n]{1,200}?%>",
            KEPT,
            "an Obsidian plugin's query",
        ),
    ),
)
