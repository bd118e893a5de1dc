"""Numbers and names a section's clauses as they are written."""

import re
from collections.abc import Callable
from typing import Any

from rulekeeper.markup import Element
from rulekeeper.model.body import Body, Cell, ClauseSlot
from rulekeeper.model.clause import Clause, Table, worded
from rulekeeper.model.status import Status
from rulekeeper.problems import Report
from rulekeeper.read.clause_names import take_name
from rulekeeper.read.inline import InlineWriter, attributes_html

_UNFINISHED = Clause("", "text", "", 0)
_TILDES = re.compile(r"(?<!~)~~(?!~)")


class ClauseWriter(InlineWriter):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.clauses: dict[str, Clause] = {}  # by number, in reading order
        self.tables: list[Table] = []
        self._parent: str | None = None
        self._in_cell = False
        self._in_aside = False
        self._standing: Status | None = None
        self._names: dict[str, int] = {}

    def cell(self, element: Element) -> Cell:
        """Returns a part of a row or ruling, inside which nothing is a clause."""
        self._in_cell = True
        body = self.content(element)
        self._in_cell = False
        return Cell(element.tag, attributes_html(element), body)

    def write_clause(self, element: Element, content: Callable[[], Body], kind: Any, **facts: Any) -> None:
        """Numbers the clause before writing its content, so that those nested in it come after it."""
        number, parent = str(len(self.clauses) + 1), self._parent
        self.clauses[number] = _UNFINISHED
        clause = Clause(
            number,
            kind,
            "",
            element.line,
            element.tag,
            attributes=attributes_html(element),
            name=self._unique(take_name(element), element.line),
            parent=parent,
            is_aside=self._in_aside,
            standing=self._standing,
            **facts,
        )
        self._parent = number
        self.clauses[number] = clause = worded(clause, content(), may_be_marked=self.has_struck)
        if "~~" in clause.text and kind != "change":
            self._warn_of_tildes(element)
        self._parent = parent
        self.pieces.append(ClauseSlot(number))

    def _warn_of_tildes(self, element: Element) -> None:
        """Warns of words that were meant to be struck, as in `~~4+~~5+`, and that Markdown leaves live."""
        nodes = (
            node
            for inner in (element, *element.descendants())
            if inner.tag != "code"
            for node in inner.children
        )
        if any(isinstance(node, str) and _TILDES.search(node) for node in nodes):
            message = "these tildes strike nothing, so the words between them still count"
            hint = 'put a space outside each pair and none inside, within one paragraph: "~~4+~~ 5+"'
            self.report.warn("not-struck", element.line, message, hint)

    def _unique(self, name: str | None, line: int) -> str | None:
        if name is None:
            return None
        if name.casefold() in self._names:
            message = f"^{name} already names line {self._names[name.casefold()]} of this rule"
            self.report.warn("duplicate-name", line, message, "give one of them another name")
            return None
        self._names[name.casefold()] = line
        return name
