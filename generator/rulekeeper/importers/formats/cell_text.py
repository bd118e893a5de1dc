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
        positive, *others = number_format.split(";")
        # A format's third part is for zero, and is often only a dash.
        return _shown_zero(others[1]) if value == 0 and others[1:] else _shown_number(value, positive)
    return str(value)


def _shown_date(date: datetime.datetime, pattern: str) -> str:
    """Writes a date as its cell shows it, since that is the clue to a range that became a date."""
    if "y" not in pattern:
        return f"{date.day}-{date:%b}"
    if "d" not in pattern:
        return f"{date:%b-%y}"
    return date.isoformat(" ").removesuffix(" 00:00:00")


def _shown_zero(number_format: str) -> str:
    literal = re.sub(r'\[[^\[\]]*\]|[_*].|["\\?]', "", number_format)
    return _shown_number(0, number_format) if re.search("[0#]|General", literal) else literal.strip()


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
