"""Compiled kernels on disk. The cache cannot go stale, and a damaged or unwritable one is only a miss.

numba's own cache checks a kernel's file and no other, so it would miss a change to a callee or a constant elsewhere.
Here each module's kernels have a folder that is named after all the source that the module imports. numba also numbers
a kernel's versions in an index, which two processes can corrupt. Here each version has a file with a name of its own.
"""

import ast
import hashlib
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature

from .folders import kernels_folder
from .storage import atomic_write

_RELATIVE_IMPORT = re.compile(r"^from \.[\w.]* import (?:\((?:[^#)]|#.*)*\)|.*)", re.MULTILINE)
_RUNTIME = Path(__file__).parent  # its only say in what is compiled is through a kernel's options


@cache
def fingerprint(file: Path) -> str:
    """A name that changes whenever `file` does, or any file that it imports, however indirectly."""
    reached, waiting = set(), {file}
    while waiting:
        reached |= waiting
        waiting = {imported for importer in waiting for imported in _imports(importer)} - reached
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(reached))).hexdigest()[:16]


@cache
def _imports(file: Path) -> list[Path]:
    """The files that a module's top level imports from its own project. A kernel can use nothing else of ours."""
    places = []
    statements = _RELATIVE_IMPORT.findall(file.read_text(encoding="utf-8"))  # parsing whole files would slow each start
    for node in ast.parse("\n".join(statements)).body:
        if isinstance(node, ast.ImportFrom):
            module = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            parts = [module / alias.name for alias in node.names]
            places += [_source(part) or _source(module) for part in parts]
    return [place for place in places if place and place.parent != _RUNTIME]


@cache
def _source(module: Path) -> Path | None:
    return next((file for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()), None)


class KernelCache:
    """One kernel's compiled versions, one for each signature. numba calls `load_overload` and `save_overload`."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._function, self._options = function, sorted(options.items())
        source = fingerprint(Path(function.__code__.co_filename))
        self.cache_path = kernels_folder() / f"{function.__module__}-{source}"

    def file(self, signature: Any) -> Path:
        """Where a version is kept. The name covers all that could change the machine code, besides our source."""
        function = self._function
        captured = dumps([cell.cell_contents for cell in function.__closure__ or ()])
        types = [kind.name for kind in normalize_signature(signature)[0]]
        what = (function.__code__.co_firstlineno, captured, types, self._options)
        compiler = (sys.version, numba.__version__, numba.config.OPT, numba.config.BOUNDSCHECK)
        processor = cpu_target.target_context.codegen().magic_tuple()
        digest = hashlib.sha256(repr((what, compiler, processor)).encode()).hexdigest()[:16]
        return self.cache_path / f"{function.__name__.strip('<>')}-{digest}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(Exception):  # zlib's checksum finds a damaged file, and unpickling can raise nearly anything
            stored = pickle.loads(zlib.decompress(self.file(signature).read_bytes()))
            compiled = CompileResult._rebuild(context, *stored)
            if compiled.signature.args == normalize_signature(signature)[0]:  # two types can share a name
                return compiled
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds an address that is good in this process only
            return
        with suppress(OSError, pickle.PicklingError):
            self.cache_path.mkdir(parents=True, exist_ok=True)
            with atomic_write(self.file(signature)) as file:
                file.write(zlib.compress(dumps(compiled._reduce()), level=1))
