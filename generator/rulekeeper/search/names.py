"""What a rule is called. A word counts for more in a name than in the wording."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Literal

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule

Kind = Literal["title", "other", "label", "heading", "initials"]

# "Pitch black: ..." or "3 | Pitch black | ...", after any cell that holds only a roll.
_LABEL = re.compile(r"(?:[\d\s,+–-]{1,12}\| )?([^\W\d][^|:.,]{1,40})(?:[:.]\s| \| )")
_LONGEST_LABEL = 4
_INITIAL = re.compile(r"(?<![\w'’])[^\W\d]")


def own(rule: Rule, clauses: list[Clause], previous: Rule | None) -> Iterator[tuple[Kind, str]]:
    """Yields its title, its `Also` list, the names of its rows and labelled clauses, and its initials."""
    yield "title", rule.title
    for name in rule.section.details.also:
        yield "other", name
    for label in filter(None, map(_label, clauses)):
        yield "label", label
    for heading in _headings(rule, previous):
        yield "heading", heading
    if 2 <= len(initials := _INITIAL.findall(rule.title)) <= 4:
        yield "initials", "".join(initials)


def inherited(
    rules: Mapping[str, Rule], stands_in: Mapping[str, list[Rule]]
) -> dict[str, list[tuple[Kind, str]]]:
    """Returns, by id, the names that rules take from others.

    Those are what a rule replaces, the rules whose words stand in it, and terms that lead to it alone.
    """
    names: defaultdict[str, list[tuple[Kind, str]]] = defaultdict(list)
    for rule in rules.values():
        for displaced in rule.displaced:
            if displaced.kind == "replaces":
                kind: Kind = "other" if displaced.clause is None else "label"
                names[displaced.by] += ((kind, name) for name in (rule.title, *rule.section.details.also))
        for host in stands_in.get(rule.id, ()):
            names[host.id] += (("label", name) for name in (rule.title, *rule.section.details.also))
        if rule.chapter.kind == "glossary":
            cited = {target.rule for target in rule.targets if target and target.rule}
            if len(cited) == 1:
                names[cited.pop()].append(("label", rule.title))
    return names


def surroundings(rule: Rule) -> str:
    """The names of everything that it stands under."""
    return " ".join((*rule.trail, *_folder_names(rule)))


def _headings(rule: Rule, previous: Rule | None) -> list[str]:
    """The names of the bare headings, books and games that it is the first rule of."""
    names = []
    if previous is None or previous.trail != rule.trail:
        before = (*previous.trail, previous.title) if previous else ()
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(rule.trail, before, strict=False))
        names += [title for title in rule.trail[len(list(shared)) :] if title != rule.title]
    if previous is None or previous.chapter is not rule.chapter:
        opened = _folder_names(previous) if previous else []
        names += [name for name in _folder_names(rule) if name not in opened]
    return names


def _label(clause: Clause) -> str | None:
    if clause.kind == "row" or (clause.kind == "text" and ": " in clause.text[:42]):
        found = _LABEL.match(clause.text)
        if found and len(found[1].split()) <= _LONGEST_LABEL:
            return found[1]
    return None


def _folder_names(rule: Rule) -> list[str]:
    crumbs = dict.fromkeys((*rule.chapter.folders, rule.chapter.book))
    return [name for crumb in crumbs for name in crumb.also]
