"""Bytes and seconds from opening search to its first result, on a slow link, for us and for Pagefind.

Both search the same pages in Chromium with an empty cache. We are timed until the dialog shows a result.
Pagefind is timed without a user interface, until it has the data of its first result.

python -m benchmarks.search_weight [--rules 10000]
"""

import argparse
import gzip
import subprocess
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any, NamedTuple

from msgspec import json
from playwright.sync_api import Browser, sync_playwright

from benchmarks.corpus import write_corpus
from benchmarks.peers import install_peers
from scripts.chromium import installed_chromium

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15
QUERIES_A_KIND = 5
_PACKET = 1460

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


class Link:
    """What all the connections share."""

    def __init__(self) -> None:
        self.slow = False
        self.sent: list[tuple[str, int]] = []
        self._wire = Lock()

    def carry(self, size: int) -> None:
        if self.slow:
            with self._wire:
                time.sleep(size / BYTES_A_SECOND)


class SlowHost(SimpleHTTPRequestHandler):
    """Throttles here and not in the browser, which would leave Pagefind's worker out."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, link: Link, *arguments: Any, directory: str) -> None:
        self._link = link
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return self.send_error(404)
        body = gzip.compress(file.read_bytes(), 6)
        self._link.sent.append((self.path, len(body)))
        time.sleep(ROUND_TRIP * self._link.slow)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        for start in range(0, len(body), _PACKET):
            packet = body[start : start + _PACKET]
            self._link.carry(len(packet))
            self.wfile.write(packet)
        return None

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class Cost(NamedTuple):
    kilobytes: float
    seconds: float


def build_site(project: Path, rules: int) -> None:
    write_corpus(project / "rules_src", rules)
    (project / "docs").mkdir()
    (project / "docs/index.md").write_text("# Rules\n", "utf-8")
    (project / "mkdocs.yml").write_text("site_name: Rules\ntheme: material\nplugins: [rulekeeper]\n", "utf-8")
    index = ["--site", "site", "--glob", "rules/**/*.html", "--root-selector", "article"]
    for command in ([sys.executable, "-m", "rulekeeper", "build"], [*install_peers().pagefind, *index]):
        subprocess.run(command, cwd=project, check=True, capture_output=True)


def sample_queries(rules: list[dict[str, str]]) -> dict[str, list[str]]:
    chosen = Random(1).sample(rules, QUERIES_A_KIND)
    longest = [max(rule["title"].split(), key=len) for rule in chosen]
    return {
        "one word": longest,
        "a title": [rule["title"] for rule in chosen],
        "six words of a rule": [" ".join(rule["text"].split()[3:9]) for rule in chosen],
    }


def measure(browser: Browser, link: Link, address: str, search: str, query: str) -> Cost:
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        link.slow = False
        link.sent.clear()
        page.goto(address, wait_until="networkidle")
        if early := [path for path, _ in link.sent if "/search/" in path]:
            raise SystemExit(f"downloaded before search was opened: {early}")
        link.slow = True
        link.sent.clear()
        start = time.perf_counter()
        page.evaluate(search, query)
        seconds = time.perf_counter() - start
        page.wait_for_timeout(2000 * ROUND_TRIP)  # the rest of our first screenful counts as bytes too
        return Cost(sum(size for _, size in link.sent) / 1000, seconds)


def compare(site: Path) -> None:
    rules = json.decode((site / "rules.json").read_bytes())["rules"]
    link = Link()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowHost, link, directory=str(site)))
    Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/{rules[0]['url']}"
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
        build_site(Path(scratch), parser.parse_args().rules)
        compare(Path(scratch, "site"))
