"""What ten times as much of one thing costs a cold build, or an import, in CPU seconds.

python -m benchmarks.growth [NAME ...]
"""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from rulekeeper import history
from rulekeeper.compiler import Compiler
from rulekeeper.model.site import Settings
from rulekeeper.project import Project

from benchmarks.contenders import rulekeeper
from benchmarks.corpus import name_seasons, write_corpus
from benchmarks.lists import write_project as write_lists
from benchmarks.pdf_import import printed_rules
from benchmarks.timing import cpu_seconds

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
    _write(folder, "book.md", count // 4 + 1, lambda n: f"## Rule {n}\n\n" + "See [[Rule 0]]. " * 4)


def broken_references(folder: Path, count: int) -> None:
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\nSee [[Rool {n}]].")


def calculators(folder: Path, count: int) -> None:
    fence = "```calculator\nsteps:\n  score: highest(3D6, 2) + {}\nshow: [score]\n```"
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\n{fence.format(n)}")


def unclosed_brackets(folder: Path, count: int) -> None:
    _write(folder, "book.md", 1, lambda _: "## Rule\n\n" + "[" * count)


def amendments(folder: Path, count: int) -> None:
    amendment = (
        "## Change {0}\n\n- Status: house\n- Amends: [[Rule {0}]]\n\nChange: ~~4+~~ 5+\n\nAdd: Once a turn."
    )
    _write(folder, "book.md", count, lambda n: f"## Rule {n}\n\n{_WORDS}")
    _write(folder, "house.md", count, amendment.format)


def amendments_of_one_table(folder: Path, count: int) -> None:
    header = "| Weapon | Cost |\n|---|---|\n"
    rows = "".join(f"| Gun {n} | 10 |\n" for n in range(count))
    _write(folder, "book.md", 1, lambda _: f"## Armoury\n\n{header}{rows}")
    amendment = (
        f"## Change {{0}}\n\n- Status: house\n- Amends: [[Armoury]]\n\nChange:\n\n{header}| Gun {{0}} | 20 |"
    )
    _write(folder, "house.md", count, amendment.format)


def list_rows(folder: Path, count: int) -> None:
    write_lists(folder / "project", count)
    (folder / "project/rules_src/game").rename(folder / "game")
    shutil.rmtree(folder / "project")


def seasons_of_200_rules(folder: Path, count: int) -> None:
    write_corpus(folder, 200, games=1)
    name_seasons(folder / "game-1", count)


def history_files(folder: Path, count: int) -> None:
    _record_rewordings(folder, count, rules=100)


def wordings_of_one_rule(folder: Path, count: int) -> None:
    _record_rewordings(folder, count, rules=1)


def _record_rewordings(folder: Path, count: int, rules: int) -> None:
    """Records so many times, each time with the next of the rules reworded."""
    with TemporaryDirectory() as scratch:
        project, compiler = (
            Project(Path(scratch), Settings(), Path(scratch, "docs"), lambda _: None),
            Compiler(),
        )
        project.rules.mkdir()
        edits = [-1] * rules
        for number in range(count):
            edits[number % rules] = number
            _write(project.rules, "book.md", rules, lambda n: f"## Rule {n}\n\n{_WORDS} Then add {edits[n]}.")
            history.record(project.history, compiler.compile(project).site.history)
        shutil.copytree(project.rules, folder, dirs_exist_ok=True)


_SMALLER = {
    rules_in_one_file: 500,
    rules_of_one_name: 500,
    terms: 500,
    references_to_one_rule: 4000,
    broken_references: 500,
    unclosed_brackets: 300_000,
    amendments: 200,
    amendments_of_one_table: 100,
    list_rows: 500,
    seasons_of_200_rules: 4,
    calculators: 200,
    history_files: 200,
    wordings_of_one_rule: 50,
}


_ROUNDS = 3


def _build(write: Callable[[Path, int], None], count: int) -> float:
    with TemporaryDirectory() as scratch:
        Path(scratch, "corpus").mkdir()
        write(Path(scratch, "corpus"), count)
        ours = rulekeeper(Path(scratch, "project"), Path(scratch, "corpus"))
        times = []
        for _ in range(_ROUNDS):
            ours.forget(history=not Path(scratch, "corpus/_history").exists())
            times.append(cpu_seconds(ours, ours.build))
        return min(times)


def _import(pages: int) -> float:
    """Of a PDF that repeats the pages of some shipped rules."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "corpus").mkdir()
        ours = rulekeeper(Path(scratch, "project"), Path(scratch, "corpus"))
        printed, whole = pypdfium2.PdfDocument(printed_rules(ours.folder)), pypdfium2.PdfDocument.new()
        whole.import_pages(printed, [page % len(printed) for page in range(pages)])
        whole.save(ours.folder / "book.pdf")
        command = [sys.executable, "-m", "rulekeeper", "import", "book.pdf", "--to"]
        return min(cpu_seconds(ours, [*command, f"{number}.md"]) for number in range(_ROUNDS))


def main() -> None:
    """The ratio leaves out what is fixed, by taking away the cost with only one."""
    cases = {write.__name__: (partial(_build, write), count) for write, count in _SMALLER.items()}
    cases["pdf_pages"] = partial(_import), 30
    print(
        "| Of what | How many | With one | With that many | With ten times as many | Ratio |\n"
        + "|---" * 6
        + "|"
    )
    for name in sys.argv[1:] or cases:
        cost, count = cases[name]
        one, few, many = map(cost, (1, count, 10 * count))
        ratio = 10 * ((many - one) / (10 * count - 1)) / ((few - one) / (count - 1))
        title = name.replace("_", " ").capitalize()
        print(f"| {title} | {count:,} | {one:.2f} | {few:.2f} | {many:.2f} | {ratio:.0f} |", flush=True)


if __name__ == "__main__":
    main()
