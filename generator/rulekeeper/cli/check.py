"""rulekeeper check"""

import argparse

from msgspec import json

from rulekeeper.cli.loading import compile_here
from rulekeeper.problems import Problem, Refusal, as_text, fails

_GITHUB_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")
    parser.add_argument("--all", action="store_true", help="list every problem, however many are alike")


def run(options: argparse.Namespace) -> int:
    try:
        problems = compile_here().problems
    except Refusal as refusal:
        problems = list(refusal.problems)
    if options.format == "json":
        print(json.format(json.encode(problems)).decode())
    elif options.format == "github":
        print("".join(map(_annotation, problems)), end="")
    elif problems:
        print(as_text(problems, len(problems)) if options.all else as_text(problems))
    else:
        print("No problems found.")
    return int(fails(problems, strict=options.strict))


def _annotation(problem: Problem) -> str:
    place = f"file={problem.file.translate(_GITHUB_PROPERTY)},line={problem.line},title={problem.code}"
    text = f"{problem.message}\nhint: {problem.hint}".translate(_GITHUB_TEXT)
    return f"::{problem.severity} {place}::{text}\n"
