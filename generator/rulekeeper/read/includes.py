"""Finds the text that one source includes from another. It never comes from a draft or a comment."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from rulekeeper.markup import public_text
from rulekeeper.markup.includes import directives, with_included
from rulekeeper.markup.source import PublicText
from rulekeeper.problems import Problem, Report
from rulekeeper.read.front_matter import split_front_matter
from rulekeeper.read.scan import MARKDOWN_SUFFIXES, SourceFile
from rulekeeper.read.spaces import as_it_looks
from rulekeeper.read.text import MAX_FILE_BYTES, read_text

MAX_DEPTH = 10
_INCLUDED_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".html")
_SECTION_MARK = re.compile(r"^.*(?:ANCHOR(?:_END)?: *[\w-]+|-8<-+ *\[(?:start|end):).*$", re.MULTILINE)
_TEMPLATE = re.compile(r"\{%-? *(?:if|for|assign|unless)\b|\{\{-? *(?:page|include)\.|\{props\.")


class _Refused(Exception):
    def __init__(self, cause: str, hint: str = "write the words here instead") -> None:
        self.cause, self.hint = cause, hint


class Includes:
    def __init__(self, files: Sequence[SourceFile], is_held_back: Callable[[str], bool]) -> None:
        self.problems: list[Problem] = []
        self.used: dict[str, bool] = {}  # each included path, and whether all of it is
        self._is_held_back = is_held_back
        self._by_name: defaultdict[str, list[SourceFile]] = defaultdict(list)
        for file in files:
            self._by_name[posixpath.basename(file.path).casefold()].append(file)
        self._expanded: dict[tuple[str, str], str] = {}

    def texts_for(self, file: SourceFile, text: str) -> dict[str, str]:
        """Returns the text of each file that this one includes, by the name that it uses."""
        return self._texts(file, _body(text, Report(file.file)), (file,))

    def _texts(self, file: SourceFile, source: PublicText, above: tuple[SourceFile, ...]) -> dict[str, str]:
        texts: dict[str, str] = {}
        size = 0
        for directive, target in directives(source):
            try:
                texts[target] = self._text(target, above)
                if (size := size + len(texts[target])) > MAX_FILE_BYTES:
                    del texts[target]
                    raise _Refused(f"the file would be larger than {MAX_FILE_BYTES // 1_000_000} MB")
            except _Refused as refusal:
                message = f'"{target}" is not included, because {refusal.cause}'
                line = source.line_at(directive.start())
                Report(file.file, self.problems).warn("bad-include", line, message, refusal.hint)
        return texts

    def _text(self, target: str, above: tuple[SourceFile, ...]) -> str:
        path, _, part = target.partition(":")
        file = self._find(path, above[-1])
        if file in above or len(above) > MAX_DEPTH:
            raise _Refused(f"it includes itself, or files include each other more than {MAX_DEPTH} deep")
        if (file.path, part) not in self._expanded:
            report = Report(file.file, self.problems)
            text = read_text(Path(file.location), report) or ""
            source = _chosen(_body(text, report), text, part)
            if _TEMPLATE.search(source.text):
                raise _Refused("it is a template, which only its own tool can fill in")
            source = with_included(source, self._texts(file, source, (*above, file)))
            self._expanded[file.path, part] = source.text.strip("\n")
        self.used[file.path] = not part or self.used.get(file.path, False)
        return self._expanded[file.path, part]

    def _find(self, path: str, origin: SourceFile) -> SourceFile:
        """Looks beside the origin, and then for the nearest file whose path ends so."""
        path = path.replace("\\", "/").removeprefix("@site")
        namesakes = self._by_name.get(posixpath.basename(path).casefold(), [])
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.path), path))
        found = [file for file in namesakes if file.path == beside]
        if not found and not path.startswith(".") and ".." not in path.split("/"):
            ending = "/" + re.sub("^/?(?:docs|src)/", "", path).lstrip("/").casefold()
            found = [file for file in namesakes if f"/{file.path.casefold()}".endswith(ending)]
        if not found:
            raise _Refused("there is no such file in rules_src", "copy it there, or check its spelling")
        file = max(found, key=lambda file: len(posixpath.commonpath([file.path, origin.path])))
        if self._is_held_back(file.path):
            raise _Refused("it is a draft", "publish that file, or delete this line")
        if not file.path.lower().endswith(_INCLUDED_SUFFIXES):
            raise _Refused("it is not Markdown, HTML or plain text")
        return file


def _body(text: str, report: Report) -> PublicText:
    front, markdown, first_line = split_front_matter(as_it_looks(text), report)
    if front.draft:
        raise _Refused("it is a draft", "publish that file, or delete this line")
    return public_text(markdown, first_line, report)


def _chosen(source: PublicText, typed: str, part: str) -> PublicText:
    """Returns the lines that `3:8` or a section's name asks for.

    Comments are gone first, so none is cut open.
    """
    first, last = 1, len(typed)
    if numbers := re.fullmatch(r"(\d{0,9})(:?)(\d{0,9})", part):
        first = int(numbers[1] or first)
        last = int(numbers[3] or (last if numbers[2] or not part else first))
    else:
        name = re.compile(rf"(?:ANCHOR(?:_END)?: *|\[(?:start|end):){re.escape(part)}(?![\w-])")
        marks = [number for number, line in enumerate(typed.split("\n"), 1) if name.search(line)]
        if len(marks) < 2:
            raise _Refused(f'it has no section "{part}"', "mark where that section starts and ends")
        first, last = marks[:2]
    lines = zip(source.lines, source.text.split("\n"), strict=False)
    kept = {
        number: line for number, line in lines if first <= number <= last and not _SECTION_MARK.match(line)
    }
    return PublicText("\n".join(kept.values()), [*kept, last])
