"""Works out each rule as it is played. No later stage decides what is in force.

relations (who changes whom) -> changes (replacements, then exact amendments) -> insets (words shown in place)
"""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.consolidate.changes import Changes
from rulekeeper.consolidate.insets import Insets
from rulekeeper.consolidate.relations import Aim, Relations, RulesUnder, Subrules, read_aims, related_groups
from rulekeeper.consolidate.strays import stray_instructions
from rulekeeper.model.rule import Rule
from rulekeeper.problems import Problem
from rulekeeper.runtime.memo import Memo


class _Amended(Struct, frozen=True):
    rules: dict[str, Rule]
    in_prose: Mapping[str, list[Aim]]
    problems: list[Problem]


def consolidate(
    rules: Mapping[str, Rule], rules_under: RulesUnder, memo: Memo
) -> tuple[dict[str, Rule], list[Problem]]:
    problems: list[Problem] = []
    aims = read_aims(rules, rules_under, problems)
    relations = Relations(rules, aims)
    amended = {id: r if relations.in_force(id) else replace(r, in_force=False) for id, r in rules.items()}
    in_prose: dict[str, list[Aim]] = {}
    for group in related_groups(aims):
        members = {id: rules[id] for own in group.values() for aim in own for id in (aim.by, aim.rule)}
        found = memo.call(next(iter(group)), _amend, members, group)
        amended |= found.rules
        in_prose |= found.in_prose
        problems += found.problems

    subrules = Subrules(rules)
    new_insets = partial(Insets, rules_under=rules_under, subrules=subrules)
    insets = new_insets(amended.__getitem__, in_prose)
    played = {
        id: insets.played(id) if rule.has_wiki_references or id in in_prose else rule
        for id, rule in amended.items()
    }
    problems += [*insets.problems, *stray_instructions(rules, subrules)]
    for id in aims:
        if rules[id].status == "proposed":
            played[id] = _tried(played[id], relations, aims, amended.__getitem__, new_insets, problems)
    return played, problems


def _amend(rules: Mapping[str, Rule], aims: Mapping[str, list[Aim]]) -> _Amended:
    """Applies the changes that a group of rules make to one another."""
    relations = Relations(rules, aims)
    changes = Changes(relations)
    problems = [*relations.cycles(), *(problem for found in changes.problems.values() for problem in found)]
    return _Amended({id: _amended(relations, changes, id) for id in rules}, changes.in_prose, problems)


def _amended(relations: Relations, changes: Changes, id: str) -> Rule:
    rule = changes.drafts[id].finished() if id in changes.drafts else relations.rules[id]
    in_force, unapplied = relations.in_force(id), changes.unapplied.get(id, ())
    return (
        rule if in_force and not unapplied else replace(rule, in_force=in_force, unapplied=tuple(unapplied))
    )


def _tried(
    proposal: Rule,
    adopted: Relations,
    aims: Mapping[str, list[Aim]],
    amended: Callable[[str], Rule],
    new_insets: Callable[..., Insets],
    problems: list[Problem],
) -> Rule:
    """Returns the proposal with the rules that it changes, as they would read if it were adopted."""
    related = {id: aims[id] for id in adopted.connected(aim.rule for aim in aims[proposal.id]) if id in aims}
    relations = Relations(adopted.rules, related | {proposal.id: aims[proposal.id]}, trial=proposal.id)
    changes = Changes(relations)
    problems += [replace(problem, severity="warning") for problem in changes.problems[proposal.id]]

    def tried(id: str) -> Rule:
        return _amended(relations, changes, id) if id in changes.drafts or id == proposal.id else amended(id)

    insets = new_insets(tried, changes.in_prose)
    would_read = (
        rule for id in list(changes.drafts) if proposal.id in (rule := insets.played(id)).changed_by
    )
    return replace(proposal, would_read=tuple(would_read), unapplied=tuple(changes.unapplied[proposal.id]))
