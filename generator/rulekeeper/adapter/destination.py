"""Works out where readers' proposals go, from `repo_url`, `edit_uri`, `suggest` and the workflow."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig

from rulekeeper.model.destination import Destination
from rulekeeper.project import RULES

# Also as people copy them: without the scheme, as a clone address, or from the repository's list of issues.
_REPOSITORY = re.compile(
    r"(?:https?://)?(?:www\.)?github\.com/([a-z0-9_-]+/(?!\.+(?:/|$))[\w.-]+?)(?:\.git|/issues(?:/new)?)?/?",
    re.IGNORECASE | re.ASCII,
)
_MAILBOX = re.compile(r"(?:mailto:)?([\w.!#$%&'*+=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)+)", re.IGNORECASE)
# GitLab, whose addresses have "/-/" in them, fills in no new file.
_GITHUB_FOLDER = re.compile(r"(https?://(?!gitlab\.)[^/]+/[^/]+/[^/]+)/(?:edit|blob|tree)/([^/]+)/(.*)")
_MKDOCS_GUESS = "edit/master/docs/"

SUGGEST_HINT = "write it like https://github.com/our-club/rules or keeper@example.org"


def destination_of(config: MkDocsConfig, suggest: str | None) -> Destination | None:
    """Returns None where nothing is set. Raises ValueError if `suggest` is no destination."""
    workflow = os.environ.get("RULEKEEPER_SUGGEST", "").strip()
    suggest = (suggest or workflow).strip()
    issues, mailbox = _on_github(suggest), _MAILBOX.fullmatch(suggest)
    if suggest and not (issues or mailbox):
        raise ValueError(f'"{suggest}" is neither a repository on GitHub nor one e-mail address')
    edit, create = _repository(config, _on_github(workflow) or issues)
    mail = f"mailto:{quote(mailbox[1], safe='@')}" if mailbox else ""
    return Destination(edit, create, issues and f"{issues}/issues/new", mail) if edit or suggest else None


def _on_github(address: str) -> str:
    found = _REPOSITORY.fullmatch(address)
    return f"https://github.com/{found[1]}" if found else ""


def _repository(config: MkDocsConfig, fallback: str) -> tuple[str, str]:
    """Returns the addresses that edit and that create a source."""
    branch = os.environ.get("RULEKEEPER_BRANCH")
    repository = _on_github(config.repo_url or "") or config.repo_url or fallback
    edit_uri = config.edit_uri_template.format("", "") if config.edit_uri_template else config.edit_uri
    if edit_uri is None and repository and not config.repo_url:
        return _addresses(repository, branch or "main", f"{RULES}/")
    if branch and edit_uri == _MKDOCS_GUESS and _on_github(repository):
        return _addresses(repository, branch, f"{RULES}/")
    docs = urljoin(f"{repository.rstrip('/')}/", edit_uri) if edit_uri else ""
    if not docs.startswith(("https://", "http://")):
        return "", ""
    docs_dir = Path(os.path.relpath(config.docs_dir, Path(config.config_file_path).parent)).as_posix()
    folder = re.sub(rf"(?<=/)(?:{re.escape(quote(docs_dir))}|docs|{RULES})/$", "", docs) + f"{RULES}/"
    github = _GITHUB_FOLDER.fullmatch(folder)
    return _addresses(github[1], unquote(github[2]), unquote(github[3])) if github else (folder, "")


def _addresses(repository: str, branch: str, folder: str) -> tuple[str, str]:
    return (
        f"{repository}/edit/{quote(branch)}/{quote(folder)}",
        f"{repository}/new/{quote(branch)}?filename={quote(folder, safe='')}",
    )
