"""Finds the `Change:` and `Add:` instructions of a rule that amends another."""

import re

from rulekeeper.markup import Element, Node
from rulekeeper.model.clause import Instruction
from rulekeeper.read.inline import label_element
from rulekeeper.read.paragraphs import split_before

_LABEL = re.compile(r"\s*(change|add) ?[:：]\s*", re.IGNORECASE)
LABEL_ON_A_NEW_LINE = re.compile(r"(?<=\n)(?=(?:change|add) ?[:：])", re.IGNORECASE)
# Before struck words these can only mean "Change:".
_SYNONYM = re.compile(r"\s*(?:change[ds]?|replace|remove|delete)(?: \d{1,2})? ?[:：]\s*", re.IGNORECASE)
_INSTRUCTIONS: dict[str, Instruction] = {"change": "change", "add": "add"}
_TYPED_STRIKE = re.compile(r"\s*~~([^~]+)~~")
_MARK = "data-instruction"
_LISTS = ("ul", "ol")


def mark_instructions(parent: Element) -> None:
    """Gives each instruction a block of its own that starts with a label, for `instruction_of`."""
    blocks: list[Node] = []
    for block in parent.children:
        if isinstance(block, Element) and block.tag in ("p", "li"):
            blocks += split_before(_tightened(block), LABEL_ON_A_NEW_LINE)
        else:
            blocks.append(block)
    parent.children = blocks
    elements = list(parent.elements())
    for block, following in zip(elements, [*elements[1:], None], strict=False):
        if block.tag in ("p", "li"):
            _mark(block, following)
        elif block.tag == "table" and following and following.tag == "table" and _MARK in block.attributes:
            _mark_content(block.attributes[_MARK], following)
        elif block.tag in (*_LISTS, "div", "blockquote", "details"):
            mark_instructions(block)
            last = block.children[-1] if block.children else ""
            # A table under a list's last item need not be indented.
            if isinstance(last, Element) and last.attributes.get(_MARK) == "" and following:
                _mark_content(last.text().rstrip(":").lower(), following)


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


def _mark(block: Element, following: Element | None) -> None:
    label = _label_of(block)
    if label is None or _MARK in block.attributes:
        return
    kind = label[1].lower() if label.re is _LABEL else "change"
    nested = [inner for inner in block.elements() if inner.tag in (*_LISTS, "table")]
    block.children = [node for node in block.children if not any(node is inner for inner in nested)]
    block.drop_text(label.end())
    is_bare, introduces = not block.children, block.text().rstrip().endswith(":")
    block.children += nested
    _label(block, kind)
    if kind == "add" and not is_bare and introduces:
        for items in nested or filter(None, [following]):
            if items.tag in _LISTS:
                _mark_content(kind, items)
    if is_bare:
        block.attributes[_MARK] = ""
        for content in nested or filter(None, [following]):
            _mark_content(kind, content)


def _mark_content(kind: str, block: Element) -> None:
    """Marks what stands under a bare label: a table, a paragraph, or a list of instructions."""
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
