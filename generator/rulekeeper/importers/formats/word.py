"""Word files, through mammoth's HTML."""

import re
from io import BytesIO
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import mammoth

from rulekeeper.importers.blocks import Block
from rulekeeper.importers.formats.archive import open_archive
from rulekeeper.importers.formats.web_page import read_html
from rulekeeper.importers.formats.word_display import HIDDEN_STYLE, make_display_explicit
from rulekeeper.importers.formats.word_numbers import type_numbers
from rulekeeper.importers.formats.word_xml import NAMESPACE, Styles, words_in
from rulekeeper.importers.hidden import warn_of_hidden
from rulekeeper.problems import Report

_STYLE_MAP = f"""
r.{HIDDEN_STYLE} => span[hidden='hidden']
p[style-name='Title'] => p.title:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
r[style-name='Emphasis'] => em
u => u
"""
_SIZES = range(6, 73)
_SIZE_MAP = "".join(f"r[style-name='{size}pt'] => span[style='font-size:{size}pt']\n" for size in _SIZES)
_MARGIN_PART = re.compile(r"word/(?:header|footer)\d*\.xml")
_TEXT_PART = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"


def read_word(content: bytes, report: Report) -> list[Block]:
    with open_archive(content, report) as archive:
        result = mammoth.convert_to_html(
            _as_displayed(archive),
            style_map=_STYLE_MAP + _SIZE_MAP,
            include_embedded_style_map=False,
            transform_document=mammoth.transforms.run(_with_size),
        )
        left_out = _margins(archive)
        for comment in _part(archive, "word/comments.xml"):
            warn_of_hidden(report, 1, "a comment in the margin", words_in(comment))
    if any("oMath" in message.message for message in result.messages):
        left_out.append("an equation")
    for what in left_out:
        report.warn("import-left-out", 1, f"{what} was left out", "type it in if the rules need it")
    return read_html(result.value, report, keeps_spaces=True)


def _as_displayed(archive: ZipFile) -> BytesIO:
    """Returns a copy of the file, in which all that mammoth would miss is spelt out."""
    styles, numbering = Styles(_part(archive, "word/styles.xml")), _part(archive, "word/numbering.xml")
    packed = BytesIO()
    with ZipFile(packed, "w") as copy:
        for name in archive.namelist():
            if _TEXT_PART.fullmatch(name):
                part = _part(archive, name)
                make_display_explicit(part, styles)
                type_numbers(part, numbering, styles)
                copy.writestr(name, ElementTree.tostring(part))
            else:
                copy.writestr(name, archive.read(name))
    return packed


def _part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return Element("missing")
    return ElementTree.fromstring(archive.read(name).replace(_STRICT_NAMESPACE, NAMESPACE.encode()))


def _with_size(run: Any) -> Any:
    """Turns a run's size into a style.

    mammoth passes on styles but not sizes, and a size is often all that marks a heading.
    """
    if run.font_size and not run.style_name:
        return run.copy(style_name=f"{round(run.font_size)}pt")
    return run


def _margins(archive: ZipFile) -> list[str]:
    texts = dict.fromkeys(
        words_in(_part(archive, name)) for name in archive.namelist() if _MARGIN_PART.fullmatch(name)
    )
    return [f'the page header or footer "{text[:200]}"' for text in texts if any(map(str.isalpha, text))]
