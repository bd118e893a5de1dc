"""Writes a table, each row of which is a clause."""

from functools import partial

from rulekeeper.markup import Element
from rulekeeper.model.body import Body, HeadingRow, TableSlot
from rulekeeper.model.clause import Table, cell_words, tabulated
from rulekeeper.read.amendments import instruction_of
from rulekeeper.read.clause_names import lone_name
from rulekeeper.read.clauses import ClauseWriter
from rulekeeper.read.headings import anchor_name
from rulekeeper.read.inline import attributes_html

_ROW_GROUPS = ("thead", "tbody", "tfoot")


def write_table(writer: ClauseWriter, table: Element) -> None:
    groups = [group for group in table.elements() if group.tag in _ROW_GROUPS]
    name = table.attributes.pop("data-name", None)
    if groups and groups[-1].children and (typed := lone_name(groups[-1].children[-1])):
        name = typed
        groups[-1].children.pop()
    rows = [row for group in groups for row in group.elements()]
    # A raw table often has its title in a row of one wide cell, above the real header.
    header = next((row for row in rows[:2] if len(row.children) > 1), rows[0] if rows else None)
    header_at = -1

    def write_layout() -> None:
        nonlocal header_at
        headings: tuple[str, ...] = ()
        for group in table.elements():
            if group.tag not in _ROW_GROUPS:
                writer.write(group)
                continue
            writer.html(f"<{group.tag}>")
            for row in group.elements():
                cells = _write_row(writer, row, headings)
                if row is header:
                    header_at, headings = len(writer.pieces) - 1, cell_words(cells)
            writer.html(f"</{group.tag}>")

    writer.anchor(anchor_name(table))
    writer.anchor(name and f"^{name}")
    layout = writer.captured(write_layout)
    empty = Table(name, (), (), table.line, header_at=header_at, instruction=instruction_of(table))
    writer.pieces.append(TableSlot(len(writer.tables)))
    writer.tables.append(tabulated(empty, layout, writer.clauses))
    if not empty.instruction:
        _warn_of_struck_names(writer, writer.tables[-1])


def _write_row(writer: ClauseWriter, row: Element, headings: tuple[str, ...]) -> Body:
    """Returns the row's cells."""
    if row.attributes and (first := next(row.elements(), None)) and (name := anchor_name(row)):
        first.children.insert(0, Element("anchor", row.line, [], {"id": name}))
    if all(cell.tag == "th" for cell in row.elements()):
        cells = _cells(writer, row)
        writer.pieces.append(HeadingRow(attributes_html(row), cells))
        return cells
    writer.write_clause(row, partial(_cells, writer, row), "row", headings=headings)
    return writer.clauses[str(len(writer.clauses))].body


def _warn_of_struck_names(writer: ClauseWriter, table: Table) -> None:
    """Warns of a struck name, which may mean that the row is gone, or that it is to be renamed."""
    for row in (writer.clauses[row.clause] for row in table.rows if row.clause):
        if row.original and not row.cells[0] and (name := cell_words(row.body, original=True)[0]):
            message = f'"{name}" is struck, but the rest of its row still counts'
            hint = "strike every cell to take the row out, or put the new name after the old"
            writer.report.warn("struck-name", row.line, message, hint)


def _cells(writer: ClauseWriter, row: Element) -> Body:
    return tuple([writer.cell(cell) for cell in row.elements()])
