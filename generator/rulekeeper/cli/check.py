"""rulekeeper check"""

import argparse
from collections.abc import Iterable

from msgspec import json

from rulekeeper.cli import github
from rulekeeper.cli.loading import start_reading
from rulekeeper.problems import Problem, Refusal, as_text, disk_faults_refused, fails


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")
    parser.add_argument("--all", action="store_true", help="list every problem, however many are alike")


def run(options: argparse.Namespace) -> int:
    try:
        problems, strict, changes = _check(strict=options.strict)
    except Refusal as refusal:
        problems, strict, changes = list(refusal.problems), True, ()
    if options.format == "json":
        print(json.format(json.encode(problems)).decode())
    elif options.format == "github":
        print("".join(map(github.annotation, problems)), end="")
        github.add_to_job_summary(problems, changes)
    elif problems:
        print(as_text(problems, len(problems)) if options.all else as_text(problems))
    else:
        print("No problems found.")
    return int(fails(problems, strict=strict))


def _check(*, strict: bool) -> tuple[list[Problem], bool, Iterable[str]]:
    """Returns the problems that a build would find, whether warnings fail it, and the rules that change."""
    read_cache = start_reading()
    from rulekeeper.adapter.opening import open_project
    from rulekeeper.build import Options, build
    from rulekeeper.cli.played_changes import played_changes
    from rulekeeper.compiler import Compiler

    with disk_faults_refused(), open_project(strict=strict) as (project, theme):
        built = build(project, theme, Options(write=False), Compiler(read_cache))
        if not built.themed.shell.cache_key:  # a template of the keeper's may fail on any page
            for render in built.plan.page_files(built.themed).values():
                render()
    return built.problems, project.strict, played_changes(built.plan.site)
