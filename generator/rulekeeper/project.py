"""Where a project's sources are, and what its keeper has set."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import gettempdir

from msgspec import Struct

from rulekeeper.model.site import Settings
from rulekeeper.runtime.cache import Cache, cache_folder, project_key

RULES = "rules_src"
HISTORY = "_history"
HOME_PAGE_HINT = "save a few words of welcome as docs/index.md"


class Project(Struct, frozen=True):
    root: Path
    settings: Settings
    docs: Path
    # A page's address from its path inside docs/, or None if it is not published.
    manual_address: Callable[[str], str | None]
    site: Path | None = None  # the folder to build into; None where the site is only served
    strict: bool = False  # warnings fail too
    theme_sources: tuple[Path, ...] = ()  # the settings' file, and the keeper's templates

    @property
    def rules(self) -> Path:
        return self.root / RULES

    @property
    def history(self) -> Path:
        return self.rules / HISTORY

    def cache(self, kind: str) -> Cache:
        return Cache.of_project(self.root, kind)

    def lock(self) -> AbstractContextManager[object]:
        """Held while writing the site or the history, so that a second build waits for the first."""
        from filelock import FileLock  # slow to import, and most commands write nothing

        name = f"rulekeeper-{project_key(self.root)}.lock"
        return FileLock((cache_folder("locks") or Path(gettempdir())) / name)
