"""Our own source files: whether one has changed since this process began, and the program in one."""

import ast
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType

from . import LOADED_AT

_RUNTIME = Path(__file__).parent  # its only say in what is compiled is through a kernel's options


@cache
def with_imports(file: Path) -> list[CodeType] | None:
    """The code of `file` and of all that it imports, however indirectly, without comments or docstrings.

    None if a file cannot be read, or has changed, since this process may then be running different code.
    """
    files = [file]
    programs = []
    try:
        for source in files:  # the list grows as we go
            tree = ast.parse(source.read_bytes())
            if has_changed(source):
                return None
            programs.append(compile(tree, source, "exec", optimize=2))  # this level drops docstrings
            for imported in _relative_imports(source, tree):
                if imported not in files and imported.parent != _RUNTIME:
                    files.append(imported)
    except (OSError, SyntaxError, ValueError):
        return None
    return programs


def has_changed(file: Path) -> bool:
    """A copy may keep its original's `mtime`, but not its `ctime`. A date in the future is not a change."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return True
    return any(LOADED_AT < moment <= time.time() for moment in (status.st_mtime, status.st_ctime))


def _relative_imports(file: Path, tree: ast.Module) -> Iterator[Path]:
    """The engine imports itself in no other way."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                if source := _source(module / alias.name) or _source(module):
                    yield source


def _source(module: Path) -> Path | None:
    for file in (module.with_suffix(".py"), module / "__init__.py"):
        if file.is_file():
            return file
    return None
