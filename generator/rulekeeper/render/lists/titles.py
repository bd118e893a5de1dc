"""Finds a name for a list in what its tables have in common."""

from collections import Counter
from collections.abc import Sequence

from rulekeeper.model.rule import Rule

_SAYS_NOTHING = ("", "name", "type", "description", "profile")


def subject_of(name_heading: str, rules: Sequence[Rule]) -> str:
    """Returns what the rows are: their heading, or else the nearest title that most of them stand under."""
    if name_heading.lower() not in _SAYS_NOTHING:
        return name_heading
    trails = [dict.fromkeys((*rule.trail[bool(rule.chapter.game) :], rule.title)) for rule in rules]
    counts = Counter(title for trail in trails for title in trail)
    depths = {title: depth for trail in trails for depth, title in enumerate(trail)}
    shared = [title for title, count in counts.items() if 2 * count > len(rules)]
    return _sentence_case(max(shared, key=depths.__getitem__, default=""))


def shared_name(names: Sequence[str]) -> str:
    """Returns the name that half of them have, or else the word that half of them end in."""
    for candidates in (names, [name.rpartition(" ")[2] for name in names]):
        name, count = Counter(candidates).most_common(1)[0]
        if name and 2 * count >= len(names) and (count > 1 or len(names) <= 2):
            return _sentence_case(name)
    return ""


def _sentence_case(name: str) -> str:
    return name.capitalize() if name.isupper() or name.islower() else name
