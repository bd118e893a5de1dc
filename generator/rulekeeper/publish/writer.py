"""Renders every file of a site into the staging folder, on all cores."""

import shutil
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from rulekeeper import search
from rulekeeper.model.site import Site
from rulekeeper.publish.staging import Staging, Written
from rulekeeper.render import outputs
from rulekeeper.render.basis import Bases
from rulekeeper.render.offline import copy as offline
from rulekeeper.render.page import ThemedPage
from rulekeeper.runtime.cache import Cache
from rulekeeper.runtime.progress import Progress
from rulekeeper.runtime.workers import Jobs

_RULES_A_JOB = 40
_RULES_A_SECOND = 2500


class Writer:
    """Workers start on the files that need no theme, while the caller gets the theme ready."""

    def __init__(self, site: Site, staging: Staging) -> None:
        self._site, self._staging, self._bases = site, staging, Bases(site)
        self._written: dict[str, Written] = {}

    def start(self, themed: list[ThemedPage], search_cache: Cache) -> None:
        rules = len(self._site.rules)
        addresses = {page.address for page in themed}
        work = _ThemeFree(self._site, self._staging, self._bases, addresses, search_cache)
        self._jobs = Jobs(work, work.shares + 1, rules / _RULES_A_SECOND)

    def adopt(self, folder: Path) -> None:
        """Takes over the files that another tool has written."""
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                path = file.relative_to(folder).as_posix()
                self._written[path] = self._staging.put(path, file.read_bytes)
        shutil.rmtree(folder)

    def finish(self, themed: outputs.Files, theme_basis: str) -> None:
        with Progress("Writing chapters", len(themed)) as progress:
            for done, (path, render) in enumerate(themed.items()):
                progress.show(done)
                own = theme_basis and self._bases.of(path)
                self._written[path] = self._staging.put(path, render, own and own + theme_basis)
        self._staging.list_published()  # now, while the workers are busy
        for _, written in self._jobs.results("Writing rules"):
            self._written |= written
        if not self._site.settings.preview:
            built = {path: (file.size, file.fingerprint) for path, file in self._written.items()}
            for path, content in offline.files(self._site, built).items():
                _put(self._staging, self._written, path, content)

    def publish(self) -> None:
        self._staging.publish(self._written)

    def stop(self) -> None:
        self._jobs.stop()


@dataclass
class _ThemeFree:
    """Job 0 is the search index, which takes longest. The others share out the remaining files."""

    site: Site
    staging: Staging
    bases: Bases
    themed: set[str]
    cache: Cache

    @property
    def shares(self) -> int:
        return len(self.site.rules) // _RULES_A_JOB + 1

    @cached_property
    def _files(self) -> outputs.Files:
        files = outputs.whole_files(self.site, self.themed)
        if self.staging.ignores_case:  # a signpost at rules/Combat/ would overwrite rules/combat/
            pages = {f"{address}index.html".casefold() for address in self.themed}
            return {path: render for path, render in files.items() if path.casefold() not in pages}
        return files

    @cached_property
    def _paths(self) -> list[str]:
        """Large files first, and in the same order in every process."""
        return sorted(self._files, key=lambda path: path.startswith("r/"))

    def __call__(self, job: int) -> dict[str, Written]:
        if job == 0:
            written: dict[str, Written] = {}
            search.write_index(self.site, self.cache, partial(_put, self.staging, written))
            return written
        size = len(self._paths) // self.shares + 1
        paths = self._paths[(job - 1) * size : job * size]
        return {path: self.staging.put(path, self._files[path], self.bases.of(path)) for path in paths}


def _put(staging: Staging, written: dict[str, Written], path: str, content: bytes) -> None:
    written[path] = staging.put(path, lambda: content)
