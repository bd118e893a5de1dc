"""Keeps `[[references]]` to a rule working when the editor gives it another title."""

import re
from collections.abc import Iterator

from rulekeeper.model.body import Reference
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.preview.source_text import SourceText


def references_by_title(site: Site, rule: Rule) -> Iterator[tuple[Rule, Reference]]:
    """Yields each reference that finds the rule by its title, after the rule that it stands in."""
    for origin in site.rules.values():
        for reference, target in zip(origin.section.references, origin.targets, strict=True):
            if reference.kind == "wiki" and target and target.rule == rule.id and _name(reference, rule):
                yield origin, reference


def by_id(source: SourceText, reference: Reference, rule: Rule, id: str) -> SourceText:
    """Puts the id in place of the rule's title. Readers see the new title, or the reference's own label."""
    typed = re.compile(rf"(?<=\[\[)\s*{re.escape(_name(reference, rule))}(?=\s*(?:\]\]|\\?\||#))")
    line = range(reference.line, reference.line + 1)
    return source.replaced(line, typed.sub(id, source.excerpt(line)))


def _name(reference: Reference, rule: Rule) -> str:
    """Returns the reference up to the end of the rule's title, or "" if it does not give that title.

    A file's name may stand before the title, and a clause's after it. A title may hold a # of its own.
    """
    parts, length = reference.target.split("#"), rule.title.count("#") + 1
    for end in range(length, len(parts) + 1):
        if name_key("#".join(parts[end - length : end])) == name_key(rule.title):
            return "#".join(parts[:end]).strip()
    return ""
