"""Files that survive an interruption: atomic writes, and the cache of tables that take long to solve."""

import os
import tempfile
import uuid
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Tables = dict[str, NDArray[Any]]
Stored = Mapping[str, NDArray[Any]]
Part = TypeVar("Part")


def cache_folder() -> Path:
    return Path(os.environ.get("ROLLORHOLD_CACHE") or user_cache_path("rollorhold", appauthor=False))


def is_writable(folder: Path) -> bool:
    """Create `folder` if need be, and try writing to it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"\0")
    except OSError:
        return False
    return True


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def table_path(name: str, version: int) -> Path:
    """Where a cached table lives. `name` spells out the rules; `version` rises when the layout or a value changes."""
    return cache_folder() / "tables" / f"{name}.v{version}.npz"


def load_tables(name: str, version: int) -> Tables | None:
    """The cached arrays, or None if they are missing or damaged (each one has a checksum)."""
    return load_part(name, version, lambda stored: {key: stored[key] for key in stored if key != "_names"})


def load_part(name: str, version: int, read: Callable[[Stored], Part]) -> Part | None:
    """Like `load_tables`, but only the arrays that `read` asks for come off the disk."""
    try:
        with table_path(name, version).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            return read(stored) if sorted([*stored["_names"], "_names"]) == sorted(stored) else None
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
