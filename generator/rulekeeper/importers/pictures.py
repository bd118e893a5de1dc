"""Gathers a document's pictures, to be saved in a folder beside the rule source."""

import base64
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulekeeper.problems import Report

_KINDS = ("png", "jpg", "jpeg", "gif", "webp", "avif")
_JPEG_START = b"\xff\xd8"


class Pictures:
    def __init__(
        self, folder: str | None, file_beside: Callable[[str], bytes | None], report: Report
    ) -> None:
        self.files: dict[str, bytes] = {}  # by their paths from the rule source
        self._folder = folder
        self._file_beside = file_beside
        self._report = report
        self._saved: dict[str, str] = {}

    def address(self, source: str, line: int) -> str | None:
        """Returns what the rule source calls the picture, or None if it is left out."""
        if source.startswith(("http://", "https://")):
            message = f"the picture {source[:100]} stays on another site"
            self._report.warn(
                "import-picture", line, message, "save it beside the rules, and link to that copy"
            )
            return source
        if source in self._saved:
            return self._saved[source]
        if self._folder is None:
            self._report.warn(
                "import-picture", line, "a picture was left out", "import with --to, which saves it"
            )
            return None
        kind, content = self._fetch(source)
        if not content:
            hint = "save it as PNG or JPEG beside the rules, and add it as ![what it shows](its-name.png)"
            self._report.warn(
                "import-picture", line, "a picture is missing, or is of a kind that cannot be shown", hint
            )
        else:
            kind = "jpg" if kind == "png" and content.startswith(_JPEG_START) else kind
            self._saved[source] = f"{self._folder}/{len(self.files) + 1}.{kind}"
            self.files[self._saved[source]] = content
        return self._saved.get(source)

    def _fetch(self, source: str) -> tuple[str, bytes | None]:
        if source.startswith("data:image/"):
            kind, _, encoded = source.removeprefix("data:image/").partition(";base64,")
            try:
                return kind, base64.b64decode(encoded) if kind in _KINDS else None
            except ValueError:
                return kind, None
        kind = PurePosixPath(source).suffix.lower().removeprefix(".")
        return kind, self._file_beside(unquote(source)) if kind in _KINDS else None
