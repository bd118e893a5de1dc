"""What MkDocs finds wrong, as problems of ours."""

import logging
import os
from pathlib import Path
from traceback import extract_tb

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rulekeeper.problems import Problem


class MkDocsLog(logging.Handler):
    """Collects MkDocs' own warnings and errors, which it reports only by logging them."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []
        logging.getLogger("mkdocs").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)

    def stop(self) -> list[str]:
        logging.getLogger("mkdocs").removeHandler(self)
        return [record.getMessage() for record in self.records]


def as_problem(message: str, files: Files, config: MkDocsConfig) -> Problem:
    """MkDocs quotes the file, if it is one of docs/, and then the link. It gives no line."""
    quoted = message.split("'")[1::2]
    if message.startswith("Doc file") and (file := files.get_file_from_path(quoted.pop(0))):
        name, text = in_docs(file, config), file.content_string
    else:
        configuration = Path(config.config_file_path)
        name, text = configuration.name, configuration.read_text("utf-8", "replace")
    line = text.count("\n", 0, max(0, text.find(quoted[0]))) + 1 if quoted else 1
    return Problem("warning", "mkdocs", name, line, " ".join(message.split()), "correct or delete it")


def template_problem(error: Exception, folder: str) -> Problem:
    """Jinja puts the template and its line into the traceback."""
    places = [(frame.filename, frame.lineno or 1) for frame in extract_tb(error.__traceback__)]
    file, line = next((place for place in reversed(places) if place[0].startswith(folder)), (folder, 1))
    message, hint = f"this template cannot be used: {error}", "correct or delete it"
    return Problem("error", "bad-configuration", Path(os.path.relpath(file)).as_posix(), line, message, hint)


def in_docs(file: File, config: MkDocsConfig) -> str:
    return f"{Path(config.docs_dir).name}/{file.src_uri}"
