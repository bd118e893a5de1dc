"""Takes out of a rule's source the words that no page shows, so that the history does not store them."""

import re
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rulekeeper.markup.limits import PastLimit
from rulekeeper.markup.links import LABEL
from rulekeeper.markup.parser import configured_markdown
from rulekeeper.markup.raw_html import LEFT_OUT, closed_tags
from rulekeeper.markup.source import CODE_SPAN, PublicText
from rulekeeper.markup.tags import ATTRIBUTES

_NAMES = "|".join(sorted(LEFT_OUT - {"template"}))  # a template is private, and is empty by now
_CLOSER = re.compile(rf"</(?i:{_NAMES})")
# With a capital first letter, as in `<Script>`, it is a component, whose words are shown.
_LEFT_OUT = re.compile(rf"{CODE_SPAN}|\\<|<(?P<name>{_NAMES}|{_NAMES.upper()})(?![\w:.-]){ATTRIBUTES}(?<!/)>")


def without_unshown(wording: str) -> str:
    """Removes the link definitions that the wording does not use, and empties its scripts and drawings."""
    if "]:" not in wording and not _CLOSER.search(wording):
        return wording
    starts = [0, *accumulate(len(line) + 1 for line in wording.split("\n"))]
    env: EnvType = {"closed": closed_tags(wording), "lines": starts}
    tokens: list[Token] = []
    try:
        _markdown().block.parse(wording, _markdown(), env, tokens)
    except PastLimit:
        return wording

    def span(lines: list[int]) -> range:
        return range(starts[lines[0]], starts[lines[1]] - 1)

    code = [span(token.map) for token in tokens if token.map and token.type in ("fence", "code_block")]
    spans = [*map(span, _unused_definitions(tokens, env)), *_contents(wording, code)]
    if not spans:
        return wording
    in_order = sorted(spans, key=lambda span: span.start)
    return PublicText.of_file(wording, 1).replaced((span, "") for span in in_order).text.strip("\n").rstrip()


@cache
def _markdown() -> MarkdownIt:
    return configured_markdown()


def _unused_definitions(tokens: list[Token], env: EnvType) -> list[list[int]]:
    """Returns the lines of each definition that no link uses, or that an earlier one overrides."""
    used = {normalizeReference(label) for token in tokens for label in LABEL.findall(token.content)}
    first = env.get("references", {})
    unused = [found["map"] for label, found in first.items() if label not in used]
    return unused + [
        found["map"]
        for found in env.get("duplicate_refs", ())
        if found["label"] not in used or found["href"] != first[found["label"]]["href"]
    ]


def _contents(wording: str, code: list[range]) -> list[range]:
    """Returns what stands between the tags of each element that is left out."""
    spans, position = [], 0
    while tag := _LEFT_OUT.search(wording, position):
        position = tag.end()
        if not tag["name"] or any(tag.start() in block for block in code):
            continue
        if closer := re.compile(rf"</{tag['name']}\s*>", re.IGNORECASE).search(wording, position):
            spans.append(range(position, closer.start()))
            position = closer.end()
    return [span for span in spans if span]
