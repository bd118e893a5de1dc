"""Runs the browser's pure modules in QuickJS, so that logic which both sides need is written once.

The binding has no module loader. A module run here may use two forms only: `import { a, b } from "./x.js";`
and `export` in front of a function, class or const.
"""

import json
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import quickjs

WEB = Path(__file__).with_name("web")

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


class Module:
    """A file of web/ with its imports, in an engine of its own. Use it from one thread."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._engine = quickjs.Context()
        self._engine.eval("const modules = {};")
        self._loaded: set[str] = set()
        self._load(path)

    def call(self, function: str, *arguments: Any) -> Any:
        """Calls an exported function. Arguments and result travel as JSON; a promise is awaited."""
        run = self._engine.eval(
            f"""(json) => {{
                globalThis.outcome = () => {{ throw new Error("{function} never finished"); }};
                (async () => modules["{self._path}"].{function}(...JSON.parse(json)))().then(
                    (value) => {{ outcome = () => JSON.stringify(value ?? null); }},
                    (error) => {{ outcome = () => {{ throw error; }}; }});
            }}"""
        )
        run(json.dumps(arguments))
        while self._engine.execute_pending_job():
            pass
        return json.loads(self._engine.eval("outcome()"))

    def provide(self, name: str, function: Callable[..., str | None]) -> None:
        """Offers a Python function to the module as a global."""
        self._engine.add_callable(name, function)

    def _load(self, path: str) -> None:
        if path in self._loaded:
            return
        self._loaded.add(path)

        def imported(statement: re.Match[str]) -> str:
            dependency = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
            self._load(dependency)
            return f'const {statement[1].replace(" as ", ": ")} = modules["{dependency}"];'

        source = _IMPORT.sub(imported, (WEB / path).read_text("utf-8"))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", source)
        self._engine.eval(f'modules["{path}"] = (() => {{ "use strict"; {body}\nreturn {{ {names} }}; }})();')
