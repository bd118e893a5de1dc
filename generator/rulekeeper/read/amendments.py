"""Finds the `Change:` and `Add:` instructions of a rule that amends another."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from rulekeeper.markup import Element, Node
from rulekeeper.markup.element import STRIKE_TAGS
from rulekeeper.model.clause import Instruction
from rulekeeper.read.clause_names import lone_name
from rulekeeper.read.inline import label_element
from rulekeeper.read.paragraphs import EXAMPLE_LABEL, split_before

_LABEL = re.compile(r"\s*(change|add) ?[:：]\s*", re.IGNORECASE)
LABEL_ON_A_NEW_LINE = re.compile(r"(?<=\n)(?=(?:change|add) ?[:：])", re.IGNORECASE)
# Before struck words these can only mean "Change:".
_SYNONYM = re.compile(r"\s*(?:change[ds]?|replace|remove|delete)(?: \d{1,2})? ?[:：]\s*", re.IGNORECASE)
_INSTRUCTIONS: dict[str, Instruction] = {"change": "change", "add": "add"}
_TYPED_STRIKE = re.compile(r"\s*~~([^~]+)~~")
_REASON = r"(?i:why|reason|rationale) ?[:：]"
_REASON_ON_A_NEW_LINE = re.compile(rf"(?<=\n)(?={_REASON})")
# A new sentence, below one that has no end: no wrapped line looks so.
_SENTENCE_ON_A_NEW_LINE = re.compile(
    r"(?<=[^\s.!?:;,]\n)(?=(?:It|This|That|They|The|We|Our|Too|Because|Otherwise) [a-z])"
)
_NO_MORE_ADDED = re.compile(rf"\s*(?:{_REASON}|Q ?[:：(])")
_MARK = "data-instruction"
_LISTS = ("ul", "ol")


def mark_instructions(parent: Element) -> None:
    """Gives each instruction a block of its own that starts with a label, for `instruction_of`."""
    blocks: list[Node] = []
    for block in parent.children:
        if isinstance(block, Element) and block.tag in ("p", "li"):
            for piece in split_before(_tightened(block), LABEL_ON_A_NEW_LINE):
                blocks += _apart_from_remark(piece)
        else:
            blocks.append(block)
    parent.children = blocks
    elements = list(parent.elements())
    for index, (block, following) in enumerate(zip(elements, [*elements[1:], None], strict=False), 1):
        if block.tag in ("p", "li"):
            _mark(block, islice(elements, index, None))
        elif block.tag == "table" and following and following.tag == "table" and _MARK in block.attributes:
            _mark_content(block.attributes[_MARK], following)
        elif block.tag in (*_LISTS, "div", "blockquote", "details"):
            mark_instructions(block)
            last = block.children[-1] if block.children else ""
            # A table under a list's last item need not be indented.
            if isinstance(last, Element) and last.attributes.get(_MARK) == "" and following:
                _mark_below(last.text().rstrip(":").lower(), islice(elements, index, None))


def instruction_of(element: Element) -> Instruction | None:
    return _INSTRUCTIONS.get(element.attributes.pop(_MARK, ""))


def _tightened(item: Element) -> Element:
    """Takes a loose list item's text out of its paragraph, if that holds an instruction."""
    first = item.children[0] if item.children else ""
    if isinstance(first, Element) and first.tag == "p" and _label_of(first):
        item.children[:1] = first.children
    return item


def _label_of(block: Element) -> re.Match[str] | None:
    """Finds the label that makes the block an instruction. A label that is struck through is none."""
    text, live = block.text(), block.unstruck().text()
    if label := _LABEL.match(text):
        return label if live.startswith(label[0].rstrip()) else None
    synonym = _SYNONYM.match(text)
    before_a_strike = (
        synonym and live.startswith(synonym[0]) and not live.startswith(text[: synonym.end() + 1])
    )
    return synonym if before_a_strike else None


