"""What the part of a reference after its # can name in one file."""

from rulekeeper.link.places import Heading, Miss, ambiguous
from rulekeeper.link.suggestions import Suggestions
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Target

Fragments = dict[str, tuple[Heading, str | None]]  # the heading, and the anchor under it if one is meant


def fragments_of(page: list[Heading]) -> Fragments:
    """What the author's earlier tool would have meant comes first, then our ids, then titles."""
    ranked: list[tuple[str, Heading, str | None]] = [
        *((name, heading, None) for heading in page for name in heading.section.slugs),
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
