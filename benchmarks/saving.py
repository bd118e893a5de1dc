"""From saving a change to the preview's first answer that holds it, side by side with Zensical.

python -m benchmarks.saving [FOLDER ...] [--rules 100 1000 10000] [--rounds 5]
"""

import json
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from benchmarks.contenders import Contender
from benchmarks.sites import parser_for_sites, sites
from benchmarks.timing import cold_build, edit, edited_file, new_word, running

_PATIENCE = 300
_OPENER = build_opener(ProxyHandler({}))


class Preview:
    """A running `serve`. Each kind of change returns the seconds until it can be seen."""

    def __init__(self, contender: Contender, process: psutil.Process, port: int) -> None:
        self._contender, self._process, self._origin = contender, process, f"http://127.0.0.1:{port}"
        self._file = self._added = edited_file(contender)
        page = self._wait_for(self._file, "</html>")
        self._token = "".join(re.findall('data-preview-token="(.+?)"', page))

    def edit(self) -> float:
        return self._timed(self._file, lambda word: edit(self._file, word))

    def add_file(self) -> float:
        self._added = self._file.with_name(f"{new_word()}.md")
        return self.retitle_file()

    def retitle_file(self) -> float:
        return self._timed(
            self._added, lambda word: self._added.write_text(f"# {word}\n\nIt is so.\n", "utf-8")
        )

    def edit_in_browser(self) -> float:
        """Sends what our editor's Save button sends."""
        path = self._file.relative_to(self._contender.sources).as_posix()
        excerpt = self._post("open", {"path": path, "line": self._file.read_bytes().count(b"\n")})
        return self._timed(
            self._file,
            lambda word: self._post("save", excerpt | {"text": f"{excerpt['text']}\n\nSo {word}."}),
        )

    def _timed(self, file: Path, save: Callable[[str], object]) -> float:
        while self._process.cpu_percent(0.3) > 5:  # let it finish the rest of its work
            pass
        word, start = new_word(), time.perf_counter()
        save(word)
        self._wait_for(file, word)
        return time.perf_counter() - start

    def _wait_for(self, file: Path, word: str) -> str:
        address = file.relative_to(self._contender.sources).with_suffix("").as_posix()
        url = f"{self._origin}/{self._contender.pages}{quote(address)}/"
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline and self._process.status() != psutil.STATUS_ZOMBIE:
            with suppress(OSError), _OPENER.open(url, timeout=_PATIENCE) as answer:
                if word in (page := str(answer.read(), "utf-8")):
                    return page
            time.sleep(0.005)
        raise TimeoutError(url)

    def _post(self, action: str, body: object) -> Any:
        headers = {"Origin": self._origin, "Rulekeeper-Token": self._token}
        with _OPENER.open(
            Request(f"{self._origin}/.preview/{action}", json.dumps(body).encode(), headers)
        ) as answer:
            return json.load(answer)


@contextmanager
def previewing(contender: Contender) -> Iterator[Preview]:
    """Builds first, so that ours has a history to compare with."""
    cold_build(contender)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running(contender, [part.format(port=port) for part in contender.serve]) as process:
        yield Preview(contender, psutil.Process(process.pid), port)


def medians(contender: Contender, changes: list[Callable[[Preview], float]], rounds: int) -> list[float]:
    with previewing(contender) as preview:
        return [median(change(preview) for _ in range(rounds)) for change in changes]


def main() -> None:
    options = parser_for_sites(__doc__).parse_args()
    in_text_editor: list[Callable[[Preview], float]] = [Preview.edit, Preview.add_file, Preview.retitle_file]
    print("Milliseconds: Rulekeeper / Zensical, whose text editor stands for the browser's too.\n")
    print("| Site | An edit | A file added | A file retitled | An edit in the browser |\n" + "|---" * 5 + "|")
    for label, contenders in sites(options):
        ours = medians(contenders["Rulekeeper"], [*in_text_editor, Preview.edit_in_browser], options.rounds)
        theirs = medians(contenders["Zensical"], in_text_editor, options.rounds)
        pairs = zip(ours, [*theirs, theirs[0]], strict=True)
        cells = (f"{1000 * own:.0f} / {1000 * other:.0f} ({other / own:.1f}x)" for own, other in pairs)
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
