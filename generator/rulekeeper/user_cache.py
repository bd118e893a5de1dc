"""Where work that can be redone is kept between runs: outside the project, so that none is ever shared."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path | None:
    """None where nothing can be kept, as with a read-only home folder."""
    folder = Path(os.environ.get("RULEKEEPER_CACHE") or user_cache_path("rulekeeper")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
