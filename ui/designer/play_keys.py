"""The pads of a Designer's game. Each keeps one height for the whole game, so that no key moves under a finger."""

from collections.abc import Mapping, Sequence

from engine import push_luck
from ui.state.pad import Key, pad

from .play_table import BEGIN, MOVE

_LETTERS_ACROSS = 50  # on a phone
_MOST_COLUMNS = 5
_MOST_ROWS = 3  # any more are reached by scrolling the pad

_TOLD_CSS = """
.pad.grid { grid-template-columns: 4.6rem minmax(0, 1fr); grid-auto-rows: 2.1rem; gap: 0.15rem; padding: 0 }
.pad .key { min-height: 0; height: 100%; justify-content: start; border: none; font-size: 0.85rem; line-height: 1.2 }
.pad .key.whose { font-weight: 600 }
.pad .label { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
              overflow-wrap: anywhere }
"""
_MOVES_CSS = """
.pad.grid { height: calc(ROWS * 3.05rem - 0.3rem); max-width: 44rem; grid-auto-rows: 2.75rem; gap: 0.3rem;
            align-content: start; overflow-y: auto }
.pad .key { height: 100%; overflow: hidden; line-height: 1.15; overflow-wrap: anywhere; font-size: SIZE }
.pad .key.whole { grid-area: 1 / 1 / span WHOLE / -1 }
"""


def draw_told(lines: Mapping[str, str]) -> None:
    """Plain text after each name. A pad shows it as it was typed."""
    keys = []
    for whose, line in lines.items():
        keys += [Key("", whose, look="whose"), Key("", line)]
    pad("The latest turns", keys, columns=2, css=_TOLD_CSS)


def draw_moves(keys: Sequence[Key], outline: push_luck.Outline) -> None:
    """There is room for the turn's largest Choice."""
    fitting = max(_LETTERS_ACROSS // (outline.longest_label + 2), 2)
    columns = max(min(outline.most_moves, fitting, _MOST_COLUMNS), 1)
    needed = max(-(-outline.most_moves // columns), 1)
    rows = needed if needed <= _MOST_ROWS else _MOST_ROWS - 0.5  # half a row shows that there are more
    css = _MOVES_CSS.replace("ROWS", str(rows)).replace("WHOLE", str(int(rows)))
    pad("Moves", keys, columns=columns, css=css.replace("SIZE", "0.9rem" if columns > 3 else "1rem"))


def move_keys(labels: Sequence[str], best: int | None) -> list[Key]:
    """A move's number on the keyboard presses it. The `best` is marked, if it is given."""
    return [
        Key(MOVE + label, label, look="primary" if place == best else "", shortcut=str(place + 1), once=True)
        for place, label in enumerate(labels)
    ]


def begin_key(label: str, *, is_live: bool = True) -> Key:
    """It fills the pad."""
    if not is_live:
        return Key(BEGIN, label, look="whole dim", once=True)
    return Key(BEGIN, label, look="whole primary", shortcut="D", once=True)
