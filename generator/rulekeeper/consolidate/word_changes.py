"""Applies `Change: ~~old~~ new` and `Add: text`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec.structs import replace

from rulekeeper.consolidate.amendment import Amendment, Clash, Misfit, Scope, old_and_new, portable
from rulekeeper.consolidate.draft import base_number
from rulekeeper.consolidate.passage import Atom, Edit, Passage, View, as_played
from rulekeeper.consolidate.remarks import checked_addition, checked_change
from rulekeeper.model.body import Body, ClauseSlot, Struck, pieces
from rulekeeper.model.clause import Clause
from rulekeeper.model.names import comparable
from rulekeeper.model.rule import Rule

_MOST_COMPARED = 2000
Match = tuple[Scope, str, Passage, list[Atom]]


def is_exact(clause: Clause) -> bool:
    """Whether the clause is an instruction to apply. A `Change:` that strikes nothing is plain prose."""
    is_change = clause.kind == "change" and any(isinstance(piece, Struck) for piece in pieces(clause.body))
    return is_change or clause.kind == "add" or (clause.kind == "change" and "~~" in clause.text)


def is_exact_amendment(rule: Rule) -> bool:
    """Whether the rule has instructions, so that its other words are not shown at the rule that it amends."""
    return any(map(is_exact, rule.clauses)) or any(table.instruction for table in rule.tables)


def change_words(amendment: Amendment, clause: Clause) -> None:
    """Applies a `Change:` of words. Raises Misfit or Clash."""
    old, new = old_and_new(clause.body[1:])
    if not old or any(isinstance(piece, Struck) for piece in pieces(new)):
        hint = 'strike all the old words first, then give the new: "Change: ~~On a 4+~~ On a 5+"'
        raise Misfit("the struck words are not in one piece at the start", hint)
    if not old.endswith(":"):
        _check_complete(amendment, clause)
    match = find_words(amendment, list(amendment.passages()), old)
    substitute(amendment, match, checked(match, new), clause.line)


def checked(match: Match, new: Body) -> Body:
    """Returns the words to put in the match's place. Raises Misfit if they may run on into a remark."""
    _, _, passage, atoms = match
    following = filter(as_played, passage.atoms[passage.atoms.index(atoms[-1]) + 1 :])
    old, rest = ("".join(atom.text for atom in part) for part in (atoms, following))
    return checked_change(old, new, rest)


def substitute(amendment: Amendment, match: Match, new: Body, line: int) -> None:
    scope, number, passage, atoms = match
    passage.substitute(atoms, new, Edit(amendment.rule.id, line))
    amendment.applied(scope, number)


def find_words(amendment: Amendment, passages: list[tuple[Scope, str, Passage]], old: str) -> Match:
    """Returns the one place where the old words stand. Raises Misfit or Clash."""
    for view in amendment.views:
        matches = _narrowed(_matches(passages, old, view), old, view)
        if len(matches) > 1:
            first, second = (_in_context(passage, atoms, view) for _, _, passage, atoms in matches[:2])
            hint = f'strike more words, to tell "{first}" from "{second}"'
            raise Misfit(f'"{old}" stands {len(matches)} times in {amendment.where}', hint)
        if matches:
            _, _, passage, atoms = matches[0]
            span = passage.atoms[passage.atoms.index(atoms[0]) : passage.atoms.index(atoms[-1]) + 1]
            amendment.claim(span, view)
            return matches[0]
    raise Misfit(f'"{old}" does not stand in {amendment.where}', _hint(amendment, passages, old))


