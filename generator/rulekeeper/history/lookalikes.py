"""Warns where a rule seems to have lost its identity. Resemblance is only ever a hint to the keeper."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rulekeeper.history.candidates import Candidate
from rulekeeper.history.ledger import Ledger
from rulekeeper.history.matching import source_of
from rulekeeper.model.ledger import Entry
from rulekeeper.model.outline import game_of
from rulekeeper.problems import Problem

_MAX_COMPARISONS = 10_000
_ALIKE = 0.5  # the share of their words that two rules in different files must have in common


def lost_identities(
    found: Sequence[Candidate],
    new: Mapping[int, Candidate],
    given: Mapping[int, str],
    removed: Sequence[Entry],
    ledger: Ledger,
) -> list[Problem]:
    unnamed = [rule for index, rule in new.items() if index not in given]
    if not unnamed or not ledger.timelines:
        return []
    givers = {rule_id.casefold(): found[index] for index, rule_id in given.items()}
    last = [timeline[-1] for timeline in ledger.timelines.values()]
    taken = {_whole(e.entry): e.entry.id for e in last if not e.removed and e.entry.id.casefold() in givers}
    namesakes = {
        (game_of(e.entry.path), e.entry.title): e.entry
        for e in last
        if e.removed and e.entry.id.casefold() not in givers
    }
    renamed = dict(likeliest_pairs([rule.entry for rule in unnamed], removed))
    problems = []
    for index, rule in enumerate(unnamed):
        rule_id = taken.get(_whole(rule.entry))
        if rule_id and _whole((giver := givers[rule_id.casefold()]).entry) != _whole(rule.entry):
            problems.append(_id_taken(giver, rule, rule_id))
        elif old := renamed.get(index) or namesakes.get((game_of(rule.entry.path), rule.entry.title)):
            problems.append(_maybe_same(rule, old))
    return problems


def _whole(entry: Entry) -> tuple[str, str, str]:
    return entry.path, entry.title, source_of(entry)


def likeliest_pairs(new: Sequence[Entry], removed: Sequence[Entry]) -> Iterator[tuple[int, Entry]]:
    """Yields the index of a new entry and the removed one that it most resembles, one to one."""
    by_file: defaultdict[str, list[int]] = defaultdict(list)
    for number, entry in enumerate(removed):
        by_file[entry.path].append(number)
    if len(new) * len(removed) <= _MAX_COMPARISONS:
        pairs = [(index, number) for index in range(len(new)) for number in range(len(removed))]
    else:  # too many to compare, so each file's are paired in order
        pairs = [
            (index, by_file[e.path].pop()) for index, e in reversed(list(enumerate(new))) if by_file[e.path]
        ]
    new_words = {index: _words(new[index]) for index in {index for index, _ in pairs}}
    old_words = {number: _words(removed[number]) for number in {number for _, number in pairs}}
    scores = {}
    for index, number in pairs:
        shared = len(new_words[index] & old_words[number]) / (len(new_words[index] | old_words[number]) or 1)
        near = new[index].path == removed[number].path or new[index].title == removed[number].title
        if near or shared >= _ALIKE:
            scores[index, number] = shared
    paired_new, paired_old = set(), set()
    for index, number in sorted(scores, key=lambda pair: -scores[pair]):
        if index not in paired_new and number not in paired_old:
            paired_new.add(index)
            paired_old.add(number)
            yield index, removed[number]


def _words(entry: Entry) -> set[str]:
    return set(" ".join((entry.title, entry.wording)).casefold().split())


def _maybe_same(rule: Candidate, old: Entry) -> Problem:
    message = f'"{rule.entry.title}" counts as a new rule, and "{old.title}" of {old.path} as a removed one'
    hint = (
        f'if they are one rule, put "- Id: {old.id}" under the heading to keep its links and history; '
        "if not, this warning ends once they are recorded, or when the new rule has an Id of its own"
    )
    return Problem("warning", "maybe-same-rule", rule.chapter.file, rule.section.line, message, hint)


def _id_taken(giver: Candidate, loser: Candidate, rule_id: str) -> Problem:
    place = f"{loser.chapter.file}:{loser.section.line}"
    message = f'the id "{rule_id}" belonged to "{loser.entry.title}" at {place}, whose links now lead here'
    hint = "choose another id, unless this rule is meant to take over that one's links and history"
    return Problem("warning", "id-taken", giver.chapter.file, giver.section.details.id_line, message, hint)
