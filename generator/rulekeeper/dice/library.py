"""Finds the tables, clauses and other calculators that a calculator names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rulekeeper.dice.field import Field, read_fence
from rulekeeper.dice.mistake import Mistake, noting
from rulekeeper.dice.named_tables import NamedTables
from rulekeeper.dice.sheets import Sheet
from rulekeeper.model.clause import Table
from rulekeeper.model.odds import RollTable
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.source import Fence
from rulekeeper.problems import Problem, did_you_mean

MAX_COPIES = 30
KEYS = ("id", "title", "assumes", "use", "inputs", "steps", "checks", "show", "examples")

Resolve = Callable[[str, Rule], Target | None]
_read_fence = lru_cache(maxsize=512)(read_fence)


class NamedTable(Struct, frozen=True):
    table: Table
    rolls: tuple[RollTable, ...]


class CalculatorSource(Struct, frozen=True, cache_hash=True):
    """A calculator with all that it names. It compiles to the same for as long as it is equal."""

    id: str
    root: Field
    tables: tuple[tuple[Field, NamedTable], ...] = ()
    sheets: tuple[tuple[Field, Sheet], ...] = ()
    targets: tuple[tuple[Field, Target | None], ...] = ()
    used: "tuple[tuple[Field, CalculatorSource], ...]" = ()
    copies: int = 1

    def table(self, name: Field) -> NamedTable:
        if not name.is_text:
            raise name.misshapen("the name of a table", 'for example "weapons", for the table named ^weapons')
        return dict(self.tables)[name]

    def sheet(self, pick: Field) -> Sheet:
        if pick.is_mapping:
            raise pick.misshapen(
                "a table's name or a list of columns", 'for example "weapons", or [S, AP, D]'
            )
        return dict(self.sheets)[pick]


class Library:
    def __init__(
        self, rules: Sequence[Rule], tables: NamedTables, resolve: Resolve, problems: list[Problem]
    ) -> None:
        self._tables, self._resolve, self._problems = tables, resolve, problems
        self._fences: dict[str, tuple[Rule, Field]] = {}
        self._sources: dict[str, CalculatorSource | None] = {}
        self._opened: list[str] = []
        self._ids: dict[tuple[str, int], str] = {}
        self._is_whole = True
        unnamed = []
        for rule in rules:
            for fence in rule.section.calculators:
                before = len(problems)
                with noting(problems):
                    root = _root_of(rule.chapter.file, fence)
                    if "id" in root.members():
                        self._add(self._own_id(root.members()["id"]), rule, root)
                    else:
                        unnamed.append((rule, root))
                self._is_whole &= len(problems) == before
        for rule, root in unnamed:
            stem = f"manual-{rule.id}" if rule.chapter.kind == "manual" else rule.id
            ids = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(self._fences) + 2))
            self._add(next(id_ for id_ in ids if id_ not in self._fences), rule, root)

    def sources(self) -> Iterator[tuple[Rule, int, CalculatorSource]]:
        """Yields each with its rule and line, but for those of which a problem has been noted."""
        for (_, line), id_ in sorted(self._ids.items()):
            if source := self._source(id_):
                yield self._fences[id_][0], line, source

    def dependencies(self) -> Iterator[tuple[Rule, Rule]]:
        """Yields each sound calculator's rule with each rule whose table or calculator it names."""
        for rule, _, source in self.sources():
            yield from ((rule, self._fences[used.id][0]) for _, used in source.used)
            for field, _ in (*source.tables, *source.sheets):
                yield from ((rule, holder) for holder in self._tables.holders(field, rule))

    def _add(self, id_: str, rule: Rule, root: Field) -> None:
        self._fences[id_] = rule, root
        self._ids[root.file, root.line] = id_

    def _own_id(self, field: Field) -> str:
        id_ = field.text()
        if not re.fullmatch(r"\w[\w-]{0,79}", id_):
            raise field.misshapen("letters, digits and hyphens", 'for example "id: hand-to-hand"')
        if id_ in self._fences:
            other = self._fences[id_][1]
            message = f'the calculator at {other.file}:{other.line} has the id "{id_}" too'
            raise field.mistake("duplicate-calculator", message, "give one of them another id")
        return id_

    def _source(self, id_: str) -> CalculatorSource | None:
        if id_ not in self._sources:
            source = None
            self._opened.append(id_)
            with noting(self._problems):
                source = self._link(id_, *self._fences[id_])
            self._opened.pop()
            self._sources[id_] = source
        return self._sources[id_]

    def _link(self, id_: str, rule: Rule, root: Field) -> CalculatorSource:
        used = tuple((use, self._used(use, rule)) for use in root.optional("use").members().values())
        copies = 1 + sum(source.copies for _, source in used)
        if copies > MAX_COPIES:
            raise _too_many(root)
        picks = _members_called("pick", root.optional("inputs").members().values())
        rolls = _members_called("table", root.optional("steps").members().values())
        sheets = tuple((pick, self._tables.sheet(pick, rule)) for pick in picks if not pick.is_mapping)
        found = ((name, self._tables.find(name, rule)) for name in rolls if name.is_text)
        tables = tuple((name, NamedTable(at[1], self._tables.rolls(*at)[0])) for name, at in found)
        references = _members_called("rule", root.optional("checks").items())
        targets = tuple((field, self._resolve(reference_in(field), rule)) for field in references)
        return CalculatorSource(id_, root, tables, sheets, targets, used, copies)

    def _used(self, use: Field, user: Rule) -> CalculatorSource:
        name = use if use.is_text else use.member("calculator", "name the calculator to use by its id")
        id_ = name.text()
        if id_ in self._opened:
            circle = " uses ".join([*self._opened[self._opened.index(id_) :], id_])
            raise name.mistake(
                "calculator-cycle", f"this goes round in a circle: {circle}", 'remove one "use"'
            )
        if len(self._opened) > MAX_COPIES:
            raise _too_many(name)
        if id_ not in self._fences and self._is_whole:
            hint = did_you_mean(id_, self._fences, f'give the calculator to use the line "id: {id_}"')
            raise name.mistake("unknown-calculator", f'no calculator has the id "{id_}"', hint)
        source = self._source(id_) if id_ in self._fences else None
        if source is None:
            raise Mistake
        owner = self._fences[id_][0]
        if user.in_force and not owner.in_force and user.id not in owner.replaced_by:
            message = f'this gives no odds: it uses "{id_}", and the rule "{owner.title}" is not played'
            hint = "use the calculator of the rule that is played"
            raise Mistake(Problem("warning", "not-played", name.file, name.line, message, hint))
        return source


def reference_in(field: Field) -> str:
    """Returns a reference as it was typed.

    YAML reads [[a reference]] as a list in a list, and splits it at its commas.
    """
    if field.is_text or field.is_mapping:
        return field.text()
    return ", ".join(map(reference_in, field.items()))


def _root_of(file: str, fence: Fence) -> Field:
    """Reads a calculator's YAML, and reports an unclosed fence as such.

    Raises Mistake. Where a fence is left open, the rule's next words would be blamed as bad YAML.
    """
    try:
        root = _read_fence(file, fence)
        root.members(KEYS)
    except Mistake:
        if fence.end_line - fence.line > len(fence.text.splitlines()):
            raise
        message = "this calculator has no closing ```, so the text after it is read as part of it"
        hint = "put ``` on a line of its own after its last line"
        raise Mistake(Problem("error", "bad-calculator", file, fence.line, message, hint)) from None
    return root


def _members_called(key: str, fields: Iterable[Field]) -> list[Field]:
    return [field.members()[key] for field in fields if field.is_mapping and key in field.members()]


def _too_many(field: Field) -> Mistake:
    message = f"this takes in more than {MAX_COPIES} copies of other calculators"
    return field.mistake("calculator-too-big", message, "use fewer, or a recipe in place of a calculator")
