"""The text under a heading: safe HTML, with slots for whatever one file cannot know by itself."""

from typing import Literal, TypeAlias

from msgspec import Struct


class Reference(Struct, frozen=True, array_like=True, gc=False):
    """A pointer to something in the project, as the author typed it."""

    kind: Literal["link", "wiki", "image"]
    target: str
    line: int


class Slot(Struct, frozen=True, array_like=True, tag=True, gc=False):
    pass


class Prose(Slot, frozen=True):
    """Plain text, not yet escaped, in which glossary terms may link themselves."""

    text: str


class ClauseProse(Slot, frozen=True):
    """Prose that is the whole text of a clause, which is therefore not held twice."""

    number: int


class Link(Slot, frozen=True):
    reference: int  # index into Section.references
    label: "Body"  # empty for [[Name]], which shows its target's title


class Image(Slot, frozen=True):
    reference: int
    attributes: str  # safe HTML: alt, title, width


class ClauseMark(Slot, frozen=True):
    """Stands inside the opening tag of a clause's element, where its id goes."""

    number: int


class RulingLink(Slot, frozen=True):
    """Stands at the end of a ruling's signature, where its own link goes."""

    clause: int


class Anchor(Slot, frozen=True):
    """A place that the author named: `<a name>`, an `id` or a footnote."""

    name: str


class RowEnd(Slot, frozen=True):
    """Stands before a row's `</tr>`, where a roll table gains a cell."""

    table: int  # index into Section.tables
    row: int | None  # index into Table.rows; None in the header


class TableEnd(Slot, frozen=True):
    """Stands after a table and its scrolling frame."""

    table: int


class CalculatorSlot(Slot, frozen=True):
    fence: int  # index into Section.calculators


Piece: TypeAlias = (
    str
    | Prose
    | ClauseProse
    | Link
    | Image
    | ClauseMark
    | RulingLink
    | Anchor
    | RowEnd
    | TableEnd
    | CalculatorSlot
)
Body: TypeAlias = tuple[Piece, ...]
