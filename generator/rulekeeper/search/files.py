"""Cuts the index into files that are named by their content, so that two builds can never be mixed."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from zlib import crc32

from msgspec import Struct, json

from rulekeeper.search.layout import Layout


class SortedFiles(Struct, frozen=True):
    """A sorted list, spread over numbered files."""

    firsts: list[str]  # for each file, a key that is after all before it and not after its first
    stamps: str


class Files:
    def __init__(self, write: Callable[[str, bytes], object], layout: Layout) -> None:
        self._write, self._layout = write, layout

    def add_series(self, name: str, values: Iterable[object]) -> str:
        """Writes a file for each value. Returns the stamps in their names."""
        contents = map(json.encode, values)
        stamps: list[str] = []
        while batch := list(islice(contents, self._layout.files_a_stamp)):
            stamp = f"{crc32(b''.join(batch)):08x}"[: self._layout.stamp_length]
            for number, content in enumerate(batch, len(stamps) * self._layout.files_a_stamp):
                self._write(f"search/{name}/{number}-{stamp}.json", content)
            stamps.append(stamp)
        return "".join(stamps)

    def add_word_list(self, name: str, words: list[str], words_a_file: int) -> SortedFiles:
        parts = [words[first : first + words_a_file] for first in range(0, len(words), words_a_file)]
        return SortedFiles([part[0] for part in parts], self.add_series(name, map(" ".join, parts)))


def shortest_start(words: Sequence[str], index: int) -> str:
    """Returns as much of a word of a sorted list as tells it from the one before."""
    word, before = words[index], words[index - 1] if index else ""
    return next(word[:end] for end in range(1, len(word) + 1) if word[:end] > before)


def cuts(sizes: Sequence[int], limit: int) -> Iterator[slice]:
    """Runs of items that stay within the limit. An item that is over it stands alone."""
    ends = list(accumulate(sizes))
    first = 0
    while first < len(ends):
        end = max(first + 1, bisect_left(ends, ends[first] - sizes[first] + limit, first))
        yield slice(first, end)
        first = end
