"""How often the right rule comes first, for us and for Zensical.

The queries are model-written and model-labelled. A seeded shuffle splits them: the scorer is tuned on one
half, and only totals are ever shown for the other.

python -m benchmarks.search_quality [--misses] [--no-peer]
"""

import argparse
import contextlib
import html
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Struct, json
from playwright.sync_api import sync_playwright
from rulekeeper.cli.loading import load_site
from rulekeeper.model.site import Site
from rulekeeper.search import index_files
from rulekeeper.search.searcher import Searcher

from benchmarks.contenders import shipped
from benchmarks.peers import install_peers
from scripts.chromium import installed_chromium

_ALIASES = re.compile(r"^(?:- Also|also):.*\n", re.MULTILINE)
_ZENSICAL_SETTINGS = "site_name: Rules\nuse_directory_urls: false\nmarkdown_extensions: [attr_list, toc]\n"

# Zensical's own search worker, sent the messages that its search box sends.
_ASK_ZENSICAL = """async ([source, index, queries]) => {
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  const ask = (type, data) => new Promise((answer) => {
    worker.onmessage = (event) => answer(event.data.data);
    worker.postMessage({ type, data });
  });
  const data = JSON.parse(index);
  await ask(0, data);
  const filter = { input: { type: "operator", data: { operator: "and", operands: [] } },
                   aggregation: { input: [{ type: "term", data: { field: "tags" } }] } };
  const found = [];
  for (const input of queries) {
    const result = await ask(2, { input, filter });
    found.push((result?.items ?? []).map((item) => data.items[item.id].location));
  }
  return found;
}"""


class Case(Struct, frozen=True):
    query: str
    kind: str
    right: list[str]  # the ids of the rules that answer it

    def is_answered_by(self, ids: Sequence[str]) -> bool:
        return any(id in self.right for id in ids)


def halves(file: Path) -> tuple[list[Case], list[Case]]:
    """The half for tuning, and the half that is held out."""
    cases = json.Decoder(Case).decode_lines(file.read_bytes())
    Random(1).shuffle(cases)
    return cases[: len(cases) // 2], cases[len(cases) // 2 :]


def compiled_copy(scratch: Path, *, aliases: bool) -> Site:
    copy = shipped(scratch).folder
    if not aliases:
        for file in (copy / "rules_src").rglob("*.md"):
            file.write_text(_ALIASES.sub("", file.read_text("utf-8")), "utf-8")
    with contextlib.chdir(copy):
        return load_site()


def our_answers(site: Site, queries: list[str]) -> dict[str, list[str]]:
    searcher = Searcher(index_files(site))
    return {query: [result.id for result in searcher.find(query, 3).results] for query in queries}


def zensical_answers(site: Site, queries: list[str], folder: Path) -> dict[str, list[str]]:
    """It gets the same titles and wording, and is not charged for hits on the titles of chapters."""
    pages: dict[str, list[str]] = {}
    for rule in site.rules.values():
        page = pages.setdefault(rule.chapter.path, [f"# {rule.chapter.title}"])
        page.append(f"## {rule.title} {{#{rule.id}}}")
        page += (f"<p>{html.escape(clause.text, quote=False)}</p>" for clause in rule.clauses)
    for path, blocks in pages.items():
        (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / path).write_text("\n\n".join(blocks), "utf-8")
    (folder / "mkdocs.yml").write_text(_ZENSICAL_SETTINGS, "utf-8")
    subprocess.run([*install_peers().zensical, "build"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    worker = next(folder.glob("site/assets/javascripts/workers/search.*.js")).read_text("utf-8")
    index = (folder / "site/search.json").read_text("utf-8")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=installed_chromium()).new_page()
        found = tab.evaluate(_ASK_ZENSICAL, [worker, index, queries])
    ids = ([location.partition("#")[2] for location in locations if "#" in location] for locations in found)
    return dict(zip(queries, ids, strict=True))


def score(cases: list[Case], answers: dict[str, list[str]]) -> str:
    first, three = (sum(case.is_answered_by(answers[case.query][:n]) for case in cases) for n in (1, 3))
    return (
        f"{first / len(cases):.1%} | {three / len(cases):.1%} | {len(cases) - first} | {len(cases) - three}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--queries", type=Path, default=Path(__file__).with_name("search_queries.jsonl"))
    parser.add_argument("--misses", action="store_true", help="list our misses in the tuning half")
    parser.add_argument("--no-peer", action="store_true", help="leave Zensical out")
    options = parser.parse_args()
    tuning, held_out = halves(options.queries)
    queries = [case.query for case in tuning + held_out]
    with TemporaryDirectory() as scratch:
        site = compiled_copy(Path(scratch, "whole"), aliases=True)
        bare = compiled_copy(Path(scratch, "bare"), aliases=False)
        answers = {
            "Rulekeeper": our_answers(site, queries),
            "Rulekeeper, no aliases": our_answers(bare, queries),
        }
        if not options.no_peer:
            answers["Zensical, no aliases"] = zensical_answers(bare, queries, Path(scratch, "zensical"))
    print("| Queries | Search | First | In three | Misses, first | Misses, three |\n" + "|---" * 6 + "|")
    for half, cases in (("tuning", tuning), ("held out", held_out)):
        for name, found in answers.items():
            print(f"| {len(cases)}, {half} | {name} | {score(cases, found)} |")
    if options.misses:
        for case in tuning:
            found_first = answers["Rulekeeper"][case.query]
            if not case.is_answered_by(found_first[:1]):
                print(f"{case.kind}: {case.query!r} wants {case.right[0]}, finds {' '.join(found_first)}")


if __name__ == "__main__":
    main()
