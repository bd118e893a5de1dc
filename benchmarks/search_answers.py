"""How often the first result marks a clause that answers the question, with and without `Also` lists.

The questions are model-written and model-labelled. The scorer is tuned on those that are not held out, and
only totals are ever shown for the others.

python -m benchmarks.search_answers [--questions FILE] [--misses]
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct, json
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Result, Searcher

from benchmarks.search_quality import compiled_copy

_COLUMNS = ("Right rule first", "In the first three", "A marked clause answers", "The first mark answers")


class Question(Struct, frozen=True):
    q: str
    answers: list[str]  # the fragments of the clauses that answer it
    kind: str = "plain"
    held_out: bool = False

    def outcomes(self, results: list[Result]) -> tuple[bool, ...]:
        """One for each of the columns."""
        rules = {re.split("[:~]", fragment)[0] for fragment in self.answers}
        right = [result.id in rules for result in results]
        marks = [fragment in self.answers for fragment in (results[0].clauses if results else [])]
        return any(right[:1]), any(right), any(marks), any(marks[:1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--questions", type=Path, default=Path(__file__).with_name("search_questions.jsonl"))
    parser.add_argument("--misses", action="store_true", help="list the misses that are not held out")
    options = parser.parse_args()
    questions = json.Decoder(Question).decode_lines(options.questions.read_bytes())
    rows: defaultdict[str, list[tuple[bool, ...]]] = defaultdict(list)
    for aliases in (True, False):
        with TemporaryDirectory() as scratch:
            searcher = Searcher(index_files(compiled_copy(Path(scratch), aliases=aliases)))
        for question in questions:
            results = searcher.find(question.q, 3).results
            outcomes = question.outcomes(results)
            half = "held out" if question.held_out else "tuning"
            rows[f"{question.kind}, {half} | {'yes' if aliases else 'no'}"].append(outcomes)
            if options.misses and aliases and not question.held_out and not outcomes[-1]:
                print(f"{question.q!r} wants {question.answers[0]}, marks {results and results[0].clauses}")
    print(f"| Questions | `Also` lists | {' | '.join(_COLUMNS)} |\n" + "|---" * 6 + "|")
    for name, row in sorted(rows.items()):
        shares = (f"{sum(column) / len(row):.0%}" for column in zip(*row, strict=True))
        print(f"| {len(row)} {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
