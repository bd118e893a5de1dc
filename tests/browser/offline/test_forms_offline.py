from urllib.parse import parse_qs, urlsplit

from support.forms import DUEL, Hands
from support.offline import cut, visit_and_save
from support.projects import CONFIGURATION


def test_a_letter_can_be_written_with_no_signal(phone, line, project, host):
    project.put("mkdocs.yml", CONFIGURATION.replace("[rulekeeper]", "[rulekeeper: {suggest: k@example.org}]"))
    site = host(project.write("war/duel.md", DUEL).plain_build(), line.host)
    visit_and_save(phone, site, project.site)
    cut(phone, line)
    phone.goto(f"{site}rules/war/duel/")
    hands = Hands(phone, "keyboard")
    hands.press("Edit or ask: Disarm")
    hands.press("Ask a question")
    hands.type("Your question", "Is 4+ & up enough?")
    letter = urlsplit(phone.get_by_role("link", name="Send by e-mail").get_attribute("href"))
    assert letter.path == "k@example.org"
    assert parse_qs(letter.query)["body"][0].endswith("[[r/disarm]]\r\n\r\nQ: Is 4+ & up enough?\r\n")
