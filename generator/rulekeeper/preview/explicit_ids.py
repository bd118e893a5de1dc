"""Writes ids into the sources where an import could change them.

An id that is not recorded yet is made afresh at each build, so a new rule of the same title changes it.
"""

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.preview.source_text import SourceText
from rulekeeper.preview.sources import SourceFolder, Writes


def id_writes(site: Site, sources: SourceFolder) -> Writes:
    """Returns the writes that give an `Id` detail to each unrecorded rule that a reference names by id."""
    writes: dict[str, tuple[bytes | None, bytes | None]] = {}
    # The last line first, so that the others stay where they are.
    for rule in sorted(_loosely_named(site), key=lambda rule: -rule.section.line):
        path = rule.chapter.path
        before, content = writes.get(path) or (sources.read(path),) * 2
        source = SourceText(path, content or b"")
        section = source.section_at(rule.section.line)
        if section and (section.line, section.title) == (rule.section.line, rule.section.title):
            writes[path] = before, source.with_detail(section, f"Id: {rule.id}").content
    return writes


def _loosely_named(site: Site) -> list[Rule]:
    named = {
        target.rule: site.rules[target.rule]
        for origin in site.rules.values()
        for reference, target in zip(origin.section.references, origin.targets, strict=True)
        if target and target.rule and reference.target.partition("#")[0] == f"r/{target.rule}"
    }
    return [
        rule
        for rule in named.values()
        if not (rule.section.details.id or site.history.is_recorded(site.history.timeline(rule.id)[0]))
    ]
