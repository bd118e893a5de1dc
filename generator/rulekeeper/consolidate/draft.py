"""A rule while other rules are changing it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from msgspec.structs import replace

from rulekeeper.consolidate.passage import Edit, Passage
from rulekeeper.consolidate.row_names import RowNames
from rulekeeper.model.body import Body, Cell, ClauseSlot, Inset, Piece, TableSlot, pieces
from rulekeeper.model.clause import Clause, tabulated, worded
from rulekeeper.model.rule import Displaced, Rule


class Draft:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.body = rule.body
        self.clauses = {clause.number: clause for clause in rule.clauses}
        self.tables = list(rule.tables)
        self.displaced = dict.fromkeys(rule.displaced)
        self.replaced: dict[str, Edit] = {}  # by the clause's number
        self._passages: dict[str, list[Passage]] = {}
        self._lettered = Counter(base_number(clause.number) for clause in rule.clauses if clause.origin)
        self._touched: defaultdict[str, list[str]] = defaultdict(list)
        self._changers = {displaced.by for displaced in rule.displaced}
        self._rows: dict[int, list[str]] = {}  # by table
        self._tables_of_rows: dict[str, int] = {}
        self._names: defaultdict[int, dict[int, RowNames]] = defaultdict(dict)  # by table and column

    def passages(self, number: str, added: Edit | None = None) -> list[Passage]:
        """Returns the clause's words for editing: a passage for each cell, or one for them all."""
        if number not in self._passages:
            self._passages[number] = [Passage(body, added) for body in self.clauses[number].parts]
        return self._passages[number]

    def strike(self, numbers: Iterable[str], edit: Edit) -> None:
        for number in numbers:
            for passage in self.passages(number):
                passage.strike(edit)

    def replacing(self, numbers: Sequence[str]) -> Edit | None:
        """Returns what replaces these clauses, if all of them are replaced."""
        return self.replaced[numbers[0]] if numbers and all(n in self.replaced for n in numbers) else None

    def note(self, displaced: Displaced, touched: Iterable[str] = ()) -> None:
        """Records a change, after it is made."""
        self.displaced[displaced] = None
        self._changers.add(displaced.by)
        if displaced.clause in self._tables_of_rows:
            for names in self._names[self._tables_of_rows[displaced.clause]].values():
                names.add(displaced.clause, self.passages(displaced.clause))
        for number in touched:
            self._touched[number].append(displaced.by)

    def is_changed_by(self, id: str) -> bool:
        return id in self._changers

    def adopt(self, clause: Clause, after: str | None) -> Clause:
        """Takes in another rule's clause, numbered after one of ours. The caller places it."""
        base = base_number(after or "0")
        self._lettered[base] += 1
        number = base + _letters(self._lettered[base])
        self.clauses[number] = replace(clause, number=number, name=None, parent=None, after=())
        return self.clauses[number]

    def put_after(self, number: str | None, piece: Piece) -> None:
        """Places the piece after a clause and all that was put there before, or at the rule's end."""
        if number is None:
            self.body = (*self.body, piece)
        else:
            self.clauses[number] = replace(self.clauses[number], after=(*self.clauses[number].after, piece))

    def put_after_table(self, index: int, piece: Piece) -> None:
        self.tables[index] = replace(self.tables[index], after=(*self.tables[index].after, piece))

    def table_of(self, number: str) -> int | None:
        slot = ClauseSlot(number)
        return next((index for index, table in enumerate(self.tables) if slot in table.layout), None)

    def row_numbers(self, table: int) -> list[str]:
        """Returns all the rows below the table's header, dead ones too."""
        if table not in self._rows:
            layout = self.tables[table].layout[self.tables[table].header_at + 1 :]
            numbers = (piece.number for piece in layout if isinstance(piece, ClauseSlot))
            self._rows[table] = [number for number in numbers if self.clauses[number].kind == "row"]
            self._tables_of_rows |= dict.fromkeys(self._rows[table], table)
        return self._rows[table]

    def rows_called(self, table: int, column: int, name: str) -> list[str]:
        """Returns the rows that may have this name in the column, in one view or another."""
        if column not in self._names[table]:
            names = self._names[table][column] = RowNames(column)
            for number in self.row_numbers(table):
                names.add(number, self.passages(number))
        return self._names[table][column].candidates(name)

    def put_row(self, index: int, after: str | None, number: str) -> None:
        """Places an adopted row below another, or at the end of a table that has none."""
        layout, rows = self.tables[index].layout, self.row_numbers(index)
        at = len(layout)
        while after and layout[at - 1] != ClauseSlot(after):
            at -= 1
        self.tables[index] = replace(
            self.tables[index], layout=(*layout[:at], ClauseSlot(number), *layout[at:])
        )
        rows.insert(len(rows) if after in (None, *rows[-1:]) else rows.index(after or "") + 1, number)
        self._tables_of_rows[number] = index

    def last_ordinary(self) -> str | None:
        """Returns the last clause that is no example, ruling or aside, and is nested in no other."""
        own = [clause for clause in self.rule.clauses if clause.origin is None and clause.parent is None]
        ordinary = [clause for clause in own if clause.kind in ("text", "row") and not clause.is_aside]
        return (ordinary or own)[-1].number if own else None

    def finished(self) -> Rule:
        clauses = {number: self._finished(clause) for number, clause in self.clauses.items()}
        return replace(
            self.rule,
            body=self.body,
            clauses=tuple(clauses[number] for number in self._in_reading_order(self.body)),
            tables=tuple(tabulated(table, table.layout, clauses) for table in self.tables),
            displaced=tuple(sorted(self.displaced, key=lambda displaced: not displaced.replaces_all)),
        )

    def _finished(self, clause: Clause) -> Clause:
        passages = self._passages.get(clause.number, [])
        editors = [id for passage in passages for id in passage.editors()]
        if editors:
            bodies = (passage.body() for passage in passages)
            cells = tuple(replace(p, body=next(bodies)) if isinstance(p, Cell) else p for p in clause.content)
            clause = worded(clause, next(bodies, cells))
        changed_by = (*clause.changed_by, *editors, *self._touched.get(clause.number, ()))
        return replace(clause, changed_by=tuple(dict.fromkeys(changed_by))) if changed_by else clause

    def _in_reading_order(self, body: Body) -> Iterator[str]:
        for piece in pieces(body):
            if isinstance(piece, ClauseSlot):
                clause = self.clauses[piece.number]
                yield piece.number
                yield from self._in_reading_order((*clause.body, *clause.after))
            elif isinstance(piece, TableSlot):
                table = self.tables[piece.table]
                yield from self._in_reading_order((*table.layout, *table.after))
            elif isinstance(piece, Inset):
                yield from (here for _, here in piece.numbers)


def base_number(number: str) -> str:
    return number.rstrip(ascii_lowercase)


def _letters(count: int) -> str:
    """Spells a count in letters: 1 is "a", 26 is "z" and 27 is "aa"."""
    higher, last = divmod(count - 1, 26)
    return (_letters(higher) if higher else "") + ascii_lowercase[last]
