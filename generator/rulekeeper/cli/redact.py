"""rulekeeper redact"""

import argparse
import sys
from typing import TYPE_CHECKING

from rulekeeper.problems import Problem, Refusal, counted, did_you_mean

if TYPE_CHECKING:
    from rulekeeper.model.site import Site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the rule's id, as in its address: r/ID/")


def run(options: argparse.Namespace) -> int:
    from rulekeeper.adapter.configuration import load_configuration, project_of
    from rulekeeper.cli.build import build_site
    from rulekeeper.cli.loading import load_site
    from rulekeeper.history import record
    from rulekeeper.history.redaction import forerunners, has_past, redact
    from rulekeeper.seasons.redaction import holds_former_details, redact_seasons

    project = project_of(load_configuration())
    with project.lock():
        site = load_site()
        history = site.history
        if options.id not in history.holders:
            hint = did_you_mean(options.id, history.holders, "the id is in the rule's address: r/ID/")
            raise _refusal("unknown-id", f'no rule has, or ever had, the id "{options.id}"', hint)
        others = forerunners(history, options.id)
        if not (has_past(history, options.id) or holds_former_details(project.history, site, options.id)):
            _say_what_stays(site, options.id)
            hint = _rewrite_hint(others) if others else "correct or delete the rule first"
            raise _refusal(
                "nothing-to-redact", f'"{options.id}" has no earlier wording, title or reason', hint
            )
        # Recorded first: once its past is gone, nothing else would show which rule this was.
        if summary := record(project.history, history):
            print(summary, file=sys.stderr)
        redaction = redact(project.history, history, options.id)
        redact_seasons(project.history, site, options.id)

    wordings, files = counted(redaction.wordings, "wording"), counted(len(redaction.files), "history file")
    print(f'Withdrew {wordings} of "{options.id}", with any former titles and reasons, from {files}.')
    _say_what_stays(site, options.id)
    if redaction.copies:
        print(f"The same words are, or were, also in: {', '.join(redaction.copies)}. Those are untouched.")
    if others:
        print(f"Note: {_rewrite_hint(others)}")
    try:
        build_site(record=True)
    except Refusal:
        print("The built site still holds the words. Correct the following, and build it again.")
        raise
    print("Publish the site again. Earlier commits and backups still hold the words.")
    return 0


def _say_what_stays(site: "Site", rule_id: str) -> None:
    last = site.history.timeline(rule_id)[-1].entry
    if site.history.is_living(last):
        rule = site.rules[last.id]
        place = f"{rule.chapter.file}:{rule.section.line}"
        print(
            f"What it says now stays. To withdraw that too, change or delete it at {place} and redact again."
        )


def _rewrite_hint(others: list[str]) -> str:
    ids = " or ".join(f'"{other}"' for other in others[:5])
    return (
        f"if it was retitled and reworded at once, its old words are under {ids}; "
        f'run "rulekeeper redact {others[0]}"'
    )


def _refusal(code: str, message: str, hint: str) -> Refusal:
    from rulekeeper.project import HISTORY, RULES

    return Refusal(Problem("error", code, f"{RULES}/{HISTORY}", 1, message, hint))
