"""Takes out of the seasons' files whatever has been withdrawn from the ledger."""

from pathlib import Path

from msgspec.structs import replace

from rulekeeper.history import load_ledger
from rulekeeper.seasons.store import Store
from rulekeeper.seasons.withdrawal import left_of_chapter, with_chapters


def redact_seasons(history: Path) -> None:
    """Hidden seasons too. Changed files get new names, and pictures that no rule shows are deleted."""
    store, (ledger, _) = Store(history), load_ledger(history)
    outdated = []
    for name, season in store.seasons().items():
        chapters = {chapter: store.chapter(chapter) for chapter in season.root.chapters()}
        left = {key: left_of_chapter(ledger, chapter) for key, chapter in chapters.items()}
        if renamed := {key: store.add_chapter(left[key]) for key in chapters if left[key] != chapters[key]}:
            root = with_chapters(season.root, renamed, store)
            store.add_season(replace(season, root=root), int(name.partition("-")[0]))
            outdated.append(name)
    store.write()
    store.delete(outdated)
