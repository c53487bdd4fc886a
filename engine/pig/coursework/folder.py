"""The submissions in a folder, and whose they are, as course sites export them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...errors import InvalidInput, TooLarge
from .names import printable

MAX_FILES = 5_000
_LITTER = re.compile(
    r"\.DS_Store|__MACOSX|\._.*|Thumbs\.db|desktop\.ini|__pycache__|\.ipynb_checkpoints|\.git"
    r"|~\$.*|\.~lock\..*#",  # while a spreadsheet has a file open
    re.IGNORECASE,
)
_COURSE_SITES = [  # each finds the student in the name of a file or a folder
    re.compile(r"(.+?)_\d+_assignsubmission_.*"),  # Moodle
    re.compile(r".+_([^_]+)_attempt_\d{4}(?:-\d\d){5}.*"),  # Blackboard
    re.compile(r"([^\W\d_]+)(?:_LATE|_late)?_\d{3,}_\d{4,}_.+"),  # Canvas
]


class Submission(NamedTuple):
    path: Path
    file: str  # the path within the folder
    name: str  # of the student, as far as the path tells
    is_named_by_site: bool  # so `name` is the student's whole name, and nothing else


def submissions_in(folder: Path, key: Path | None = None) -> list[Submission]:
    """Every file but the `key` and system litter. A subfolder that is empty, or cannot be opened, counts as one."""
    if folder.is_file():
        raise InvalidInput(f"{folder} is a file. Give a folder of submissions, and unpack an archive first.")
    try:
        paths = list(islice(_files_among(_entries(folder)), MAX_FILES + 1))
    except OSError as error:
        raise InvalidInput(f"Cannot read {folder}: {error.strerror}.") from None
    if len(paths) > MAX_FILES:
        raise TooLarge(f"{folder} has more than {MAX_FILES:,} files. Is it the folder of submissions?")
    if key:
        paths = [path for path in paths if path.name != key.name or path.parent.resolve() != key.parent.resolve()]
    if not paths:
        raise InvalidInput(f"There are no submissions in {folder}.")
    top = _top_of(folder, paths)
    return [_submission(path, folder, top) for path in paths]


def _entries(folder: Path) -> list[Path]:
    entries = [entry for entry in folder.iterdir() if not _LITTER.fullmatch(entry.name)]
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def _files_among(entries: list[Path]) -> Iterator[Path]:
    """A link to a folder is not followed, since it could lead round in a circle."""
    for entry in entries:
        try:
            inside = [] if entry.is_symlink() else _entries(entry)
        except OSError:  # it is a file, or a folder that cannot be opened
            inside = []
        yield from _files_among(inside) if inside else [entry]


def _top_of(folder: Path, paths: list[Path]) -> Path:
    """The folder that has an entry for each student. Unpacking an archive often puts it inside another."""
    shared = [parent for parent in paths[0].parents if all(path.is_relative_to(parent) for path in paths)]
    return shared[0] if len(paths) > 1 else folder


def _submission(path: Path, folder: Path, top: Path) -> Submission:
    """An archive from another system can leave bytes in a name that are no text. They are shown as escapes."""
    parts = path.relative_to(folder).parts
    file = printable("/".join(parts))
    for part in parts:
        for site in _COURSE_SITES:
            if found := site.fullmatch(part):
                return Submission(path, file, printable(found[1]), is_named_by_site=True)
    first, *deeper = path.relative_to(top).parts
    name = first if deeper else path.stem
    return Submission(path, file, printable(name), is_named_by_site=False)
