"""Configures markdown-it, and cuts a file into the parts under its headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import image, link
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote import footnote_plugin
from msgspec import Struct

from rulekeeper.markup import (
    callouts,
    dialects,
    fences,
    html_blocks,
    includes,
    inline_rules,
    links,
    raw_html,
    tables,
)
from rulekeeper.markup.comments import without_comments
from rulekeeper.markup.conflicts import report_conflicts
from rulekeeper.markup.definition_lists import add_definition_lists
from rulekeeper.markup.dialects.glossary import terms_as_headings
from rulekeeper.markup.dispatch import dispatch_by_first_character
from rulekeeper.markup.element import Element
from rulekeeper.markup.limits import MAX_NESTING, PastLimit
from rulekeeper.markup.source import PublicText
from rulekeeper.markup.tree import TreeBuilder
from rulekeeper.problems import Report

_TIGHT_HEADING = re.compile(r"(#{2,6}|#(?=[A-Z][a-z]+ ))(?=[^\W\d_])(.*)")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]")


class Part(Struct):
    heading: Element | None  # None for the text before the first heading
    body: Element
    source: list[tuple[int, str]]  # the body's lines, numbered as in the file
    definitions: list[str]  # what the body needs from elsewhere in the file: links' addresses, closing tags


class _Markdown(MarkdownIt):
    """Leaves addresses as typed: the reader judges those from Markdown and from HTML alike."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _tight_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs reads `##Cover` as a heading. `#1` and `#tag` stay text."""
    match = _TIGHT_HEADING.fullmatch(callouts.line_text(state, start))
    if not match or state.sCount[start]:
        return False
    if not silent:
        state.line = start + 1
        state.push("heading_open", f"h{len(match[1])}", 1).map = [start, start + 1]
        state.push("inline", "", 0).content = match[2].rstrip(" #")
        state.push("heading_close", "", -1)
    return True


def configured_markdown() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"maxNesting": MAX_NESTING + 2}).enable(["table", "strikethrough"])
    footnote_plugin(markdown, inline=False, move_to_end=False)
    add_definition_lists(markdown)
    block, inline = markdown.block.ruler, markdown.inline.ruler
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    block.at("table", tables.table, {"alt": ["paragraph", "reference"]})
    block.at("fence", fences.bounded_fence, {"alt": interrupts})
    block.at("reference", links.link_definition)
    inline.at("link", links.if_closed(link))
    inline.at("image", links.if_closed(image))
    block.before("fence", "indented_callout", callouts.indented_callout, {"alt": interrupts})
    block.before("fence", "fenced_callout", callouts.fenced_callout, {"alt": interrupts})
    block.after("heading", "tight_heading", _tight_heading, {"alt": interrupts})
    block.at("html_block", html_blocks.raw_block, {"alt": ["paragraph", "reference", "blockquote"]})
    inline.before("link", "wiki_reference", inline_rules.wiki_reference)
    inline.before("emphasis", "times_sign", inline_rules.times_sign)
    inline.push("bare_address", inline_rules.bare_address)
    inline.push("highlight", inline_rules.highlight)
    return markdown


_MARKDOWN = configured_markdown()
dispatch_by_first_character(_MARKDOWN)


def parse(
    text: str,
    first_line: int,
    report: Report,
    *,
    included: Mapping[str, str] | None = None,
    is_glossary: bool = False,
    is_excerpt: bool = False,
) -> list[Part]:
    """Cuts a file into parts. The first is the text before the first heading, even if there is none.

    `included` holds the public text of each file that this one includes.
    An excerpt may cite footnotes that it lacks.
    """
    source = includes.with_included(public_text(text, first_line, report), included or {})
    source = dialects.translate(source, report)
    try:
        return list(
            _parts(terms_as_headings(source) if is_glossary else source, report, is_excerpt=is_excerpt)
        )
    except PastLimit as limit:
        report.error(limit.code, limit.line, limit.cause, limit.hint)
        return [Part(None, Element("", first_line), [], [])]


def public_text(text: str, first_line: int, report: Report) -> PublicText:
    """Returns the text without anything private. Also reports unmerged edits."""
    source = without_comments(PublicText.of_file(text, first_line), report, _code_examples)
    report_conflicts(source, report, _code_examples)
    return source


def has_includes(text: str) -> bool:
    return includes.may_include(text) and any(includes.directives(public_text(text, 1, Report(""))))


def _code_examples(text: str) -> list[range]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    try:
        tokens, _ = _block_tokens(text, starts)
    except PastLimit:
        return []
    examples = (token.map for token in tokens if fences.shows_an_example(token))
    return [range(starts[lines[0]], starts[lines[1]]) for lines in examples if lines]


def _block_tokens(text: str, lines: Sequence[int]) -> tuple[list[Token], EnvType]:
    env: EnvType = {"closed": raw_html.closed_tags(text), "lines": lines}
    tokens: list[Token] = []
    _MARKDOWN.block.parse(text, _MARKDOWN, env, tokens)
    return tokens, env


def _parts(source: PublicText, report: Report, *, is_excerpt: bool) -> Iterator[Part]:
    tokens, env = _block_tokens(source.text, source.lines)
    if is_excerpt:
        env["footnotes"] = {"refs": {f":{label}": -1 for label in _FOOTNOTE.findall(source.text)}, "list": {}}
    builder = TreeBuilder(_MARKDOWN, env, source.lines, report)
    lines = list(zip(source.lines, source.text.split("\n"), strict=False))

    def tree(start: int, stop: int, line: int) -> Element:
        root = builder.build(tokens[start:stop], line)
        if builder.has_raw_html:
            from rulekeeper.markup.sanitise import sanitise  # few sites need it

            sanitise(root, report)
        return root

    def span(index: int) -> list[int]:
        return (tokens[index].map if 0 <= index < len(tokens) else None) or [len(lines), len(lines)]

    headings = [n for n, token in enumerate(tokens) if token.type == "heading_open" and token.level == 0]
    for start, stop in pairwise([-3, *headings, len(tokens)]):
        line = source.lines[span(start)[0] if start >= 0 else 0]
        heading = next(tree(start, start + 3, line).elements(), None) if start >= 0 else None
        own = lines[span(start)[1] if start >= 0 else 0 : span(stop)[0]]
        body, needed = tree(start + 3, stop, line), _definitions(own, env)
        if builder.has_raw_html:
            needed += raw_html.missing_closers("\n".join(text for _, text in own), env["closed"])
        yield Part(heading, body, own, needed)


def _definitions(lines: list[tuple[int, str]], env: EnvType) -> list[str]:
    known = env.get("references")
    if not known:
        return []
    labels = {
        " ".join(label.upper().split()): None for _, line in lines for label in links.LABEL.findall(line)
    }
    return [f"[{label}]: <{known[label]['href']}>" for label in labels if label in known]
