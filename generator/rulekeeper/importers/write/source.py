"""Writes the blocks as a rule source, and remembers on which line each of them landed."""

import re
from bisect import bisect_right
from collections.abc import Callable

import yaml

from rulekeeper.importers.blocks import Block, Divider, Paragraph, RowBlock, TableBlock, heading_level
from rulekeeper.importers.pictures import Pictures
from rulekeeper.importers.text import OBJECT, Style, Text
from rulekeeper.importers.write.inline import address, as_paragraph, escaped, inline_markdown
from rulekeeper.importers.write.nesting import Nesting
from rulekeeper.model.names import clean
from rulekeeper.read.headings import Slugs

_WIDEST_PADDING = 30


class SourceWriter:
    def __init__(
        self, blocks: list[Block], title: str, pictures: Pictures, page_of: Callable[[int], str] | None
    ) -> None:
        self._page_of = page_of
        self._pictures = pictures
        self._lines: list[str] = []
        self._landed: list[tuple[int, int]] = []  # a line of the document, and its line here
        self._slugs = _slugs_by_anchor(blocks)
        self._notes: dict[str, list[Paragraph]] = {}
        self._cited: dict[str, int] = {}
        self._due: list[str] = []  # footnotes cited in the present section
        self._nesting = Nesting()
        self._fence = _fence_for(blocks)
        self._write(blocks, title)
        self._landed.sort()

    @property
    def markdown(self) -> str:
        return "\n".join(self._lines) + "\n"

    def line_of(self, line: int) -> int:
        index = bisect_right(self._landed, line, key=lambda pair: pair[0])
        return self._landed[index - 1][1] if index else 1

    def _write(self, blocks: list[Block], title: str) -> None:
        if heading_level(blocks[0]) != 1:
            self._lines += ["---", yaml.safe_dump({"title": title}, allow_unicode=True).strip(), "---"]
        for block in blocks:
            if isinstance(block, Paragraph) and block.note:
                self._notes.setdefault(block.note, []).append(block)
        above: Block | None = None
        for block in blocks:
            if isinstance(block, TableBlock):
                self._table(block)
            elif isinstance(block, Divider):
                self._add("---", block.line)
            elif block.level:
                self._heading(block)
            elif block.fixed:
                self._diagram(block, continues=isinstance(above, Paragraph) and above.fixed)
            elif not block.note:
                self._paragraph(block, above)
            above = block
        self._due += [note for note in self._notes if note not in self._cited]
        self._footnotes()

    def _add(self, markdown: str, line: int, *, apart: bool = True) -> None:
        if apart and self._lines:
            self._lines.append("")
        self._lines.append(markdown)
        self._landed.append((line, len(self._lines)))

    def _heading(self, heading: Paragraph) -> None:
        self._footnotes()
        title = self._inline(_struck_or_plain(heading.text), heading.line)
        self._add(f"{'#' * heading.level} {re.sub('#$', '&#35;', title)}", heading.line)
        details = [f"- Source: page {escaped(self._page_of(heading.line))}"] if self._page_of else []
        if heading.dated:
            day, typed = heading.dated
            details.append(f"- Changed {day}: Marked “{escaped(typed)}” in the original.")
        for index, detail in enumerate(details):
            self._add(detail, heading.line, apart=not index)
        objects = [
            self._embed(style, heading.line) for words, style in heading.text.runs() if OBJECT in words
        ]
        if any(objects):
            self._add(" ".join(objects), heading.line)

    def _paragraph(self, paragraph: Paragraph, above: Block | None) -> None:
        words = as_paragraph(self._inline(paragraph.text, paragraph.line))
        if not words and not paragraph.marker:  # it held only a picture that was left out
            return
        gap, lead = self._nesting.before(paragraph, above)
        if gap is not None and self._lines:
            self._lines.append(gap)
        self._add(f"{lead}{words}".rstrip(), paragraph.line, apart=False)

    def _diagram(self, line: Paragraph, *, continues: bool) -> None:
        if continues:
            self._lines.pop()
        else:
            self._add(f"{self._fence}text", line.line)
        self._add(line.text.plain.replace(OBJECT, "").rstrip(), line.line, apart=continues and not line.tight)
        self._lines.append(self._fence)

    def _table(self, table: TableBlock) -> None:
        header, *body = table.rows
        rows = [RowBlock(tuple(cell.restyled(bold=False) for cell in header.cells), header.line), *body]
        cells = [[self._inline(cell, row.line).replace("|", "\\|") for cell in row.cells] for row in rows]
        widths = [min(max(3, *map(len, column)), _WIDEST_PADDING) for column in zip(*cells, strict=True)]
        for index, row in enumerate(rows):
            self._add(f"| {' | '.join(map(str.ljust, cells[index], widths))} |", row.line, apart=not index)
            if not index:
                self._lines.append(f"|{'|'.join('-' * (width + 2) for width in widths)}|")

    def _footnotes(self) -> None:
        for note in self._due:  # which grows if one note cites another
            text = Text.join([paragraph.text.strip() for paragraph in self._notes[note]], "\n")
            line = self._notes[note][0].line
            self._add(f"{self._mark(note)}: {as_paragraph(self._inline(text, line))}", line)
        self._due = []

    def _mark(self, note: str) -> str:
        return f"[^{self._cited.setdefault(note, len(self._cited) + 1)}]"

    def _inline(self, text: Text, line: int) -> str:
        return inline_markdown(text, self._link, lambda style: self._embed(style, line))

    def _link(self, link: str) -> str:
        return self._slugs.get(link[1:], "") if link.startswith("#") else link

    def _embed(self, style: Style, line: int) -> str:
        if style.picture:
            saved, caption = self._pictures.address(style.picture, line), escaped(clean(style.caption))
            return f"![{caption}]({address(saved)})" if saved else caption
        if style.note in self._notes and style.note not in self._cited:
            self._due.append(style.note)
        return self._mark(style.note)


def _fence_for(blocks: list[Block]) -> str:
    diagrams = " ".join(block.words for block in blocks if isinstance(block, Paragraph) and block.fixed)
    return max(["``", *re.findall("`+", diagrams)], key=len) + "`"


def _title(heading: Paragraph) -> str:
    return clean(heading.words.replace(OBJECT, ""))


def _struck_or_plain(title: Text) -> Text:
    """Drops every style of a heading but a strike, which changes its meaning."""
    return Text.join(
        Text.of(words.replace(OBJECT, "").replace("\n", " "), Style(struck=style.struck))
        for words, style in title.runs()
    )


def _slugs_by_anchor(blocks: list[Block]) -> dict[str, str]:
    """Returns the fragment of the heading above each anchor, for the links inside the document."""
    found: dict[str, str] = {}
    slugs, fragment = Slugs(), ""
    for block in blocks:
        if isinstance(block, Paragraph):
            if block.level:
                fragment = next((f"#{slug}" for slug in slugs.next(_title(block))), "")
            found |= dict.fromkeys(block.anchors, fragment)
    return found
