"""Writes a section's blocks. Each paragraph, list item, table row and ruling becomes a clause."""

import re
from functools import partial

from rulekeeper.markup import Element, Node
from rulekeeper.model.body import CalculatorSlot
from rulekeeper.model.source import Fence
from rulekeeper.problems import Report
from rulekeeper.read.amendments import instruction_of
from rulekeeper.read.clause_names import lone_name
from rulekeeper.read.clauses import ClauseWriter
from rulekeeper.read.headings import Slugs, read_heading
from rulekeeper.read.inline import is_embed
from rulekeeper.read.paragraphs import EXAMPLE_LABEL
from rulekeeper.read.ruling_clauses import write_ruling
from rulekeeper.read.rulings import gather_rulings, is_question
from rulekeeper.read.tables import write_table

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_CLAUSES_UNLESS_NESTED = {"p", "pre", "dt", "dd", "caption", "figcaption", *_HEADINGS}
_HOLDS_BLOCKS = {"", "div", "blockquote", "details", "li"}
_ASIDES = ("div", "blockquote", "details", "figure")
_HOUSE_RULE = re.compile(r"\W*house[\s_-]*rules?\s*(?:$|[:.(–—-])", re.IGNORECASE)


class BodyWriter(ClauseWriter):
    def __init__(self, report: Report, slugs: Slugs) -> None:
        super().__init__(report)
        self.calculators: list[Fence] = []
        self._slugs = slugs
        self._markers: dict[int, str] = {}  # by the identity of each numbered list's item

    def write(self, element: Element) -> None:
        tag = element.tag
        if tag in _HEADINGS:  # inside a callout or a quote, where it starts no rule
            title, names = read_heading(element)
            element.children = [
                title,
                *(Element("anchor", 0, [], {"id": n}) for n in names + self._slugs.next(title)),
            ]
        if tag == "calculator":
            self.pieces.append(CalculatorSlot(len(self.calculators)))
            self.calculators.append(Fence(element.text(), element.line, int(element.attributes["end"])))
        elif self._in_cell:
            super().write(element)
        elif tag == "ruling":
            write_ruling(self, element)
        elif tag == "table":
            write_table(self, element)
        elif tag == "li" and is_question(element):
            element.children = _as_blocks(element)
            super().write(element)
        elif tag == "li" or (tag in _CLAUSES_UNLESS_NESTED and not self._parent):
            self._write_text_clause(element)
        elif tag in _ASIDES:
            self._write_aside(element)
        else:
            if tag == "ol":
                self._markers |= _markers(element)
            super().write(element)

    def write_children(self, element: Element) -> None:
        if element.tag not in _HOLDS_BLOCKS or self._in_cell:
            self.write_all(element.children)
            return
        blocks: list[Node] = []
        for block in gather_rulings(element.children, self.report):
            # A name on a line of its own belongs to the block above.
            if blocks and isinstance(above := blocks[-1], Element) and (name := lone_name(block)):
                _give_name(above, name)
            else:
                blocks += _one_embed_each(block)
        self.write_all(blocks)

    def _write_aside(self, element: Element) -> None:
        outer = self._in_aside, self._standing
        self._in_aside |= element.tag != "div" or "class" in element.attributes
        if _is_house_rule(element):
            self._standing, element.attributes["data-status"] = "house", "house"
        super().write(element)
        self._in_aside, self._standing = outer

    def _write_text_clause(self, element: Element) -> None:
        first = element.children[0] if element.children else ""
        may_be_example = isinstance(first, Element) or first.startswith(("E", "e"))
        is_example = may_be_example and bool(EXAMPLE_LABEL.match(element.text()))
        if is_example:
            element.attributes |= {"class": "rk-example", "data-optional": "examples"}
        kind = instruction_of(element) or ("example" if is_example else "text")
        marker = self._markers.pop(id(element), "")
        self.write_clause(element, partial(self.content, element), kind, marker=marker)


def _is_house_rule(callout: Element) -> bool:
    return any(map(_HOUSE_RULE.match, (callout.attributes.get("data-kind", ""), _title_of(callout).strip())))


def _title_of(callout: Element) -> str:
    """Returns a callout's title. A plain quotation's is the heading or the bold words that it starts with."""
    first = next(callout.elements(), None)
    if first is None:
        return ""
    if first.tag == "summary" or first.attributes.get("class") == "rk-callout-title":
        return first.text()
    lead = first.children[0] if first.tag == "p" and first.children else first
    if callout.tag == "blockquote" and isinstance(lead, Element) and lead.tag in ("strong", "b", *_HEADINGS):
        return lead.text()
    return ""


def _markers(items: Element) -> dict[int, str]:
    """Returns the number that a browser shows before each item."""
    markers, number = {}, _whole_number(items.attributes.get("start"), 1)
    for item in items.elements():
        number = _whole_number(item.attributes.get("value"), number)
        markers[id(item)] = f"{number}."
        number += 1
    return markers


def _whole_number(typed: str | None, otherwise: int) -> int:
    return int(typed) if typed and re.fullmatch("[0-9]{1,9}", typed) else otherwise


def _one_embed_each(block: Node) -> list[Node]:
    """Gives each embed a paragraph of its own, where a paragraph holds nothing else."""
    if isinstance(block, str) or block.tag != "p" or len(block.children) < 2:
        return [block]
    shown = [n for n in block.children if (n.strip() if isinstance(n, str) else n.tag != "br")]
    if not shown or not all(map(is_embed, shown)):
        return [block]
    return [Element("p", embed.line, [embed]) for embed in shown if isinstance(embed, Element)]


def _give_name(block: Element, name: str) -> None:
    if block.tag == "table":
        block.attributes["data-name"] = name
        return
    while block.tag not in ("p", "li") and block.children and isinstance(last := block.children[-1], Element):
        block = last
    block.add_text(f" ^{name}")


def _as_blocks(item: Element) -> list[Node]:
    """Returns a list item's blocks. The text of a tight list's item stands in no paragraph."""
    first = item.children[0]
    is_loose = isinstance(first, Element) and first.tag in ("p", "blockquote")
    return item.children if is_loose else [Element("p", item.line, item.children)]
