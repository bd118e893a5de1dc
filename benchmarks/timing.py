"""Times a contender through its own command line, as its users would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.contenders import Contender

_edits = count()


def seconds(contender: Contender, command: list[str]) -> float:
    if sys.platform != "win32":
        os.sync()  # or one contender would wait for the disk to take another's files
    start = time.perf_counter()
    subprocess.run(command, cwd=contender.folder, env=contender.environment, check=True, capture_output=True)
    return time.perf_counter() - start


def cold_build(contender: Contender) -> float:
    contender.forget()
    return seconds(contender, contender.build)


def first_build(contender: Contender) -> float:
    """On a machine that has built no project yet."""
    shutil.rmtree(contender.folder / ".cache", ignore_errors=True)
    return cold_build(contender)


def build_after_edit(contender: Contender) -> float:
    _edit(_edited_file(contender))
    return seconds(contender, contender.build)


def peak_megabytes(contender: Contender) -> float:
    """Of a cold build and all its workers, with the pages that they share counted once (Linux's PSS)."""
    contender.forget()
    peak = 0
    with _running(contender, contender.build) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                memory = [each.memory_full_info() for each in (parent, *parent.children(recursive=True))]
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in memory))
            time.sleep(0.03)
    return peak / 1e6


def saves(contender: Contender, times: int) -> list[float]:
    """From saving a file to the server's first answer that holds the new words."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    file = _edited_file(contender)
    address = file.relative_to(contender.sources).with_suffix("").as_posix()
    url = f"http://127.0.0.1:{port}/{contender.pages}{address}/"
    results = []
    word = _edit(file)
    with _running(contender, [part.format(port=port) for part in contender.serve]) as process:
        _wait_for(url, word, process)
        for _ in range(times):
            while psutil.Process(process.pid).cpu_percent(0.5) > 5:  # let it finish the rest of its work
                pass
            start = time.perf_counter()
            _wait_for(url, _edit(file), process)
            results.append(time.perf_counter() - start)
    return results


@contextmanager
def _running(contender: Contender, command: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=contender.folder, env=contender.environment, stdout=quiet, stderr=quiet
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def _edited_file(contender: Contender) -> Path:
    files = [
        file for file in sorted(contender.sources.rglob("*.md")) if file.stem not in ("index", "glossary")
    ]
    return files[len(files) // 2]


def _edit(file: Path) -> str:
    word = f"edit{next(_edits)}x"
    with file.open("a", encoding="utf-8") as text:
        text.write(f"\n\nThis is {word}.\n")
    return word


def _wait_for(url: str, word: str, server: "subprocess.Popen[bytes]") -> None:
    opener = build_opener(ProxyHandler({}))
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline and server.poll() is None:
        with suppress(OSError), opener.open(url, timeout=300) as page:
            if word.encode() in page.read():
                return
        time.sleep(0.005)
    raise TimeoutError(url)