def _apart_from_remark(block: Element) -> list[Element]:
    """Cuts an instruction from the lines below it that are surely a remark."""
    if not (label := _label_of(block)):
        return [block]
    first, *remarks = split_before(block, _REASON_ON_A_NEW_LINE)
    new_words = first.unstruck().text()[label.end() :].partition("\n")[0]
    if _kind(label) == "change" and new_words.strip():
        return [*split_before(first, _SENTENCE_ON_A_NEW_LINE), *remarks]
    return [first, *remarks]


def _kind(label: re.Match[str]) -> str:
    return label[1].lower() if label.re is _LABEL else "change"


def _mark(block: Element, below: Iterator[Element]) -> None:
    label = _label_of(block)
    if label is None or _MARK in block.attributes:
        return
    kind = _kind(label)
    nested = [inner for inner in block.elements() if inner.tag in (*_LISTS, "table")]
    block.children = [node for node in block.children if not any(node is inner for inner in nested)]
    block.drop_text(label.end())
    is_bare, introduces = not block.children, block.text().rstrip().endswith(":")
    block.children += nested
    _label(block, kind)
    if is_bare:
        block.attributes[_MARK] = ""
        _mark_below(kind, nested or below)
    elif "\n" in label[0].lstrip() and not nested:  # the label has a line to itself
        _mark_further(kind, block, below)
    elif kind == "add":
        for items in nested or islice(below, int(introduces)):
            if items.tag in _LISTS:
                _mark_content(kind, items)


def _mark_below(kind: str, blocks: Iterable[Element]) -> None:
    """Marks what stands under a bare label: a table, or else all the words up to the next instruction."""
    blocks = iter(blocks)
    if (first := next(blocks, None)) is None or _label_of(first):
        return
    if first.tag == "blockquote":
        _mark_below(kind, first.elements())
        return
    _mark_content(kind, first)
    if first.tag != "table":
        _mark_further(kind, first, blocks)


def _mark_further(kind: str, above: Element, blocks: Iterator[Element]) -> None:
    """Marks the blocks that go on from the first under a label. Examples and asides stay where they are."""
    for block in blocks:
        if block.tag in ("hr", "li") or _label_of(block) or _NO_MORE_ADDED.match(block.text()):
            return
        if kind == "change":
            is_part = block.tag == "table" or _starts_struck(block)
        elif block.tag == "table":
            is_part = not above.text().rstrip().endswith(":")  # if so, it is no set of new rows
        else:
            is_part = not (lone_name(block) or EXAMPLE_LABEL.match(block.text()))
        if is_part:
            _mark_content(kind, block)
        above = block


def _starts_struck(block: Element) -> bool:
    first = block.children[0] if block.children else ""
    if isinstance(first, str):
        return bool(_TYPED_STRIKE.match(first))
    return first.tag in STRIKE_TAGS or _starts_struck(first)


def _mark_content(kind: str, block: Element) -> None:
    """Marks a table, a paragraph, or each item of a list and of the lists in it."""
    if block.tag == "table":
        block.attributes[_MARK] = kind
        for cell in [inner for inner in block.descendants() if inner.tag == "td"]:
            _strike_as_typed(cell)
        return
    for item in block.elements() if block.tag in _LISTS else [block] if block.tag == "p" else []:
        if not _LABEL.match(item.text()):
            first = item.children[0] if item.children else ""
            if isinstance(first, Element) and first.tag == "p":
                item.children[:1] = first.children
            _label(item, kind)
            for inner in item.elements():
                if kind == "add" and inner.tag in _LISTS:
                    _mark_content(kind, inner)


def _strike_as_typed(block: Element) -> None:
    """Strikes what stands between an instruction's first tildes.

    Markdown strikes nothing in `~~4+~~5+` or `~~ old ~~`, but here the meaning is plain.
    """
    first = block.children[0] if block.children else ""
    if isinstance(first, str) and (typed := _TYPED_STRIKE.match(first)):
        block.children[:1] = [
            Element("s", block.line, [typed[1].strip()]),
            f" {first[typed.end() :].lstrip()}",
        ]


def _label(block: Element, kind: str) -> None:
    _strike_as_typed(block)
    block.attributes[_MARK] = kind
    block.children.insert(0, label_element(f"{kind.capitalize()}:", block.line, is_read=True))
