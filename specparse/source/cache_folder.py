"""Where specparse keeps what it can always compute again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """`SPECPARSE_CACHE_DIR`, or the user's cache folder. It may not exist, or be writable."""
    if chosen := os.environ.get("SPECPARSE_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("specparse", appauthor=False)
