"""Times a contender through its own command line, as its users would."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from benchmarks.contenders import Contender

_edits = count()


def seconds(contender: Contender, command: list[str]) -> float:
    if sys.platform != "win32":
        os.sync()  # or one contender would wait for the disk to take another's files
    start = time.perf_counter()
    subprocess.run(command, cwd=contender.folder, env=contender.environment, check=True, capture_output=True)
    return time.perf_counter() - start


def cpu_seconds(contender: Contender, command: list[str]) -> float:
    """Of the command and its workers. Needs Linux or macOS."""
    before = os.times()
    seconds(contender, command)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def cold_build(contender: Contender) -> float:
    contender.forget()
    return seconds(contender, contender.build)


def first_build(contender: Contender) -> float:
    """On a machine that has built no project yet."""
    shutil.rmtree(contender.folder / ".cache", ignore_errors=True)
    return cold_build(contender)


def build_after_edit(contender: Contender) -> float:
    edit(edited_file(contender), new_word())
    return seconds(contender, contender.build)


def peak_megabytes(contender: Contender) -> float:
    """Of a cold build and all its workers, with the pages that they share counted once (Linux's PSS)."""
    contender.forget()
    peak = 0
    with running(contender, contender.build) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                memory = [each.memory_full_info() for each in (parent, *parent.children(recursive=True))]
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in memory))
            time.sleep(0.03)
    return peak / 1e6


@contextmanager
def running(contender: Contender, command: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=contender.folder, env=contender.environment, stdout=quiet, stderr=quiet
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def edited_file(contender: Contender) -> Path:
    """Returns the middle one of the ordinary pages, which is the same for every contender."""
    files = [
        file
        for file in sorted(contender.sources.rglob("*.md"))
        if file.stem.lower() not in ("index", "readme", "glossary") and "seasons" not in file.parts
    ]
    return files[len(files) // 2]


def new_word() -> str:
    return f"edit{next(_edits)}x"


def edit(file: Path, word: str) -> None:
    with file.open("a", encoding="utf-8") as text:
        text.write(f"\n\nThis is {word}.\n")
