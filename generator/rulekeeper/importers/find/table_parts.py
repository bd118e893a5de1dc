"""Sorts a grid of cells into its titles, its notes and one or more tables that each have a header."""

import re
from collections.abc import Iterator

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, RowBlock, TableBlock
from rulekeeper.importers.find.ranges import restore_ranges
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_DICE_HEADER = re.compile(rf"(?:Roll \(?)?{phrases.DICE.pattern}(?:\)| ?[+x] ?\w+| roll| score| each)?", re.I)
_NUMBER = re.compile(r"[-+]?\d[-–\d.,+%\" ]*")


def find_table_parts(blocks: list[Block], report: Report) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, TableBlock):
            for rows in _side_by_side(block.rows):
                found += _parts(rows, report)
        else:
            found.append(block)
    return found


def _side_by_side(rows: tuple[RowBlock, ...]) -> Iterator[list[RowBlock]]:
    """Drops the empty columns. One that has a roll table to its right divides the grid."""
    rows = tuple(RowBlock(tuple(cell.strip() for cell in row.cells), row.line) for row in rows)
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    rolled = {column for row in rows[:10] for column, cell in enumerate(row.cells) if _is_dice(cell)}
    groups: list[list[int]] = []
    for column in sorted(used):
        if not groups or ({column, column + 1} <= used and column in rolled and column - 1 not in used):
            groups.append([])
        groups[-1].append(column)
    for columns in groups:
        yield [
            RowBlock(tuple(row.cells[at] for at in columns if at < len(row.cells)), row.line) for row in rows
        ]


def _parts(rows: list[RowBlock], report: Report) -> Iterator[Block]:
    is_wide = sum(len(_filled(row)) > 1 for row in rows) > 0
    preamble = next((index for index, row in enumerate(rows[:10]) if _heads_roll_table(row)), 0)
    if sum(len(_filled(row)) > 1 for row in rows[:preamble]) > 1 or any(map(_is_data, rows[:preamble])):
        preamble = 0  # that is a table too
    table: list[RowBlock] = []
    loose: list[RowBlock] = rows[
        :preamble
    ]  # rows of one cell, which may be titles, notes or a part of the table
    after_gap = False
    for row in rows[preamble:]:
        if not any(row.cells):
            after_gap = True
        elif is_wide and _stands_alone(row, table, after_gap=after_gap):
            loose.append(row)
        else:
            if not table or _starts_another(row, table, after_gap=after_gap):
                yield from _finished(table, report)
                yield from _paragraphs(loose, are_titles=True)
                table, loose = [], []
            table += [*loose, row]
            loose, after_gap = [], False
    yield from _finished(table, report)
    yield from _paragraphs(loose, are_titles=False)


def _stands_alone(row: RowBlock, table: list[RowBlock], *, after_gap: bool) -> bool:
    if len(_filled(row)) > 1 or _is_dice(row.cells[0]) or phrases.RANGE.fullmatch(row.cells[0].plain):
        return False
    if not table:
        return len(row.cells) != 2 or bool(row.cells[0])  # else it is a header with an empty corner
    is_note = _heads_roll_table(table[0]) and row.cells[0] and not row.cells[0].plain[0].isdigit()
    return after_gap or bool(is_note and len(row.cells[0]) > 12)


def _starts_another(row: RowBlock, table: list[RowBlock], *, after_gap: bool) -> bool:
    if len(table) < 2:
        return False
    if _heads_roll_table(row):
        return after_gap or _heads_roll_table(table[0])
    under_numbers = any(
        _NUMBER.fullmatch(above.plain) and cell
        for above, cell in zip(table[-1].cells, row.cells, strict=False)
    )
    return (
        after_gap
        and under_numbers
        and all(re.fullmatch(r"\D*[^\W\d]\D*", cell.plain) for cell in _filled(row))
    )


def _finished(rows: list[RowBlock], report: Report) -> Iterator[TableBlock]:
    if not rows:
        return
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    named = max(column for column, cell in enumerate(rows[0].cells) if cell)
    ragged = [row for row in rows if any(row.cells[named + 1 :])]
    for row in ragged[:1] if len(ragged) > len(rows) / 2 else ragged:  # then the header is at fault
        message = f"the row {phrases.excerpt(_joined(row).plain)} has more cells than the table's header"
        hint = "name the extra column, or join the cells if a separator inside one has cut it in two"
        report.warn("import-ragged-row", row.line, message, hint)
    rows = [
        RowBlock(tuple(row.cells[at] if at < len(row.cells) else Text() for at in used), row.line)
        for row in rows
    ]
    if all(row.cells[0].plain[:1].isdigit() and not _is_dice(row.cells[0]) for row in rows[:2]):
        hint = "name its columns in the empty first row; with dice first, such as D6, it is a roll table"
        report.warn("import-no-header", rows[0].line, "this table has no header", hint)
        rows.insert(0, RowBlock((Text(),) * len(used), rows[0].line))
    yield restore_ranges(TableBlock(tuple(rows)), report)


def _paragraphs(rows: list[RowBlock], *, are_titles: bool) -> Iterator[Paragraph]:
    for row in rows:
        text = _joined(row)
        if (
            are_titles
            and len(_filled(row)) == 1
            and len(text) <= 80
            and not phrases.ends_sentence(text.plain)
        ):
            text = text.restyled(bold=True)
            are_titles = False
        if text:
            yield Paragraph(text, row.line)


def _filled(row: RowBlock) -> list[Text]:
    return [cell for cell in row.cells if cell]


def _joined(row: RowBlock) -> Text:
    return Text.join(row.cells, " ")


def _is_dice(cell: Text) -> bool:
    return bool(_DICE_HEADER.fullmatch(cell.plain))


def _is_data(row: RowBlock) -> bool:
    return len(_filled(row)) > 2


def _heads_roll_table(row: RowBlock) -> bool:
    return len(filled := _filled(row)) > 1 and _is_dice(filled[0])
