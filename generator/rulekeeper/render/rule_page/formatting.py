"""Gives stored words the emphasis and pictures that their Markdown had. It never changes a word."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from msgspec import Struct

from rulekeeper.consolidate.passage import Passage
from rulekeeper.model.body import Body, Html, Image, Piece, Plain, words
from rulekeeper.model.clause import Clause

_EMPHASIS = re.compile(r"<(/?)(a|abbr|b|cite|code|em|i|kbd|mark|q|small|strong|sub|sup|u)[ >]")


class _Sign(Struct, frozen=True):
    """A character or a picture."""

    offset: int  # counting no spaces
    piece: Plain | Html
    tags: tuple[str, ...]  # that are open around it


class Formatted:
    """The words of one clause or cell, as its source reads."""

    def __init__(self, body: Body) -> None:
        self.key = squeezed(words(body))
        self._body = body

    def part(self, start: int, text: str) -> Body:
        """Returns the text, which stands at this offset of `key`, with its formatting."""
        end = start + len(squeezed(text))
        signs = [s for s in self._signs() if start <= s.offset < end or s.offset == end == len(self.key)]
        while signs and _is_space(signs[0]):
            del signs[0]
        while signs and _is_space(signs[-1]):
            del signs[-1]
        body = tuple(_assembled(signs, 0))
        if not body or words(body).split() != text.split():
            return (Plain(text),)
        return (Plain(text[: len(text) - len(text.lstrip())]), *body, Plain(text[len(text.rstrip()) :]))

    def _signs(self) -> Iterator[_Sign]:
        offset, tags = 0, list[str]()
        for atom in Passage(self._body).atoms:
            piece = atom.piece
            if isinstance(piece, str) and (tag := _EMPHASIS.match(piece)):
                tags = tags[:-1] if tag[1] else [*tags, piece]
            elif isinstance(piece, Image):
                yield _Sign(offset, Html(f"<img{piece.attributes}>", piece.text), tuple(tags))
            elif isinstance(piece, Html) and piece.html.startswith(("<img", "<br")):
                yield _Sign(offset, piece, tuple(tags))
            elif atom.text:
                yield _Sign(offset, Plain(atom.text), tuple(tags))
            offset += len(squeezed(atom.text))


class Formatting:
    """Finds stored words in the sources that they came from."""

    def __init__(self, read: Callable[[str | None], Sequence[Clause]]) -> None:
        """`read` gives the clauses of a lineage's source at the time, or of the rule's own for None."""
        self._passages = cache(lambda lineage: {c.number: [*map(Formatted, c.parts)] for c in read(lineage)})

    def own(self, number: str, index: int, text: str) -> Formatted | None:
        """Returns a clause or cell of the rule itself, if it reads as the text."""
        passages: list[Formatted] = self._passages(None).get(number, [])
        return next((found for found in passages[index : index + 1] if found.key == squeezed(text)), None)

    def borrowed(self, lineage: str, text: str) -> Body:
        """Returns words of another rule. They stay plain if they stand there in two forms."""
        key = squeezed(text)
        having = [found for own in self._passages(lineage).values() for found in own if key in found.key]
        whole = [found for found in having if found.key == key]
        ending = [found for found in having if key and found.key.endswith(key)]
        best = whole or ending or (having if key else [])
        forms = {found.part(found.key.rindex(key), text) for found in best}
        return forms.pop() if len(forms) == 1 else (Plain(text),)


def squeezed(text: str) -> str:
    return "".join(text.split())


def _is_space(sign: _Sign) -> bool:
    return isinstance(sign.piece, Plain) and sign.piece.text.isspace()


def _assembled(signs: list[_Sign], depth: int) -> Iterator[Piece]:
    for opening, run in groupby(signs, lambda sign: sign.tags[depth : depth + 1]):
        if opening and (tag := _EMPHASIS.match(opening[0])):
            yield from (opening[0], *_assembled(list(run), depth + 1), f"</{tag[2]}>")
            continue
        for is_text, same in groupby((sign.piece for sign in run), lambda piece: isinstance(piece, Plain)):
            found = list(same)
            yield from [Plain("".join(piece.text for piece in found))] if is_text else found
