"""Runs the browser's pure modules in QuickJS, so that logic which both sides need is written once."""

import json
from collections.abc import Callable
from typing import Any

import quickjs

from rulekeeper.runtime.web_modules import joined


class Module:
    """A file of web/ with its imports, in an engine of its own. Use it from one thread."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._engine = quickjs.Context()
        self._engine.eval(joined(path))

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
