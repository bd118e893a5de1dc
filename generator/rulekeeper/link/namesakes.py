"""Which of the headings that answer to one name is nearest to a reference."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from rulekeeper.link.paths import path_key
from rulekeeper.link.places import Heading, ambiguous
from rulekeeper.model.names import name_key


class Namesakes:
    """Indexed, so that thousands of "Effects" cost no more than two."""

    def __init__(self, headings: Iterable[Heading]) -> None:
        self._under: defaultdict[tuple[str | int, ...], list[Heading]] = defaultdict(list)
        for heading in headings:
            position = heading.position()
            for length in range(len(position) + 1):
                self._under[position[:length]].append(heading)

    def nearest(self, name: str, origin: Heading, *, not_itself: bool = False) -> Heading | None:
        """Returns the namesake nearest to the origin. Raises Miss where two are equally near."""
        for found in self._outwards_from(origin):
            tied = [h for h in found if not (not_itself and h.id == origin.id)] if len(found) < 3 else found
            if len(tied) > 1:
                tied = _preferred(name, tied)
            if len(tied) > 1:
                ids = " or ".join(f"[[{heading.id}]]" for heading in tied[:2] if heading.id)
                raise ambiguous(name, list(map(str, tied[:3])), f"use an id, such as {ids or '[[id]]'}")
            if tied:
                return tied[0]
        return None

    def _outwards_from(self, origin: Heading) -> Iterator[list[Heading]]:
        position = origin.position()
        for length in range(len(position), -1, -1):
            if found := self._under.get(position[:length]):
                yield found


def file_name(heading: Heading) -> str:
    return path_key(heading.chapter.file)[-1]


def _preferred(name: str, tied: list[Heading]) -> list[Heading]:
    """Narrows a tie: to the id itself, then a file of that name (as in Obsidian), then a rule."""
    preferences: tuple[Callable[[Heading], bool], ...] = (
        lambda heading: heading.id == name and name.islower(),
        lambda heading: heading.index == 0 and file_name(heading) == name_key(name),
        lambda heading: heading.chapter.kind == "rules",
        # A file is often named as its first heading is, and then has a bare heading that we supply.
        lambda heading: heading.index > 0 or heading.id is not None,
    )
    for prefer in preferences:
        tied = list(filter(prefer, tied)) or tied
    return tied
