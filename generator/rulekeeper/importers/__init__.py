"""Other formats into rule sources: read into blocks, find their structure, list the doubts, write."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.importers import limits
from rulekeeper.importers.blocks import Block, TableBlock, heading_level
from rulekeeper.importers.doubts import warn_of_doubts
from rulekeeper.importers.find.labels import find_labels
from rulekeeper.importers.find.lists import find_lists
from rulekeeper.importers.find.loose_tables import keep_loose_tables
from rulekeeper.importers.find.outline import make_outline
from rulekeeper.importers.find.ruled_lines import find_ruled_lines, without_idle_dividers
from rulekeeper.importers.find.table_parts import find_table_parts
from rulekeeper.importers.find.typed_tables import find_typed_tables
from rulekeeper.importers.find.wrapping import join_wrapped_lines
from rulekeeper.importers.formats import extract
from rulekeeper.importers.page_references import warn_of_page_references
from rulekeeper.importers.pictures import Pictures
from rulekeeper.importers.write.source import SourceWriter
from rulekeeper.model.names import slug, title_from_name
from rulekeeper.problems import Problem, Report


class Imported(Struct, frozen=True):
    markdown: str
    pictures: dict[str, bytes]  # by their paths from the rule source
    problems: list[Problem]  # the things to check
    lines: list[int]  # where each of them lies in the rule source
    headings: int
    tables: int

    def files(self, target: Path) -> dict[Path, bytes]:
        """Returns the content of the source and its pictures, by their paths beside the target."""
        pictures = {target.parent / name: content for name, content in self.pictures.items()}
        return {target: self.markdown.encode(errors="replace"), **pictures}


def import_document(path: Path, target: Path | None, pages: list[range] | None = None) -> Imported:
    """Converts a document to the rule source `target`, and writes nothing.

    Without a target, pictures are left out. `pages` chooses from a PDF, counting from 1.
    Raises Refusal if the file cannot be read.
    """
    report = Report(path.as_posix())
    extraction = extract(path, pages, report, with_pictures=bool(target))
    limits.hold(report, len(extraction.blocks), limits.LINES, "paragraphs")
    blocks = _structured(extraction.blocks, report)
    if not blocks:
        limits.refuse(
            report, "import-empty", "there is no text in it", "check that it is the right file, and saved"
        )
    warn_of_doubts(blocks, report)
    warn_of_page_references(blocks, extraction.page_of, report)
    pictures = Pictures(f"{slug(target.stem)}-pictures" if target else None, extraction.file_beside, report)
    writer = SourceWriter(blocks, title_from_name(path.stem), pictures, extraction.page_of)

    def placed(problem: Problem) -> Problem:
        line, result = writer.line_of(problem.line), target.as_posix() if target else "the output"
        if extraction.has_lines:
            return replace(problem, hint=f"{problem.hint} (line {line} of {result})")
        page = f"page {extraction.page_of(problem.line)}: " if extraction.page_of else ""
        file = target.as_posix() if target else "<output>"
        return replace(problem, file=file, line=line, message=page + problem.message)

    found = sorted(dict.fromkeys(report.problems), key=lambda problem: problem.line)
    return Imported(
        writer.markdown,
        pictures.files,
        [placed(problem) for problem in found],
        [writer.line_of(problem.line) for problem in found],
        headings=sum(bool(heading_level(block)) for block in blocks),
        tables=sum(isinstance(block, TableBlock) for block in blocks),
    )


def _structured(blocks: list[Block], report: Report) -> list[Block]:
    # Tables come first, because they need the lines and spaces that the later steps close up.
    blocks = find_typed_tables(blocks, report)
    blocks = find_table_parts(blocks, report)
    blocks = find_ruled_lines(blocks)
    blocks = keep_loose_tables(blocks, report)
    blocks = join_wrapped_lines(blocks, report)
    blocks = make_outline(blocks, report)
    blocks = without_idle_dividers(blocks)
    blocks = find_lists(blocks)
    return find_labels(blocks)
