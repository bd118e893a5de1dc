"""HTML: a saved web page, Google Docs' export, or what mammoth makes of a Word file."""

from html.parser import HTMLParser

from bs4.dammit import UnicodeDammit

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.importers.formats.flow import Flow
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_NOT_SHOWN = {"script", "style", "template", "svg", "xml", "title"}


def read_web_page(content: bytes, report: Report) -> list[Block]:
    page = UnicodeDammit(content, user_encodings=["utf-8"], is_html=True).unicode_markup
    return read_html(page or "", report, keeps_spaces=False)


def read_html(html: str, report: Report, *, keeps_spaces: bool) -> list[Block]:
    limits.hold(report, html.count("<"), limits.MARKUP_TAGS, "tags")
    parser = _Parser(Flow(report, keeps_spaces=keeps_spaces))
    parser.feed(html + "\n")
    # What is left is a tag or comment that never ends. `close` would take quadratic time over it.
    if rest := parser.rawdata.strip():
        message = "a tag or comment is never closed, so the rest of the page is kept as it was typed"
        report.warn("import-stray-markup", parser.flow.line, message, "save the page again, or tidy the end")
        parser.flow.text(rest)
    blocks = parser.flow.finish()
    has_top_heading = any(isinstance(block, Paragraph) and block.level in (1, 2) for block in blocks)
    opening = blocks[0].words if blocks and isinstance(blocks[0], Paragraph) else ""
    if parser.title.strip() not in ("", opening) and not has_top_heading:
        blocks.insert(0, Paragraph(Text.of(parser.title), 0, level=1))
    return blocks


class _Parser(HTMLParser):
    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self.flow = flow
        self.title = ""
        self._inside = ""  # an element whose content is not shown

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._inside:
            return
        if tag in _NOT_SHOWN:
            self._inside = tag
        else:
            self.flow.open(tag, {name: value or "" for name, value in attrs})
            self.flow.line += 1

    def handle_endtag(self, tag: str) -> None:
        if not self._inside:
            self.flow.close(tag)
        elif tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside == "style":
            self.flow.stylesheet.add(data)
        elif self._inside == "title":
            self.title += data
        elif not self._inside:
            self.flow.text(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read Word's `<![if ...]>` and its kin as comments; Python before 3.13 raises on some.
        return self.parse_bogus_comment(i)
