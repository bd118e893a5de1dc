"""The `rulekeeper` command. Each sub-command is a module with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
from importlib import import_module

from rulekeeper.cli.terminal import safe_streams
from rulekeeper.problems import Refusal, disk_faults_refused

# Only the chosen command's module is imported, so that none pays for another's libraries.
COMMANDS = {
    "new": ("new", "start a project"),
    "serve": ("serve", "preview the site while you write"),
    "build": ("build", "write the site; with --record, also keep what changed"),
    "check": ("check", "list the problems that a build would find"),
    "search": ("search", "search the rules"),
    "odds": ("odds", "work out the exact odds of a roll or a calculator"),
    "import": ("import_", "turn a document or spreadsheet into a rule source"),
    "redact": ("redact", "withdraw a rule's past wordings"),
}


def run_as_program() -> int:
    gc.set_threshold(500_000, 3, 3)  # few of our objects are in cycles, so looking for them seldom pays
    status = main()
    gc.freeze()  # or Python would search and free them all before it exits
    return status


@safe_streams()
def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    options = _parser(arguments[0] if arguments else None).parse_args(arguments)
    try:
        with disk_faults_refused():
            status = int(options.run(options))
            sys.stdout.flush()
            return status
    except BrokenPipeError:  # as under `| head`; the flush at exit must not meet it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rulekeeper", description="Run it in the project's folder.")
    if chosen not in COMMANDS:
        from importlib.metadata import version  # slow to import

        parser.add_argument("--version", action="version", version=f"Rulekeeper {version('rulekeeper')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"rulekeeper.cli.{module_name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    return parser
