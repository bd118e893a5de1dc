"""What the part of a reference after its # can name in one file."""

from functools import cached_property

from rulekeeper.link.places import Heading, Miss, ambiguous
from rulekeeper.link.suggestions import Suggestions
from rulekeeper.model.names import name_key, slug
from rulekeeper.model.rule import Target


class Fragments:
    """What the author's earlier tool would have meant comes first, then our ids, then titles."""

    def __init__(self, page: list[Heading]) -> None:
        self._page = page
        self._slugs = {name: heading for heading in reversed(page) for name in heading.section.slugs}

    def find(self, fragment: str) -> Target | None:
        return self._exactly(fragment) or self._exactly(name_key(fragment)) or self._exactly(slug(fragment))

    def hint(self, fragment: str) -> str:
        return self._suggestions.hint(fragment, "use one of that file's headings")

    @cached_property
    def _suggestions(self) -> Suggestions:
        return Suggestions([*self._slugs, *self._others])

    def _exactly(self, name: str) -> Target | None:
        if heading := self._slugs.get(name):
            return heading.target()
        heading, anchor = self._others.get(name, (None, None))
        return heading.target(anchor=anchor) if heading else None

    @cached_property
    def _others(self) -> dict[str, tuple[Heading, str | None]]:
        page = self._page
        ranked: list[tuple[str, Heading, str | None]] = [
            *((name, heading, name) for heading in page for name in heading.section.anchors),
            *((heading.id, heading, None) for heading in page if heading.id),
            *((name_key(heading.section.title), heading, None) for heading in page),
        ]
        return {name: (heading, anchor) for name, heading, anchor in reversed(ranked)}


def named_clause(headings: list[Heading], fragment: str) -> Target:
    """Looks in the first heading, then in the rest of its file, where the name must be unique."""
    name = fragment[1:].casefold()
    matches: list[tuple[Heading, Target]] = []
    for heading in headings:
        section = heading.section
        targets = [
            heading.target(clause) for clause in section.clauses if (clause.name or "").casefold() == name
        ]
        targets += [
            heading.target(anchor=anchor) for anchor in section.anchors if anchor.casefold() == f"^{name}"
        ]
        if targets and heading is headings[0]:
            return targets[0]
        matches += [(heading, target) for target in targets[:1]]
    if len(matches) > 1:
        raise ambiguous(
            fragment, [str(heading) for heading, _ in matches], f"name the rule: [[id#{fragment}]]"
        )
    if matches:
        return matches[0][1]
    names = [f"^{clause.name}" for clause in headings[0].section.clauses if clause.name]
    hint = Suggestions(names).hint(fragment, f"end the clause that you mean with {fragment}")
    raise Miss(f'"{headings[0].section.title}" has no clause named {fragment}', hint)


def numbered_clause(heading: Heading, fragment: str) -> Target:
    """Finds a clause by its number. `~2` is the second clause, as in a page's own fragments."""
    for clause in heading.section.clauses:
        if str(clause.number) == fragment[1:]:
            return heading.target(clause)
    hint = "count its paragraphs, items and rows from 1, or name one with ^name"
    raise Miss(f'"{heading.section.title}" has no clause {fragment[1:]}', hint)
