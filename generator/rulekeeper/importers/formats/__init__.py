"""Chooses the reader for a file. Each format's library is imported only when it is needed."""

import re
from functools import partial
from pathlib import Path

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Extraction
from rulekeeper.problems import Refusal, Report
from rulekeeper.read.text import read_text

_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".wps"), "save a copy as a Word document (.docx)"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "save a copy as an Excel workbook (.xlsx)"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "Markdown needs no import: copy the file into rules_src"),
    **dict.fromkeys((".gdoc", ".gsheet"), "choose File > Download in Google Docs, and take .docx or .xlsx"),
    **dict.fromkeys((".mht", ".mhtml", ".webarchive"), "save the page as HTML"),
}
_HTML_START = re.compile(r"\s*<(?:!doctype html|html|head|body|meta|h[1-6]|p|div|table)[\s>]", re.I)


def extract(path: Path, pages: list[range] | None, report: Report, *, with_pictures: bool) -> Extraction:
    suffix = path.suffix.lower()
    if suffix in _SAVE_AS:
        limits.refuse(report, "import-format", f"{suffix} files cannot be imported", _SAVE_AS[suffix])
    if not path.is_file():
        limits.refuse(report, "import-unreadable", "there is no such file", "check its name and its folder")
    if suffix == ".pdf":
        from rulekeeper.importers.pdf import read_pdf

        return read_pdf(path, pages, report, with_pictures=with_pictures)
    if pages:
        limits.refuse(report, "import-pages", "only a PDF has pages to choose from", "leave --pages out")
    if suffix in (".docx", ".docm"):
        from rulekeeper.importers.formats.word import read_word

        return Extraction(read_word(_content(path, report), report))
    if suffix in (".xlsx", ".xlsm"):
        from rulekeeper.importers.formats.workbook import read_workbook

        return Extraction(read_workbook(_content(path, report), report))
    if suffix in (".html", ".htm", ".xhtml"):
        from rulekeeper.importers.formats.web_page import read_web_page

        beside = partial(_file_inside, path.parent)
        return Extraction(read_web_page(_content(path, report), report, beside), file_beside=beside)
    if suffix == ".zip":
        return _read_zipped_page(_content(path, report), report)
    return _read_typed(path, report)


def _read_typed(path: Path, report: Report) -> Extraction:
    from rulekeeper.importers.formats.delimited import is_delimited, read_delimited
    from rulekeeper.importers.formats.forum_post import is_bbcode, read_forum_post
    from rulekeeper.importers.formats.plain import read_plain

    limits.hold(report, path.stat().st_size, limits.TEXT_BYTES, "bytes")
    text = read_text(path, report)
    if text is None:
        raise Refusal(*report.problems)
    limits.hold(report, text.count("\n"), limits.LINES, "lines")
    if path.suffix.lower() in (".csv", ".tsv") or is_delimited(text):
        return Extraction(read_delimited(text, report), has_lines=True)
    if _HTML_START.match(text):
        from rulekeeper.importers.formats.web_page import read_html

        return Extraction(read_html(text, report, keeps_spaces=False))
    is_post = path.suffix.lower() in (".bbcode", ".bb") or is_bbcode(text)
    return Extraction(read_forum_post(text, report) if is_post else read_plain(text), has_lines=True)


def _read_zipped_page(content: bytes, report: Report) -> Extraction:
    from rulekeeper.importers.formats.archive import open_archive
    from rulekeeper.importers.formats.web_page import read_web_page

    with open_archive(content, report) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    pages = [name for name in files if name.lower().endswith((".html", ".htm"))]
    if len(pages) != 1:
        message = f"a zip file must hold one web page, and this one holds {len(pages)}"
        limits.refuse(report, "import-format", message, "unpack it, and import its documents one by one")
    folder = pages[0][: pages[0].rfind("/") + 1]
    beside = {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}.get
    return Extraction(read_web_page(files[pages[0]], report, beside), file_beside=beside)


def _content(path: Path, report: Report) -> bytes:
    limits.hold(report, path.stat().st_size, limits.FILE_BYTES, "bytes")
    try:
        return path.read_bytes()
    except OSError as error:
        message = f"it cannot be read: {error.strerror}"
        limits.refuse(report, "import-unreadable", message, "close any program that has it open")


def _file_inside(folder: Path, name: str) -> bytes | None:
    """Reads a file that a page names.

    A page may name any path on this computer; only what lies in its own folder is read.
    """
    try:
        path = (folder / name).resolve()
        if (
            path.is_relative_to(folder.resolve())
            and path.is_file()
            and path.stat().st_size <= limits.FILE_BYTES
        ):
            return path.read_bytes()
    except (OSError, ValueError, RuntimeError):
        pass
    return None
