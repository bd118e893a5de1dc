"""Renders every file of a plan into the staging folder, on all cores."""

from collections.abc import Callable
from functools import cached_property
from typing import Self

from rulekeeper import search
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.staging import Staging, Written
from rulekeeper.publish.theme import Themed
from rulekeeper.publish.tracing import Tracer
from rulekeeper.render.offline import copy as offline
from rulekeeper.runtime.progress import Progress
from rulekeeper.runtime.workers import Jobs

_RULES_A_JOB = 40
_RULES_A_SECOND = 2500
_WORTH_TRACING = ("r/", "rules/")  # there are many of these pages, and an edit reaches few


class Writer:
    """Workers start on the files that need no theme, while the caller gets the theme ready."""

    def __init__(self, plan: Plan, staging: Staging) -> None:
        self._plan, self._staging, self._renderer = plan, staging, _Renderer(plan, staging)
        self._jobs = Jobs(self._renderer, self._renderer.shares + 1, len(plan.site.rules) / _RULES_A_SECOND)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._jobs.stop()

    def finish(self, themed: Themed) -> dict[str, Written]:
        """Stages the rest, and returns every file of the site by its path."""
        site, written = self._plan.site, {}
        files = themed.files | self._plan.page_files(themed)
        with Progress("Writing chapters", len(files)) as progress:
            for done, (path, render) in enumerate(files.items()):
                progress.show(done)
                written[path] = self._renderer.stage(path, render)
        for _, share in self._jobs.results("Writing rules"):
            written |= share
        if not site.settings.preview:
            built = {path: (file.size, file.fingerprint) for path, file in written.items()}
            for path, content in offline.files(site, built).items():
                written[path] = self._staging.put(path, content)
        return written


class _Renderer:
    """Does numbered jobs. Job 0 is the search index, which takes longest; the others share the rest."""

    def __init__(self, plan: Plan, staging: Staging) -> None:
        self._plan, self._staging = plan, staging
        self.shares = len(plan.site.rules) // _RULES_A_JOB + 1

    def __call__(self, job: int) -> dict[str, Written]:
        if job == 0:
            return self._stage_search_index()
        size = len(self._paths) // self.shares + 1
        paths = self._paths[(job - 1) * size : job * size]
        return {path: self.stage(path, self._plan.files[path]) for path in paths}

    def stage(self, path: str, render: Callable[[], str | bytes]) -> Written:
        """Renders nothing if all that the file was last rendered from is as it was."""
        if not path.startswith(_WORTH_TRACING):
            return self._staging.put(path, render())
        last = self._staging.untouched(path)
        if last and self._tracer.is_current(render, last.trace):
            return last
        return self._staging.put(path, *self._tracer.run(render))

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._plan.site)

    @cached_property
    def _paths(self) -> list[str]:
        """Large files first, and in the same order in every process."""
        paths = sorted(self._plan.files, key=lambda path: path.startswith("r/"))
        if self._staging.ignores_case:  # a signpost at rules/Combat/ would overwrite rules/combat/
            pages = {path.casefold() for path in self._plan.pages}
            return [path for path in paths if path.casefold() not in pages]
        return paths

    def _stage_search_index(self) -> dict[str, Written]:
        written: dict[str, Written] = {}

        def put(path: str, content: bytes) -> None:
            written[path] = self._staging.put(path, content)

        search.write_index(self._plan.site, self._plan.search_cache, self._plan.pages.values(), put)
        return written
