"""Importing PDFs beside pymupdf4llm, in CPU seconds a page, each through a new process.

python -m benchmarks.pdf_import [FILE.pdf ...]

Without a file, it prints some of the shipped rules to a PDF with Chromium.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from benchmarks.peers import install
from scripts.chromium import installed_chromium

# It is under the AGPL, so it is only ever installed apart, to be measured.
_PEER = ("pymupdf4llm==2.2",)
_CONVERT = "import sys, pymupdf4llm; pymupdf4llm.to_markdown(sys.argv[1])"
_CHAPTERS = 8


def printed_rules(folder: Path) -> Path:
    chapters = sorted((Path(__file__).parents[1] / "rules_src").rglob("*.md"))[:_CHAPTERS]
    html = MarkdownIt().enable("table").render("\n\n".join(file.read_text("utf-8") for file in chapters))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=installed_chromium()).new_page()
        page.set_content(html)
        page.pdf(path=folder / "rules.pdf")
    return folder / "rules.pdf"


def cpu_seconds(command: list[str]) -> float:
    """Of the command and its children. Needs Linux or macOS."""
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    peer = str(install("pdf", _PEER) / "python")
    print("| PDF | Pages | Rulekeeper | pymupdf4llm | Times as fast |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for index, file in enumerate(files or [printed_rules(Path(scratch))]):
            pages = len(pypdfium2.PdfDocument(file))
            target = str(Path(scratch, f"{index}.md"))
            ours = cpu_seconds([sys.executable, "-m", "rulekeeper", "import", str(file), "--to", target])
            theirs = cpu_seconds([peer, "-c", _CONVERT, str(file)])
            print(
                f"| {file.name} | {pages} | {ours / pages:.3f} | {theirs / pages:.3f} | {theirs / ours:.1f} |"
            )


if __name__ == "__main__":
    main()
