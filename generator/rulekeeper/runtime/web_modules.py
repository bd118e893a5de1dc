"""Joins one of web/'s pure modules and its imports into a single script.

Such a module may use two forms only: `import { a, b } from "./x.js";` and `export` in front of a function,
class or const.
"""

import posixpath
import re
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def joined(path: str) -> str:
    """Returns a script that leaves each module's exports in `modules`, under its path."""
    scripts: dict[str, str] = {}
    _add(path, scripts)
    return "\n".join(["const modules = {};", *scripts.values()])


def _add(path: str, scripts: dict[str, str]) -> None:
    def imported(statement: re.Match[str]) -> str:
        dependency = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
        if dependency not in scripts:
            _add(dependency, scripts)
        return f'const {statement[1].replace(" as ", ": ")} = modules["{dependency}"];'

    source = _IMPORT.sub(imported, (WEB / path).read_text("utf-8"))
    names = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", source)
    scripts[path] = f'modules["{path}"] = (() => {{ "use strict"; {body}\nreturn {{ {names} }}; }})();'
