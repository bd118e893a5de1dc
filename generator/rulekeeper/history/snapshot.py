"""A consolidated rule's words, as the ledger stores them."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal

from rulekeeper.history.digest import digest_of, wording_hash
from rulekeeper.model.body import Body, CalculatorSlot, Inserted, Inset, Link, Struck, pieces, words
from rulekeeper.model.clause import Clause
from rulekeeper.model.ledger import Mark, Mention, StoredClause, Words
from rulekeeper.model.names import clean
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.source import Fence


class Snapshots:
    def __init__(self, rules: Mapping[str, Rule], lineages: Mapping[str, str]) -> None:
        self._rules, self._lineages = rules, lineages

    def hash(self, rule: Rule) -> str:
        """Names the words: its source has its own headings, struck words and calculators."""
        shown = [
            _signature(clause) if clause.origin or (clause.changed_by and clause.original) else clause.text
            for clause in rule.clauses
        ]
        shown += [title for _, title, _ in titles(rule)]
        if rule.displaced or rule.has_wiki_references:
            shown += [calculator.text for calculator in self.calculators(rule) if calculator.origin]
        return wording_hash(rule.section.wording, shown)

    def basis(self, rule: Rule) -> str:
        """Hashes what its words are made from beyond its own source, however the parser reads that."""
        others = [self._rules[id] for id in contributors(rule)]
        parts = [title for party in (rule, *others) for _, title, _ in titles(party)]
        if others:
            parts += dict.fromkeys(clause.origin for clause in rule.clauses if clause.origin)  # their order
            for party in (rule, *others):
                parts += [self._lineages[party.id], party.section.wording, str(party.in_force)]
            parts += self._aims([rule, *others])
        return digest_of(*parts) if parts else ""

    def _aims(self, parties: list[Rule]) -> Iterator[str]:
        """Yields what these rules are aimed at, and so on: an heir stands where a replaced rule was aimed."""
        waiting, seen = list(parties), {party.id for party in parties}
        for party in waiting:
            for detail in (*party.section.details.displaces, *party.section.details.about):
                for target in filter(None, (party.targets[index] for index in detail.references)):
                    yield f"{party.id} {detail.kind} {target.rule} {target.fragment}"
                    if target.rule and target.rule in self._rules and target.rule not in seen:
                        seen.add(target.rule)
                        waiting.append(self._rules[target.rule])

    def clauses(self, rule: Rule) -> tuple[str | StoredClause, ...]:
        first_rows = {table.rows[0].clause for table in rule.tables if table.rows}
        stored: list[str | StoredClause] = []
        last, before = 0, None
        for clause in rule.clauses:
            follows = clause.number == str(last + 1)
            last = int(clause.number) if clause.number.isdecimal() else last
            if follows and _is_plain(clause):
                stored.append(clause.text)
            else:
                goes_on = before and before.kind == "row" and before.headings == clause.headings
                starts_table = clause.kind == "row" and (not goes_on or clause.number in first_rows)
                stored.append(self._clause(clause, follows=follows, starts_table=starts_table))
            before = clause
        return tuple(stored)

    def calculators(self, rule: Rule) -> tuple[StoredClause, ...]:
        found = [StoredClause(_public(fence)) for fence in rule.section.calculators]
        for inset in _insets(rule) if rule.displaced or rule.has_wiki_references else ():
            fences = self._rules[inset.rule].section.calculators
            slots = (piece for piece in inset.body if isinstance(piece, CalculatorSlot))
            found += [
                StoredClause(_public(fences[s.fence]), origin=self._lineages[inset.rule]) for s in slots
            ]
        return tuple(found)

    def mentions(self, rule: Rule) -> tuple[Mention, ...]:
        found = _mentioned(rule)
        for id in contributors(rule):
            found += [("", title, to) for _, title, to in _mentioned(self._rules[id]) if title in rule.text]
        return tuple(dict.fromkeys(self._mention(*mention) for mention in found))

    def _mention(self, typed: str, title: str, target: Target | None) -> Mention:
        if target and not target.rule:
            return Mention(typed, title, address=target.address)
        return Mention(typed, title, self._lineages.get(target.rule or "") if target else None)

    def _clause(self, clause: Clause, *, follows: bool, starts_table: bool) -> StoredClause:
        return StoredClause(
            clause.text,
            number="" if follows else clause.number,
            kind=_kind(clause),
            parts=self._parts(clause),
            headings=clause.headings if starts_table else None,
            marker=clause.ruling.signature if clause.ruling else clause.marker,
            parent=clause.parent or "",
            standing=clause.standing,
            origin=self._lineages[clause.origin] if clause.origin else None,
            changed_by=tuple([self._lineages[id] for id in clause.changed_by]),
        )

    def _parts(self, clause: Clause) -> tuple[Words, ...]:
        if clause.original is not None:
            if not clause.body:
                return ((Mark(clause.original, struck=True),),)
            return tuple([self._words(body) for body in clause.parts])
        if clause.ruling:
            return tuple(part for part in (clause.ruling.question, clause.ruling.answer) if part is not None)
        return () if clause.kind != "row" or tuple(clause.text.split(" | ")) == clause.cells else clause.cells

    def _words(self, body: Body) -> Words:
        runs: list[str | Mark] = []
        for is_plain, group in groupby(self._runs(body), lambda run: isinstance(run, str)):
            found = list(group)
            runs += ["".join(map(str, found))] if is_plain else found
        return tuple(runs) if any(isinstance(run, Mark) for run in runs) else clean(words(body))

    def _runs(self, body: Body) -> Iterator[str | Mark]:
        for piece in body:
            if isinstance(piece, Struck):
                if text := words(piece.body, original=True):
                    yield Mark(text, struck=True, by=self._lineages[piece.by] if piece.by else None)
            elif isinstance(piece, Inserted):
                if text := words(piece.body):
                    yield Mark(text, by=self._lineages[piece.by])
            elif isinstance(piece, Link):
                yield from self._runs(piece.body)
            elif text := words((piece,)):
                yield text


def may_show_others(rule: Rule) -> bool:
    """Whether anything of another rule may be among its words: a quick test that rules out most."""
    return bool(rule.displaced) or rule.has_wiki_references or len(rule.clauses) > len(rule.section.clauses)


def contributors(rule: Rule) -> list[str]:
    """Returns the ids of the other rules that have a hand in its words."""
    if not may_show_others(rule):
        return []
    ids = {id for clause in rule.clauses for id in (clause.origin, *clause.changed_by) if id}
    return sorted(ids.union(inset.rule for inset in _insets(rule)) - {rule.id})


def titles(rule: Rule) -> list[tuple[str, str, str | None]]:
    """Returns each bare [[reference]] in its own words: as typed, as it reads, and its target's id."""
    return [(typed, title, target.rule if target else None) for typed, title, target in _mentioned(rule)]


