"""Word files, workbooks and Google Docs' zipped pages are all zip archives, which can hide their size."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

from rulekeeper.importers import limits
from rulekeeper.problems import Refusal, Report

_MARKUP = (".xml", ".rels", ".html", ".htm")


@contextmanager
def open_archive(content: bytes, report: Report) -> Iterator[ZipFile]:
    """Holds the archive to the limits, and refuses it if whatever reads it fails."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.infolist()  # zipfile never unpacks more than the size stated here
            limits.hold(report, len(members), limits.ARCHIVE_FILES, "files inside it")
            unpacked = sum(member.file_size for member in members)
            limits.hold(report, unpacked, limits.UNPACKED_BYTES, "bytes when unpacked")
            markup = [member for member in members if member.filename.lower().endswith(_MARKUP)]
            size = sum(member.file_size for member in markup)
            limits.hold(report, size, limits.MARKUP_BYTES, "bytes of text and formatting when unpacked")
            tags = sum(archive.read(member).count(b"<") for member in markup)
            limits.hold(report, tags, limits.MARKUP_TAGS, "tags")
            yield archive
    except Refusal:
        raise
    except Exception:  # zipfile, mammoth and openpyxl raise all kinds for a damaged file
        message = "it is damaged, locked with a password, or not the kind of file that its name says"
        hint = "open it in the program that made it, and save a copy without a password"
        limits.refuse(report, "import-unreadable", message, hint)
