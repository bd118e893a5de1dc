"""Numbers and names a section's clauses as they are written, and keeps their words."""

from collections.abc import Callable

from rulekeeper.markup import Element
from rulekeeper.model.names import clean
from rulekeeper.model.source import Clause, Table
from rulekeeper.problems import Report
from rulekeeper.read.clause_names import take_name
from rulekeeper.read.inline import InlineWriter

_UNFINISHED = Clause(0, "text", "", 0)


class ClauseWriter(InlineWriter):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.clauses: list[Clause] = []
        self.tables: list[Table] = []
        self._in_clause = False
        self._in_row_or_ruling = False
        self._names: dict[str, int] = {}

    def plain(self, element: Element) -> str:
        """Writes a part of a row or ruling, and returns its words."""
        start = len(self.words)
        self._in_row_or_ruling = True
        super().write(element)
        self._in_row_or_ruling = False
        return clean("".join(self.words[start:]))

    def clause(self, element: Element, write: Callable[[int], None]) -> Clause:
        """Numbers the clause before writing it, so that those nested in it come after it."""
        self.clauses.append(_UNFINISHED)
        number = len(self.clauses)
        name = self._unique(take_name(element), element.line)
        outer = self.words, self._in_clause
        self.words, self._in_clause = [], True
        write(number)
        clause = self.clauses[number - 1] = Clause(
            number, "text", clean("".join(self.words)), element.line, name
        )
        self.words, self._in_clause = outer
        return clause

    def _unique(self, name: str | None, line: int) -> str | None:
        if name is None:
            return None
        if name.casefold() in self._names:
            message = f"^{name} already names line {self._names[name.casefold()]} of this rule"
            self.report.warn("duplicate-name", line, message, "give one of them another name")
            return None
        self._names[name.casefold()] = line
        return name
