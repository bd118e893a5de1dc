"""Shares numbered jobs between this process and workers, each taking the next one that is free.

Our own process is free for other work at first, and joins in afterwards. The standard library's pool can do
that too, but it is fed by a thread that starves while we are busy, and it cannot stop a job that has begun.
"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from rulekeeper.runtime.progress import Progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from multiprocessing.sharedctypes import Synchronized

T = TypeVar("T")

MOST_WORKERS = 3
# The least work, in seconds, that repays starting a worker.
WORTH_A_WORKER = {"fork": 0.06, "spawn": 1.5}


def start_method() -> str:
    """Chooses how workers start. Forking is far quicker, but safe only on Linux and without other threads."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


class Jobs(Generic[T]):
    def __init__(self, work: Callable[[int], T], count: int, seconds: float) -> None:
        """Starts the workers.

        `work` must be picklable, and `seconds` is a guess at what all the jobs take.
        """
        self._work, self._count = work, count
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._free: Iterator[int] = iter(range(count))
        method = start_method()
        workers = min(MOST_WORKERS, (os.cpu_count() or 1) - 1, count, int(seconds / WORTH_A_WORKER[method]))
        if workers:
            with suppress(OSError):  # a sandbox may allow no processes or semaphores
                self._start(method, workers)

    def _start(self, method: str, workers: int) -> None:
        import multiprocessing  # slow to import

        context = multiprocessing.get_context(method)
        taken = self._taken = context.Value("i", 0)  # a worker that is slow to start must still find it
        self._free = _free_jobs(taken, self._count)
        gc.freeze()  # a search for cycles writes to every object, which copies the memory that forks share
        for _ in range(workers):
            receiver, sender = context.Pipe(duplex=False)
            arguments = self._work, taken, self._count, receiver, sender
            process = context.Process(target=_work, args=arguments, daemon=True)  # type: ignore[attr-defined]
            process.start()
            sender.close()
            self._workers.append((process, receiver))

    def results(self, activity: str) -> Iterator[tuple[int, T]]:
        """Yields each result with its job's number, in no particular order."""
        left = set(range(self._count))
        with Progress(activity, self._count) as progress:
            for number in self._free:
                progress.show(number)
                left.remove(number)
                yield number, self._work(number)
        for _, receiver in self._workers:
            with suppress(EOFError, OSError):
                while left:
                    number, result = receiver.recv()
                    left.remove(number)
                    yield number, result
        self.stop()
        # A job that a worker failed at is done again here, where its error can be reported.
        yield from ((number, self._work(number)) for number in sorted(left))

    def stop(self) -> None:
        while self._workers:
            process, receiver = self._workers.pop()
            process.kill()
            process.join()
            receiver.close()
        gc.unfreeze()


def _free_jobs(taken: "Synchronized[int]", count: int) -> Iterator[int]:
    lock = taken.get_lock()
    while lock.acquire(timeout=5):  # never released if its holder was killed
        number, taken.value = taken.value, taken.value + 1
        lock.release()
        if number >= count:
            return
        yield number


def _work(
    work: Callable[[int], T],
    taken: "Synchronized[int]",
    count: int,
    receiver: "Connection",
    sender: "Connection",
) -> None:
    from multiprocessing import parent_process

    receiver.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()
    results = []
    with suppress(Exception):
        for number in _free_jobs(taken, count):
            if parent and not parent.is_alive():
                return
            results.append((number, work(number)))
    with suppress(OSError):
        for result in results:
            sender.send(result)
    sender.close()
