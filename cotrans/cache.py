"""The user's folder for downloads."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """Return a subfolder of $COTRANS_CACHE or of the platform's cache, creating it."""
    folder = Path(os.environ.get("COTRANS_CACHE") or user_cache_path("cotrans")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
