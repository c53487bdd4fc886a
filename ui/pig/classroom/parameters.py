"""The parameters of the Classroom's links: the teacher's, a pupil's, and the one that a class is shown."""

from typing import Any
from urllib.parse import urlencode

from engine.reading.text import parse_whole
from ui.state.parameters import Flag, OneOf, Parameter, Parsed, Text
from ui.state.visit import Address

VIEW = OneOf("view", "room", options={"room": "A room", "wall": "A room's board", "sheet": "A pasted sheet"})
CODE = Text("code", "")

TEACHER = Text("teacher", "")
LESSON = Text("lesson", "")
THEORY = Flag("theory", False)
NAMES = Flag("names", True)
REMOVED = Parsed[frozenset[str]](
    "removed", frozenset(), read=lambda text: frozenset(text.split(".")), write=lambda ids: ".".join(sorted(ids))
)

PUPIL = Text("pupil", "")
NICKNAME = Text("nickname", "")
GUESS = Parsed[int | None]("guess", None, read=parse_whole)
MOVES = Text("moves", "")
SEAL = Text("seal", "")

OF_THE_TEACHER = (TEACHER, LESSON, THEORY, NAMES, REMOVED)
OF_A_PUPIL: tuple[Parameter[Any], ...] = (PUPIL, NICKNAME, GUESS, MOVES, SEAL)  # in the order of a slip's fields


def wall_address(code: str) -> Address:
    """A room's board without names or controls."""
    return CODE.entry(code) | VIEW.entry("wall")


def path_of(address: Address) -> str:
    """From the app's Home."""
    return f"classroom?{urlencode(address)}"
