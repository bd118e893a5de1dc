"""Turns a stream of HTML's tags and text into blocks. Web pages, Word files and BBCode all feed it."""

import re
from dataclasses import dataclass, replace

from msgspec import structs

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Divider, Paragraph
from rulekeeper.importers.formats.grid import Grid, GridCell
from rulekeeper.importers.formats.html_tags import BLOCKS, EMPTY, HEADINGS, IMPLIED_ENDS
from rulekeeper.importers.formats.list_numbers import ListNumbering
from rulekeeper.importers.formats.stylesheet import Node, Stylesheet
from rulekeeper.importers.formats.styling import default_declarations, is_hidden, link_address, restyled
from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.importers.text import OBJECT, PLAIN, Style, Text
from rulekeeper.problems import Report

_NOTE = re.compile(r"(?:footnote-|endnote-|ftnt|_ftn)\d+")  # as mammoth, Google Docs and Word name them
_NOTE_BACKLINK = re.compile(r"#(?:(?:footnote|endnote)-ref-|ftnt_ref|_ftnref)\d+")
# Comments in the margin, as Google Docs and Word save them in a web page.
_COMMENT = re.compile(r"(?:cmnt|_msocom_)\d+")
_GOOGLE_LIST_LEVEL = re.compile(r"\blst-kix_\w+-(\d)\b")


@dataclass
class _Element:
    """An open element, with all that it inherits."""

    tag: str
    node: Node
    blocks: list[Block]  # where its paragraphs go: the document, or a table's cell
    style: Style = PLAIN
    level: int = 0
    depth: int = 0
    quoted: int = 0
    fixed: bool = False
    keeps_spaces: bool = False
    note: str = ""
    hidden: bool = False
    numbering: ListNumbering | None = None
    grid: Grid | None = None


