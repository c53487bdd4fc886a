"""Where the caches are."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("ROLLORHOLD_CACHE") or user_cache_path("rollorhold", appauthor=False)).absolute()


def kernels_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder() / "kernels").absolute()
