"""Files that survive an interruption: atomic writes, and the cache of tables that take long to solve."""

import glob
import os
import time
import uuid
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
import psutil
from numpy.typing import NDArray

from .folders import cache_folder

Tables = dict[str, NDArray[Any]]
Stored = Mapping[str, NDArray[Any]]
Part = TypeVar("Part")

_LONGEST_WRITE_SECONDS = 3600


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only once it is whole and on the disk."""
    _remove_abandoned_drafts(path.parent, glob.escape(path.name))
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _remove_abandoned_drafts(folder: Path, pattern: str = "*") -> None:
    """A process that is killed outright cannot remove its own draft, so the next one to come by does."""
    with suppress(OSError):
        for draft in folder.glob(f".{pattern}.*.part"):
            writer = draft.suffixes[-2].lstrip(".")
            is_a_pid = writer.isdecimal() and len(writer) < 10  # psutil raises on a number that is too large
            has_ended = is_a_pid and not psutil.pid_exists(int(writer))
            if has_ended or time.time() - draft.stat().st_mtime > _LONGEST_WRITE_SECONDS:
                draft.unlink()


def table_path(name: str, version: int) -> Path:
    """Where a cached table lives. `name` spells out the rules; `version` rises when the layout or a value changes."""
    return cache_folder() / "tables" / f"{name}.v{version}.npz"


def load_tables(name: str, version: int) -> Tables | None:
    """The cached arrays, or None if they are missing or damaged (each one has a checksum)."""
    return load_part(name, version, lambda stored: {key: stored[key] for key in stored if key != "_names"})


def load_part(name: str, version: int, read: Callable[[Stored], Part]) -> Part | None:
    """Like `load_tables`, but only the arrays that `read` asks for come off the disk."""
    _remove_abandoned_drafts(cache_folder() / "tables")
    try:
        with table_path(name, version).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            is_whole = sorted(stored) == sorted([*stored["_names"], "_names"])  # a zip's own list has no checksum
            return read(stored) if is_whole else None
    except (OSError, KeyError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile):
        return None


def save_tables(name: str, version: int, tables: Stored) -> None:
    """Cache the arrays. A full or read-only disk costs a warning, never the result or an earlier copy."""
    path = table_path(name, version)
    contents: dict[str, Any] = {**tables, "_names": np.array(sorted(tables))}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            np.savez(file, **contents)
    except OSError as error:
        warnings.warn(f"{name} was solved but not cached in {path.parent}: {error.strerror}.", stacklevel=2)
