"""Changes one part of a source, and leaves every other byte as it was."""

import json
import re
from difflib import SequenceMatcher
from functools import cached_property
from hashlib import sha256

from rulekeeper.model.document import Document
from rulekeeper.model.source import Section
from rulekeeper.preview.sources import Declined
from rulekeeper.problems import Report
from rulekeeper.project import RULES
from rulekeeper.read.cache import parsed
from rulekeeper.read.front_matter import split_front_matter

_BOM = "\ufeff"
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-+)\s*")
_BULLET = re.compile(r" {0,3}[-*+][ \t]+(?![-*\s]*$)")
_STATUS_LABEL = r"\s*[-*+]\s+[*_]*status[*_]*\s?[:：]"


class SourceText:
    """A file's lines. Each edit returns a new one. Lines count from 1."""

    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.content = path, content
        try:
            text = content.decode()
        except UnicodeDecodeError:
            raise Declined(f"{RULES}/{path} is not saved as UTF-8. Save it so in a text editor.") from None
        self._bom = _BOM if text.startswith(_BOM) else ""
        parts = _LINE_END.split(text.removeprefix(_BOM))
        self._lines, self._ends = parts[::2], [*parts[1::2], ""]

    @property
    def version(self) -> str:
        return sha256(self.content).hexdigest()

    @property
    def text(self) -> str:
        """Returns the text as the compiler reads it."""
        return "\n".join(self._lines)

    @cached_property
    def document(self) -> Document:
        return parsed(self.path, f"{RULES}/{self.path}", self.text)[0]

    def section_at(self, line: int) -> Section | None:
        """Returns the section that holds the line. A draft has none."""
        sections = self.document.sections
        return next((s for s in reversed(sections) if s.line <= line), sections[0] if sections else None)

    def span(self, line: int) -> range:
        """Returns the lines of the section at this line. The first section has the front matter too."""
        starts = [1, *(section.line for section in self.document.sections[1:])]
        start = max(start for start in starts if start <= max(line, 1))
        stop = min((other for other in starts if other > start), default=len(self._lines) + 1)
        while stop > start + 1 and not self._lines[stop - 2].strip():
            stop -= 1
        return range(start, stop)

    def excerpt(self, span: range) -> str:
        return "\n".join(self._lines[span.start - 1 : span.stop - 1])

    def replaced(self, span: range, text: str) -> "SourceText":
        """Puts the text in place of these lines.

        Lines that are kept keep their own line ends, and new ones get the file's first.
        """
        start, stop = span.start - 1, span.stop - 1
        fresh, usual = _LINE_END.split(text)[::2], self._ends[0] or "\n"
        ends = [usual] * len(fresh)
        for old, new, size in SequenceMatcher(None, self._lines[start:stop], fresh).get_matching_blocks():
            ends[new : new + size] = self._ends[start + old : start + old + size]
        lines = [*self._lines[:start], *fresh, *self._lines[stop:]]
        ends = [end or usual for end in (*self._ends[:start], *ends, *self._ends[stop:])]
        joined = "".join(line + end for line, end in zip(lines, [*ends[:-1], ""], strict=True))
        return SourceText(self.path, (self._bom + joined).encode())

    def with_detail(self, section: Section, detail: str) -> "SourceText":
        """Puts a detail first under the section's heading."""
        lines, at = self._lines, section.line - 1
        if lines[at].lstrip().startswith("#"):
            at += 1
        elif lines[at].strip() and _UNDERLINE.fullmatch("".join(lines[at + 1 : at + 2])):
            at += 2
        first = next((n for n in range(at, len(lines)) if lines[n].strip()), None)
        if first is not None and (bullet := _BULLET.match(lines[first])):
            return self._inserted(first, bullet[0] + detail)
        return self._inserted(at, f"\n- {detail}" + ("\n" if first == at else ""))

    def with_status(self, section: Section, status: str) -> "SourceText":
        """Changes the one word of the section's status, or adds the detail. A comment beside it stays."""
        old = section.details.status
        for number in range(section.line, self.span(section.line).stop) if old else ():
            if found := re.match(rf"(?i)({_STATUS_LABEL}.*?){old}(.*)", self._lines[number - 1]):
                return self.replaced(range(number, number + 1), found[1] + status + found[2])
        return self.with_detail(section, f"Status: {status}")

    def with_setting(self, key: str, value: str) -> "SourceText":
        """Adds a line to the front matter, which it starts if there is none."""
        if not self._front_lines:
            return self._inserted(0, f"---\n{key}: {value}\n---\n")
        last = self._lines[self._front_lines - 1].strip()
        line = f"{key} = {value}" if last == "+++" else f"{key}: {value}"
        return self._inserted(self._front_lines - (last in ("---", "...", "+++")), line)

    def with_listed(self, key: str, name: str) -> "SourceText":
        """Adds a name to a list in the front matter, whichever way that is written."""
        quoted = json.dumps(name, ensure_ascii=False)
        front = "\n".join(self._lines[: self._front_lines])
        entry = re.search(rf"(?im)^ ?{key} *[:=] *(?P<value>.*(?:\n(?:[ \t\]]|- ).*)*)", front)
        if entry is None:
            return self.with_setting(key, f"[{quoted}]")
        value = entry["value"]
        if value.lstrip().startswith("[") and "]" in value:
            listed = value[: value.rindex("]")].rstrip()
            value = listed + ("" if listed[-1] in "[," else ", ") + quoted + value[len(listed) :]
        elif item := re.search(r"\n\s*- ", value):
            value += item[0] + quoted
        else:
            names = re.sub(r"(?:^|\s)#(?!\d).*", "", value).strip()
            gap = "" if front[entry.start("value") - 1] == " " else " "
            value = f"{gap}[{', '.join(filter(None, (names, quoted)))}]{value.strip().removeprefix(names)}"
        changed = front[: entry.start("value")] + value + front[entry.end() :]
        return self.replaced(range(1, self._front_lines + 1), changed)

    @cached_property
    def _front_lines(self) -> int:
        rest = split_front_matter(f"{self.text}\n", Report(""))[1]
        return min(len(self._lines), len(self._lines) - rest.count("\n"))

    def _inserted(self, index: int, text: str) -> "SourceText":
        return self.replaced(range(index + 1, index + 1), text)
