"""Makes references of the rules that a `Replaces` or `Amends` names without brackets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from rulekeeper.model.body import Link, Piece, Plain, Reference, words
from rulekeeper.model.document import Document
from rulekeeper.model.names import clean, name_key
from rulekeeper.model.outline import game_of
from rulekeeper.model.source import RelationDetail, Section
from rulekeeper.problems import Report

_SEPARATOR = re.compile(r"\s*[,;]\s*(?:and )?| and | & ")
_DRESSED = re.compile(r"""(?:the )?[\["'“‘]*(.*?)[]"'”’]*(?: rule)?\.?""", re.IGNORECASE)


class BareNames:
    def __init__(self, documents: Sequence[Document]) -> None:
        """`documents` are all those that are published."""
        self._documents = documents

    def linked(self, document: Document, report: Report) -> Document:
        """Returns the document with those references, and warns of each: a new title would undo it."""
        sections = list(document.sections)
        for index, section in enumerate(sections):
            for detail in section.details.displaces:
                if names := not detail.references and self._named(detail, section, game_of(document.path)):
                    sections[index] = _with_references(sections[index], detail, names)
                    _warn(detail, names, report)
                    # The file reads differently, though its text is the same.
                    digest = document.digest + repr((detail.line, names)).encode()
                    document = replace(document, sections=tuple(sections), digest=digest)
        return document

    def _named(self, detail: RelationDetail, origin: Section, game: str) -> list[str]:
        """Returns the names in the detail, if all of it names other rules of the game."""

        def found(typed: str) -> str:
            for name in (typed, _undressed(typed)):
                key = name_key(name.partition("#^")[0])
                if self._counts[game, key] > (key in _keys(origin)):
                    return name
            return ""

        text = clean(words(detail.label))
        names = [whole] if (whole := found(text)) else list(map(found, _SEPARATOR.split(text)))
        return names if all(names) else []

    @cached_property
    def _counts(self) -> Counter[tuple[str, str]]:
        """How many rules of each game have each title or `Id`."""
        return Counter(
            (game_of(document.path), key)
            for document in self._documents
            for section in _rules(document)
            for key in _keys(section)
        )


def _rules(document: Document) -> Iterator[Section]:
    """Leaves out a foreword, which bears the name of a book or chapter that may well be the printed one."""
    has_foreword = any(section.parent == 0 for section in document.sections[1:2])
    return (section for section in document.sections[has_foreword:] if section.is_rule)


def _keys(section: Section) -> set[str]:
    return {name_key(name) for name in (section.title, section.details.id) if name}


def _undressed(typed: str) -> str:
    """Returns "Disarm" for `the "Disarm" rule.`"""
    name = _DRESSED.fullmatch(typed)
    return name[1] if name else typed


def _with_references(section: Section, detail: RelationDetail, names: list[str]) -> Section:
    indexes = range(len(section.references), len(section.references) + len(names))
    label: list[Piece] = []
    for index, name in zip(indexes, names, strict=True):
        label += [Plain(", "), Link(index, (Plain(name),), shows_title=True)]
    linked = replace(detail, label=tuple(label[1:]), references=tuple(indexes))
    displaces = tuple(linked if other is detail else other for other in section.details.displaces)
    return replace(
        section,
        details=replace(section.details, displaces=displaces),
        references=(*section.references, *(Reference("wiki", name, detail.line) for name in names)),
    )


def _warn(detail: RelationDetail, names: list[str], report: Report) -> None:
    message = f'"{clean(words(detail.label))}" is taken for the rule of that name, and not for a printed book'
    bracketed = ", ".join(f"[[{name}]]" for name in names)
    hint = f'write "- {detail.kind.capitalize()}: {bracketed}", or name the book: "Rulebook, page 23"'
    report.warn("bare-name", detail.line, message, hint)
