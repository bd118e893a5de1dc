"""The data that web/editing/ fetches: one file for each chapter, and one for the site."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct, json

from rulekeeper.model.body import Body, Cell, Html, Image, Inserted, Inset, Link, Piece, Struck, pieces, words
from rulekeeper.model.clause import Clause, cell_words
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.source import RelationDetail

FILE = "editing.json"


class _Data(Struct, frozen=True, omit_defaults=True, rename="camel"):
    pass


class _Clause(_Data, frozen=True):
    number: str
    kind: str  # a clause's kind, or "question" for an open one; "fixed" where it is dead or instructs
    passages: tuple[str, ...]  # as played: its cells, or its one text
    headings: tuple[str, ...] = ()
    name: str | None = None
    earlier: tuple[tuple[str, ...], ...] = ()  # its passages before each amender
    amenders: tuple[str, ...] = ()  # the rules that have struck or inserted words here
    unbroken: tuple[str, ...] = ()  # words that only change together: a label, a picture's description


class _Shown(_Data, frozen=True):
    """Stands for a clause that is shown from another rule."""

    rule: str
    number: str


class _Rule(_Data, frozen=True):
    title: str
    path: str
    line: int
    game: str
    status: str | None
    in_force: bool
    clauses: list[_Clause | _Shown]
    amends: tuple[str, ...] = ()
    about: tuple[str, ...] = ()


def files(site: Site) -> dict[str, Callable[[], bytes]]:
    if site.settings.destination is None:
        return {}
    chapters = {chapter.address + FILE: partial(_chapter, site, chapter) for chapter in site.root.chapters()}
    return {FILE: partial(_site, site), **chapters}


def _site(site: Site) -> bytes:
    """Returns the JSON that the forms need of the whole site.

    `titles` holds all that a reference can name, so that a new rule can keep clear of them.
    """
    chapters = list(site.root.chapters())
    titles = [section.title for chapter in chapters for section in chapter.sections]
    return json.encode(
        {
            "destination": site.settings.destination,
            "games": {game.path: game.title for game in site.root.children if isinstance(game, Folder)},
            "titles": list(dict.fromkeys([*titles, *(chapter.title for chapter in chapters)])),
        }
    )


def _chapter(site: Site, chapter: Chapter) -> bytes:
    """Gives the chapter's rules by id, and those that an amendment of them would have to name."""
    found: dict[str, _Rule] = {}
    waiting = [id for id in site.history.ids[chapter.path] if id]
    for id in waiting:
        if id not in found:
            found[id] = rule = _rule(site.rules[id])
            waiting += rule.amends
            for clause in rule.clauses:
                waiting += [clause.rule] if isinstance(clause, _Shown) else clause.amenders
    return json.encode(found)


def _rule(rule: Rule) -> _Rule:
    details, chapter = rule.section.details, rule.chapter
    shown = {here: _Shown(inset.rule, there) for inset in _insets(rule) for there, here in inset.numbers}
    instructions = rule.instruction_rows
    clauses = [clause for clause in rule.clauses if clause.kind not in ("change", "add")]
    return _Rule(
        rule.title,
        chapter.path,
        rule.section.line,
        chapter.game.path if chapter.game else "",
        rule.status,
        rule.in_force,
        [shown.get(c.number) or _clause(rule, c, is_instruction=c.number in instructions) for c in clauses],
        _named(rule, (detail for detail in details.displaces if detail.kind == "amends")),
        _named(rule, details.about),
    )


def _insets(rule: Rule) -> Iterator[Inset]:
    places: list[Body] = [rule.body, *(c.after for c in rule.clauses), *(t.after for t in rule.tables)]
    return (piece for body in places for piece in body if isinstance(piece, Inset))


def _clause(rule: Rule, clause: Clause, *, is_instruction: bool) -> _Clause:
    kind: str = "question" if clause.ruling and clause.ruling.answer is None else clause.kind
    kind = "fixed" if is_instruction or not clause.text else kind
    if not clause.body:
        return _Clause(clause.number, kind, (clause.text,), name=clause.name)
    inside = list(pieces(clause.body))
    editors = {piece.by for piece in inside if isinstance(piece, (Struck, Inserted))}
    amenders = tuple(id for id in rule.changed_by if id in editors) if editors else ()
    parts = [cell.body for cell in clause.body if isinstance(cell, Cell)] or [clause.body]
    return _Clause(
        clause.number,
        kind,
        clause.cells or cell_words(clause.body) or (clause.text,),
        () if is_instruction else clause.headings,
        clause.name,
        tuple(tuple(_words_after(part, amenders[:n]) for part in parts) for n in range(len(amenders))),
        amenders,
        tuple(p.text for p in inside if isinstance(p, (Html, Image)) and " " in p.text.lstrip()),
    )


def _words_after(body: Body, amenders: tuple[str, ...]) -> str:
    """Returns the words as only these rules leave them."""

    def own(piece: Piece) -> str:
        if isinstance(piece, Struck):
            return _words_after(piece.body, amenders) if piece.by and piece.by not in amenders else ""
        if isinstance(piece, Inserted) and piece.by not in amenders:
            return ""
        return _words_after(piece.body, amenders) if isinstance(piece, (Inserted, Link)) else words((piece,))

    return "".join(map(own, body))


def _named(rule: Rule, relations: Iterable[RelationDetail]) -> tuple[str, ...]:
    targets = (rule.targets[index] for relation in relations for index in relation.references)
    return tuple(dict.fromkeys(target.rule for target in targets if target and target.rule))
