"""Takes out of the seasons' files whatever has been withdrawn from the ledger."""

from pathlib import Path

from msgspec.structs import replace

from rulekeeper.history import load_ledger
from rulekeeper.seasons.store import Store
from rulekeeper.seasons.withdrawal import left_of_chapter, left_of_folder, pages_gone, with_chapters


def redact_seasons(history: Path) -> None:
    """Takes withdrawn words out of the stored seasons, hidden ones included.

    Changed files get new names, and pictures that no rule shows are deleted.
    """
    store, (ledger, _) = Store(history), load_ledger(history)
    gone, outdated = pages_gone(ledger), []
    for name, season in store.seasons().items():
        chapters = {chapter: store.chapter(chapter) for chapter in season.root.chapters()}
        left = {key: left_of_chapter(ledger, gone, chapter) for key, chapter in chapters.items()}
        renamed = {key: store.add_chapter(left[key]) for key in chapters if left[key] != chapters[key]}
        root = with_chapters(left_of_folder(season.root, gone, left, store), renamed)
        if root != season.root:
            store.add_season(replace(season, root=root), int(name.partition("-")[0]))
            outdated.append(name)
    store.write()
    store.delete(outdated)
