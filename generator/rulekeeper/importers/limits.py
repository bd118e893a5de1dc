"""How large a document may be. Past a limit the import is refused before the work is done."""

from typing import NoReturn

from rulekeeper.problems import Refusal, Report

MEGABYTE = 1_000_000
TEXT_BYTES = 2 * MEGABYTE  # plain text, BBCode and CSV
FILE_BYTES = 25 * MEGABYTE  # formats that carry pictures
PDF_BYTES = 500 * MEGABYTE
PDF_PAGES = 1_000
PDF_PAGE_CHARACTERS = 50_000
PDF_CHARACTERS = 4_000_000
UNPACKED_BYTES = 100 * MEGABYTE
MARKUP_BYTES = 10 * MEGABYTE  # the XML inside an archive, or a web page without its pictures
MARKUP_TAGS = 400_000
ARCHIVE_FILES = 2_000
CHARACTERS = 2_000_000  # of text, in any other format
LINES = 50_000
TABLE_ROWS = 5_000
TABLE_COLUMNS = 100
CELLS = 200_000  # in all of a document's tables
NESTING = 200  # tags inside one another
LIST_DEPTH = 6  # deeper lists and quotations are written at this depth


def refuse(report: Report, code: str, message: str, hint: str, line: int = 1) -> NoReturn:
    report.error(code, line, message, hint)
    raise Refusal(report.problems[-1])


def hold(report: Report, found: int, limit: int, what: str) -> None:
    if found > limit:
        message = f"it has more than {limit:,} {what}, which is the most that can be imported"
        refuse(report, "import-too-large", message, "split it into smaller files and import each one")


def hold_table(report: Report, rows: int, columns: int) -> None:
    hold(report, rows, TABLE_ROWS, "rows in one table")
    hold(report, columns, TABLE_COLUMNS, "columns in one table")
    hold(report, rows * columns, CELLS, "table cells")


class SizeCounter:
    """Counts while a file is read, because a merged cell or a shared string is stored only once."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._cells = self._characters = 0

    def add(self, *, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        hold(self._report, self._cells, CELLS, "table cells")
        hold(self._report, self._characters, CHARACTERS, "characters of text")