def add_clause(amendment: Amendment, clause: Clause) -> None:
    _check_complete(amendment, clause)
    new = checked_addition(portable(clause.body[1:]))
    scope = _gaining(amendment)
    if not scope.aim.is_named:
        raise Misfit(
            "it is not clear which rule gains this clause", "amend one rule, and not a heading above it"
        )
    draft, named = scope.draft, scope.aim.clauses
    if replacing := draft.replacing(named):
        raise Clash(replacing)
    number = named[0] if named else draft.last_ordinary()
    table = draft.table_of(number) if number else None
    if table is not None:
        number = draft.row_numbers(table)[-1]
    before = draft.clauses[number] if number else None
    is_item = before is not None and before.tag == "li"
    written = Clause("", "text", "", clause.line, "li" if is_item else "p", new)
    added = draft.adopt(replace(written, origin=amendment.rule.id, standing=amendment.rule.status), number)
    if before and before.marker:
        letters = added.number.removeprefix(base_number(added.number))
        draft.clauses[added.number] = replace(added, marker=f"{before.marker[:-1]}{letters}.")
    draft.passages(added.number, Edit(amendment.rule.id, clause.line))
    if table is None:
        draft.put_after(number, ClauseSlot(added.number))
    else:
        draft.put_after_table(table, ClauseSlot(added.number))
    amendment.applied(scope, added.number)


def _gaining(amendment: Amendment) -> Scope:
    """Returns where a new clause goes: the first rule named or, past exact amendments, the one they amend."""
    scope, seen = amendment.direct[0], {amendment.rule.id}
    while is_exact_amendment(rule := scope.draft.rule) and rule.id not in seen:
        seen.add(rule.id)
        scope = next((other for other in amendment.scopes if other.aim.by == rule.id), scope)
    return scope


def _check_complete(amendment: Amendment, clause: Clause) -> None:
    """Raises Misfit if the new words lead into a list or table that would be left behind."""
    rule = amendment.rule
    below = next((other for other in rule.clauses if other.number == str(int(clause.number) + 1)), None)
    if not below or not clause.text.endswith(":") or is_exact(below):
        return
    if below.tag == "li" or (below.kind == "row" and below.number not in rule.instruction_rows):
        hint = 'write it as a house rule of its own, with "Amends" and no "Change:" or "Add:"'
        raise Misfit(f"the {'list' if below.tag == 'li' else 'table'} below it cannot go with it", hint)


def nearest(wanted: str, known: Iterable[str]) -> str | None:
    spellings = {text.casefold(): text for text in known}
    found = get_close_matches(wanted.casefold(), list(spellings)[:_MOST_COMPARED], n=1, cutoff=0.3)
    return spellings[found[0]] if found else None


def _matches(passages: list[tuple[Scope, str, Passage]], old: str, view: View) -> list[Match]:
    found = {
        atoms[0]: (scope, number, passage, atoms)
        for scope, number, passage in sorted(passages, key=lambda found: found[0].is_direct)
        for atoms in passage.find(old, view)
        if scope.is_direct or any(atom.added or atom.removed for atom in atoms)
    }
    return list(found.values())


def _narrowed(matches: list[Match], old: str, view: View) -> list[Match]:
    """Returns the best of several matches.

    A named clause's own words come before those nested in it, and a whole cell or answer before a part.
    """
    named = [match for match in matches if match[0].is_direct and match[0].aim.clauses[:1] == (match[1],)]
    whole = [match for match in named if comparable(match[2].text(view)) == comparable(old)]
    return whole or named or matches


def _in_context(passage: Passage, atoms: list[Atom], view: View) -> str:
    seen = passage.seen(view)
    before, after = seen[: seen.index(atoms[0])], seen[seen.index(atoms[-1]) + 1 :]
    start, own, end = ("".join(atom.text for atom in part) for part in (before, atoms, after))
    around = re.findall(r"\S+\s*", start)[-3:], re.findall(r"\s*\S+", end)[:3]
    return " ".join("".join([*around[0], own, *around[1]]).split())


def _hint(amendment: Amendment, passages: list[tuple[Scope, str, Passage]], old: str) -> str:
    for _, _, _, atoms in _matches(passages, old, as_played):
        for edit in (atom.added for atom in atoms):
            if edit and edit.by != amendment.rule.id:
                return f'another house rule put those words there; add "- Amends: [[{edit.by}]]" to this one'
    size = len(old.split())
    texts = (passage.text(amendment.views[0]).split() for _, _, passage in passages)
    runs = (" ".join(text[n : n + size]) for text in texts for n in range(max(1, len(text) - size + 1)))
    near = nearest(old, runs)
    return (
        f'the nearest words are "{near}"' if near else "copy the old words from the rule, within one clause"
    )
