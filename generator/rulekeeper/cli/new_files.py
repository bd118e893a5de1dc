"""Writes a set of new files: all of them or none, and never over anything that exists."""

from os.path import lexists
from pathlib import Path

from rulekeeper.problems import Problem, Refusal


def write_new_files(files: dict[Path, bytes]) -> None:
    if taken := [path for path in files if lexists(path)]:
        message = "this already exists, so nothing was written"
        hint = "choose another name, or move the existing file away first"
        raise Refusal(*(Problem("error", "file-exists", path.as_posix(), 1, message, hint) for path in taken))
    written: list[Path] = []
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
        except OSError as error:
            for done in written:
                done.unlink()
            message = f"this cannot be written ({error.strerror}), so nothing was"
            hint = "choose a folder that you can write to"
            raise Refusal(Problem("error", "cannot-write", path.as_posix(), 1, message, hint)) from error
