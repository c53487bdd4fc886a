"""`@kernel`: a function that numba compiles on first use, that releases the GIL, and that is cached on disk.

With NUMBA_DISABLE_JIT=1 in the environment, every kernel stays a plain function that a debugger can step through.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np

from .dispatcher import InnerKernel, Kernel

Function = TypeVar("Function", bound=Callable[..., Any])

_TINY_STEPS = 2_000  # Python takes a few milliseconds over so many
_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "no_cfunc_wrapper": True,
    # Left unsaid, these four would be taken from whichever kernel happened to call first, and be cached like that.
    "error_model": "numpy",
    "fastmath": False,
    "forceinline": False,
    "_nrt": True,
}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    """Compile a function on first use. Options such as `inline="always"` go to numba.

    Division follows IEEE 754 and never raises. `parallel=True` is not for this code: with numba's default
    threading layer, two visitors at once abort the server.
    """
    if function:
        return _compiled(Kernel, function, options)
    return lambda function: _compiled(Kernel, function, options)


def inner(function: Function) -> Function:
    """A kernel that is meant for other kernels to call. It compiles sooner, and tests can still call it."""
    return _compiled(InnerKernel, function, {})


def inlined(function: Function) -> Function:
    """A kernel for the hottest loops: merged into its caller, with no reference counting, so it cannot allocate."""
    return _compiled(InnerKernel, function, {"forceinline": True, "_nrt": False})


def without_waiting(loop: Function, steps: int) -> Function:
    """A kernel, or for a tiny job its plain Python, if that spares the wait for the compiler.

    It is for a kernel that calls no other. Without `fastmath`, both give the same bits.
    """
    if not isinstance(loop, Kernel) or loop.signatures or steps > _TINY_STEPS:
        return loop
    return cast(Function, np.errstate(all="ignore")(loop.py_func))


def _compiled(kind: type[Kernel], function: Function, options: dict[str, Any]) -> Function:
    return function if numba.config.DISABLE_JIT else cast(Function, kind(function, {}, _OPTIONS | options))
