"""Whole documents. Beside each is its `.md`: the source that it gives, then the problems that are listed."""

from pathlib import Path

import pytest
from support.documents import Result

CASES = [path for path in sorted((Path(__file__).parent / "cases").iterdir()) if path.suffix != ".md"]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_document_gives_its_source_and_problems(path):
    result = Result(path.name, path.read_bytes())
    listed = "".join(f"<!-- {problem.line}: {problem.code} -->\n" for problem in result.problems)
    assert f"{result.markdown}\n{listed}" == path.with_suffix(".md").read_text("utf-8")
    assert result.reading_problems == []


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_document_saved_on_windows_gives_the_same(path):
    text = path.read_text("utf-8")
    saved = Result(path.name, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert saved.markdown == Result(path.name, text).markdown
