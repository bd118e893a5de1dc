"""Word files, through mammoth's HTML."""

import re
from typing import Any
from zipfile import ZipFile

import mammoth

from rulekeeper.importers.blocks import Block
from rulekeeper.importers.formats.archive import open_archive
from rulekeeper.importers.formats.web_page import read_html
from rulekeeper.importers.formats.word_numbers import with_numbers_typed
from rulekeeper.problems import Report

_STYLE_MAP = """
p[style-name='Title'] => p.title:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
r[style-name='Emphasis'] => em
u => u
comment-reference => sup
"""
_SIZES = range(6, 73)
_SIZE_MAP = "".join(f"r[style-name='{size}pt'] => span[style='font-size:{size}pt']\n" for size in _SIZES)
_MARGIN_PART = re.compile(r"word/(?:header|footer)\d*\.xml")
_TYPED_WORDS = re.compile(r"<w:t(?: [^<>]*)?>([^<]*)")


def read_word(content: bytes, report: Report) -> list[Block]:
    with open_archive(content, report) as archive:
        result = mammoth.convert_to_html(
            with_numbers_typed(archive),
            style_map=_STYLE_MAP + _SIZE_MAP,
            include_embedded_style_map=False,
            transform_document=mammoth.transforms.run(_with_size),
        )
        left_out = _margins(archive)
    if any("oMath" in message.message for message in result.messages):
        left_out.append("an equation")
    if '<dt id="comment-' in result.value:
        message = "the document has comments in its margin, which now stand at the end"
        report.warn("import-hidden-text", 1, message, "delete them if players must not see them")
    for what in left_out:
        report.warn("import-left-out", 1, f"{what} was left out", "type it in if the rules need it")
    return read_html(result.value, report, keeps_spaces=True)


def _with_size(run: Any) -> Any:
    """mammoth passes on styles but not sizes, and a size is often all that marks a heading."""
    if run.font_size and not run.style_name:
        return run.copy(style_name=f"{round(run.font_size)}pt")
    return run


def _margins(archive: ZipFile) -> list[str]:
    parts = (archive.read(name).decode() for name in archive.namelist() if _MARGIN_PART.fullmatch(name))
    texts = dict.fromkeys("".join(_TYPED_WORDS.findall(part)).strip() for part in parts)
    return [f'the page header or footer "{text[:200]}"' for text in texts if any(map(str.isalpha, text))]
