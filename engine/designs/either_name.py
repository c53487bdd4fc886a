"""This package is `rollorhold` when installed, and `engine` in a checkout and in the app. A file may import either.

A second copy would have its own `Add` and `Bank`, which the running solver would not know. So the other name becomes an
alias: importing anything under it gives the module that is already in use.
"""

import sys
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

_OWN_NAME = __name__.partition(".")[0]
_OTHER_NAME = "engine" if _OWN_NAME == "rollorhold" else "rollorhold"


class _Alias(Loader):
    """In `sys.meta_path`, this is asked first about each module that is to be imported."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if _is_under_other_name(name) and find_spec(_own(name)):
            return ModuleSpec(name, self)
        return None

    def exec_module(self, module: ModuleType) -> None:
        """An import gives whatever stands in `sys.modules` once this returns."""
        sys.modules[module.__name__] = import_module(_own(module.__name__))


_ALIAS = _Alias()


def answer_to_either_name() -> None:
    """It lasts, since a turn may import something as late as a call of its `node`."""
    if _ALIAS in sys.meta_path:
        return
    for name in list(sys.modules):  # the installed command has imported a little of `rollorhold` to start the app
        if _is_under_other_name(name):
            del sys.modules[name]
    sys.meta_path.insert(0, _ALIAS)


def _is_under_other_name(name: str) -> bool:
    return name.partition(".")[0] == _OTHER_NAME


def _own(name: str) -> str:
    return _OWN_NAME + name.removeprefix(_OTHER_NAME)
