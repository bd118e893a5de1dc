"""Styled text as Markdown. Whatever Markdown would take for markup is escaped, so that it stays as typed."""

import re
from collections.abc import Callable
from itertools import groupby
from urllib.parse import quote

from msgspec.structs import replace

from rulekeeper.importers.text import PLAIN, Style, Text

_MARKUP = re.compile(
    r"""[\\`*\[\]] | (?<![^\W_])_ | _(?![^\W_]) | <(?![\s\d=]) | &(?=\#?\w{1,32};|$) | \^(?=\w)
      | (?<=~)~ | ~(?=~|$) | ^~ | (?<==)= | (?<=%)% | \{(?=[\#:./\s{%"']|$) | (?<=\{)\{
      | (?<=\ from\ )['"] | \$(?=[^$]{0,500}[\\{][^$]{0,500}\$) | :(?=(?:material|octicons|fontawesome)-)""",
    re.VERBOSE,
)
_BLOCK_MARK = re.compile(
    r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[#>|=]|[-+](?:[- ]|$)|:(?: |:)|!!!|\?\?\?|--8<|\+\+\+|///))"
)
_SCRIPT_START = re.compile(
    r"^(?:e(?=xport (?:const|let|var|default|function|\\?\{))|i(?=mport [^\"']*[\"']))"
)
_ADDRESS = re.compile(r"(https?://[^\s<>\[\]\\`*]*[^\s<>\[\]\\`*.,;:!?'\"_])")
_EMPHASIS = (("code", "code", None), ("italic", "em", "*"), ("bold", "strong", "**"), ("struck", "s", "~~"))


def escaped(words: str) -> str:
    # The reader links a bare address as it stands, backslashes and all.
    pieces = _ADDRESS.split(words)
    pieces[::2] = [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces)


def as_paragraph(markdown: str) -> str:
    """Escapes a start that would make the line a heading, a list item, a quotation or a callout."""
    markdown = _SCRIPT_START.sub(lambda letter: f"&#{ord(letter[0])};", markdown)  # MDX would drop the line
    return _BLOCK_MARK.sub(r"\g<0>\\", markdown, count=1)


def address(link: str) -> str:
    return quote(link, safe="/:?#@!$&'*+,;=%~", errors="replace")


def inline_markdown(text: Text, link_to: Callable[[str], str], embed: Callable[[Style], str]) -> str:
    """Writes styled text as Markdown.

    `link_to` gives a link's address, or nothing to leave its words unlinked; `embed` writes an object.
    """
    written = ""
    for link, linked in groupby(_visible_runs(text.strip()), key=lambda run: run[1].link):
        runs = list(linked)
        target = link_to(link) if link else ""
        words = _emphasised(runs, embed)
        if target and words.strip() and "".join(plain for plain, _ in runs) != target:
            before, core, after = _edges(words)
            written = written[:-1] + "\\!" if written.endswith("!") and not before else written
            words = f"{before}[{core}]({address(target)}){after}"
        written += words
    return re.sub(r" ?\n ?", "<br>", re.sub(r"[ \t]+", " ", written)).strip()


def _visible_runs(text: Text) -> list[tuple[str, Style]]:
    """Returns the runs, joining neighbours that differ only in what Markdown cannot show."""
    runs = [
        (words, replace(style, size=PLAIN.size, face="", underlined=False)) for words, style in text.runs()
    ]
    return [
        ("".join(words for words, _ in same), style) for style, same in groupby(runs, key=lambda run: run[1])
    ]


def _emphasised(runs: list[tuple[str, Style]], embed: Callable[[Style], str]) -> str:
    pieces: list[str] = []
    for index, (words, style) in enumerate(runs):
        if style.picture or style.note:
            pieces.append(embed(style))
            continue
        before, core, after = _edges(words)
        # Stars only count as emphasis at the edge of a word; elsewhere HTML's tags do.
        following, next_style = runs[index + 1] if index + 1 < len(runs) else (" ", PLAIN)
        is_punctuation = following[0] in ".,;:!?)" and next_style == PLAIN
        ends_word = after or following[0].isspace() or is_punctuation or next_style.note
        starts_word = before or index == 0 or pieces[-1].endswith((" ", "\n"))
        pieces.append(
            before + _marked(escaped(core), style, with_stars=bool(starts_word and ends_word)) + after
        )
    return "".join(pieces)


def _marked(markdown: str, style: Style, *, with_stars: bool) -> str:
    if not markdown:
        return ""
    if style.shift:
        markdown = f"<{style.shift}>{markdown}</{style.shift}>"
    for name, tag, stars in _EMPHASIS:
        if getattr(style, name):
            markdown = f"{stars}{markdown}{stars}" if stars and with_stars else f"<{tag}>{markdown}</{tag}>"
    return markdown


def _edges(words: str) -> tuple[str, str, str]:
    core = words.strip()
    before = words[: words.index(core)] if core else words
    return before, core, words[len(before) + len(core) :]
