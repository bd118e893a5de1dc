"""What MkDocs finds wrong, as problems of ours."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Self

from jinja2 import TemplateError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files

from rulekeeper.problems import Problem, Refusal


class MkDocsLog(logging.Handler):
    """Collects MkDocs' own warnings and errors, which it reports only by logging them."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())

    def __enter__(self) -> Self:
        logging.getLogger("mkdocs").addHandler(self)
        return self

    def __exit__(self, *error: object) -> None:
        logging.getLogger("mkdocs").removeHandler(self)


@contextmanager
def failures_refused(config: MkDocsConfig, log: MkDocsLog | None = None) -> Iterator[None]:
    """Raises Refusal where the keeper's template, page or plugin stops MkDocs."""
    try:
        yield
    except Exception as error:
        said = log.messages[-1] if log and log.messages else ""
        if problem := _template_problem(error, config.theme.custom_dir):
            raise Refusal(problem) from None
        if page := re.match(r"Error reading page '(.+?)':", said):
            file, message = f"{Path(config.docs_dir).name}/{page[1]}", f"MkDocs cannot read this: {error}"
        elif isinstance(error, MkDocsException):
            file, message = Path(config.config_file_path).name, f"MkDocs stopped: {said or error}"
        else:
            raise
        raise Refusal(Problem("error", "mkdocs", file, 1, " ".join(message.split()), "correct it")) from None


def as_problem(message: str, files: Files, config: MkDocsConfig) -> Problem:
    """MkDocs quotes the file, if it is one of docs/, and then the link. It gives no line."""
    quoted = message.split("'")[1::2]
    file = files.get_file_from_path(quoted.pop(0)) if message.startswith("Doc file") else None
    if file and file.abs_src_path:
        name, source = in_docs(file, config), Path(file.abs_src_path)
    else:
        name, source = Path(config.config_file_path).name, Path(config.config_file_path)
    text = source.read_text("utf-8", "replace")
    line = text.count("\n", 0, max(0, text.find(quoted[0]))) + 1 if quoted else 1
    return Problem("warning", "mkdocs", name, line, " ".join(message.split()), "correct or delete it")


def _template_problem(error: Exception, folder: str | None) -> Problem | None:
    """Describes a failure in one of the keeper's templates, or returns None if it was elsewhere.

    Jinja puts the template's line into the traceback.
    """
    if not folder or not isinstance(error, TemplateError):
        return None
    places = [(frame.filename, frame.lineno or 1) for frame in extract_tb(error.__traceback__)]
    file, line = next((place for place in reversed(places) if place[0].startswith(folder)), (folder, 1))
    message, hint = f"this template cannot be used: {error}", "correct or delete it"
    return Problem("error", "bad-configuration", Path(os.path.relpath(file)).as_posix(), line, message, hint)


def in_docs(file: File, config: MkDocsConfig) -> str:
    return f"{Path(config.docs_dir).name}/{file.src_uri}"
