"""The sources arranged as games, books and chapters, each with its address and what it inherits."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rulekeeper.model.source import Section
from rulekeeper.model.status import Status


class Crumb(Struct, frozen=True):
    """A game, book or folder above a chapter."""

    path: str  # inside rules_src
    title: str
    address: str
    also: tuple[str, ...] = ()


class Credit(Struct, frozen=True):
    author: str | None = None
    source: str | None = None
    terms: str | None = None
    notice: str | None = None


class Chapter(Struct, frozen=True):
    """One source file and its page. Addresses are relative to the site's root and not percent-encoded."""

    kind: Literal["rules", "glossary", "manual"]
    path: str  # inside rules_src, or inside docs for the manual
    file: str  # from the project's folder, as problems name it
    address: str  # such as "rules/skirmish/combat/"
    title: str
    folders: tuple[Crumb, ...]  # from the game down to the chapter's own folder
    game: Crumb | None  # None for a file directly in rules_src, and for the manual
    book: Crumb  # the file or folder directly inside the game; the game itself for its index.md
    status: Status | None
    credit: Credit
    sections: tuple[Section, ...]
    statuses: tuple[Status | None, ...]  # of each section, with inheritance applied
    digest: bytes  # of its file's text
    aliases: tuple[str, ...] = ()  # other names by which [[references]] reach it
    seasons: tuple[str, ...] = ()  # as its own front matter names them
    seasons_line: int = 0
    permalinks: tuple[str, ...] = ()  # its paths on the site that it was written for

    def __hash__(self) -> int:
        return hash((self.file, self.digest))


class Folder(Struct, frozen=True):
    path: str  # "" for rules_src itself; the folders directly inside that are the games
    title: str
    address: str
    index: Chapter | None  # its index.md, which shares its address
    children: "tuple[Folder | Chapter, ...]"  # in reading order

    def chapters(self) -> Iterator[Chapter]:
        if self.index:
            yield self.index
        for child in self.children:
            if isinstance(child, Folder):
                yield from child.chapters()
            else:
                yield child

    def folders(self) -> "Iterator[Folder]":
        yield self
        for child in self.children:
            if isinstance(child, Folder):
                yield from child.folders()


def game_of(path: str) -> str:
    """Returns the folder of a source file's game, or "" for a file directly in rules_src."""
    game, slash, _ = path.partition("/")
    return game if slash else ""
