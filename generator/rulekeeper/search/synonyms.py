"""The glossaries as a thesaurus: a query that uses one name of a term also finds rules that use another."""

from collections.abc import Container

from rulekeeper.model.site import Site
from rulekeeper.search.tally import Tokeniser

_MOST_MEANINGS = 3

Synonym = tuple[list[str], list[list[str]]]
"""The words of one name, and those of each name that means the same."""


def synonyms(site: Site, written: Container[str], tokeniser: Tokeniser) -> dict[str, list[Synonym]]:
    """Returns the other names of each name, filed under its first word.

    Only names whose words are `written` in some rule are worth finding.
    """
    terms = [
        (rule.title, *rule.section.details.also)
        for rule in site.rules.values()
        if rule.chapter.kind == "glossary" and rule.section.details.also
    ]
    if not terms:
        return {}
    spellings = iter(tokeniser.browser.call("wordsOfEach", [name for term in terms for name in term]))
    found: dict[str, list[Synonym]] = {}
    for term in terms:
        names: list[list[str]] = [words for _ in term if (words := next(spellings))]
        used = [name for name in names if all(word in written for word in name)]
        for name in names:
            if meanings := [other for other in used if other != name][:_MOST_MEANINGS]:
                found.setdefault(name[0], []).append((name, meanings))
    return found
