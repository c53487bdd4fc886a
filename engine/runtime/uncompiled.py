"""The one way to run a kernel without compiling it, besides turning the compiler off for the whole process."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def without_waiting(kernel: Function) -> Function:
    """The kernel if it is ready, and otherwise its source as plain Python. Both do the same arithmetic."""
    is_ready = getattr(kernel, "signatures", True)  # a function that is not a kernel is always ready
    if is_ready:
        return kernel
    quietly = np.errstate(all="ignore")  # compiled, a division by zero gives no warning
    return cast(Function, quietly(_plain(kernel)))


@cache
def _plain(kernel: Any) -> FunctionType:
    """A copy of the kernel's source function, in which the kernels that it calls are plain too."""
    source = kernel.py_func
    used = {name: source.__globals__.get(name) for name in source.__code__.co_names}
    twins = {name: _plain(value) for name, value in used.items() if hasattr(value, "py_func")}
    return FunctionType(source.__code__, source.__globals__ | twins)
