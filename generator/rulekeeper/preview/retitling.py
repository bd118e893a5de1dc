"""Keeps `[[references]]` to a rule working when the editor gives it another title."""

import re
from collections.abc import Iterator

from rulekeeper.model.body import Reference
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.preview.source_text import SourceText


def references_by_title(site: Site, rule: Rule) -> Iterator[tuple[str, Reference]]:
    """Yields each reference that finds the rule by its title, after the path of its source."""
    for origin in site.rules.values():
        for reference, target in zip(origin.section.references, origin.targets, strict=True):
            leads_here = reference.kind == "wiki" and target and target.rule == rule.id
            if leads_here and name_key(_name(reference, rule)) == name_key(rule.title):
                yield origin.chapter.path, reference


def by_id(source: SourceText, reference: Reference, rule: Rule) -> SourceText:
    """Puts the rule's id in place of its title. Readers see the new title, or the reference's own label."""
    typed = re.compile(rf"(?<=\[\[)\s*{re.escape(_name(reference, rule))}(?=\s*(?:\]\]|\\?\||#))")
    line = range(reference.line, reference.line + 1)
    return source.replaced(line, typed.sub(rule.id, source.excerpt(line)))


def _name(reference: Reference, rule: Rule) -> str:
    """Returns what stands before the clause's name. A title may hold a # of its own."""
    return "#".join(reference.target.split("#")[: rule.title.count("#") + 1]).strip()
