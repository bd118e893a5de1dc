"""Applies `Change:` and `Add:` with a table. Its first column names rows, and its header names columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.consolidate.amendment import ARROW, Amendment, Clash, Misfit, Scope, old_and_new, portable
from rulekeeper.consolidate.passage import Edit, Passage, View, as_played
from rulekeeper.consolidate.row_names import is_sub_row, row_key
from rulekeeper.consolidate.word_changes import Match, checked, find_words, nearest, substitute
from rulekeeper.model.body import Body, Cell, Plain, Prose, words
from rulekeeper.model.clause import Clause, cell_words
from rulekeeper.model.names import clean, comparable


class Fit(Struct, frozen=True):
    """A table that has all the columns of an instruction."""

    scope: Scope
    table: int
    columns: list[int]  # for each column of the instruction, the table's

    def rows(self, name: str | None = None) -> list[str]:
        """Returns the rows that the amendment may change: all, or at least those of this name."""
        draft = self.scope.draft
        if name is None:
            return self.scope.allowed(draft.row_numbers(self.table))
        return self.scope.allowed(draft.rows_called(self.table, self.columns[0], name))

    def cell(self, row: str, column: int) -> Passage | None:
        cells = self.scope.draft.passages(row)
        return cells[self.columns[column]] if self.columns[column] < len(cells) else None


def change_row(amendment: Amendment, row: Clause) -> None:
    """Changes all the cells or none. Raises Misfit or Clash."""
    (old_name, name), *cells = [old_and_new(cell.body) for cell in row.body if isinstance(cell, Cell)]
    fit, number, view = _find_row(amendment, row, old_name or clean(words(name)))
    if old_name and not clean(words(name)):
        _remove_row(amendment, fit, number, view, row.line)
        return
    if _is_gone(fit, number, amendment.views[0]):
        raise Misfit(
            f'the row "{old_name or row.cells[0]}" has been removed', 'put it in a table under "Add:"'
        )
    _check_width(fit, number, row)
    changes: list[tuple[Match, Body]] = []
    for column, (old, new) in enumerate([("", name if old_name else ()), *cells]):
        cell = fit.cell(number, column)
        new = _after_arrow(new, cell.text(amendment.views[0])) if cell and not old else new
        text = clean(words(new))
        if cell and old:
            changes.append((find_words(amendment, [(fit.scope, number, cell)], old), new))
        elif cell and text and text != cell.text(amendment.views[0]):
            amendment.claim(cell.atoms, amendment.views[0])
            atoms = cell.seen(amendment.views[0])
            if column == 0 and row_key(text) == comparable(text):  # a sub-row keeps its dash
                atoms = [atom for atom in atoms if atom.text]
                atoms = atoms[next((n for n, atom in enumerate(atoms) if row_key(atom.text)), 0) :]
            changes.append(((fit.scope, number, cell, atoms or cell.atoms[:1]), new))
    for match, new in [(match, checked(match, new)) for match, new in changes]:
        substitute(amendment, match, new, row.line)


def _remove_row(amendment: Amendment, fit: Fit, number: str, view: View, line: int) -> None:
    """Strikes the row and its sub-rows, which would otherwise pass for those of the row above."""
    draft = fit.scope.draft

    def has_dash(row: str) -> bool:
        return is_sub_row(draft.clauses[row].cells[0])

    rows = draft.row_numbers(fit.table)
    own = [number, *(() if has_dash(number) else takewhile(has_dash, rows[rows.index(number) + 1 :]))]
    own = [row for row in own if not _is_gone(fit, row, as_played)]
    amendment.claim((atom for row in own for cell in draft.passages(row) for atom in cell.atoms), view)
    draft.strike(own, Edit(amendment.rule.id, line))
    for row in own:
        amendment.applied(fit.scope, row)


def _is_gone(fit: Fit, row: str, view: View) -> bool:
    return not any(cell.text(view) for cell in fit.scope.draft.passages(row))


def _after_arrow(new: Body, present: str) -> Body:
    """Returns the new value of a cell that is typed as "55 → 70", or else the cell as it is."""
    if new and present and isinstance(first := new[0], (Prose, Plain)):
        return (type(first)(re.sub(rf"\A{re.escape(present)}{ARROW}", "", first.text)), *new[1:])
    return new


def add_row(amendment: Amendment, row: Clause) -> None:
    fits = [fit for fit in _fits(amendment, row.headings) if fit.scope.is_direct]
    if len(fits) != 1:
        hint = 'put "^name" on the line after the table that you mean, and amend [[rule#^name]]'
        raise Misfit(f"{len(fits)} tables in {amendment.where} have these columns", hint)
    fit, named = fits[0], fits[0].scope.aim.clauses
    draft = fit.scope.draft
    table, rows = draft.tables[fit.table], fit.rows() if named else draft.row_numbers(fit.table)
    given = dict(zip(fit.columns, (cell.body for cell in row.body if isinstance(cell, Cell)), strict=False))
    body = _like(draft.clauses[rows[-1]].body if rows else (), given, len(table.header))
    if replacing := draft.replacing(rows):
        raise Clash(replacing)
    _check_new_name(amendment, fit, cell_words(body)[0])
    written = replace(
        row, body=body, cells=cell_words(body), headings=table.header, attributes="", is_aside=False
    )
    added = draft.adopt(
        replace(written, origin=amendment.rule.id, standing=amendment.rule.status), rows[-1] if rows else None
    )
    draft.passages(added.number, Edit(amendment.rule.id, row.line))
    draft.put_row(fit.table, rows[-1] if rows else None, added.number)
    amendment.applied(fit.scope, added.number)


def _check_new_name(amendment: Amendment, fit: Fit, name: str) -> None:
    """Raises Misfit if the table has a row of that name. A column of numbers or repeats holds no names."""
    draft = fit.scope.draft
    if not draft.rows_called(fit.table, 0, name):
        return
    others = [row for row in draft.row_numbers(fit.table) if draft.clauses[row].origin != amendment.rule.id]
    names = [cell.text(amendment.views[0]) for row in others for cell in draft.passages(row)[:1]]
    keys = [comparable(text) for text in names if text and not is_sub_row(text)]
    if comparable(name) in keys and len(keys) == len(set(keys)) and any(map(str.isalpha, name)):
        hint = 'put it in a table under "Change:", or give the new row a name of its own'
        raise Misfit(f'there is already a row "{name}" in {amendment.where}', hint)


def _like(neighbour: Body, given: dict[int, Body], width: int) -> Body:
    """Makes a row's cells, aligned as its neighbour's are."""
    models = [cell for cell in neighbour if isinstance(cell, Cell) and "span=" not in cell.attributes]
    models = models if len(models) == width else [Cell("td", "", ())] * width
    return tuple(replace(model, body=portable(given.get(column, ()))) for column, model in enumerate(models))


def _check_width(fit: Fit, number: str, row: Clause) -> None:
    """Raises Misfit for a row with merged cells, where a cell's place does not tell its column."""
    draft = fit.scope.draft
    if len(draft.passages(number)) != len(draft.tables[fit.table].header):
        hint = 'change its words with "Change: ~~old~~ new"'
        raise Misfit(f'the row "{row.cells[0]}" has merged cells, so its columns are not clear', hint)


