"""Where Getaway keeps things on the user's machine."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Games and trained weights. GETAWAY_DATA moves it."""
    return Path(os.environ.get("GETAWAY_DATA") or platformdirs.user_data_path("getaway", appauthor=False))


def cache_folder() -> Path:
    """Compiled kernels, which can be deleted at any time. GETAWAY_CACHE moves it."""
    return Path(os.environ.get("GETAWAY_CACHE") or platformdirs.user_cache_path("getaway", appauthor=False))
