"""The tap pad: dice, moves, or the cells of a board. A page applies its taps with `taps.apply`."""

from collections.abc import Iterable
from typing import NamedTuple

from .taps import component


class Key(NamedTuple):
    """One button. It shows its `dice`, as real faces, and then its `label`.

    No key is ever disabled, since a quick visitor taps it before the page has been redrawn. The look "dim" says that
    it would do nothing now. The other looks are "primary", "quiet" and "lifted", and any that the pad's `css` styles.
    """

    tap: str  # what the page's handler is given; a key with none is only a picture
    label: str = ""
    dice: tuple[int, ...] = ()
    name: str = ""  # for a screen reader; by default the label, or else the dice's numbers
    look: str = ""  # words with spaces between them
    shortcut: str = ""  # a letter, a number of any length, or a name such as "Backspace"; or several, with spaces
    cell: tuple[int, int] | None = None  # its column and row from 1, in a pad that has columns
    once: bool = False  # it ends a throw or a turn, so a double tap on it counts as one


def die(face: int, tap: str | None = None, look: str = "") -> Key:
    """A die that is named by its number, and that its number on the keyboard presses."""
    return Key(str(face) if tap is None else tap, dice=(face,), look=look, shortcut=str(face))


def pad(title: str, keys: Iterable[Key], *, columns: int = 0, css: str = "") -> None:
    """Draw keys in a row that wraps, or in a grid of equal `columns`. The `title` must be unique on the page."""
    data = {"title": title, "keys": [key._asdict() for key in keys], "columns": columns, "css": css}
    component("pad")(key=f"pad {title}", data=data)
