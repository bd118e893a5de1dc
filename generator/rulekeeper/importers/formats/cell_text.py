"""A spreadsheet cell's text, as its number format and font show it."""

import datetime
import re
from typing import Any

from openpyxl.cell.rich_text import CellRichText

from rulekeeper.importers.text import Style, Text


def cell_text(cell: Any) -> Text:
    style = Style(struck=bool(cell.font.strike))
    if isinstance(cell.value, CellRichText):
        return Text.join(
            Text.of(part, style)
            if isinstance(part, str)
            else Text.of(part.text, Style(struck=bool(part.font.strike)))
            for part in cell.value
        )
    return Text() if cell.value is None else Text.of(_shown(cell.value, cell.number_format), style)


def _shown(value: object, number_format: str) -> str:
    pattern = re.sub(r"\[[^\[\]]*\]", "", number_format).lower()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return _shown_date(value, pattern)
    if isinstance(value, int | float):
        return _shown_number(value, number_format.partition(";")[0])
    return str(value)


def _shown_date(date: datetime.datetime, pattern: str) -> str:
    """Writes a date as its cell shows it, since that is the clue to a range that became a date."""
    if "y" not in pattern:
        return f"{date.day}-{date:%b}"
    if "d" not in pattern:
        return f"{date:%b-%y}"
    return date.isoformat(" ").removesuffix(" 00:00:00")


def _shown_number(number: float, number_format: str) -> str:
    plain = re.sub(r"\[\$([^\[\]-]*)[^\[\]]*\]|\[[^\[\]]*\]|[_*].", r"\1", number_format)
    digits = re.search(r"[#,]*(0+)(?:\.(0*))?#*|General", plain)
    if not digits or "/" in plain or "E+" in plain:
        return f"{number:.15g}"
    before, after = (
        re.sub(r'\\(.)|"', r"\1", part) for part in (plain[: digits.start()], plain[digits.end() :])
    )
    number *= 100 if "%" in after else 1
    if digits[1] and round(number, places := len(digits[2] or "")) == round(number, 9):
        shown = f"{abs(number):0{len(digits[1])}.{places}f}"
    else:  # the sheet would round it, and a digit would be lost
        shown = f"{abs(number):.15g}"
    return f"{'-' + before.replace('+', '') if number < 0 else before}{shown}{after}"
