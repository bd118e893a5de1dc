"""How often the first result marks a clause that answers the question.

It asks this site, with and without its `Also` lists. Given real sites' folders of Markdown, it asks those
instead: search_site_questions.jsonl knows each by its folder's name.

The questions are model-written and model-labelled. The scorer is tuned on those that are not held out, and
only totals are ever shown for the others.

python -m benchmarks.search_answers [FOLDER ...] [--questions FILE] [--misses]
"""

import argparse
import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct, json
from rulekeeper.cli.loading import load_site
from rulekeeper.model.site import Site
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Result, Searcher

from benchmarks.contenders import real_corpus, rulekeeper
from benchmarks.search_quality import compiled_copy

_COLUMNS = ("Right rule first", "In the first three", "A marked clause answers", "The first mark answers")


class Question(Struct, frozen=True):
    q: str
    answers: list[str]  # the fragments of the clauses that answer it
    kind: str = "plain"
    held_out: bool = False
    site: str | None = None  # the name of its folder, unless it is this site

    def outcomes(self, results: list[Result]) -> tuple[bool, ...]:
        """One for each of the columns."""
        rules = {re.split("[:~]", fragment)[0] for fragment in self.answers}
        right = [result.id in rules for result in results]
        marks = [fragment in self.answers for fragment in (results[0].clauses if results else [])]
        return any(right[:1]), any(right), any(marks), any(marks[:1])


def sites(folders: list[Path]) -> Iterator[tuple[str, str | None, Site]]:
    """Yields each site's label, the name that its questions give it, and its rules."""
    for folder in folders:
        with TemporaryDirectory() as scratch:
            project = rulekeeper(Path(scratch, "project"), real_corpus(Path(scratch), folder))
            with contextlib.chdir(project.folder):
                site = load_site()
        yield folder.name, folder.name, site
    if not folders:
        for label, aliases in (("This site", True), ("This site, without `Also` lists", False)):
            with TemporaryDirectory() as scratch:
                yield label, None, compiled_copy(Path(scratch), aliases=aliases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, help="real sites' folders of Markdown")
    parser.add_argument("--questions", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the misses that are not held out")
    options = parser.parse_args()
    usual = "search_site_questions.jsonl" if options.folders else "search_questions.jsonl"
    file = options.questions or Path(__file__).with_name(usual)
    questions = json.Decoder(Question).decode_lines(file.read_bytes())
    if unknown := {folder.name for folder in options.folders} - {question.site for question in questions}:
        parser.error(f"{file.name} has no questions on {', '.join(sorted(unknown))}")
    rows: defaultdict[tuple[str, str, str], list[tuple[bool, ...]]] = defaultdict(list)
    for label, name, site in sites(options.folders):
        searcher = Searcher(index_files(site))
        for question in (each for each in questions if each.site == name):
            results = searcher.find(question.q, 3).results
            outcomes = question.outcomes(results)
            half = "held out" if question.held_out else "tuning"
            groups = (
                [(label, "all"), ("All sites", "all"), ("All sites", question.kind)]
                if name
                else [(label, question.kind)]
            )
            for where, kind in groups:
                rows[half, where, kind].append(outcomes)
            if options.misses and not question.held_out and not outcomes[-1]:
                marks = results and results[0].clauses
                print(f"{label}: {question.q!r} wants {question.answers[0]}, marks {marks}")
    print(f"| Site | Questions | {' | '.join(_COLUMNS)} |\n" + "|---" * 6 + "|")
    for (half, where, kind), row in sorted(rows.items()):
        shares = (f"{sum(column) / len(row):.0%}" for column in zip(*row, strict=True))
        print(f"| {where} | {len(row)} {kind}, {half} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
