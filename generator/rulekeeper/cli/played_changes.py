"""What a pull request does to the rules as they are played, for the summary of its check."""

from collections.abc import Iterator, Sequence
from html import escape

from rulekeeper.history.diff import Run, changed_clauses, readable
from rulekeeper.history.steps import ECHOES, differences
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import Timeline
from rulekeeper.model.site import Site
from rulekeeper.render.rule_page.past_wording import past_clauses

_MOST_CLAUSES = 40  # of a longer rule, only what changes is shown


def played_changes(site: Site) -> Iterator[str]:
    """Yields a block of HTML for each rule that is not as last recorded, and so as last published.

    Each is one line, so that GitHub reads no Markdown in it.
    """
    history = site.history
    timelines = [history.timelines[lineage] for lineage in history.unrecorded if lineage in history.timelines]
    for timeline in sorted(timelines, key=len, reverse=True):  # changes to known rules come first
        yield from _changes(site, timeline)


def _changes(site: Site, timeline: Timeline) -> Iterator[str]:
    history, last = site.history, timeline[-1]
    before = timeline[-2] if len(timeline) > 1 else None
    kinds = [kind for kind in differences(before, last) if kind not in ECHOES]
    if not kinds or history.is_draft(last.entry):
        return
    rule = None if last.removed else site.rules.get(last.entry.id)
    for changed in rule.would_read if rule else ():
        heading = f"{changed.title}: if “{last.entry.name}” is adopted"
        yield _comparison(heading, site.rules[changed.id].clauses, changed.clauses)
    standing = f" ({last.entry.status})" if last.entry.status else ""
    yield _comparison(
        f"{last.entry.name}{standing}: {', '.join(kinds)}",
        past_clauses(history, before.entry) if before and not before.removed else (),
        past_clauses(history, last.entry) if rule else (),
    )


def _comparison(heading: str, old: Sequence[Clause], new: Sequence[Clause]) -> str:
    passages = changed_clauses(old, new) if old and new else []
    parts = [f"<h3>{escape(heading, False)}</h3>"]
    parts += [f"<p>{''.join(map(_marked, passage.runs))}</p>" for passage in passages]
    for label, clauses in (("Before", old), ("After", new)):
        lines = [readable(clause) for clause in clauses if clause.text]
        if lines and (len(lines) <= _MOST_CLAUSES or not passages):
            shown = [*lines[:_MOST_CLAUSES], *["…"] * (len(lines) > _MOST_CLAUSES)]
            parts.append(f"<p><b>{label}</b></p><blockquote>{'<br>'.join(map(_text, shown))}</blockquote>")
    return "".join(parts)


def _marked(run: Run) -> str:
    return _text(run.text) if run.kind == "same" else f"<{run.kind}>{_text(run.text)}</{run.kind}>"


def _text(text: str) -> str:
    return escape(text, False).replace("\n", "<br>")
