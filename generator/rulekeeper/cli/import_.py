"""`rulekeeper import FILE [--to PATH]`: a document or spreadsheet as a rule source."""

import argparse
import sys
from pathlib import Path

from rulekeeper.cli.new_files import write_new_files
from rulekeeper.importers import import_document
from rulekeeper.model.names import slug
from rulekeeper.problems import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="plain text, BBCode, .docx, HTML, CSV or .xlsx"
    )
    parser.add_argument(
        "--to", metavar="PATH", type=Path, help="the new .md file, or a folder for it (default: print it)"
    )


def run(options: argparse.Namespace) -> int:
    target: Path | None = options.to
    if target and (target.is_dir() or not target.suffix):
        target /= f"{slug(options.file.stem) or 'rules'}.md"
    elif target and target.suffix.lower() != ".md":
        options.usage_error("--to must name a folder, or a file that ends in .md")
    imported = import_document(options.file, target)
    if target:
        pictures = {target.parent / name: content for name, content in imported.pictures.items()}
        write_new_files({target: imported.markdown.encode(errors="replace"), **pictures})
    else:
        print(imported.markdown, end="")
    if imported.problems:
        print(as_text(imported.problems, len(imported.problems)), file=sys.stderr)
    counts = (
        f"headings: {imported.headings}, tables: {imported.tables}, things to check: {len(imported.problems)}"
    )
    print(f"{f'Wrote {target}' if target else 'Imported'} ({counts})", file=sys.stderr)
    return 0
