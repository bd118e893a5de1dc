"""Spreadsheets turn a typed 1-3 into the 3rd of January or the 1st of March. Either way it was 1-3."""

import re
from datetime import date, timedelta

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import RowBlock, TableBlock
from rulekeeper.importers.text import Text
from rulekeeper.problems import Report

# As spreadsheets abbreviate them in English, German, French, Spanish, Italian, Dutch and Portuguese.
_MONTH_NAMES = (
    *("jan ene gen", "feb fév fev", "mar mär mrz mrt", "apr avr abr", "may mai mag mei", "jun juin giu"),
    *("jul juil lug", "aug aoû ago", "sep set", "oct okt ott out", "nov", "dec dez déc dic"),
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_NAMED = re.compile(
    r"(?P<day>\d{1,2})(?:[-/ ]|\. ?)(?P<month>[^\W\d]{3,9})\.?(?:[-/ ]\d{2,4})?"
    r"|(?P<first>[^\W\d]{3,9})\.?[-/ ](?P<then>\d{1,2})"
)
_NUMERIC = re.compile(r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{2,4})(?:[ T]0?0:00(?::00)?)?")
_YEARLESS = re.compile(r"\d\d?-\w+|\w+-\d\d?|\d\d\. \w{3}")  # as spreadsheets, not people, write a day
_SERIAL = re.compile(r"[345]\d{4}")  # days since 1900, which is what shows once the date's format is cleared
_ABOUT_TIME = re.compile(r"dat[eua]|when|day|added|changed|since|played|fecha|month", re.I)
_ABOUT_ROLLS = re.compile(rf"\b(?:{phrases.DICE.pattern}|roll|dice|die|score|range|wurf)", re.I)


def restore_ranges(table: TableBlock, report: Report) -> TableBlock:
    header, *body = table.rows
    cells = [list(row.cells) for row in body]
    for column, title in enumerate(header.cells):
        is_roll = bool(_ABOUT_ROLLS.search(title.plain))
        is_sure = is_roll or any(phrases.RANGE.fullmatch(row[column].plain) for row in cells)
        if _ABOUT_TIME.search(title.plain):
            continue
        for row, line in zip(cells, (row.line for row in body), strict=True):
            shown = row[column].plain
            ends = _ends(shown, is_roll=is_roll) if is_sure or _YEARLESS.fullmatch(shown) else None
            if not ends:
                continue
            typed = f"{min(ends)}-{max(ends)}"
            if is_sure:
                row[column] = Text.of(typed, row[column].styles[0])
            outcome = f"it is now {typed}" if is_sure else f"if it was {typed}, type that"
            message = f'"{shown}" looks like a range that became a date; {outcome}'
            report.warn(
                "import-date-range", line, message, "check it; to prevent this, format the column as text"
            )
    return TableBlock(
        (header, *(RowBlock(tuple(new), row.line) for new, row in zip(cells, body, strict=True)))
    )


def _ends(shown: str, *, is_roll: bool) -> tuple[int, int] | None:
    if named := _NAMED.fullmatch(shown):
        name = (named["month"] or named["first"]).lower()
        month = _MONTHS.get(name[:4]) or _MONTHS.get(name[:3])
        # "3 Marines" is no date.
        is_month = len(name) <= 4 or (is_roll and name.endswith(("ary", "ber", "rch", "ril", "ust")))
        return (month, int(named["day"] or named["then"])) if month and is_month else None
    if numeric := _NUMERIC.fullmatch(shown):
        first, second, third = map(int, numeric.groups())
        if first > 31:
            # 11-16 cannot be a day and a month in Europe, so it becomes the 1st of November 2016.
            return (
                (second, first % 100) if third == 1 and second > 10 and first % 100 > 12 else (second, third)
            )
        return (first, second) if is_roll or third > 31 else None
    if is_roll and _SERIAL.fullmatch(shown):
        day = date(1899, 12, 30) + timedelta(int(shown))
        return day.month, day.day
    return None
