"""rulekeeper redact"""

import argparse
import sys

from rulekeeper.problems import Problem, Refusal, counted, did_you_mean


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the rule's id, as in its address: r/ID/")


def run(options: argparse.Namespace) -> int:
    from rulekeeper.adapter.configuration import load_configuration, project_of
    from rulekeeper.cli.build import build_site
    from rulekeeper.cli.loading import load_site
    from rulekeeper.history import record
    from rulekeeper.history.redaction import redact
    from rulekeeper.project import HISTORY, RULES

    project = project_of(load_configuration())
    with project.lock():
        site = load_site()
        history = site.history
        if options.id not in history.holders:
            hint = did_you_mean(options.id, history.holders, "the id is in the rule's address: r/ID/")
            message = f'no rule has, or ever had, the id "{options.id}"'
            raise Refusal(Problem("error", "unknown-id", f"{RULES}/{HISTORY}", 1, message, hint))
        # Recorded first: once its past is gone, nothing else would show which rule this was.
        if summary := record(project.history, history):
            print(summary, file=sys.stderr)
        redaction = redact(project.history, history, options.id)

    wordings, files = counted(redaction.wordings, "wording"), counted(len(redaction.files), "history file")
    print(f'Withdrew {wordings} of "{options.id}", with any former titles and reasons, from {files}.')
    last = history.timeline(options.id)[-1].entry
    if history.is_living(last):
        rule = site.rules[last.id]
        place = f"{rule.chapter.file}:{rule.section.line}"
        print(
            f"What it says now stays. To withdraw that too, change or delete it at {place} and redact again."
        )
    if redaction.copies:
        print(f"The same words are, or were, also in: {', '.join(redaction.copies)}. Those are untouched.")
    try:
        build_site()
    except Refusal:
        print("The built site still holds the words. Correct the following, and build it again.")
        raise
    print("Publish the site again. Earlier commits and backups still hold the words.")
    return 0
