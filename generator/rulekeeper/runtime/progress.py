"""A line on the terminal that shows how far long work has come."""

import sys
import time
from typing import Self

_PATIENCE_SECONDS = 0.3


class Progress:
    def __init__(self, activity: str, total: int) -> None:
        self._activity, self._total = activity, total
        self._next = time.monotonic() + _PATIENCE_SECONDS if sys.stderr.isatty() else float("inf")
        self._line = ""
        self._stream = getattr(sys.stderr, "unescaped", sys.stderr)  # the command line would spell out "\r"

    def show(self, done: int) -> None:
        if (now := time.monotonic()) > self._next:
            self._next = now + 0.1
            self._line = f"{self._activity}: {done / self._total:.0%}"
            print(f"\r{self._line}", end="", file=self._stream, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=self._stream, flush=True)
