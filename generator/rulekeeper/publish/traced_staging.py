"""Stages the files of one site, and skips those whose inputs are as they were."""

from collections.abc import Callable
from functools import cached_property

from rulekeeper.model.site import Site
from rulekeeper.publish.staging import Staging, Written
from rulekeeper.publish.tracing import Tracer

_WORTH_TRACING = ("r/", "rules/")  # there are many of these pages, and an edit reaches few


class TracedStaging:
    def __init__(self, site: Site, staging: Staging, address: str = "") -> None:
        """`address` is where the site stands in the whole one."""
        self._site, self._staging, self._address = site, staging, address

    def stage(self, path: str, render: Callable[[], str | bytes]) -> Written:
        whole_path = self._address + path
        if not path.startswith(_WORTH_TRACING):
            return self._staging.put(whole_path, render())
        last = self._staging.untouched(whole_path)
        if last and self._tracer.is_current(render, last.trace):
            return last
        return self._staging.put(whole_path, *self._tracer.run(render))

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._site)
