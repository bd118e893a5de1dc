"""Finds a table's rows by name without reading them all, while amendments rename and add rows."""

from collections import defaultdict

from rulekeeper.consolidate.passage import Passage, as_played, view_after
from rulekeeper.model.names import comparable


class RowNames:
    """An index of one column."""

    def __init__(self, column: int) -> None:
        self._column = column
        self._by_key: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._much_edited: dict[str, None] = {}  # their names depend on whose edits count

    def add(self, number: str, cells: list[Passage]) -> None:
        """Notes a row's names. Call it again whenever the row has changed."""
        for cell in cells[self._column : self._column + 1]:
            for view in (view_after(()), as_played):
                self._by_key[row_key(cell.text(view))][number] = None
            if len(cell.editors()) > 1:
                self._much_edited[number] = None

    def candidates(self, name: str) -> list[str]:
        """Returns the numbers of the rows that have this name in any view, and perhaps a few more."""
        return list(self._by_key.get(row_key(name), {}) | self._much_edited)


def is_sub_row(name: str) -> bool:
    return row_key(name) != comparable(name)


def row_key(name: str) -> str:
    """Returns the key by which a row's name is matched.

    A leading dash marks a sub-row, unless it is a number's sign.
    """
    key = comparable(name)
    return key if name[1:2].isdigit() else key.lstrip("-")
