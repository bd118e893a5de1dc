from pathlib import Path

import pytest
from rulekeeper.read.document import read_document, read_wording

FOLDER = Path(__file__).parents[1] / "cases"


def cases():
    text = "".join((FOLDER / name).read_text("utf-8") for name in ("sources.txt", "dialects.txt"))
    for case in text.replace('\n=== "', '\n\0"').split("\n=== ")[1:]:
        title, rest = case.replace("\0", "=== ").split("\n", 1)
        source, expected = rest.rsplit("\n---\n", 1)
        yield pytest.param(source, expected.strip(), id=title)


def outline(source):
    document, problems = read_document("house-rules.md", "rules_src/house-rules.md", source)
    for section in document.sections:
        details = section.details
        changed = ",".join(change.date for change in details.changes)
        named = {
            "id": details.id,
            "status": details.status,
            "also": ",".join(details.also),
            "changed": changed,
        }
        yield " ".join(["#" * section.level, section.title, *(f"{k}={v}" for k, v in named.items() if v)])
        for clause in section.clauses:
            kind = clause.kind if clause.kind != "text" else None
            yield " ".join(
                filter(None, [str(clause.number), kind, clause.name and f"^{clause.name}", clause.text])
            )
    for problem in sorted(problems, key=lambda problem: problem.line):
        yield f"! {problem.line} {problem.severity} {problem.code}"


@pytest.mark.parametrize(("source", "expected"), list(cases()))
def test_case(source, expected):
    assert "\n".join(outline(source)) == expected


@pytest.mark.parametrize(("source", "expected"), list(cases()))
def test_a_stored_wording_reads_as_the_same_clauses(source, expected):
    for section in read_document("a.md", "a.md", source)[0].sections:
        again = read_wording(section.wording)
        assert [clause.text for clause in again.clauses] == [clause.text for clause in section.clauses]


def test_a_stored_amendment_keeps_its_instructions():
    clauses = read_wording("Change: ~~4+~~ 5+\nAdd: Once.", amends=True).clauses
    assert [clause.kind for clause in clauses] == ["change", "add"]
