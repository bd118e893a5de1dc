"""Pauses Python's cycle collector, which would keep searching a growing model that holds no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            # Counts all that was made meanwhile as old, or the next collection would search it after all.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
