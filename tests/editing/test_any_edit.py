"""Any edit of any clause composes an amendment that yields exactly the edited words."""

import random
import shutil

import pytest
from rulekeeper.model.names import clean
from support.composing import AWKWARD, Composer
from support.projects import REPOSITORY


def edit_of(text, chance):
    words = text.split()
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(words))
        fresh = chance.choices(chance.choice([AWKWARD, text.split() or AWKWARD]), k=chance.randint(0, 3))
        words[at : at + chance.choice([0, 1, 1, 2, 30])] = fresh
    if words and chance.random() < 0.3:
        words[0] = chance.choice([words[0].swapcase(), words[0][1:], f"{words[0]}s"])
    return clean(" ".join(words))


def passages(rule):
    return {clause.number: clause.text for clause in rule.clauses if not clause.ruling} | {
        clause.number: " | ".join(filter(None, (clause.ruling.question, clause.ruling.answer)))
        for clause in rule.clauses
        if clause.ruling
    }


def edit_one_clause_of_each_rule(project, chance, pick, *, is_adopted=True):
    """Returns the files that it wrote. `pick` chooses among a rule's clauses, and may choose none."""
    before = project.compile()
    composer, wanted, written = Composer(before.site), {}, []
    for id in before.site.rules:
        shown = [(n, placed) for n, placed in enumerate(composer.shown(id)) if placed["rule"] == id]
        if not before.site.rules[id].in_force or not (picked := pick(shown)):
            continue
        index, clause = picked[0], picked[1]["clause"]
        fresh = list(clause["passages"])
        while fresh == clause["passages"]:
            cell = chance.randrange(len(fresh))
            fresh = [
                edit_of(text, chance) if n == cell or chance.random() < 0.2 else text
                for n, text in enumerate(fresh)
            ]
        source = composer.proposal(id, {index: fresh}, reason=edit_of("", chance), is_adopted=is_adopted)
        assert "text" in source, (id, clause, fresh, source)
        written.append(project.root / "rules_src" / source["path"])
        project.write(source["path"], source["text"].encode())
        text = " | ".join(filter(None, fresh) if clause["kind"] != "row" else fresh if any(fresh) else ())
        wanted[id] = clause["number"], text, source
    after = project.compile()
    assert [str(p) for p in after.problems if "club-additions" in p.file and p not in before.problems] == []
    trials = {(by.chapter.path, rule.id): rule for by in after.site.rules.values() for rule in by.would_read}
    for id, (number, text, source) in wanted.items():
        was = before.site.rules[id]
        now = after.site.rules[id] if is_adopted else trials[source["path"], id]
        own = {clause.number for clause in was.clauses if not clause.origin} | {number}
        expected = passages(was) | {number: text}
        assert {n: passages(now)[n] for n in own} == {n: expected[n] for n in own}, source["text"]
    return written


@pytest.fixture
def club(project, monkeypatch):
    monkeypatch.setenv("RULEKEEPER_SUGGEST", "keeper@example.org")
    shutil.copytree(REPOSITORY / "rules_src", project.root / "rules_src", dirs_exist_ok=True)
    return project


def test_an_edit_of_each_shipped_clause(club):
    chance = random.Random(17)
    for place in range(max(len(rule.clauses) for rule in club.compile().site.rules.values())):
        for file in edit_one_clause_of_each_rule(club, chance, lambda shown, n=place: shown[n:] and shown[n]):
            file.unlink()


def test_edits_of_words_that_earlier_edits_put_there(club):
    chance = random.Random(18)
    for is_adopted in (True, True, True, False):
        edit_one_clause_of_each_rule(
            club, chance, lambda shown: shown and chance.choice(shown[:2]), is_adopted=is_adopted
        )
