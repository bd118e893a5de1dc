"""Bytes and seconds from opening search to its first result, on a slow link, for us and for Pagefind.

Both search the same pages in Chromium with an empty cache. We are timed until the dialog shows a result.
Pagefind is timed without a user interface, until it has the data of its first result.

python -m benchmarks.search_weight [--rules 10000]
"""

import argparse
import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec import json
from playwright.sync_api import Browser, sync_playwright

from benchmarks.contenders import seeded
from benchmarks.host import ROUND_TRIP, Link, host
from benchmarks.peers import install_peers
from benchmarks.timing import cold_build
from scripts.chromium import installed_chromium

QUERIES_A_KIND = 10

_SEARCHES = {
    "Rulekeeper": """(query) => new Promise((done) => {
      new MutationObserver(() => {
        const box = document.querySelector(".rk-search input");
        if (box) box.value ||= query;
        if (document.querySelector("[role=option]")) done();
      }).observe(document.body, { childList: true, subtree: true });
      document.querySelector("[data-open-search]").click();
    })""",
    "Pagefind": """async (query) => {
      const { results } = await (await import("/pagefind/pagefind.js")).search(query);
      await results[0]?.data();
    }""",
}


class Cost(NamedTuple):
    kilobytes: float
    seconds: float


def sample_queries(rules: list[dict[str, str]]) -> dict[str, list[str]]:
    chosen = Random(1).sample(rules, QUERIES_A_KIND)
    longest = [max(rule["title"].split(), key=len) for rule in chosen]
    later = [max(rule["text"].split()[-12:], key=len).strip(".,") for rule in chosen]
    return {
        "one word": longest,
        "a title": [rule["title"] for rule in chosen],
        "six words of a rule": [" ".join(rule["text"].split()[3:9]) for rule in chosen],
        "a pasted sentence": [" ".join(rule["text"].split()[3:22]) for rule in chosen],
        "a title with a typo": [rule["title"][:2] + rule["title"][3:] for rule in chosen],
        "a quoted phrase": [f'"{" ".join(rule["text"].split()[3:7])}"' for rule in chosen],
        "a question": [
            f"how many {title} can I take when I {word}" for title, word in zip(longest, later, strict=True)
        ],
        "a long question": [
            f"My {' '.join(rule['text'].split()[:14])}. Can I still use the {title} with a {word}?"
            for rule, title, word in zip(chosen, longest, later, strict=True)
        ],
    }


def measure(browser: Browser, link: Link, address: str, search: str, query: str) -> Cost:
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        link.slow = False
        link.sent.clear()
        page.goto(address, wait_until="networkidle")
        if early := [path for path, _ in link.sent if "/search/" in path and "start.js" not in path]:
            raise SystemExit(f"downloaded before search was opened: {early}")
        link.slow = True
        link.sent.clear()
        start = time.perf_counter()
        page.evaluate(search, query)
        seconds = time.perf_counter() - start
        requests = 0
        while requests < (requests := len(link.sent)):  # the rest of our first screenful counts as bytes too
            page.wait_for_timeout(4000 * ROUND_TRIP)
        # The page fetches its other features when it is idle.
        sizes = [size for path, size in link.sent if "/search/" in path or "/pagefind/" in path]
        return Cost(sum(sizes) / 1000, seconds)


def compare(site: Path) -> None:
    rules = json.decode((site / "rules.json").read_bytes())["rules"]
    link = Link()
    address = host(site, link) + rules[0]["url"]
    print("| Query | Search | kB, median | kB, most | Seconds, median |\n" + "|---" * 5 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        for kind, queries in sample_queries(rules).items():
            costs: dict[str, list[Cost]] = {name: [] for name in _SEARCHES}
            for query in queries:
                for name, search in _SEARCHES.items():
                    costs[name].append(measure(browser, link, address, search, query))
            for name, each in costs.items():
                sizes, times = zip(*each, strict=True)
                print(f"| {kind} | {name} | {median(sizes):.0f} | {max(sizes):.0f} | {median(times):.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rules", type=int, default=10_000)
    with TemporaryDirectory() as scratch:
        ours = seeded(Path(scratch), parser.parse_args().rules)
        cold_build(ours)
        index = ["--site", "site", "--glob", "rules/**/*.html", "--root-selector", "article"]
        subprocess.run([*install_peers().pagefind, *index], cwd=ours.folder, check=True, capture_output=True)
        compare(ours.folder / "site")
