"""Calculators and roll tables, checked and ready to show."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from rulekeeper.model.rule import Rule, Target

Value = int | str
# A setting is an input's value as a player would type it: "3", "yes", "Sword (used), Rifle (slung)".
Settings = dict[str, str]
Span = tuple[int | None, int | None]  # from, to; None where it is open


class Dice(Struct, frozen=True):
    """A roll as it is written in a cell: their total, times `factor`, plus `bonus`."""

    name: str  # "2D6+1"
    count: int
    sides: int
    factor: int = 1
    bonus: int = 0


class Option(Struct, frozen=True):
    label: str
    value: Value


class Input(Struct, frozen=True, omit_defaults=True):
    name: str  # "you.attacks" for an input of a used calculator
    label: str
    kind: Literal["number", "switch", "choice", "list"]
    group: str = ""  # the label of the used calculator that it belongs to
    least: int | None = None
    most: int | None = None  # for a list, how many rows can be picked
    options: tuple[Option, ...] = ()
    sheet: str = ""  # in place of options, the name of the rows that it picks from
    searchable: bool = False
    states: tuple[str, ...] = ()


class Chance(Struct, frozen=True, rename="camel"):
    exactly: str  # a percentage
    at_least: str  # empty unless the outcomes are numbers
    fraction: str  # empty unless exact odds were asked for
    bar: float  # from 0 to 1, the likeliest outcome being 1


class Outcome(Struct, frozen=True):
    label: str
    chances: tuple[Chance, ...]  # one for each set-up; only a reader compares two


class Chart(Struct, frozen=True, rename="camel"):
    """The odds of one shown step."""

    step: str
    label: str
    outcomes: tuple[Outcome, ...]
    is_numbers: bool
    aside: str  # what stands beside the label: the mean, or all there is to say
    is_drawn: bool


class Answer(Struct, frozen=True):
    settings: Settings
    charts: tuple[Chart, ...]
    failed: tuple[int, ...]  # indexes into Calculator.checks
    rolls: bool  # false where no dice are involved
    headline: str  # the first chart, in a line
    hidden: tuple[str, ...]  # the inputs that belong to a choice that was not made


class Check(Struct, frozen=True):
    say: str
    target: Target | None


class Preset(Struct, frozen=True):
    name: str
    settings: Settings


class Calculator(Struct, frozen=True):
    id: str
    version: str  # changes with its source, so that a link can tell
    title: str
    assumes: tuple[str, ...]
    inputs: tuple[Input, ...]
    checks: tuple[Check, ...]
    presets: tuple[Preset, ...]
    program: str  # the JSON that the evaluator runs
    start: Answer


class ResultPlace(Struct, frozen=True):
    """Where one result of a roll table stands. A folded table has several in a row."""

    line: int  # 0 for the table's header, and from 1 for its rows
    start: int = 0  # its first column
    end: int | None = None  # None where it runs to the end of the row
    keys: int = 1  # how many of its cells give the roll


class SubRoll(Struct, frozen=True):
    """A second die, which chooses among the sub-rows of the row that was rolled."""

    dice: str
    count: int
    sides: int
    rows: tuple[tuple[Span, ...], ...]  # for each entry; empty where there are no sub-rows


class RollTable(Struct, frozen=True):
    dice: str  # as in the header, without what the reader adds: "2D6"
    count: int
    sides: int
    faces: tuple[int, ...] = ()  # of each die, where they are not the usual ones: D44, D6x10
    bonus: int = 0  # a number that the header adds
    modifier: str | None = None  # what the reader is asked for: "turn" in "D6 + turn"
    sign: int = 1  # -1 where the modifier is taken away
    start: int = 0  # the modifier that the chances are for
    each: bool = False  # one roll for each column
    heading: int | None = 0  # the line that heads its columns
    entries: tuple[ResultPlace, ...] = ()
    rows: tuple[tuple[Span, ...], ...] = ()  # the rolls of each entry
    second: SubRoll | None = None
    chances: tuple[str, ...] = ()  # of each entry; none where they would be wrong


class Pick(Struct, frozen=True):
    """A calculator that can be opened with a table's row chosen."""

    rule: str  # the id of the rule that it stands in
    calculator: str
    input: str
    setting: str


class RuleOdds(Struct, frozen=True):
    """In the order of the section's fences and tables."""

    calculators: tuple[Calculator | None, ...] = ()  # None for a faulty fence
    tables: tuple[tuple[RollTable, ...], ...] = ()  # none for an ordinary table; two where it holds two
    picks: dict[str, Pick] = {}  # by the clause number of the row


class Odds(Struct, frozen=True):
    by_rule: Mapping[tuple[str, str], RuleOdds] = {}  # by file and id, because the manual's ids repeat

    def calculators_of(self, rule: Rule) -> list[Calculator]:
        return [calculator for calculator in self._of(rule).calculators if calculator]

    def calculator(self, rule: Rule, fence: int) -> Calculator | None:
        calculators = self._of(rule).calculators
        return calculators[fence] if calculators else None

    def table(self, rule: Rule, table: int) -> tuple[RollTable, ...]:
        tables = self._of(rule).tables
        return tables[table] if tables else ()

    def picks_of(self, rule: Rule) -> dict[str, Pick]:
        return self._of(rule).picks

    def calculators(self) -> Iterator[Calculator]:
        for odds in self.by_rule.values():
            yield from filter(None, odds.calculators)

    def _of(self, rule: Rule) -> RuleOdds:
        return self.by_rule.get((rule.chapter.file, rule.id), _NOTHING)


_NOTHING = RuleOdds()
