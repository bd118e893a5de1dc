"""Text in which each character has a style, so that it can be cut and joined like a string."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

OBJECT = "\ufffc"  # stands for a picture or a footnote's mark

# Control characters have no place in a source, and a no-break space is how web pages fake alignment.
_SPACES = dict.fromkeys([*range(9), *range(11, 32), 0x7F, 0x85, 0xA0, 0x2028, 0x2029, 0x202F, 0xFFFC], " ")


class Style(Struct, frozen=True):
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    code: bool = False
    shift: Literal["", "sup", "sub"] = ""
    size: float = 12  # points
    face: str = ""  # the font and colour, where they may be all that marks a heading
    link: str = ""
    picture: str = ""  # its address
    caption: str = ""  # the picture's description
    note: str = ""  # the anchor of the footnote that this marks


PLAIN = Style()


class Text(Struct, frozen=True):
    plain: str = ""
    styles: tuple[Style, ...] = ()

    @staticmethod
    def of(plain: str, style: Style = PLAIN) -> "Text":
        return Text(plain.translate(_SPACES), (style,) * len(plain))

    @staticmethod
    def join(parts: Iterable["Text"], between: str = "") -> "Text":
        gap = Text.of(between)
        pieces = [piece for part in parts if part for piece in (gap, part)][1:]
        styles = chain.from_iterable(piece.styles for piece in pieces)
        return Text("".join(piece.plain for piece in pieces), tuple(styles))

    def __len__(self) -> int:
        return len(self.plain)

    def __getitem__(self, part: slice) -> "Text":
        return Text(self.plain[part], self.styles[part])

    @property
    def indent(self) -> int:
        return len(self.plain) - len(self.plain.lstrip())

    def strip(self) -> "Text":
        return self[self.indent : len(self.plain.rstrip())]

    def split(self, separator: re.Pattern[str]) -> list["Text"]:
        edges = [0, *(edge for found in separator.finditer(self.plain) for edge in found.span()), len(self)]
        return [self[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def restyled(self, *, bold: bool) -> "Text":
        return Text.join(
            Text(words, (replace(style, bold=bold),) * len(words)) for words, style in self.runs()
        )

    def runs(self) -> Iterator[tuple[str, Style]]:
        start = 0
        for style, same in groupby(self.styles):
            end = start + len(list(same))
            yield self.plain[start:end], style
            start = end

    def word_styles(self) -> list[Style]:
        """Lists the styles of the words alone. People are careless about those of spaces and punctuation."""
        return [style for words, style in self.runs() if any(map(str.isalnum, words))]
