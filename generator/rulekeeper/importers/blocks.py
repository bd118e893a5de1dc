"""The form that every format is read into, and that the finders refine."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rulekeeper.importers.text import Text


class Paragraph(Struct, frozen=True):
    """As read, one line of the document. The finders join lines and give them their parts."""

    text: Text
    line: int  # in a format without lines, any number that grows in reading order
    tight: bool = False  # it follows a line break, not a blank line or a paragraph's end
    level: int = 0  # of a heading
    depth: int = 0  # how many lists hold it
    marker: str = ""  # "-" or a number, where it starts a list item
    quoted: int = 0  # how many quotations hold it
    fixed: bool = False  # its spacing matters, as in a diagram
    anchors: tuple[str, ...] = ()  # the names by which the document's own links reach it
    note: str = ""  # the anchor of the footnote that it belongs to
    dated: tuple[str, str] | None = None  # a heading's date: as YYYY-MM-DD, and as typed

    @property
    def words(self) -> str:
        return self.text.plain.strip()

    @property
    def is_bare(self) -> bool:
        """Returns whether the paragraph has been given no role in the document yet."""
        return not (self.level or self.depth or self.quoted or self.fixed or self.note)


class RowBlock(Struct, frozen=True):
    cells: tuple[Text, ...]
    line: int


class TableBlock(Struct, frozen=True):
    rows: tuple[RowBlock, ...]  # the header first

    @property
    def line(self) -> int:
        return self.rows[0].line


class Divider(Struct, frozen=True):
    line: int


Block = Paragraph | TableBlock | Divider


class Extraction(Struct, frozen=True):
    """What a format's reader takes out of a file, before any structure is looked for."""

    blocks: list[Block]
    has_lines: bool = False  # the blocks' numbers are lines of the file
    file_beside: Callable[[str], bytes | None] = lambda _: None  # fetches a picture by its relative path
    page_of: Callable[[int], str] | None = None  # the printed number of the page that a block's line is on


def paragraph_at(blocks: list[Block], index: int) -> Paragraph | None:
    block = blocks[index] if 0 <= index < len(blocks) else None
    return block if isinstance(block, Paragraph) else None


def passages(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    """Yields the words of each paragraph and table cell, after its line. Diagrams are passed over."""
    for block in blocks:
        if isinstance(block, TableBlock):
            yield from ((row.line, cell.plain) for row in block.rows for cell in row.cells)
        elif isinstance(block, Paragraph) and not block.fixed:
            yield block.line, block.words


def heading_level(block: Block) -> int:
    return block.level if isinstance(block, Paragraph) else 0
