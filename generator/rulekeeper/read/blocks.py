"""Writes a section's blocks. Each paragraph, list item, table row and ruling becomes a clause."""

import re

from msgspec.structs import replace

from rulekeeper.markup import Element, Node
from rulekeeper.model.body import CalculatorSlot, ClauseMark, ClauseProse, Prose
from rulekeeper.model.source import Fence
from rulekeeper.problems import Report
from rulekeeper.read.clause_names import lone_name
from rulekeeper.read.clauses import ClauseWriter
from rulekeeper.read.headings import Slugs, read_heading
from rulekeeper.read.ruling_clauses import write_ruling
from rulekeeper.read.rulings import gather_rulings, is_question
from rulekeeper.read.tables import write_table

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_CLAUSES_UNLESS_NESTED = {"p", "pre", "dt", "dd", "caption", "figcaption", *_HEADINGS}
_HOLDS_BLOCKS = {"", "div", "blockquote", "details", "li"}
_EXAMPLE = re.compile(r"Example(?: \d+)? ?[:：]", re.IGNORECASE)


class BodyWriter(ClauseWriter):
    def __init__(self, report: Report, slugs: Slugs) -> None:
        super().__init__(report)
        self.calculators: list[Fence] = []
        self._slugs = slugs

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
        elif self._in_row_or_ruling:
            super().write(element)
        elif tag == "ruling":
            write_ruling(self, element)
        elif tag == "table":
            write_table(self, element)
        elif tag == "li" and is_question(element):
            element.children = _as_blocks(element)
            super().write(element)
        elif tag == "li" or (tag in _CLAUSES_UNLESS_NESTED and not self._in_clause):
            self._write_text_clause(element)
        else:
            super().write(element)

    def write_children(self, element: Element) -> None:
        if element.tag not in _HOLDS_BLOCKS or self._in_row_or_ruling:
            self.write_all(element.children)
            return
        blocks: list[Node] = []
        for block in gather_rulings(element.children, self.report):
            # A name on a line of its own belongs to the block above.
            if blocks and isinstance(above := blocks[-1], Element) and (name := lone_name(block)):
                _give_name(above, name)
            else:
                blocks.append(block)
        self.write_all(blocks)

    def _write_text_clause(self, element: Element) -> None:
        first = element.children[0] if element.children else ""
        may_be_example = isinstance(first, Element) or first.startswith(("E", "e"))
        is_example = may_be_example and bool(_EXAMPLE.match(element.text()))
        if is_example:
            element.attributes["class"] = "rk-example"

        def write(number: int) -> None:
            self.open(element, ClauseMark(number))
            self.close(element)

        clause = self.clause(element, write)
        if self.pieces[-2] == Prose(clause.text):
            self.pieces[-2] = ClauseProse(clause.number)
        if is_example:
            self.clauses[clause.number - 1] = replace(clause, kind="example")


def _give_name(block: Element, name: str) -> None:
    if block.tag == "table":
        block.attributes["data-name"] = name
        return
    while block.tag not in ("p", "li") and block.children and isinstance(last := block.children[-1], Element):
        block = last
    block.add_text(f" ^{name}")


def _as_blocks(item: Element) -> list[Node]:
    """The text of a tight list's item stands in no paragraph."""
    first = item.children[0]
    is_loose = isinstance(first, Element) and first.tag in ("p", "blockquote")
    return item.children if is_loose else [Element("p", item.line, item.children)]
