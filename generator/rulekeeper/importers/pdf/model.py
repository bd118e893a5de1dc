"""What stands on a page. Distances are in points, from the top left of the page as it is read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from rulekeeper.importers.text import Style, Text


class Placed(Protocol):
    @property
    def box(self) -> "Box": ...


class Box(Struct, frozen=True):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(things: Iterable[Placed]) -> "Box":
        boxes = [thing.box for thing in things]
        return Box(
            min(box.left for box in boxes),
            min(box.top for box in boxes),
            max(box.right for box in boxes),
            max(box.bottom for box in boxes),
        )

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Box") -> float:
        """Returns how far they overlap sideways: negative if there is a gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def holds(self, other: "Box") -> bool:
        """Returns whether the other box's centre is inside this one."""
        return self.left <= other.centre <= self.right and self.top <= other.middle <= self.bottom


class Word(Struct, frozen=True):
    text: Text
    box: Box  # as high as its font's size, whatever its letters
    upright: bool = True
    unpainted: bool = False  # drawn with no ink, as the words that OCR lays over a scan are

    @property
    def size(self) -> float:
        return self.text.styles[0].size


class Span(Struct, frozen=True):
    """Words that follow one another on one baseline: a line, or a line of one table cell."""

    words: tuple[Word, ...]
    box: Box
    style: Style  # of most of its letters

    @staticmethod
    def of(words: Sequence[Word]) -> "Span":
        styles: Counter[Style] = Counter()
        for word in words:
            styles[word.text.styles[len(word.text) // 2]] += len(word.text)
        return Span(tuple(words), Box.around(words), styles.most_common(1)[0][0])

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def plain(self) -> str:
        return " ".join(word.text.plain for word in self.words)

    @property
    def text(self) -> Text:
        parts = [self.words[0].text]
        for word in self.words[1:]:
            before, after = parts[-1].styles[-1], word.text.styles[0]
            # A space inside a bold phrase is bold too, or each word would get stars of its own.
            parts += [Text(" ", (before if before == after else Style(size=after.size),)), word.text]
        return Text.join(parts)


class Picture(Struct, frozen=True):
    box: Box
    name: str = ""  # its address in the imported blocks, once it is chosen


class PdfPage(Struct):
    number: int  # in the file, from 1
    box: Box
    rotation: int  # the clockwise turn that makes its text upright
    spans: list[Span]  # in the order in which the file stores them
    rules: list[Box]  # ruled lines and the edges of shaded areas
    pictures: list[Picture]
    label: str = ""  # the number that is printed on it
    is_ocr: bool = False  # a scan, whose words a program has guessed
    hidden: str = ""  # the words that are stored but cannot be seen
    comments: list[str] = []  # notes and form entries that were added on top


Cell = list[Span]


class PageTable(Struct, frozen=True):
    """A table on one page."""

    rows: list[list[Cell]]
    box: Box
    doubt: str = ""  # why a cell may be in the wrong place


Item = Span | PageTable | Picture
