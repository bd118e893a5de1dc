"""One source file as it was read: its front matter and its sections."""

from rulekeeper.model.clause import Parsed
from rulekeeper.model.source import Section
from rulekeeper.model.status import Status


class FrontMatter(Parsed, frozen=True):
    title: str | None = None
    status: Status | None = None
    author: str | None = None
    source: str | None = None
    terms: str | None = None
    notice: str | None = None  # a short caveat that travels with every quote
    also: tuple[str, ...] = ()  # other names for the book or game, for search
    order: float | None = None
    draft: bool = False
    glossary: bool = False  # it is its game's glossary, whatever it is called
    aliases: tuple[str, ...] = ()  # other names of the file, for references and search
    permalinks: tuple[str, ...] = ()  # its paths on the site that it was written for
    seasons: tuple[str, ...] = ()
    seasons_line: int = 0
    parent: str | None = None  # the title of the page that it follows in the menu


class Document(Parsed, frozen=True):
    path: str  # inside its source folder, with forward slashes
    title: str
    front: FrontMatter
    sections: tuple[Section, ...]
    digest: bytes = b""  # of its text
    has_includes: bool = False


def is_glossary(path: str, front: FrontMatter) -> bool:
    return front.glossary or path.rpartition("/")[2].rpartition(".")[0].lower() == "glossary"
