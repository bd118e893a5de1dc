"""The labels of a numbered list's items: numbers, letters or Roman numerals."""

import re

_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


class ListNumbering:
    """Counts the items of an `<ol>`."""

    def __init__(self, attributes: dict[str, str]) -> None:
        self._kind = attributes.get("type", "1")
        self._step = -1 if "reversed" in attributes and "start" in attributes else 1
        self._next = _stated(attributes.get("start", ""), 1)

    def next(self, attributes: dict[str, str]) -> str:
        """Counts the `<li>` that has these attributes, and returns its label."""
        number = _stated(attributes.get("value", ""), self._next)
        self._next = max(number + self._step, 0)
        return spelt(number, self._kind)


def _stated(number: str, otherwise: int) -> int:
    return int(number) if re.fullmatch(r"\s*[0-9]{1,6}\s*", number) else otherwise


def spelt(number: int, kind: str) -> str:
    """Spells an item's number.

    `kind` is how the first item is spelt, as in HTML: "1", "a", "A", "i" or "I".
    """
    label = str(number)
    if kind in ("a", "A") and 0 < number <= 26:
        label = chr(ord("a") + number - 1)
    elif kind in ("i", "I") and 0 < number < 400:
        label = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            label += letters * times
    return label.upper() if kind.isupper() else label
