"""Renders every file of a site into the staging folder, on all cores."""

import shutil
from functools import cached_property
from pathlib import Path

from rulekeeper import search
from rulekeeper.model.site import Site
from rulekeeper.parallel import Jobs
from rulekeeper.progress import Progress
from rulekeeper.publish.staging import Staging
from rulekeeper.render import offline, outputs

_Written = dict[str, tuple[int, str]]  # size and fingerprint, by path
_RULES_A_JOB = 20
_RULES_A_SECOND = 2500


class Writer:
    """Workers start on the files that need no theme, while the caller gets the theme ready."""

    def __init__(self, site: Site, staging: Staging) -> None:
        self._site, self._staging = site, staging
        self._written: _Written = {}

    def start(self) -> None:
        rules = len(self._site.rules)
        shares = rules // _RULES_A_JOB + 1
        self._jobs = Jobs(_ThemeFree(self._site, self._staging, shares), shares + 1, rules / _RULES_A_SECOND)

    def add(self, path: str, content: str | bytes) -> None:
        self._written[path] = _write(self._staging, path, content)

    def adopt(self, folder: Path) -> None:
        """Takes over the files that another tool has written."""
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                self.add(file.relative_to(folder).as_posix(), file.read_bytes())
        shutil.rmtree(folder)

    def finish(self, themed: outputs.Files) -> None:
        with Progress("Writing chapters", len(themed)) as progress:
            for done, (path, render) in enumerate(themed.items()):
                progress.show(done)
                self.add(path, render())
        for written in self._jobs.results("Writing rules"):
            self._written |= written
        if not self._site.settings.preview:
            for path, content in offline.files(self._site, self._written).items():
                self.add(path, content)

    def publish(self) -> None:
        self._staging.publish(self._written)

    def stop(self) -> None:
        self._jobs.stop()


class _ThemeFree:
    """Job 0 is the search index, which takes longest. The others share out the remaining files."""

    def __init__(self, site: Site, staging: Staging, shares: int) -> None:
        self._site, self._staging, self._shares = site, staging, shares

    @cached_property
    def _files(self) -> outputs.Files:
        themed = outputs.themed_pages(self._site)
        files = outputs.whole_files(self._site, themed)
        if self._staging.ignores_case:  # a signpost at rules/Combat/ would overwrite rules/combat/
            pages = {f"{page.address}index.html".casefold() for page in themed}
            return {path: render for path, render in files.items() if path.casefold() not in pages}
        return files

    @cached_property
    def _paths(self) -> list[str]:
        """Large files first, and in the same order in every process."""
        return sorted(self._files, key=lambda path: (path.startswith("r/"), path))

    def __call__(self, job: int) -> _Written:
        if job == 0:
            contents = search.index_files(self._site).items()
            return {path: _write(self._staging, path, content) for path, content in contents}
        paths = self._paths[job - 1 :: self._shares]
        return {path: _write(self._staging, path, self._files[path]()) for path in paths}


def _write(staging: Staging, path: str, content: str | bytes) -> tuple[int, str]:
    data = content.encode() if isinstance(content, str) else content
    staging.write(path, data)
    return len(data), offline.fingerprint(data)
