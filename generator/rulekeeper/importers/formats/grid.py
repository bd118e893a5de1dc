"""A marked-up table while it is being read: its cells hold blocks and may span rows and columns."""

from msgspec import Struct

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph, RowBlock, TableBlock, heading_level
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report


class GridCell(Struct, frozen=True):
    blocks: list[Block]
    rows: int = 1
    columns: int = 1


class Grid:
    def __init__(self) -> None:
        self.rows: list[tuple[int, list[GridCell]]] = []  # each with its line

    def blocks(self, report: Report, counter: limits.SizeCounter) -> list[Block]:
        if self._only_lays_out():
            return [block for _, cells in self.rows for cell in cells for block in cell.blocks]
        return [TableBlock(tuple(self._unmerged(report, counter)))]

    def _only_lays_out(self) -> bool:
        """Recognises a table that only places things on the page, as in old web pages and text boxes."""
        rows = [cells for _, cells in self.rows if cells]
        if len(rows) < 2 or all(len(cells) == 1 for cells in rows):
            return True
        return any(
            isinstance(block, TableBlock)
            or (len(cell.blocks) > 1 and heading_level(block))
            or len(cell.blocks) > 20
            for cells in rows
            for cell in cells
            for block in cell.blocks
        )

    def _unmerged(self, report: Report, counter: limits.SizeCounter) -> list[RowBlock]:
        rows: list[RowBlock] = []
        from_above: dict[int, tuple[int, Text]] = {}  # column -> the first row that it no longer covers
        for index, (line, cells) in enumerate(self.rows):
            placed = {column: text for column, (end, text) in from_above.items() if end > index}
            counter.add(cells=len(placed), characters=sum(map(len, placed.values())))
            column = 0
            for cell in cells:
                while column in placed:
                    column += 1
                limits.hold_table(report, len(self.rows), column + cell.columns)
                counter.add(cells=cell.columns)
                text = _cell_text(cell.blocks)
                if cell.rows > 1 or (cell.columns > 1 and len(cells) > 1):
                    warn_of_merge(report, line, text)
                for offset in range(cell.columns):
                    placed[column + offset] = Text() if offset else text
                    from_above[column + offset] = (index + cell.rows, placed[column + offset])
            rows.append(
                RowBlock(tuple(placed.get(at, Text()) for at in range(max(placed, default=-1) + 1)), line)
            )
        return rows


def warn_of_merge(report: Report, line: int, text: Text) -> None:
    if text:
        message = f'the merged cell "{text.plain[:40]}" is now in the first of its columns, once for each row'
        report.warn("import-merged-cell", line, message, "check that each row still reads rightly")


def _cell_text(blocks: list[Block]) -> Text:
    lines = []
    for block in blocks:
        if isinstance(block, Paragraph):
            marker = {"": "", "-": "•"}.get(block.marker, f"{block.marker}.")
            lines.append(Text.join([Text.of(marker), block.text.strip()], " "))
    return Text.join(lines, "\n")
