"""A game from a file of one's own: Python that describes a turn, or a bag's file.

This runs the file's code. So its path must come from the person who runs the program, never from a visitor.
"""

import inspect
import re
import sys
from dataclasses import replace
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InvalidInput, quoted
from ..push_luck import Rules, Turn
from ..reading.spreadsheet import located
from ..reading.text import decode, read_file
from .bag_files import bag_from_toml
from .either_name import answer_to_either_name
from .shelf import Design
from .stand_in import blamed, stand_in

GAME_VARIABLE = "ROLLORHOLD_GAME"
"""The environment variable in which `rollorhold app --game` hands the path to the app."""

_MODULE = "rollorhold_game"
_WITH_A_NAME = re.compile(r"(.+\.py):(\w+)", re.IGNORECASE)


def load(path: str | PathLike[str]) -> Design:
    """The game in a file. Until the file changes, it is not run again, and gives equal rules.

    In a Python file, that is its `Rules`, or else its object with `start` and `node`, or else its class with them.
    If there are several, a path such as "games.py:Pig" says which. Any other file is read as a bag's.
    """
    named = _WITH_A_NAME.fullmatch(fspath(path))
    file = Path(named[1] if named else path)
    return _design(file.absolute(), read_file(file), named[2] if named else None)


@lru_cache(maxsize=4)
def _design(file: Path, contents: bytes, name: str | None) -> Design:
    with located(file.name):
        if file.suffix.lower() != ".py":
            return Design(file.stem, _bag(contents))
        module = _run(file, decode(contents))
        found = _named(module, name) if name else _only_game(module, file)
        rules = found if isinstance(found, Rules) else _rules_for(found, file)
        title = file.stem if rules.turn is module else type(rules.turn).__name__
        second_turn = None if rules.second_turn is None else stand_in(rules.second_turn, file)
        return Design(title, replace(rules, turn=stand_in(rules.turn, file), second_turn=second_turn))


def _bag(contents: bytes) -> Rules:
    if "tokens" not in decode(contents).lower():
        raise InvalidInput("A game is a Python file whose name ends in .py, or a bag's file, which lists its tokens.")
    return bag_from_toml(contents)


def _run(file: Path, source: str) -> ModuleType:
    """Run the file as a module, which can import the files beside it."""
    answer_to_either_name()
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    module = ModuleType(_MODULE)
    module.__file__ = str(file)
    sys.modules[_MODULE] = module  # a dataclass looks its module up
    with blamed(file):
        exec(compile(source, file, "exec"), vars(module))
    return module


def _named(module: ModuleType, name: str) -> Any:
    if name not in vars(module):
        raise InvalidInput(f"Nothing in it is called {quoted(name)}.")
    return vars(module)[name]


def _only_game(module: ModuleType, file: Path) -> Any:
    things = vars(module)
    rules = {name: thing for name, thing in things.items() if isinstance(thing, Rules)}
    with_a_node = {name: thing for name, thing in things.items() if _has_a_node(thing)}
    classes = {name: thing for name, thing in with_a_node.items() if isinstance(thing, type)}
    objects = {name: thing for name, thing in with_a_node.items() if name not in classes}
    own_classes = {name: thing for name, thing in classes.items() if thing.__module__ == _MODULE}

    candidates: dict[str, Any] = rules or objects or own_classes or classes
    names = list({id(thing): name for name, thing in candidates.items()}.values())  # one thing may have two
    if len(names) > 1:
        raise InvalidInput(f"It has several games: {', '.join(names)}. Which one? Say so as in {file.name}:{names[0]}")
    if names:
        return candidates[names[0]]
    if callable(things.get("node")):
        return module
    raise InvalidInput("It has no turn. Write a class with a `start` state and a method `node(self, state)`.")


def _has_a_node(thing: object) -> bool:
    is_imported_whole = isinstance(thing, ModuleType)
    return thing is not Turn and not is_imported_whole and inspect.getattr_static(thing, "node", None) is not None


def _rules_for(found: Any, file: Path) -> Rules:
    with blamed(file):
        if not isinstance(found, type):
            return Rules(found)
        parameters = inspect.signature(found).parameters.values()
        named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        if needed := [each.name for each in named if each.default is each.empty]:
            advice = f"Give it a default, or add a line such as: turn = {found.__name__}({needed[0]}=...)"
            raise InvalidInput(f"{found.__name__} needs a value for {needed[0]}. {advice}")
        return Rules(found())
