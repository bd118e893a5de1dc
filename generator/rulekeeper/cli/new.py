"""`rulekeeper new DIR`: a small project that teaches by example and publishes itself."""

import argparse
from pathlib import Path

from rulekeeper.cli.new_files import write_new_files
from rulekeeper.cli.own_wheel import files_under, own_wheel

_STARTER = Path(__file__).parent.parent / "starter"
_REQUIREMENTS = ".github/requirements.txt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="the project's folder; made if it is not there"
    )


def run(options: argparse.Namespace) -> int:
    wheel_name, wheel = own_wheel()
    files = files_under(_STARTER) | {f".github/{wheel_name}": wheel}
    files[_REQUIREMENTS] += f"./.github/{wheel_name}\n".encode()
    write_new_files({options.folder / name: content for name, content in files.items()})
    print(f"Started a project in {options.folder}. Its rules are in rules_src. To see the site:\n")
    print(f'  cd "{options.folder}"\n  rulekeeper serve')
    return 0
