"""Compiled kernels on disk. The cache cannot go stale, and a damaged or unwritable one is only a miss.

Each compiled version is one file, with a checksum, named after its fingerprint. So two processes never share an index.

This stands in for numba's own cache, at the price of private imports. The public way, a locator class in
NUMBA_CACHE_LOCATOR_CLASSES, is not as safe. A locator chooses only a folder and a stamp, and in numba 0.62 and 0.68:

- An emptied file raises EOFError, a folder that cannot be written raises OSError, and one flipped bit changes answers.
- Two processes that save different versions at once give them one number. Later, a float runs the code for an int.
- The stamp is asked for as a kernel is defined, before the callees further down its file exist.
- The setting holds for the whole process, and so for the kernels of any program that imports us.
"""

import pickle
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature

from .fingerprint import fingerprint
from .folders import kernels_folder
from .storage import atomic_write

_VERSIONS = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
_SETTINGS = ["OPT", "BOUNDSCHECK", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT"]  # these change the code


class KernelCache:
    """One kernel's compiled versions, one for each signature. numba calls `load_overload` and `save_overload`."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        self.cache_path: Path = kernels_folder() / kernel.py_func.__module__

    def file(self, signature: Any) -> Path | None:
        """Where a version is kept. None if it has no fingerprint, and so must not be kept."""
        argument_types, return_type = normalize_signature(signature)
        settings = tuple(repr(getattr(numba.config, name)) for name in _SETTINGS)
        processor = self._kernel.targetctx.codegen().magic_tuple()
        digest = fingerprint((self._kernel, tuple(argument_types), return_type, _VERSIONS, settings, processor))
        if digest is None:
            return None
        name = self._kernel.py_func.__name__.strip("<>")
        return self.cache_path / f"{name}-{digest}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        file = self.file(signature)
        if file is None:
            return None
        with suppress(Exception):  # zlib's checksum finds a damaged file, and unpickling can raise nearly anything
            stored = pickle.loads(zlib.decompress(file.read_bytes()))
            compiled = CompileResult._rebuild(context, *stored)
            if compiled.signature.args == normalize_signature(signature)[0]:  # two classes can look alike
                return compiled
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        file = self.file(signature)
        if file is None or compiled.library.has_dynamic_globals:  # the latter are addresses in this process
            return
        with suppress(OSError, pickle.PicklingError):
            self.cache_path.mkdir(parents=True, exist_ok=True)
            with atomic_write(file) as draft:
                draft.write(zlib.compress(dumps(compiled._reduce()), level=1))
