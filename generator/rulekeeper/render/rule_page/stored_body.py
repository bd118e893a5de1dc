"""Makes a body out of the clauses that the ledger stores, for the one renderer to draw."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from msgspec.structs import replace

from rulekeeper.model.body import Body, Cell, ClauseSlot, HeadingRow, Piece, Plain, Struck, TableSlot
from rulekeeper.model.clause import Clause, Ruling, Table, worded
from rulekeeper.model.ledger import Entry, Mark, StoredClause, Words
from rulekeeper.render.rule_page.formatting import Formatting, squeezed

_TAGS = {"item": "li", "row": "tr", "ruling": "div"}
_CLASSES = {"example": ' class="rk-example"', "ruling": ' class="rk-ruling"'}


def stored_clauses(entry: Entry, formatting: Formatting | None = None) -> tuple[Clause, ...]:
    """Returns the clauses with their words as played. They name other rules by lineage, not by id."""
    clauses = []
    headings: tuple[str, ...] = ()
    for stored in entry.numbered():
        headings = headings if stored.headings is None else stored.headings
        clauses.append(_clause(stored, headings if stored.kind == "row" else (), formatting))
    return tuple(clauses)


class StoredBodyWriter:
    """Puts clauses in lists and tables, and another rule's under its name."""

    def __init__(self, entry: Entry, name: Callable[[str], str]) -> None:
        self._name = name
        self._starts_table = {stored.number for stored in entry.numbered() if stored.headings is not None}
        self.tables: list[Table] = []

    def body(self, clauses: Sequence[Clause]) -> Body:
        body: list[Piece] = []
        for origin, group in groupby(clauses, self._shown_from):
            blocks = self._blocks(list(group))
            if origin:
                head = f'<div class="rk-inset-head">From {escape(self._name(origin))}</div>'
                blocks = ['<div class="rk-inset">', head, *blocks, "</div>"]
            body += blocks
        return tuple(body)

    def _shown_from(self, clause: Clause) -> str | None:
        """Returns the rule under whose name the clause is shown.

        A row that an amendment added stays in its table.
        """
        return None if clause.kind == "row" and clause.origin in clause.changed_by else clause.origin

    def _blocks(self, clauses: list[Clause]) -> list[Piece]:
        runs: list[list[Clause]] = []
        for clause in clauses:
            if (
                runs
                and _container(runs[-1][0]) == _container(clause)
                and clause.number not in self._starts_table
            ):
                runs[-1].append(clause)
            else:
                runs.append([clause])
        return [piece for run in runs for piece in self._run(run)]

    def _run(self, clauses: list[Clause]) -> list[Piece]:
        slots, (tag, parent) = [ClauseSlot(clause.number) for clause in clauses], _container(clauses[0])
        if tag == "table":
            header = clauses[0].headings
            cells = tuple(Cell("th", "", (Plain(text),)) for text in header)
            head = (
                ("<thead>", HeadingRow("", cells), "</thead>")
                if header and header != clauses[0].cells
                else ()
            )
            self.tables.append(Table(None, header, (), 0, (*head, "<tbody>", *slots, "</tbody>")))
            return [TableSlot(len(self.tables) - 1)]
        return [f"<{tag}{' data-nested' * bool(parent)}>", *slots, f"</{tag}>"] if tag else [*slots]


def _container(clause: Clause) -> tuple[str, str | None]:
    tag = "table" if clause.kind == "row" else "" if clause.tag != "li" else "ol" if clause.marker else "ul"
    return tag, clause.parent


def _clause(stored: StoredClause, headings: tuple[str, ...], formatting: Formatting | None) -> Clause:
    kind = "text" if stored.kind == "item" else stored.kind
    marker = stored.marker if stored.kind == "item" else ""
    clause = Clause(
        stored.number,
        kind,
        stored.text,
        0,
        _TAGS.get(stored.kind, "p"),
        headings=headings,
        marker=marker,
        attributes=_list_number(marker) or _CLASSES.get(stored.kind, ""),
        parent=stored.parent or None,
        ruling=Ruling("", None, None, None) if kind == "ruling" else None,
        standing=stored.standing,
        changed_by=stored.changed_by,
        origin=stored.origin,
    )
    parts = stored.parts or (tuple(stored.text.split(" | ")) if kind == "row" else (stored.text,))
    bodies = [_words(stored, index, part, formatting) for index, part in enumerate(parts)]
    return replace(worded(clause, _framed(stored, bodies)), text=stored.text)


def _list_number(marker: str) -> str:
    """Returns the attribute that numbers a list item. An added item is "2a.", which HTML cannot count."""
    if not marker.removesuffix(".").isalnum():
        return ""
    return (
        f' value="{marker[:-1]}"' if marker[:-1].isdecimal() else f" style=\"list-style-type: '{marker} '\""
    )


def _framed(stored: StoredClause, bodies: list[Body]) -> Body:
    if stored.kind == "row":
        return tuple(Cell("td", "", body) for body in bodies)
    if stored.kind != "ruling":
        return bodies[0]
    cells = [
        Cell("div", f' class="rk-{part}"', (f'<p><b class="rk-label">{label}</b> ', *body, "</p>"))
        for part, label, body in zip(("question", "answer"), ("Q:", "A:"), bodies, strict=False)
    ]
    return (*cells, f'<p class="rk-signed">{escape(stored.marker) if cells[1:] else "Open question"}</p>')


def _words(stored: StoredClause, index: int, part: Words, formatting: Formatting | None) -> Body:
    """Makes a body of a clause or cell, without what an amendment took out of a living clause."""
    runs = (part,) if isinstance(part, str) else part
    own = None
    if formatting and not stored.origin:
        own = formatting.own(stored.number, index, "".join(map(_as_written, runs)))
    body: list[Piece] = []
    offset = 0
    for run in runs:
        text, by = (run, stored.origin) if isinstance(run, str) else (run.text, run.by)
        shown: Body = (Plain(text),)
        if own and _as_written(run) == text:
            shown = own.part(offset, text)
            offset += len(squeezed(text))
        elif formatting and by and (text or stored.kind != "row"):
            shown = formatting.borrowed(by, text)
        if isinstance(run, str):
            body += shown
        elif not run.struck:
            body += ['<ins class="rk-new">', *shown, "</ins>"]
        elif not stored.text or run.by is None:
            body.append(Struck(shown))
    return tuple(body)


def _as_written(run: str | Mark) -> str:
    """Returns the words if they were live in the rule's own source."""
    return run if isinstance(run, str) else run.text if run.struck and run.by else ""
