"""Writes a site beside the last good one, and moves it in only once it is whole."""

import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path


class Staging:
    def __init__(self, site: Path) -> None:
        self.site = site
        self.folder = site.with_name(f".{site.name}-unfinished")
        self.discard()  # a killed build may have left one
        self.folder.mkdir(parents=True)

    def write(self, files: Mapping[str, Callable[[], str | bytes]]) -> None:
        for path, render in files.items():
            content = render()
            file = self.folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)

    def publish(self) -> None:
        """Entry by entry, because a server may be running in the folder. Its hidden entries stay."""
        self.site.mkdir(exist_ok=True)
        fresh = os.listdir(self.folder)
        outgoing = self.folder / ".outgoing"
        outgoing.mkdir()
        for name in os.listdir(self.site):
            if name in fresh or not name.startswith("."):
                shutil.move(self.site / name, outgoing / name)
        for name in fresh:
            shutil.move(self.folder / name, self.site / name)
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
