"""Cuts a rule with long tables down to the rows that one amendment touches."""

from collections import defaultdict

from msgspec.structs import replace

from rulekeeper.model.body import ClauseSlot
from rulekeeper.model.clause import Table, tabulated
from rulekeeper.model.rule import Rule, Target

MOST_UNCHANGED_ROWS = 20
_MOST_INDEXES = 32


def excerpt(rule: Rule, target: Target, by: str) -> Rule:
    """Returns the rule without the rows that `by` leaves alone, if what it amends has many."""
    named = [table for table in rule.tables if table.name and f"^{table.name}" == target.fragment]
    if sum(len(table.rows) for table in named or rule.tables) <= MOST_UNCHANGED_ROWS:
        return rule
    if id(rule) not in _indexes:
        if len(_indexes) == _MOST_INDEXES:
            _indexes.clear()
        _indexes[id(rule)] = _Index(rule)
    return _indexes[id(rule)].excerpt(by, target.clause)


class _Index:
    """Made once for a rule, so that an excerpt costs only its own length."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._order = {clause.number: at for at, clause in enumerate(rule.clauses)}
        self._places: dict[str, tuple[int, int]] = {}  # each row's table, and its position in the layout
        self._frames = [self._frame(index, table) for index, table in enumerate(rule.tables)]
        self._others = [clause.number for clause in rule.clauses if clause.number not in self._places]
        self._touched, self._displaced = defaultdict(list), defaultdict(list)
        for clause in rule.clauses:
            for changer in (*clause.changed_by, clause.origin):
                self._touched[changer].append(clause.number)
        for displaced in rule.displaced:
            self._displaced[displaced.by].append(displaced)
        self._replacers = rule.replaced_by

    def _frame(self, index: int, table: Table) -> list[int]:
        """Notes where the table's rows are, and returns the positions of what every excerpt keeps."""
        kept = []
        for at, piece in enumerate(table.layout):
            clause = self._rule.clauses[self._order[piece.number]] if isinstance(piece, ClauseSlot) else None
            if clause and clause.kind == "row" and at > table.header_at and not clause.after:
                self._places[clause.number] = index, at
            else:
                kept.append(at)
        return kept

    def excerpt(self, by: str, named: str | None) -> Rule:
        rule, own = self._rule, [*self._touched.get(by, ()), *filter(None, [named])]
        in_order = sorted({*self._others, *own}, key=self._order.__getitem__)
        clauses = {number: rule.clauses[self._order[number]] for number in in_order}
        rows = [self._places[number] for number in own if number in self._places]
        tables = []
        for index, (table, frame) in enumerate(zip(rule.tables, self._frames, strict=True)):
            positions = sorted({*frame, *(at for of, at in rows if of == index)})
            tables.append(tabulated(table, tuple(table.layout[at] for at in positions), clauses))
        changers = [*self._replacers, by, *(id for clause in clauses.values() for id in clause.changed_by)]
        displaced = (each for id in dict.fromkeys(changers) for each in self._displaced.get(id, ()))
        return replace(rule, clauses=(*clauses.values(),), tables=(*tables,), displaced=(*displaced,))


_indexes: dict[int, _Index] = {}  # by the identity of the rule, which the index keeps alive
