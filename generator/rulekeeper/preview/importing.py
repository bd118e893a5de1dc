"""Imports a document that the keeper has dropped on the page."""

from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec import Struct

from rulekeeper.model.names import clean, slug
from rulekeeper.model.source import INDEX_NAMES
from rulekeeper.preview.editor import Answer, Editor, chapter_at
from rulekeeper.preview.explicit_ids import id_writes
from rulekeeper.preview.source_text import SourceText
from rulekeeper.preview.sources import Declined
from rulekeeper.problems import Refusal
from rulekeeper.project import RULES
from rulekeeper.render.place import encoded

_LONGEST_NAME = 60


class Upload(Struct, frozen=True):
    name: str
    game: str = ""  # a game's folder, or else
    new_game: str = ""  # the title of one to start
    status: Literal["", "official", "house", "proposed"] = ""


def import_upload(editor: Editor, upload: Upload, content: bytes) -> Answer:
    from rulekeeper.importers import import_document  # its libraries would slow the preview's start

    name = PureWindowsPath(upload.name).name  # which knows both kinds of slash
    folder = editor.game(upload.game).path if upload.game else slug(upload.new_game)[:_LONGEST_NAME]
    if not folder or name.startswith(".") or not name:
        raise Declined("Choose a file, and a game or a name for a new one.")
    path = _free_path(editor, folder, slug(Path(name).stem)[:_LONGEST_NAME] or "rules")
    with TemporaryDirectory(prefix="rulekeeper-") as temporary:
        Path(temporary, name).write_bytes(content)
        try:
            imported = import_document(Path(temporary, name), Path(RULES, path))
        except Refusal as refusal:
            causes = (f"{problem.message}. Hint: {problem.hint}." for problem in refusal.problems)
            raise Declined(f"{name} was not imported: {' '.join(causes)}") from None

    source = SourceText(path, imported.markdown.encode(errors="replace"))
    source = source.with_setting("status", upload.status) if upload.status else source
    files = {path: source.content} | {f"{folder}/{at}": picture for at, picture in imported.pictures.items()}
    if not upload.game and not any(child.path == folder for child in editor.site.root.children):
        title = '"' + clean(upload.new_game).replace("\\", "\\\\").replace('"', '\\"') + '"'
        files[f"{folder}/index.md"] = SourceText(path, b"").with_setting("title", title).content
    added = {at: (None, new) for at, new in files.items()}
    editor.sources.write(f"importing {name}", {**id_writes(editor.site, editor.sources), **added})

    shift = source.text.count("\n") - imported.markdown.count("\n")
    doubts = [(line + shift, doubt) for line, doubt in zip(imported.lines, imported.problems, strict=True)]
    doubts += [(problem.line, problem) for problem in editor.problems if problem.file == f"{RULES}/{path}"]
    checks = [
        {"path": path, "line": line, "message": doubt.message, "hint": doubt.hint}
        for line, doubt in sorted(doubts, key=lambda found: found[0])
    ]
    chapter = chapter_at(editor.site, path)
    return {"address": encoded(chapter.address) if chapter else None, "checks": checks}


def _free_path(editor: Editor, folder: str, stem: str) -> str:
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (f"{folder}/{stem}.md" for stem in stems if stem not in INDEX_NAMES)
    return next(path for path in paths if editor.sources.read(path) is None)
