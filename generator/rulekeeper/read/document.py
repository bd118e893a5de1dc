"""Reads one source file. A pure function of its name and text, so its result can be cached."""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PurePosixPath

from msgspec.structs import replace

from rulekeeper.markup import Element, Node, Part, has_includes, parse, without_unshown
from rulekeeper.model.document import Document, is_glossary
from rulekeeper.model.names import title_from_name
from rulekeeper.model.source import INDEX_NAMES, Details, Fence, Section
from rulekeeper.problems import Problem, Report
from rulekeeper.read.amendments import mark_instructions
from rulekeeper.read.blocks import BodyWriter
from rulekeeper.read.details import take_details
from rulekeeper.read.front_matter import split_front_matter
from rulekeeper.read.headings import Slugs, anchor_names, is_struck, read_heading
from rulekeeper.read.spaces import as_it_looks
from rulekeeper.read.stray_details import report_stray_details

_RULED_LINE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
_DETAILS = re.compile(r"\A\s*(?:[-*+] .{0,40}[:：].*(?:\n[ \t]+\S.*)*\n?)+")


def read_document(
    path: str, file: str, text: str, included: Mapping[str, str] | None = None
) -> tuple[Document, list[Problem]]:
    """Reads one source file.

    `included` holds the text of each file that this one includes, by the name that it uses.
    """
    report, text = Report(file), as_it_looks(text)
    front, markdown, first_line = split_front_matter(text, report)
    if front.draft:
        return Document(path, "", front, ()), report.problems
    parsed = parse(markdown, first_line, report, included=included, is_glossary=is_glossary(path, front))
    parts = _titled(parsed, front.title or _title_of(path))
    slugs = Slugs()
    sections: list[Section] = []
    above: list[int] = []
    for part, title, names in parts:
        level = int(part.heading.tag[1]) if part.heading else 1
        while above and sections[above[-1]].level >= level:
            above.pop()
        # The heading that we supply must not take a fragment from one that the author wrote.
        names = [*names, *slugs.next(title)] if part.heading else names
        sections.append(_section(part, title, level, above[-1] if above else None, names, slugs, report))
        above.append(len(sections) - 1)
    _add_search_names(sections, front.aliases)
    digest = sha256("\0".join([text, *(included or {}).values()]).encode()).digest()
    title = front.title or sections[0].title
    return Document(path, title, front, tuple(sections), digest, has_includes(markdown)), report.problems


def _add_search_names(sections: list[Section], aliases: tuple[str, ...]) -> None:
    """Gives a file's aliases to its first rule."""
    for index, section in enumerate(sections if aliases else ()):
        if section.is_rule:
            also = tuple(
                dict.fromkeys(name for name in (*section.details.also, *aliases) if name != section.title)
            )
            sections[index] = replace(section, details=replace(section.details, also=also))
            return


def read_wording(markdown: str, *, amends: bool = False, first_line: int = 1) -> Section:
    """Reads a section's `wording` again, with the same clauses. `amends` says that it had `Amends`."""
    report = Report("")
    part, *rest = parse(markdown, first_line, report, is_excerpt=True)
    for later in rest:
        _append(part, later)
    if amends:
        mark_instructions(part.body)
    return _section(part, "", 1, None, [], Slugs(), report, has_details=False)


def _title_of(path: str) -> str:
    file = PurePosixPath(path)
    return title_from_name(file.parent.name or "rules" if file.stem.lower() in INDEX_NAMES else file.stem)


def _titled(parts: list[Part], fallback: str) -> list[tuple[Part, str, list[str]]]:
    """Returns each part with its title and the author's own fragments. The first is always a top heading."""
    titled: list[tuple[Part, str, list[str]]] = [(parts[0], fallback, [])]
    for part in parts[1:]:
        title, names = read_heading(part.heading) if part.heading else ("", [])
        if title:
            titled.append((part, title, names + _take_trailing_anchors(titled[-1][0])))
        else:
            _append(titled[-1][0], part)
    for part, _, _ in titled:
        _trim_ruled_lines(part)
    opening = parts[0]
    if len(titled) > 1 and (first := titled[1][0]).heading and first.heading.tag == "h1":
        # A line above the title, such as a banner, is no rule of its own.
        _append(first, opening)
        return titled[1:]
    return titled


