"""Writes a section's blocks, and numbers each paragraph, list item, table row and ruling as a clause."""

import re
from collections.abc import Callable
from html import escape

from msgspec.structs import replace

from rulekeeper.markup import Element, Node
from rulekeeper.model.body import CalculatorSlot, ClauseMark, RowEnd, RulingLink, TableEnd
from rulekeeper.model.names import clean
from rulekeeper.model.source import Clause, Fence, Row, Ruling, Table
from rulekeeper.problems import Report
from rulekeeper.read.clause_names import lone_name, take_name
from rulekeeper.read.headings import Slugs, anchor_name, read_heading
from rulekeeper.read.inline import InlineWriter
from rulekeeper.read.rulings import gather_rulings, is_question

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_CLAUSES_UNLESS_NESTED = {"p", "pre", "dt", "dd", "caption", "figcaption", *_HEADINGS}
_HOLDS_BLOCKS = {"", "div", "blockquote", "details", "li"}
_EXAMPLE = re.compile(r"Example(?: \d+)? ?[:：]", re.IGNORECASE)
_UNFINISHED = Clause(0, "text", "", 0)


class BodyWriter(InlineWriter):
    def __init__(self, report: Report, slugs: Slugs) -> None:
        super().__init__(report)
        self.clauses: list[Clause] = []
        self.tables: list[Table] = []
        self.calculators: list[Fence] = []
        self._slugs = slugs
        self._in_clause = False
        self._in_row_or_ruling = False
        self._names: dict[str, int] = {}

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
            self._write_ruling(element)
        elif tag == "table":
            self._write_table(element)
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

    def _clause(self, element: Element, write: Callable[[int], None]) -> Clause:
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

    def _write_text_clause(self, element: Element) -> None:
        first = element.children[0] if element.children else ""
        may_be_example = isinstance(first, Element) or first.startswith(("E", "e"))
        is_example = may_be_example and bool(_EXAMPLE.match(element.text()))
        if is_example:
            element.attributes["class"] = "rk-example"

        def write(number: int) -> None:
            self.open(element, ClauseMark(number))
            self.close(element)

        clause = self._clause(element, write)
        if is_example:
            self.clauses[clause.number - 1] = replace(clause, kind="example")

    def _plain(self, element: Element) -> str:
        """Writes a part of a row or ruling, and returns its words."""
        start = len(self.words)
        self._in_row_or_ruling = True
        super().write(element)
        self._in_row_or_ruling = False
        return clean("".join(self.words[start:]))

    def _write_ruling(self, element: Element) -> None:
        parts = list(element.elements())
        signature = parts[-1].attributes
        date, by = signature.get("date"), signature.get("by")
        signed = ", ".join(filter(None, (date, by)))
        texts: list[str] = []

        def write(number: int) -> None:
            kind = "rk-ruling" if len(parts) > 1 else "rk-ruling rk-open-question"
            self.open(Element("div", element.line, [], {"class": kind}), ClauseMark(number))
            for part, label in zip(parts, ("Q:", "A:"), strict=False):
                next(part.elements()).children[:0] = [
                    Element("b", part.line, [label], {"class": "rk-label"}),
                    " ",
                ]
                shown = Element("div", part.line, part.children, {"class": f"rk-{part.tag}"})
                texts.append(self._plain(shown).removeprefix(label).lstrip())
            note = escape(signed) if len(parts) > 1 else "Open question"
            self.html(f'<p class="rk-signed">{note}')
            self.pieces.append(RulingLink(number))
            self.html("</p></div>")

        clause = self._clause(element, write)
        ruling = Ruling(texts[0], texts[1] if len(texts) > 1 else None, date, by)
        answer = "" if ruling.answer is None else f" A{f' ({signed})' if signed else ''}: {ruling.answer}"
        text = f"Q: {ruling.question}{answer}"
        self.clauses[clause.number - 1] = replace(clause, kind="ruling", text=text, ruling=ruling)

    def _write_table(self, table: Element) -> None:
        groups = [group for group in table.elements() if group.tag in ("thead", "tbody", "tfoot")]
        name = table.attributes.pop("data-name", None)
        if groups and groups[-1].children and (typed := lone_name(groups[-1].children[-1])):
            name = typed
            groups[-1].children.pop()
        rows = [row for group in groups for row in group.elements()]
        # A raw table often has its title in a row of one wide cell, above the real header.
        header = next((row for row in rows[:2] if len(row.children) > 1), rows[0] if rows else None)
        index, header_cells = len(self.tables), None
        body: list[Row] = []
        self.anchor(anchor_name(table))
        self.anchor(name and f"^{name}")
        self.html('<div class="rk-table" tabindex="0"><table>')
        for group in table.elements():
            if group.tag not in ("thead", "tbody", "tfoot"):
                self.write(group)
                continue
            self.html(f"<{group.tag}>")
            for row in group.elements():
                if row is header:
                    header_cells = self._write_row(row, RowEnd(index, None)).cells
                elif header_cells is None:
                    self._write_row(row, None)
                else:
                    body.append(self._write_row(row, RowEnd(index, len(body))))
            self.html(f"</{group.tag}>")
        self.html("</table></div>")
        self.pieces.append(TableEnd(index))
        self.tables.append(Table(name, header_cells or (), tuple(body), table.line))

    def _write_row(self, row: Element, end: RowEnd | None) -> Row:
        cells: list[str] = []

        def write(number: int) -> None:
            self.open(row, ClauseMark(number) if number else None)
            if row.attributes and (first := next(row.elements(), None)) and (name := anchor_name(row)):
                first.children.insert(0, Element("anchor", row.line, [], {"id": name}))
            cells.extend(self._plain(cell) for cell in row.elements())
            if end:
                self.pieces.append(end)
            self.html("</tr>")

        if all(cell.tag == "th" for cell in row.elements()):
            outer, self.words = self.words, []
            write(0)
            self.words = outer
            return Row(tuple(cells), 0, row.line)
        clause = self._clause(row, write)
        self.clauses[clause.number - 1] = replace(clause, kind="row", text=" | ".join(cells))
        return Row(tuple(cells), clause.number, row.line)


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
