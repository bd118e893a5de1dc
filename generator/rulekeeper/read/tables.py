"""Writes a table, each row of which is a clause."""

from msgspec.structs import replace

from rulekeeper.markup import Element
from rulekeeper.model.body import ClauseMark, RowEnd, TableEnd
from rulekeeper.model.source import Row, Table
from rulekeeper.read.clause_names import lone_name
from rulekeeper.read.clauses import ClauseWriter
from rulekeeper.read.headings import anchor_name


def write_table(writer: ClauseWriter, table: Element) -> None:
    groups = [group for group in table.elements() if group.tag in ("thead", "tbody", "tfoot")]
    name = table.attributes.pop("data-name", None)
    if groups and groups[-1].children and (typed := lone_name(groups[-1].children[-1])):
        name = typed
        groups[-1].children.pop()
    rows = [row for group in groups for row in group.elements()]
    # A raw table often has its title in a row of one wide cell, above the real header.
    header = next((row for row in rows[:2] if len(row.children) > 1), rows[0] if rows else None)
    index, header_cells = len(writer.tables), None
    body: list[Row] = []
    writer.anchor(anchor_name(table))
    writer.anchor(name and f"^{name}")
    writer.html('<div class="rk-table" tabindex="0"><table>')
    for group in table.elements():
        if group.tag not in ("thead", "tbody", "tfoot"):
            writer.write(group)
            continue
        writer.html(f"<{group.tag}>")
        for row in group.elements():
            if row is header:
                header_cells = _write_row(writer, row, RowEnd(index, None)).cells
            elif header_cells is None:
                _write_row(writer, row, None)
            else:
                body.append(_write_row(writer, row, RowEnd(index, len(body))))
        writer.html(f"</{group.tag}>")
    writer.html("</table></div>")
    writer.pieces.append(TableEnd(index))
    writer.tables.append(Table(name, header_cells or (), tuple(body), table.line))


def _write_row(writer: ClauseWriter, row: Element, end: RowEnd | None) -> Row:
    cells: list[str] = []

    def write(number: int) -> None:
        writer.open(row, ClauseMark(number) if number else None)
        if row.attributes and (first := next(row.elements(), None)) and (name := anchor_name(row)):
            first.children.insert(0, Element("anchor", row.line, [], {"id": name}))
        cells.extend(writer.plain(cell) for cell in row.elements())
        if end:
            writer.pieces.append(end)
        writer.html("</tr>")

    if all(cell.tag == "th" for cell in row.elements()):
        outer, writer.words = writer.words, []
        write(0)
        writer.words = outer
        return Row(tuple(cells), 0, row.line)
    clause = writer.clause(row, write)
    writer.clauses[clause.number - 1] = replace(clause, kind="row", text=" | ".join(cells))
    return Row(tuple(cells), clause.number, row.line)
