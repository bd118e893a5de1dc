"""The one place where a file's bytes become text."""

from pathlib import Path

from rulekeeper.problems import Report

MAX_FILE_BYTES = 20_000_000
_SAVE_AS_UTF8 = 'save it as UTF-8: in Notepad or Word, "Save as", then Encoding; in Excel, "CSV UTF-8"'


def read_text(path: Path, report: Report) -> str | None:
    """Returns the text with plain line ends, or None once the reason has been reported."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            message = f"the file is larger than {MAX_FILE_BYTES // 1_000_000} MB"
            report.error("file-too-large", 1, message, "split it into several files")
            return None
        text = path.read_text("utf-8-sig")
    except OSError as error:
        message = f"the file cannot be read: {error.strerror}"
        report.error("unreadable-file", 1, message, "check that it exists and that you may open it")
        return None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        report.error("not-utf8", line, "the file is not saved as UTF-8 text", _SAVE_AS_UTF8)
        return None
    if "\0" in text:
        report.error("not-utf8", 1, "the file is UTF-16, or is not text at all", _SAVE_AS_UTF8)
        return None
    return text
