"""What ten times as much of one thing costs a cold build.

python -m benchmarks.growth
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from rulekeeper import history
from rulekeeper.compiler import Compiler
from rulekeeper.model.site import Settings
from rulekeeper.project import Project

from benchmarks.contenders import rulekeeper
from benchmarks.timing import seconds

_WORDS = "Each model within range rolls one die, and on a 4+ it falls back towards its own table edge."


def _write(folder: Path, name: str, count: int, rule: Callable[[int], str]) -> None:
    (folder / name).write_text("# Book\n\n" + "\n\n".join(map(rule, range(count))), "utf-8")


def rules_in_one_file(folder: Path, count: int) -> None:
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\n{_WORDS} See [[Rule {n // 2}]].")


def rules_of_one_name(folder: Path, count: int) -> None:
    _write(folder, "book.md", count, lambda n: f"## Unit {n}\n\nSee [[Effects]].\n\n### Effects\n\n{_WORDS}")


def terms(folder: Path, count: int) -> None:
    _write(folder, "glossary.md", count, lambda n: f"## Trait t{n}\n\n{_WORDS} Not with trait t{n // 2}.")


def references_to_one_rule(folder: Path, count: int) -> None:
    _write(folder, "book.md", count // 4, lambda n: f"## Rule {n}\n\n" + "See [[Rule 0]]. " * 4)


def broken_references(folder: Path, count: int) -> None:
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\nSee [[Rool {n}]].")


def calculators(folder: Path, count: int) -> None:
    fence = "```calculator\nsteps:\n  score: highest(3D6, 2) + {}\nshow: [score]\n```"
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\n{fence.format(n)}")


def wordings_of_one_rule(folder: Path, count: int) -> None:
    with TemporaryDirectory() as scratch:
        project, compiler = (
            Project(Path(scratch), Settings(), Path(scratch, "docs"), lambda _: None),
            Compiler(),
        )
        project.rules.mkdir()
        for number in range(count):
            (project.rules / "book.md").write_text(f"# Rule\n\n{_WORDS} Then add {number}.", "utf-8")
            history.record(project.history, compiler.compile(project).site.history)
        shutil.copytree(project.rules, folder, dirs_exist_ok=True)


_SMALLER = {
    rules_in_one_file: 500,
    rules_of_one_name: 500,
    terms: 500,
    references_to_one_rule: 2000,
    broken_references: 500,
    calculators: 50,
    wordings_of_one_rule: 100,
}


def _build(write: Callable[[Path, int], None], count: int) -> float:
    with TemporaryDirectory() as scratch:
        Path(scratch, "corpus").mkdir()
        write(Path(scratch, "corpus"), count)
        ours = rulekeeper(Path(scratch, "project"), Path(scratch, "corpus"))
        return seconds(ours, ours.build)


def main() -> None:
    print("| Of what | How many | Seconds | Ten times as many | Ratio |\n" + "|---" * 5 + "|")
    for write, count in _SMALLER.items():
        few, many = (min(_build(write, size) for _ in range(3)) for size in (count, 10 * count))
        name = write.__name__.replace("_", " ").capitalize()
        print(
            f"| {name} | {count:,} | {few:.2f} | {many:.2f} | {many / few:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
