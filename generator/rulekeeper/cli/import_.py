"""`rulekeeper import FILE [--to PATH] [--pages RANGES]`: a document or spreadsheet as a rule source."""

import argparse
import re
import sys
from pathlib import Path

from rulekeeper.cli.new_files import write_new_files
from rulekeeper.importers import import_document
from rulekeeper.model.names import slug
from rulekeeper.problems import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="PDF, plain text, BBCode, .docx, HTML, CSV or .xlsx"
    )
    parser.add_argument(
        "--to", metavar="PATH", type=Path, help="the new .md file, or a folder for it (default: print it)"
    )
    parser.add_argument("--pages", metavar="RANGES", type=_page_ranges, help="of a PDF, as in 5-12,20,31-")


def _page_ranges(typed: str) -> list[range]:
    ranges = []
    for part in typed.replace(" ", "").split(","):
        found = re.fullmatch(r"([0-9]{1,6})(?:[-–]([0-9]{0,6}))?", part)
        last = found and (found[1] if found[2] is None else found[2] or sys.maxsize - 1)
        if not found or not last or not 0 < int(found[1]) <= int(last):
            raise argparse.ArgumentTypeError(
                f'"{part}" is not a page or a range; write them as in 5-12,20,31-'
            )
        ranges.append(range(int(found[1]), int(last) + 1))
    return ranges


def run(options: argparse.Namespace) -> int:
    target: Path | None = options.to
    if target and (target.is_dir() or not target.suffix):
        target /= f"{slug(options.file.stem) or 'rules'}.md"
    elif target and target.suffix.lower() != ".md":
        options.usage_error("--to must name a folder, or a file that ends in .md")
    imported = import_document(options.file, target, options.pages)
    if target:
        write_new_files(imported.files(target))
    else:
        print(imported.markdown, end="")
    if imported.problems:
        print(as_text(imported.problems, len(imported.problems)), file=sys.stderr)
    counts = (
        f"headings: {imported.headings}, tables: {imported.tables}, things to check: {len(imported.problems)}"
    )
    print(f"{f'Wrote {target}' if target else 'Imported'} ({counts})", file=sys.stderr)
    return 0
