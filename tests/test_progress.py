import io
import sys
from itertools import count

import pytest
from rulekeeper.runtime import progress


@pytest.mark.parametrize(("is_terminal", "shown"), [(True, "\rReading: 25%\r            \r"), (False, "")])
def test_long_work_shows_on_a_terminal_only_and_leaves_no_trace(monkeypatch, is_terminal, shown):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": count().__next__}))
    with progress.Progress("Reading", 4) as line:
        line.show(1)
    assert stream.getvalue() == shown
