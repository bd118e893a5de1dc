"""Decodes the editor's requests, and hands each to its action."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from msgspec import DecodeError, convert, json

from rulekeeper.preview.editor import Editor, Excerpt, NewSeason, NewSource, SourceLine, StatusChange
from rulekeeper.preview.importing import Upload, import_upload
from rulekeeper.preview.sources import Declined
from rulekeeper.problems import Refusal

MAX_TEXT_BYTES = 5_000_000

_ACTIONS: dict[str, tuple[Callable[[Editor, Any], object], type]] = {
    "open": (Editor.open, SourceLine),
    "try": (Editor.try_out, Excerpt),
    "save": (Editor.save, Excerpt),
    "create": (Editor.create, NewSource),
    "status": (Editor.set_status, StatusChange),
    "season": (Editor.name_season, NewSeason),
    "undo": (lambda editor, _: editor.undo(), dict),
}


def most_bytes(action: str) -> int:
    """Returns the size of the largest request for this action."""
    if action != "import":
        return MAX_TEXT_BYTES
    from rulekeeper.importers.limits import PDF_BYTES  # its libraries would slow the preview's start

    return PDF_BYTES


def act(editor: Editor, action: str, query: str, body: bytes) -> object:
    """Returns the action's answer, or one with a `fault` that says why nothing was written."""
    try:
        if action == "import":
            return import_upload(editor, convert(dict(parse_qsl(query)), Upload), body)
        if action not in _ACTIONS:
            return {"fault": "There is no such action."}
        run, request = _ACTIONS[action]
        return run(editor, json.decode(body, type=request))
    except (Declined, Refusal) as declined:
        return {"fault": str(declined)}
    except (DecodeError, ValueError) as error:
        return {"fault": f"The request cannot be read: {error}."}
    except OSError as error:
        return {"fault": f"Nothing was saved: {error.strerror}. Check that you may change the file."}
