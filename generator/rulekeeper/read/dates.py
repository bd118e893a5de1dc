"""Dates as keepers type them."""

import re
from datetime import date

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
# Wider than what `iso_date` takes, so that a mistyped date is reported instead of being read as text.
DATE = rf"(?i:\d{{1,4}}[-–/.]\d{{1,2}}[-–/.]\d{{1,4}}|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}),? \d{{4}})"
HINT = "write it as year-month-day, such as 2026-03-14"


def iso_date(typed: str) -> str:
    """Returns the date as YYYY-MM-DD. Raises ValueError, with the cause in a keeper's words."""
    numbers = re.findall(r"\d+", typed)
    if not re.fullmatch(DATE, typed) or not any(len(number) == 4 for number in numbers):
        raise ValueError(f'"{typed}" is not a date with a day, a month and a whole year')
    if name := re.search(_MONTH, typed.lower()):
        year, month, day = int(numbers[1]), _MONTHS.index(name[0][:3]) + 1, int(numbers[0])
    elif len(numbers[0]) == 4:
        year, month, day = map(int, numbers)
    else:
        first, second, year = map(int, numbers)
        if first != second and max(first, second) <= 12:
            raise ValueError(f'"{typed}" could have the day or the month first')
        month, day = sorted((first, second))
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        raise ValueError(f'"{typed}" is not a day in the calendar') from None
