"""Clauses and tables, as they are read and as they are played."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.body import Body, Cell, ClauseSlot, HeadingRow, Piece, Prose, words
from rulekeeper.model.names import clean
from rulekeeper.model.status import Status

Instruction = Literal["change", "add"]  # an exact amendment, in the rule that makes it


class Parsed(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Ruling(Parsed, frozen=True):
    question: str
    answer: str | None  # None for an open question
    date: str | None  # YYYY-MM-DD
    by: str | None

    @property
    def signature(self) -> str:
        return ", ".join(filter(None, (self.date, self.by)))


class Clause(Parsed, frozen=True):
    """A paragraph, list item, table row or ruling: the least that can be quoted."""

    number: str  # from "1", in reading order; "2a" follows 2 and comes from another rule. Links depend on it
    kind: Literal["text", "example", "row", "ruling"] | Instruction
    text: str  # the words as played; a row's cells are joined by " | "
    line: int
    tag: str = "p"
    body: Body = ()  # empty where it is only its text
    cells: tuple[str, ...] = ()  # of a row
    headings: tuple[str, ...] = ()  # of a row's table
    marker: str = ""  # what a numbered list shows before it: "4."
    attributes: str = ""  # safe HTML
    name: str | None = None  # from a closing ^name
    ruling: Ruling | None = None
    parent: str | None = None  # the number of the clause that it is nested in
    is_aside: bool = False  # it stands in a callout, a quotation or a footnote
    standing: Status | None = None  # where that is not the rule's own
    original: str | None = None  # the words before any were struck or amended, where they differ
    changed_by: tuple[str, ...] = ()  # the ids of the rules that replace or amend it
    origin: str | None = None  # the id of the rule that it is written in, if that is another
    after: Body = ()  # what other rules put after it

    @property
    def in_force(self) -> bool:
        return bool(self.text) or self.original is None

    @property
    def content(self) -> Body:
        return self.body or (Prose(self.text),)

    @property
    def parts(self) -> list[Body]:
        """The content of each of its cells, or else all of it."""
        return [piece.body for piece in self.body if isinstance(piece, Cell)] or [self.content]


class Row(Parsed, frozen=True):
    cells: tuple[str, ...]  # plain text
    clause: str  # its number; empty for a row of headings
    line: int


class Table(Parsed, frozen=True):
    name: str | None
    header: tuple[str, ...]
    rows: tuple[Row, ...]  # those below the header that are in force
    line: int
    layout: Body = ()  # all that is inside the <table>
    header_at: int = -1  # index into the layout
    instruction: Instruction | None = None  # it amends another table, and is no data itself
    after: Body = ()  # what other rules put after it


def worded(clause: Clause, body: Body, *, may_be_marked: bool = True) -> Clause:
    """Returns the clause with this body, and with the words that the body gives.

    A caller that knows that nothing in the body is struck or inserted saves half the work by saying so.
    """
    cells = cell_words(body) if clause.kind in ("row", "ruling") else ()
    text = _text(clause, body, cells)
    original = text
    if may_be_marked:
        original = _text(clause, body, cell_words(body, original=True) if cells else (), original=True)
    ruling = clause.ruling and replace(clause.ruling, question=cells[0], answer=(*cells, None)[1])
    return replace(
        clause,
        text=text,
        body=() if body == (Prose(text),) else body,
        cells=() if ruling else cells,
        ruling=ruling,
        original=None if original == text else original,
    )


def cell_words(body: Body, *, original: bool = False) -> tuple[str, ...]:
    return tuple([clean(words(cell.body, original=original)) for cell in body if isinstance(cell, Cell)])


def _text(clause: Clause, body: Body, cells: tuple[str, ...], *, original: bool = False) -> str:
    if not cells:
        return clean(words(body, original=original))
    if not any(cells):
        return ""
    if clause.ruling is None:
        return " | ".join(cells)
    signature = f" ({clause.ruling.signature})" if clause.ruling.signature else ""
    return f"Q: {cells[0]}" + "".join(f" A{signature}: {answer}" for answer in cells[1:])


def tabulated(table: Table, layout: Body, clauses: Mapping[str, Clause]) -> Table:
    """Returns the table with this layout, and with the header and rows that it and the clauses give."""

    def row(piece: Piece) -> Row | None:
        if isinstance(piece, HeadingRow):
            return Row(cell_words(piece.body), "", table.line)
        clause = clauses[piece.number] if isinstance(piece, ClauseSlot) else None
        is_row = clause and clause.kind == "row" and clause.in_force
        return Row(clause.cells, clause.number, clause.line) if clause and is_row else None

    header = row(layout[table.header_at]) if table.header_at >= 0 else None
    rows = tuple(filter(None, map(row, layout[table.header_at + 1 :])))
    return replace(table, header=header.cells if header else (), rows=rows, layout=layout)
