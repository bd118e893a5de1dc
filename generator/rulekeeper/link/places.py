"""A heading among all the sources, and the failure to find one."""

from msgspec import Struct

from rulekeeper.model.clause import Clause
from rulekeeper.model.outline import Chapter
from rulekeeper.model.rule import Target, clause_fragment
from rulekeeper.model.source import Section


class Heading(Struct, frozen=True, eq=False, gc=False):
    chapter: Chapter
    index: int
    section: Section
    id: str | None  # None for a bare heading, and in the manual

    def position(self) -> tuple[str | int, ...]:
        """Returns its folders, file and parent headings.

        The more of it two headings share, the nearer they are.
        """
        parents: list[int] = []
        index: int | None = self.index
        while index is not None:
            parents.append(index)
            index = self.chapter.sections[index].parent
        return (*self.chapter.file.split("/"), *reversed(parents))

    def target(self, clause: Clause | None = None, anchor: str | None = None) -> Target:
        section = self.section
        fragment = self.id or (section.slugs[0] if section.slugs and self.index else "")
        if clause and self.id:
            return Target(
                self.chapter.address, clause_fragment(self.id, clause), section.title, self.id, clause.number
            )
        return Target(self.chapter.address, anchor or fragment, section.title, self.id)

    def __str__(self) -> str:
        return f"{self.chapter.file}:{self.section.line}"


class Miss(Exception):
    """A reference that leads nowhere, or to two places."""

    def __init__(self, cause: str, hint: str, code: str = "broken-reference") -> None:
        self.cause, self.hint, self.code = cause, hint, code


def ambiguous(name: str, places: list[str], hint: str) -> Miss:
    others = " or others" if len(places) > 2 else ""
    return Miss(f'"{name}" could mean {places[0]} or {places[1]}{others}', hint, "ambiguous-reference")
