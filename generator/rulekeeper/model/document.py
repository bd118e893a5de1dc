"""One source file as it was read: its front matter and its sections."""

from rulekeeper.model.source import Parsed, Section, Status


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


class Document(Parsed, frozen=True):
    path: str  # inside its source folder, with forward slashes
    title: str
    front: FrontMatter
    sections: tuple[Section, ...]
    digest: bytes = b""  # of its text