def _fits(amendment: Amendment, headings: Sequence[str]) -> list[Fit]:
    """Returns the tables that have these columns. Raises Misfit if there are none."""
    tables = {
        (scope.draft.rule.id, index, scope.aim.clauses): (scope, index, table.header)
        for scope in reversed(amendment.scopes)
        for index, table in enumerate(scope.draft.tables)
        if not table.instruction
        and (not scope.aim.clauses or not {*scope.aim.clauses}.isdisjoint(scope.draft.row_numbers(index)))
    }
    fits = [
        Fit(s, index, columns)
        for s, index, header in tables.values()
        if (columns := _columns(headings, header))
    ]
    if fits:
        return fits
    if not tables:
        raise Misfit(f"there is no table in {amendment.where}", "amend the rule that the table stands under")
    known = [name for _, _, header in tables.values() for name in header]
    keys = list(map(comparable, known))
    name = next((name for name in headings[1:] if keys.count(comparable(name)) != 1), headings[-1])
    if comparable(name) in keys:
        raise Misfit(f'"{name}" is not one column in {amendment.where}', "copy the whole header of the table")
    hint = f'the nearest is "{near}"' if (near := nearest(name, known)) else f"use {', '.join(known[:20])}"
    raise Misfit(f'there is no column "{name}" in {amendment.where}', hint)


def _columns(headings: Sequence[str], header: Sequence[str]) -> list[int] | None:
    wanted, known = list(map(comparable, headings)), list(map(comparable, header))
    if wanted[1:] == known[1:] and known:
        return list(range(len(known)))
    if not known or any(known.count(name) != 1 for name in wanted[1:]):
        return None
    return [known.index(name) if name in known else 0 for name in wanted]


def _find_row(amendment: Amendment, row: Clause, name: str) -> tuple[Fit, str, View]:
    fits = _fits(amendment, row.headings)

    named = [fit for fit in fits if fit.scope.is_direct and len(fit.scope.aim.clauses) == 1]
    if not name and len(named) == 1:  # a row without a name can be named by the Amends line
        return named[0], named[0].scope.aim.clauses[0], amendment.views[0]

    def names(view: View, like: str | None = None) -> Iterator[tuple[Fit, str, str]]:
        for fit in fits:
            for number in fit.rows(like):
                if cell := fit.cell(number, 0):
                    yield fit, number, cell.text(view)

    for view in amendment.views:
        rows = [
            (fit, number, text)
            for fit, number, text in names(view, name)
            if text and row_key(text) == row_key(name)
        ]
        rows = [found for found in rows if comparable(found[2]) == comparable(name)] or rows
        found = {(fit.scope.draft.rule.id, number): fit for fit, number, _ in rows}
        found = (found if len(found) < 2 else _under_last_row(amendment, found, names(view))) or found
        if len(found) > 1:
            hint = 'name the row above it first; or end it with "^name", and amend [[rule#^name]]'
            raise Misfit(f'{len(found)} rows are called "{name}" in {amendment.where}', hint)
        for (id, number), fit in found.items():
            amendment.last_row = id, number
            return fit, number, view
    near = nearest(name, (text for _, _, text in names(amendment.views[0])))
    hint = f'the nearest is "{near}"' if near else 'a new row goes in a table under "Add:"'
    raise Misfit(f'there is no row "{name}" in {amendment.where}', hint)


def _under_last_row(
    amendment: Amendment, found: dict[tuple[str, str], Fit], rows: Iterator[tuple[Fit, str, str]]
) -> dict[tuple[str, str], Fit]:
    """Returns those sub-rows of one name that belong to the row named before."""
    named = (((fit.scope.draft.rule.id, number), text) for fit, number, text in rows)
    below = list(dropwhile(lambda row: row[0] != amendment.last_row, named))[1:]
    own = {key for key, _ in takewhile(lambda row: is_sub_row(row[1]), below)}
    return {key: fit for key, fit in found.items() if key in own}
