"""HTML: a saved web page, Google Docs' export, or what mammoth makes of a Word file."""

from collections.abc import Callable
from functools import partial
from html.parser import HTMLParser
from urllib.parse import unquote

from bs4.dammit import UnicodeDammit

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.importers.formats.flow import Flow
from rulekeeper.importers.formats.stylesheet import is_for_screens
from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

_NOT_SHOWN = {"script", "style", "template", "svg", "xml", "title"}

FileBeside = Callable[[str], bytes | None]


def read_web_page(content: bytes, report: Report, file_beside: FileBeside) -> list[Block]:
    page = UnicodeDammit(content, user_encodings=["utf-8"], is_html=True).unicode_markup
    return read_html(page or "", report, keeps_spaces=False, file_beside=file_beside)


def read_html(
    html: str, report: Report, *, keeps_spaces: bool, file_beside: FileBeside = lambda _: None
) -> list[Block]:
    limits.hold(report, html.count("<"), limits.MARKUP_TAGS, "tags")
    flow = Flow(report, keeps_spaces=keeps_spaces)
    parser = _Parser(flow, file_beside)
    parser.feed(html + "\n")
    for step in parser.steps:
        step()
    # What is left is a tag or comment that never ends. `close` would take quadratic time over it.
    if (rest := parser.rawdata.strip()).startswith("<!--"):
        warn_of_hidden(report, flow.line, "a comment that is never closed", rest[4:])
    elif rest:
        message = "a tag is never closed, so the rest of the page is kept as it was typed"
        report.warn("import-stray-markup", flow.line, message, "save the page again, or tidy the end")
        flow.text(rest)
    blocks = flow.finish()
    has_top_heading = any(isinstance(block, Paragraph) and block.level in (1, 2) for block in blocks)
    opening = blocks[0].words if blocks and isinstance(blocks[0], Paragraph) else ""
    if parser.title.strip() not in ("", opening) and not has_top_heading:
        blocks.insert(0, Paragraph(Text.of(parser.title), 0, level=1))
    return blocks


class _Parser(HTMLParser):
    """Puts off the calls to the flow as `steps`, since a stylesheet may come after what it hides."""

    def __init__(self, flow: Flow, file_beside: FileBeside) -> None:
        super().__init__()
        self.steps: list[Callable[[], None]] = []
        self.title = ""
        self._flow = flow
        self._file_beside = file_beside
        self._inside = ""  # an element whose content is not shown
        self._media = ""  # of the last <style>

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self._inside:
            return
        if tag in _NOT_SHOWN:
            self._inside, self._media = tag, attributes.get("media", "")
        elif tag == "link" and attributes.get("rel", "").lower() == "stylesheet":
            css = self._file_beside(unquote(attributes.get("href", "").partition("?")[0])) or b""
            self._add_css(css.decode("utf-8-sig", "replace"), attributes.get("media", ""))
        else:
            self.steps.append(partial(self._open, tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        if not self._inside:
            self.steps.append(partial(self._flow.close, tag))
        elif tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside == "style":
            self._add_css(data, self._media)
        elif self._inside == "title":
            self.title += data
        elif not self._inside:
            self.steps.append(partial(self._flow.text, data))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._flow.open(tag, attributes)
        self._flow.line += 1

    def _add_css(self, css: str, media: str) -> None:
        if is_for_screens(media):
            self._flow.stylesheet.add(css)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read Word's `<![if ...]>` and its kin as comments; Python before 3.13 raises on some.
        return self.parse_bogus_comment(i)
