"""Renders every file of a plan into the staging folder, on all cores."""

from functools import cached_property
from typing import Self

from rulekeeper import search
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.season_writer import stage_season
from rulekeeper.publish.staging import Staging, Written
from rulekeeper.publish.theme import Themed
from rulekeeper.publish.traced_staging import TracedStaging
from rulekeeper.render.offline import copy as offline
from rulekeeper.runtime.progress import Progress
from rulekeeper.runtime.workers import Jobs

_RULES_A_JOB = 40
_RULES_A_SECOND = 2500


class Writer:
    """Workers start on the files that need no theme, while the caller gets the theme ready."""

    def __init__(self, plan: Plan, staging: Staging) -> None:
        self._plan, self._staging, self._renderer = plan, staging, _Renderer(plan, staging)
        rules = len(plan.site.rules) + sum(map(len, plan.site.pins.values()))
        self._jobs = Jobs(self._renderer, self._renderer.jobs, rules / _RULES_A_SECOND)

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
                written[path] = self._renderer.traced.stage(path, render)
        for _, share in self._jobs.results("Writing rules"):
            written |= share
        if not site.settings.preview:
            built = {path: (file.size, file.fingerprint) for path, file in written.items()}
            for path, content in offline.files(site, built).items():
                written[path] = self._staging.put(path, content)
        return written


class _Renderer:
    """Does numbered jobs, the longest first: the search index, then each season, then shares of the rest."""

    def __init__(self, plan: Plan, staging: Staging) -> None:
        self._plan, self._staging = plan, staging
        self.traced = TracedStaging(plan.site, staging)
        self._shares = len(plan.site.rules) // _RULES_A_JOB + 1
        self.jobs = 1 + len(plan.editions) + self._shares

    def __call__(self, job: int) -> dict[str, Written]:
        if job == 0:
            return self._stage_search_index()
        if (share := job - 1 - len(self._plan.editions)) < 0:
            return stage_season(self._plan.editions[job - 1], self._staging)
        size = len(self._paths) // self._shares + 1
        paths = self._paths[share * size : (share + 1) * size]
        return {path: self.traced.stage(path, self._plan.files[path]) for path in paths}

    @cached_property
    def _paths(self) -> list[str]:
        """Returns the files to write: large ones first, and in the same order in every process."""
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
