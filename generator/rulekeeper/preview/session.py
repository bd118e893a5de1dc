"""Keeps the preview in step with the files, whatever mistakes are saved in them."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from rulekeeper.preview.actions import act
from rulekeeper.preview.editor import Editor
from rulekeeper.preview.live_site import LiveSite
from rulekeeper.preview.sources import SourceFolder
from rulekeeper.problems import Problem, Refusal, as_text
from rulekeeper.project import RULES

_SETTLE_SECONDS = 0.005  # an editor saves in several steps
_CHANGES = {"created", "modified", "deleted", "moved"}


class Session(FileSystemEventHandler):
    def __init__(self) -> None:
        # One thread does all the work: the JavaScript engine needs that, and a request waits for a save.
        self._worker = ThreadPoolExecutor(1)
        self._rules = Path(RULES).resolve()
        self._changed = threading.Condition()
        self._pending: set[bool] = set()  # for each change, whether it lies outside rules_src
        self._refused: list[Problem] = []
        self._printed: list[Problem] = []
        self.version = time.time_ns()
        self._stamps: dict[Path, tuple[int, int, int] | None] = {}
        self._acting = (
            threading.Lock()
        )  # so that the editor notes its own writes before the watcher sees them
        self._live = self._worker.submit(LiveSite).result()
        self._editor = Editor(self._live, SourceFolder(self._rules, self._follow_own_write))
        self._observer = Observer()
        self._watch()
        for source in self._sources:
            for file in (source, *source.rglob("*")):
                self._note_stamp(file)
        self._observer.start()
        self._print_problems()

    @property
    def problems(self) -> list[Problem]:
        return self._refused + self._live.built.problems

    @property
    def site_url(self) -> str | None:
        return self._live.project.settings.url

    @property
    def undoable(self) -> str | None:
        return self._editor.sources.undoable

    def is_frozen(self, path: str) -> bool:
        """Returns whether the file belongs to a season."""
        return path.startswith(tuple(self._editor.site.pins))

    def read(self, path: str) -> bytes | None:
        return self._worker.submit(self._read, path).result()

    def act(self, action: str, query: str, body: bytes) -> object:
        """Runs one of the editor's actions."""
        return self._worker.submit(self._act, action, query, body).result()

    def wait_for_change(self, version: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.version != version, seconds)

    def close(self) -> None:
        self._observer.stop()
        self._worker.shutdown(cancel_futures=True)

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in _CHANGES or (event.is_directory and event.event_type == "modified"):
            return
        paths = [Path(str(path)) for path in (event.src_path, event.dest_path) if path]
        paths = [
            path for path in paths if path.name[0] != "." and any(map(path.is_relative_to, self._sources))
        ]
        if event.is_directory and event.event_type == "created":  # its files have events of their own
            paths = [path for path in paths if path in self._sources]
        with self._acting:
            paths = [path for path in paths if self._note_stamp(path) or event.is_directory]
        if not paths:
            return
        with self._changed:
            if not self._pending:
                self._worker.submit(self._refresh_when_settled)
            self._pending |= {path == self._rules or not path.is_relative_to(self._rules) for path in paths}
            self._announce()  # the browser starts to reload now, and its request queues behind the work

    def _announce(self) -> None:
        with self._changed:
            self.version += 1
            self._changed.notify_all()

    def _note_stamp(self, file: Path) -> bool:
        """Returns whether the file is not as last seen. Windows also calls one modified when it is read."""
        try:
            status = file.stat()
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size
        except OSError:
            stamp = None
        is_new, self._stamps[file] = self._stamps.get(file, ()) != stamp, stamp
        return is_new

    def _act(self, action: str, query: str, body: bytes) -> object:
        with self._acting:
            return act(self._editor, action, query, body)

    def _follow_own_write(self, files: list[Path]) -> None:
        for file in files:
            self._note_stamp(file)
        self._announce()
        self._refresh(whole=False)

    def _watch(self) -> None:
        project = self._live.project
        self._sources = [self._rules, *(path.resolve() for path in (project.docs, *project.theme_sources))]
        for path in self._sources:
            if path.is_dir():
                self._observer.schedule(self, str(path), recursive=True)
        self._observer.schedule(self, str(self._rules.parent))

    def _refresh_when_settled(self) -> None:
        time.sleep(_SETTLE_SECONDS)
        with self._changed:
            whole, self._pending = any(self._pending), set()
        self._refresh(whole=whole)

    def _refresh(self, *, whole: bool) -> None:
        try:
            if whole or self._refused:
                self._live.rebuild()
                self._watch()
            else:
                self._live.recompile()
            self._refused = []
        except Refusal as refusal:
            self._refused = list(refusal.problems)
        self._print_problems()

    def _read(self, path: str) -> bytes | None:
        try:
            return self._live.read(path)
        except (Refusal, OSError, ValueError):  # a file went away mid-save, or the path is no path
            return None

    def _print_problems(self) -> None:
        if self.problems != self._printed:
            self._printed = self.problems
            print(as_text(self.problems) or "No problems left.", file=sys.stderr)
