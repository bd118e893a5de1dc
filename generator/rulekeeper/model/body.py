"""The text under a heading: safe HTML, with slots for its words and for what one file cannot know."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace


class Reference(Struct, frozen=True, array_like=True, gc=False):
    """A pointer to something in the project, as the author typed it."""

    kind: Literal["link", "wiki", "image"]
    target: str
    line: int


class Slot(Struct, frozen=True, array_like=True, tag=True, gc=False):
    pass


class Prose(Slot, frozen=True):
    """Words, not yet escaped, in which glossary terms may link themselves."""

    text: str


class Plain(Slot, frozen=True):
    """Words in which no term links: those of a link, a heading or code."""

    text: str


class Html(Slot, frozen=True):
    """Markup that reads as words: a line break as a space, a picture as its description."""

    html: str
    text: str


class Image(Slot, frozen=True):
    reference: int  # index into Section.references
    attributes: str  # safe HTML: alt, title, width
    text: str


class Link(Slot, frozen=True):
    reference: int
    body: "Body"
    shows_title: bool = False  # a bare [[name]], whose words the linker fills in
    embeds: bool = False


class Cell(Slot, frozen=True):
    """A cell of a row, or the question or answer of a ruling."""

    tag: str
    attributes: str
    body: "Body"


class HeadingRow(Slot, frozen=True):
    """A row of headings only, which is no clause."""

    attributes: str
    body: "Body"


class Struck(Slot, frozen=True):
    """Words that are not played."""

    body: "Body"
    by: str | None = None  # the id of the rule that took them out, unless the author struck them


class Inserted(Slot, frozen=True):
    """An amendment's words. Their references are those of the amending rule."""

    body: "Body"
    by: str


class Inset(Slot, frozen=True):
    """Another rule's words, shown in place. The slots in its body are that rule's."""

    kind: Literal["replaces", "amends", "about", "embeds"]
    rule: str
    body: "Body"
    numbers: tuple[tuple[str, str], ...]  # each shown clause's number there, and here


class ClauseSlot(Slot, frozen=True):
    number: str


class TableSlot(Slot, frozen=True):
    table: int  # index into Rule.tables


class CalculatorSlot(Slot, frozen=True):
    fence: int  # index into Section.calculators


class RulingLink(Slot, frozen=True):
    """Stands at the end of a ruling's signature, where its own link goes."""


class Anchor(Slot, frozen=True):
    """A place that the author named: `<a name>`, an `id` or a footnote."""

    name: str


Piece: TypeAlias = (
    str
    | Prose
    | Plain
    | Html
    | Image
    | Link
    | Cell
    | HeadingRow
    | Struck
    | Inserted
    | Inset
    | ClauseSlot
    | TableSlot
    | CalculatorSlot
    | RulingLink
    | Anchor
)
Body: TypeAlias = tuple[Piece, ...]

_WORDS = (Prose, Plain, Html, Image)
_NESTING = (Link, Cell, HeadingRow, Struck, Inserted)


def words(body: Body, *, original: bool = False) -> str:
    """Returns the body's words as played, or as they stood before anything was struck or inserted."""
    left_out = Inserted if original else Struck
    found = []
    for piece in body:
        if isinstance(piece, _WORDS):
            found.append(piece.text)
        elif isinstance(piece, _NESTING) and not isinstance(piece, left_out):
            found.append(words(piece.body, original=original))
    return "".join(found)


def pieces(body: Body) -> Iterator[Piece]:
    """Yields every piece, and those nested in it."""
    for piece in body:
        yield piece
        if isinstance(piece, _NESTING):
            yield from pieces(piece.body)


def with_titles(body: Body, change: Callable[[Link], Link]) -> Body:
    """Returns the body with `change` applied to each link that shows a title."""

    def changed(piece: Piece) -> Piece:
        if isinstance(piece, Link) and piece.shows_title:
            return change(piece)
        return replace(piece, body=with_titles(piece.body, change)) if isinstance(piece, _NESTING) else piece

    return tuple(map(changed, body))
