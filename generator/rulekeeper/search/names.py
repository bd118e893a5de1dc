"""What a rule is called, apart from its title. A word counts for more in a name than in the wording."""

import re
from collections.abc import Iterator
from itertools import takewhile

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site

# "Pitch black: ..." or "3 | Pitch black | ...", after any cell that holds only a roll.
_LABEL = re.compile(r"(?:[\d\s,+–-]{1,12}\| )?([^\W\d][^|:.,]{1,40})(?:[:.]\s| \| )")
_LONGEST_LABEL = 4


def headings(rule: Rule, previous: Rule | None) -> list[str]:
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


def replaced_names(site: Site) -> dict[str, list[str]]:
    """For each rule that replaces another, what that one was called: players go on asking for it."""
    names: dict[str, list[str]] = {}
    for old in site.rules.values():
        for displaced in old.displaced:
            if displaced.kind == "replaces" and displaced.clause is None:
                names.setdefault(displaced.by, []).extend((old.title, *old.section.details.also))
    return names


def term_names(site: Site) -> dict[str, list[str]]:
    """For each rule, the glossary terms that send their readers to it alone."""
    names: dict[str, list[str]] = {}
    for term in site.rules.values():
        if term.chapter.kind == "glossary":
            cited = {target.rule for target in term.targets if target and target.rule}
            if len(cited) == 1:
                names.setdefault(cited.pop(), []).append(term.title)
    return names


def labels(rule: Rule) -> Iterator[str]:
    """The names of its table rows and labelled clauses."""
    return filter(None, map(_label, rule.clauses))


def surroundings(rule: Rule) -> str:
    """The names of everything that it stands under."""
    return " ".join((*rule.trail, *_folder_names(rule)))


def _label(clause: Clause) -> str | None:
    if clause.kind == "row" or (clause.kind == "text" and ": " in clause.text[:42]):
        found = _LABEL.match(clause.text)
        if found and len(found[1].split()) <= _LONGEST_LABEL:
            return found[1]
    return None


def _folder_names(rule: Rule) -> list[str]:
    crumbs = dict.fromkeys((*rule.chapter.folders, rule.chapter.book))
    return [name for crumb in crumbs for name in crumb.also]
