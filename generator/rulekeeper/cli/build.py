"""rulekeeper build"""

import argparse

from rulekeeper.cli.loading import start_reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    history = parser.add_mutually_exclusive_group()
    history.add_argument("--record", action="store_true", help="keep the new wordings in the history")
    history.add_argument("--no-record", action="store_true", help="leave the history as it is (the default)")
    parser.add_argument("--locked", action="store_true", help="fail if there is a change to record")


def run(options: argparse.Namespace) -> int:
    if options.record and options.locked:
        options.usage_error("argument --locked: not allowed with argument --record")
    build_site(strict=options.strict, locked=options.locked, record=options.record)
    return 0


def build_site(*, strict: bool = False, locked: bool = False, record: bool = False) -> None:
    """Raises Refusal."""
    read_cache = start_reading()
    from rulekeeper.adapter.commands import build
    from rulekeeper.adapter.configuration import load_configuration
    from rulekeeper.adapter.run import Options
    from rulekeeper.compiler import Compiler

    config = load_configuration(strict=strict or None)
    build(config, Options(record=record, locked=locked), Compiler(read_cache))