def _append(part: Part, other: Part) -> None:
    part.body.children += other.body.children
    part.source += [(0, ""), *((0, line) for _, line in other.source)]
    part.definitions += other.definitions


def _take_trailing_anchors(part: Part) -> list[str]:
    """Removes and returns the anchors that end a part, which name the heading below them."""
    last = part.body.children[-1] if part.body.children else ""
    if isinstance(last, str) or last.tag != "p" or isinstance(last.children[0], str) or last.text().strip():
        return []
    if any(element.tag == "img" for element in last.descendants()) or _is_included(part, last.line):
        return []
    part.body.children.pop()
    part.source = [(number, line) for number, line in part.source if number < last.line]
    return anchor_names(last)


def _is_included(part: Part, line: int) -> bool:
    """Whether the line stands for an included text.

    All the lines of an included text have the number of the line that includes them.
    """
    return sum(number == line for number, _ in part.source) > 1


def _drop_comments(part: Part, calculator: Fence) -> None:
    """Keeps a calculator's comments out of the wording, and so out of the history."""
    from rulekeeper.read.yaml_text import comments  # most files need no YAML

    for comment in comments(calculator.text).values():
        part.source = [
            (
                number,
                line.removesuffix(comment).rstrip()
                if calculator.line <= number <= calculator.end_line
                else line,
            )
            for number, line in part.source
        ]


def _wording(part: Part, details: Details, detail_lines: set[int]) -> str:
    first = next((number for number, line in part.source if line.strip()), 0)
    if details != Details() and _is_included(part, first):
        wording = _DETAILS.sub("", "\n".join([line for _, line in part.source]), count=1)
    else:
        wording = "\n".join([line for number, line in part.source if number not in detail_lines])
    return without_unshown("\n\n".join([wording.strip("\n").rstrip(), *part.definitions]))


def _trim_ruled_lines(part: Part) -> None:
    """Removes the ruled lines at a part's ends: one between two rules belongs to neither."""
    blocks = part.body.children
    for end in (0, -1):
        while blocks and _is_ruled_line(blocks[end]):
            del blocks[end]
            while part.source and not part.source[end][1].strip():
                del part.source[end]
            if part.source and _RULED_LINE.fullmatch(part.source[end][1]):
                del part.source[end]


def _is_ruled_line(block: Node) -> bool:
    return isinstance(block, Element) and block.tag == "hr"


def _section(
    part: Part,
    title: str,
    level: int,
    parent: int | None,
    names: list[str],
    slugs: Slugs,
    report: Report,
    *,
    has_details: bool = True,
) -> Section:
    writer = BodyWriter(report, slugs)
    details, detail_lines = take_details(part.body if has_details else Element("", 0), writer)
    report_stray_details(part, detail_lines, report)
    if part.heading and is_struck(part.heading):
        details = replace(details, status="retired")
    if any(detail.kind == "amends" for detail in details.displaces):
        mark_instructions(part.body)
    writer.write_children(part.body)
    for fence in writer.calculators:
        _drop_comments(part, fence)
    return Section(
        title=title,
        level=level,
        line=part.body.line,
        parent=parent,
        slugs=tuple(dict.fromkeys(names)),
        details=details,
        body=tuple(writer.pieces),
        wording=_wording(part, details, set().union(*detail_lines)),
        clauses=tuple(writer.clauses.values()),
        references=tuple(writer.references),
        tables=tuple(writer.tables),
        calculators=tuple(writer.calculators),
        anchors=tuple(writer.anchors),
    )