class Flow:
    def __init__(self, report: Report, *, keeps_spaces: bool) -> None:
        self.line = 1
        self.stylesheet = Stylesheet()
        self._report = report
        self._open = [_Element("", Node("html", {}, None), [], keeps_spaces=keeps_spaces)]
        self._pieces: list[Text] = []  # of the line being read
        self._hidden: list[str] = []  # the text hidden since the last that was shown
        self._hidden_line = 0
        self._anchors: list[str] = []
        self._marker = ""
        self._tight = False
        self._counter = limits.SizeCounter(report)

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in BLOCKS:
            self._end_block()
            self._close_nearest({"p", *HEADINGS}, BLOCKS)
        if tag in IMPLIED_ENDS:
            self._close_nearest(*IMPLIED_ENDS[tag])
        parent = self._open[-1]
        element = self._element(parent, tag, attributes)
        if tag not in EMPTY:
            limits.hold(self._report, len(self._open), limits.NESTING, "tags inside one another")
            self._open.append(element)
        elif element.hidden:
            self._hide(" (a picture) " if tag == "img" else " ")
        elif tag == "br":
            self._break_line()
        elif tag == "hr":
            parent.blocks.append(Divider(self.line))
        elif tag == "img":
            self._picture(attributes.get("src", ""), attributes.get("alt", ""))

    def close(self, tag: str) -> None:
        self._close_nearest({tag}, set() if tag == "table" else {"table"})

    def text(self, words: str) -> None:
        element = self._open[-1]
        if element.hidden:
            self._hide(words)
            return
        if words.strip():
            self._list_hidden()
        is_permalink = element.level and element.style.link and words.strip() in ("¶", "#", "🔗")
        if (
            is_permalink
            or _NOTE_BACKLINK.fullmatch(element.style.link)
            or _COMMENT.fullmatch(element.style.link[1:])
        ):
            return
        if _NOTE.fullmatch(note := element.style.link[1:]):
            self._pieces.append(Text(OBJECT, (Style(note=note),)))
            return
        self._counter.add(characters=len(words if element.keeps_spaces else words.strip()))
        if not element.keeps_spaces:
            words = re.sub(r"[ \t\r\n]+", " ", words)
            if not self._pieces or self._pieces[-1].plain.endswith(" "):
                words = words.lstrip(" ")
        for index, line in enumerate(re.split(r"\r\n?|\n", words)):
            if index:
                self._break_line()
            if line:
                self._pieces.append(Text.of(line, element.style))

    def finish(self) -> list[Block]:
        self._end_line(tight=False)
        self._close_from(1)
        self._list_hidden()
        return self._open[0].blocks

    def _element(self, parent: _Element, tag: str, attributes: dict[str, str]) -> _Element:
        node = Node(tag, attributes, parent.node)
        declarations = default_declarations(tag, attributes) | self.stylesheet.declarations(node)
        element = replace(parent, tag=tag, node=node, style=restyled(parent.style, declarations))
        element.hidden |= is_hidden(tag, attributes, declarations)
        element.keeps_spaces |= declarations.get("white-space", "").startswith("pre")
        element.fixed |= tag == "pre"
        element.quoted += tag == "blockquote"
        is_title = tag == "p" and {"title", "MsoTitle"} & set(attributes.get("class", "").split())
        # A title stands above Heading 1, so the others move down; the outline closes any gap.
        element.level = 1 if is_title else HEADINGS[tag] + 1 if tag in HEADINGS else parent.level
        if tag == "a":
            element.style = structs.replace(element.style, link=link_address(attributes.get("href", "")))
        elif tag in ("code", "kbd"):
            element.style = structs.replace(element.style, code=True)
        self._name(element, attributes.get("id") or attributes.get("name", ""))
        if not element.hidden:
            self._enter_list(element, attributes)
            self._enter_table(element, attributes)
        elif tag == "table":
            element.grid = None
        elif tag in ("td", "th") and not parent.hidden and declarations.get("visibility") == "hidden":
            self._enter_table(element, attributes)  # it still takes up its place in the row
        return element

    def _name(self, element: _Element, anchor: str) -> None:
        if _NOTE.fullmatch(anchor):
            holders = [holder for holder in self._open[-3:] if holder.tag in ("div", "p")]
            for holder in [element] if element.tag in BLOCKS else holders[-2:]:
                holder.note = anchor
        elif _COMMENT.fullmatch(anchor):
            around = [*self._open[-3:], element]
            start = max((at for at, outer in enumerate(around) if outer.tag == "div"), default=-1)
            for inside in around[start:]:
                inside.hidden = True
        elif anchor:
            self._anchors.append(anchor)

    def _enter_list(self, element: _Element, attributes: dict[str, str]) -> None:
        if element.tag in ("ul", "ol"):
            stated = _GOOGLE_LIST_LEVEL.search(attributes.get("class", ""))
            element.depth = int(stated[1]) + 1 if stated else element.depth + 1
            element.numbering = (
                ListNumbering(attributes) if element.tag == "ol" or "start" in attributes else None
            )
        elif element.tag == "li" and element.note:
            element.depth = 0
        elif element.tag == "li":
            element.depth = element.depth or 1
            label = element.numbering.next(attributes) if element.numbering else "-"
            if label.isalpha():  # Markdown has no such list, so the label is typed
                element.depth -= 1
                self._pieces.append(Text.of(f"{label}) "))
            else:
                self._marker = label

    def _enter_table(self, element: _Element, attributes: dict[str, str]) -> None:
        if element.tag == "table":
            element.grid = Grid()
        elif element.grid and element.tag in ("tr", "td", "th"):
            if element.tag == "tr" or not element.grid.rows:
                element.grid.rows.append((self.line, []))
            if element.tag != "tr":
                element.blocks = []
                cell = GridCell(
                    element.blocks, _number(attributes, "rowspan"), _number(attributes, "colspan")
                )
                element.grid.rows[-1][1].append(cell)

    def _picture(self, address: str, caption: str) -> None:
        picture = Text(OBJECT, (Style(picture=address, caption=caption),))
        self._pieces.append(picture if address else Text.of(caption))

    def _hide(self, words: str) -> None:
        self._hidden_line = self._hidden_line if self._hidden else self.line
        self._hidden.append(words)

    def _list_hidden(self) -> None:
        warn_of_hidden(self._report, self._hidden_line, "hidden text", "".join(self._hidden))
        self._hidden = []

    def _close_nearest(self, tags: set[str], barriers: set[str]) -> None:
        for index in range(len(self._open) - 1, 0, -1):
            if self._open[index].tag in tags:
                self._close_from(index)
                return
            if self._open[index].tag in barriers:
                return

    def _close_from(self, index: int) -> None:
        while len(self._open) > index:
            if self._open[-1].tag in BLOCKS:
                self._end_block()
            element = self._open.pop()
            if element.tag == "li" and not element.hidden:
                self._marker = ""
            elif element.tag == "table" and element.grid:
                element.blocks += element.grid.blocks(self._report, self._counter)

    def _end_block(self) -> None:
        if self._open[-1].hidden and not self._pieces:
            self._hide(" ")
        else:
            self._end_line(tight=False)

    def _break_line(self) -> None:
        if self._open[-1].level:
            self._pieces.append(Text.of(" "))
        else:
            self._end_line(tight=True)

    def _end_line(self, *, tight: bool) -> None:
        text, self._pieces = Text.join(self._pieces), []
        if filled := bool(text.plain.strip()):
            at = self._open[-1]
            part = (at.level, at.depth, self._marker, at.quoted, at.fixed, tuple(self._anchors), at.note)
            at.blocks.append(Paragraph(text, self.line, self._tight, *part))
            self._anchors, self._marker = [], ""
        self._tight = tight and filled


def _number(attributes: dict[str, str], name: str) -> int:
    value = attributes.get(name, "").strip()
    return max(int(value), 1) if re.fullmatch(r"[0-9]{1,6}", value) else 1
