"""Reads the rules once, counting the words of their names and making their cards."""

import re
from collections.abc import Iterator

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.search import names
from rulekeeper.search.cards import Card, Group, card, group
from rulekeeper.search.tally import Tally

_CARDS_A_FILE = 4

# A place in a name is one number: the record, the kind of name and its length. index.js takes it apart.
_TITLE, _OTHER_NAME, _LABEL, _HEADING, _INITIALS = range(5)
_LONGEST_NAME = 8
_PLACES_A_RECORD = 5 * _LONGEST_NAME
_INITIAL = re.compile(r"(?<![\w'’])[^\W\d]")


class Records:
    """One for each rule, glossary term and section of the manual, numbered in reading order."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.rules = [*site.rules.values(), *site.manual]
        self._replaced_names = names.replaced_names(site)
        self._term_names = names.term_names(site)
        self.names = Tally()
        self.surroundings = Tally()
        self.groups: dict[Group, int] = {}
        self.group_numbers: list[int] = []

    def read(self) -> Iterator[list[Card]]:
        """Fills the tallies while it yields the cards, a file's worth at a time."""
        rules = self.rules
        for first in range(0, len(rules), _CARDS_A_FILE):
            numbers = range(first, min(first + _CARDS_A_FILE, len(rules)))
            yield [
                self._read(number, rules[number], rules[number - 1] if number else None) for number in numbers
            ]

    def _read(self, number: int, rule: Rule, previous: Rule | None) -> Card:
        self.surroundings.add(names.surroundings(rule), number)
        self.group_numbers.append(self.groups.setdefault(group(self._site, rule), len(self.groups)))

        others = list(rule.section.details.also)
        labels, headings = list(names.labels(rule)), names.headings(rule, previous)
        if rule.chapter.kind != "manual":
            others += self._replaced_names.get(rule.id, ())
            labels += self._term_names.get(rule.id, ())
        self._add_name(number, _TITLE, rule.title)
        for kind, texts in ((_OTHER_NAME, others), (_LABEL, labels), (_HEADING, headings)):
            for text in texts:
                self._add_name(number, kind, text)
        if 2 <= len(initials := _INITIAL.findall(rule.title)) <= 4:
            self._add_name(number, _INITIALS, "".join(initials))
        return card(rule, others, labels + headings)

    def _add_name(self, number: int, kind: int, name: str) -> None:
        length = min(name.count(" "), _LONGEST_NAME - 1)
        self.names.add(name, number * _PLACES_A_RECORD + kind * _LONGEST_NAME + length)
