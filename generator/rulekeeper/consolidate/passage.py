"""The words of one clause or cell, character by character, while amendments are applied to them."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, repeat, takewhile

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.body import Body, Html, Image, Inserted, Link, Piece, Plain, Prose, Struck, words
from rulekeeper.model.names import comparable

_TAG = re.compile(r"<[^>]*>|[^<]+")
_IN_A_WORD = re.compile(r"[^\W\u0e00-\u0eff\u2e80-\u9fff]{2}")  # not in scripts that have no spaces
_JOINED = re.compile(r"\d[.,]\d|n['’]t")  # by the character in the middle
_CLOSING_PUNCTUATION = tuple(".,;:!?)")
_SENTENCE_GOES_ON = re.compile(r"[,;:)]|\s[a-z\d]")


class Edit(Struct, frozen=True, eq=False):
    """One instruction of one rule."""

    by: str
    line: int


class Atom(Struct, eq=False):
    """A character, a tag, or a piece that cannot be divided."""

    piece: Piece
    text: str
    within: tuple[Link | Edit, ...]  # the links that it stands in and the edits that put it here
    removed: Edit | None = None

    @property
    def added(self) -> Edit | None:
        for edit in reversed(self.within):
            if isinstance(edit, Edit):
                return edit
        return None


View = Callable[[Atom], bool]


def view_after(amenders: Container[str]) -> View:
    """Returns the test of whether an atom stands in the words as only these rules leave them."""
    return lambda atom: (
        (not atom.added or atom.added.by in amenders)
        and (not atom.removed or atom.removed.by not in amenders)
    )


def as_played(atom: Atom) -> bool:
    return atom.removed is None


class Passage:
    def __init__(self, body: Body, added: Edit | None = None) -> None:
        self._body, self._added = body, added
        # Until it is edited it reads the same in every view, so searching it needs no atoms.
        self._unedited = None if added else " ".join(words(body).split())
        self._key = comparable(self._unedited or "")

    @cached_property
    def atoms(self) -> list[Atom]:
        """The first shows nothing. It lets an empty cell be replaced, and remember by whom."""
        return list(_atoms(("", *self._body), (self._added,) if self._added else ()))

    def seen(self, view: View) -> list[Atom]:
        return list(filter(view, self.atoms))

    def text(self, view: View) -> str:
        if self._unedited is not None:
            return self._unedited
        return " ".join("".join(atom.text for atom in self.atoms if view(atom)).split())

    def find(self, wanted: str, view: View) -> Iterator[list[Atom]]:
        """Yields each run of whole words that reads as `wanted`, but for capitals, spacing and quotes."""
        if self._unedited is not None and comparable(wanted) not in self._key:
            return
        atoms = [atom for atom in self.atoms if atom.text and view(atom)]
        keys = [comparable(atom.text) for atom in atoms]
        owners = [index for index, key in enumerate(keys) for _ in key]
        for match in re.finditer(f"(?=({re.escape(comparable(wanted))}))", "".join(keys)):
            if match[1]:
                first, last = owners[match.start()], owners[match.end(1) - 1]
                if _is_boundary(atoms, first) and _is_boundary(atoms, last + 1):
                    yield atoms[first : last + 1]

    def substitute(self, old: Sequence[Atom], new: Body, edit: Edit) -> None:
        """Strikes `old` and inserts `new`, after undoing the earlier edits that had struck any of it."""
        self._unedited = None
        self._undo({atom.removed for atom in old if atom.removed}, edit)
        for atom in old:
            if atom.text or atom is self.atoms[0]:
                atom.removed = edit
        start, at = self.atoms.index(old[0]), self._place_after(old)
        around = zip(
            self.atoms[at - 1].within, self.atoms[at].within if self.atoms[at:] else (), strict=False
        )
        within = tuple(own for own, _ in takewhile(lambda pair: pair[0] is pair[1], around))
        added = list(_atoms(("", *new), (*within, edit)))  # there is a mark even where no words are
        following = [atom for atom in self.atoms[at:] if atom.text and not atom.removed]
        self.atoms[at:at] = _without_overrun(added, old, following)
        self._close_up(start, edit)

    def strike(self, edit: Edit) -> None:
        self._unedited = None
        for atom in self.atoms:
            if not atom.removed and (atom.text or isinstance(atom.piece, Image) or atom is self.atoms[0]):
                atom.removed = edit

    def editors(self) -> list[str]:
        if self._unedited is not None:
            return []
        edits = (edit for atom in self.atoms for edit in (atom.added, atom.removed) if edit)
        return list(dict.fromkeys(edit.by for edit in edits))

    def body(self) -> Body:
        return tuple(_assembled(self.atoms[1:], 0))

    def _undo(self, overruled: set[Edit], edit: Edit) -> None:
        """Brings back what these edits struck, and strikes what they put in, with all later changes to it."""
        # New words stand after those that they replace, so one pass follows a chain of edits.
        for atom in self.atoms if overruled else ():
            if atom.added not in overruled:
                atom.removed = None if atom.removed in overruled else atom.removed
            elif atom.removed:
                overruled.add(atom.removed)
            elif atom.text:
                atom.removed = edit

    def _place_after(self, old: Sequence[Atom]) -> int:
        """Finds where new words go, so that they take only the emphasis that all the old ones had."""
        depths = list(accumulate(map(_nesting, self.atoms)))
        start, at = self.atoms.index(old[0]), self.atoms.index(old[-1]) + 1
        least = min(depths[start:at])
        while at < len(self.atoms) and depths[at - 1] > least and _nesting(self.atoms[at]) < 0:
            at += 1
        return at

    def _close_up(self, start: int, edit: Edit) -> None:
        """Takes out the space, comma or full stop left over, as where the edit removes one of a list."""
        before = [atom for atom in self.atoms[:start] if atom.text and not atom.removed]
        after = [atom for atom in self.atoms[start:] if atom.text and not atom.removed]
        is_closed = not after or after[0].text in _CLOSING_PUNCTUATION
        if is_closed and _text(before[-2:]) == ", ":
            spare = before[-2:]
        elif not before and _text(after[:2]) == ", " and after[0].added != edit:
            spare = after[:2]
        elif _text(after[:1]) == "." and after[0].added != edit and _text(before[-2:]) in ("", ". "):
            spare = [*before[-1:], after[0]]
        else:
            spare = before[-1:] if before and before[-1].text.isspace() and after and is_closed else []
        for atom in spare:
            atom.removed = edit


def _without_overrun(new: list[Atom], old: Sequence[Atom], following: list[Atom]) -> list[Atom]:
    """Leaves off the end of the new words where it is already in the rule, or only ends the instruction.

    So `~~55~~ 70 credits` doubles no "credits", and `~~4+~~ 5+.` puts no full stop in mid-sentence.
    """
    shown = [atom for atom in new if atom.text]
    typed, rest = ("".join(a.text[0] for a in atoms).replace("\n", " ") for atoms in (shown, following))
    for count in range(min(len(shown), len(following)), 0, -1):
        if typed[-count:] == rest[:count]:
            is_whole = _is_boundary(following, count) and _is_boundary(shown, len(shown) - count)
            if is_whole and typed.count("(", 0, -count) <= typed.count(")", 0, -count):
                spare = set(shown[-count:])
                return [atom for atom in new if atom not in spare]
    if typed.endswith(".") and not _text(old).endswith(".") and _SENTENCE_GOES_ON.match(rest):
        return _without_overrun([atom for atom in new if atom is not shown[-1]], old, following)
    return new


def _text(atoms: Sequence[Atom]) -> str:
    return "".join([atom.text for atom in atoms])


def _atoms(body: Body, within: tuple[Link | Edit, ...]) -> Iterator[Atom]:
    for piece in body:
        if isinstance(piece, (Prose, Plain)):
            yield from map(Atom, repeat(piece), piece.text, repeat(within))
        elif isinstance(piece, Link):
            yield from _atoms(piece.body, (*within, piece))
        elif isinstance(piece, str):
            yield from (Atom(tag, "", within) for tag in _TAG.findall(piece) or [""])
        else:
            yield Atom(piece, piece.text if isinstance(piece, (Html, Image)) else "", within)


def _assembled(atoms: list[Atom], depth: int) -> Iterator[Piece]:
    for _, group in groupby(atoms, lambda atom: id(atom.within[depth]) if atom.within[depth:] else None):
        run = list(group)
        wrapper = run[0].within[depth] if run[0].within[depth:] else None
        if wrapper is None:
            for edit, same in groupby(run, lambda atom: atom.removed):
                pieces = tuple(_joined(same))
                yield from (Struck(pieces, edit.by),) if edit else pieces
        elif isinstance(wrapper, Edit):
            yield Inserted(tuple(_assembled(run, depth + 1)), wrapper.by)
        else:
            yield replace(wrapper, body=tuple(_assembled(run, depth + 1)))


def _joined(atoms: Iterator[Atom]) -> Iterator[Piece]:
    for kind, same in groupby(atoms, lambda atom: type(atom.piece)):
        if kind is Prose or kind is Plain:
            yield kind("".join(atom.text for atom in same))
        else:
            yield from (atom.piece for atom in same)


def _nesting(atom: Atom) -> int:
    tag = atom.piece if isinstance(atom.piece, str) else ""
    return -1 if tag.startswith("</") else int(tag.startswith("<"))


def _is_boundary(atoms: list[Atom], at: int) -> bool:
    """Whether a match may start or end here: "5" does not stand in "55", in "1.5" or in "D5"."""
    before = "".join(atom.text for atom in atoms[max(0, at - 2) : at])[-2:].rjust(2)
    after = "".join(atom.text for atom in atoms[at : at + 2])[:2]
    is_joined = _JOINED.match(before + after) or _JOINED.match(before[1] + after)
    return not (is_joined or _IN_A_WORD.match(before[1] + after))