def _mentioned(rule: Rule) -> list[tuple[str, str, Target | None]]:
    if not rule.has_wiki_references:
        return []
    found = {}
    bodies = [rule.body, *(c.body for c in rule.clauses if not c.origin), *(t.layout for t in rule.tables)]
    for link in (link for body in bodies for link in _own_links(body) if link.shows_title):
        typed, target = rule.section.references[link.reference].target, rule.targets[link.reference]
        found[typed] = typed, words(link.body), target
    return sorted(found.values(), key=lambda title: title[0])


def _own_links(body: Body) -> Iterator[Link]:
    """Leaves out those that amendments put in, which are other rules' references."""
    for piece in body:
        if isinstance(piece, Link):
            yield piece
        elif inner := not isinstance(piece, (str, Inserted, Inset)) and getattr(piece, "body", None):
            yield from _own_links(inner)


def _insets(rule: Rule) -> Iterator[Inset]:
    bodies = [rule.body, *(clause.after for clause in rule.clauses), *(table.after for table in rule.tables)]
    return (piece for body in bodies for piece in pieces(body) if isinstance(piece, Inset))


def _signature(clause: Clause) -> str:
    return "\1".join((clause.number, clause.text, clause.original or "", clause.marker, *clause.headings))


def _is_plain(clause: Clause) -> bool:
    return _kind(clause) == "text" and not (
        clause.original or clause.origin or clause.changed_by or clause.standing or clause.parent
    )


def _kind(clause: Clause) -> Literal["text", "example", "item", "row", "ruling"]:
    if clause.kind == "row" or clause.kind == "ruling":
        return clause.kind
    return "item" if clause.tag == "li" else "example" if clause.kind == "example" else "text"


def _public(calculator: Fence) -> str:
    from rulekeeper.read.yaml_text import without_comments  # most sites need no YAML

    return without_comments(calculator.text)
