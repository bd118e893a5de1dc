"""rulekeeper build"""

import argparse
import sys

from rulekeeper.cli.loading import start_reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    history = parser.add_mutually_exclusive_group()
    history.add_argument("--record", action="store_true", help="keep the new wordings in the history")
    history.add_argument("--no-record", action="store_true", help="leave the history as it is (the default)")
    parser.add_argument("--locked", action="store_true", help="fail if there is a change to record")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--new-history", action="store_true", help="go on although the history was deleted")


def run(options: argparse.Namespace) -> int:
    if options.record and options.locked:
        options.usage_error("argument --locked: not allowed with argument --record")
    build_site(
        strict=options.strict, record=options.record, locked=options.locked, new_history=options.new_history
    )
    return 0


def build_site(*, strict: bool = False, **options: bool) -> None:
    """Builds the project in the current folder, with `build.Options` as keywords. Raises Refusal."""
    read_cache = start_reading()
    from rulekeeper.adapter.opening import open_project
    from rulekeeper.build import Options, build, summary
    from rulekeeper.compiler import Compiler

    with open_project(strict=strict) as (project, theme):
        built = build(project, theme, Options(**options), Compiler(read_cache))
    print(summary(project, built), file=sys.stderr)
