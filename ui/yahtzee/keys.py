"""The pads around the scorecard: the dice on the table, the throw, the move, and the keys that replace the game."""

from collections.abc import Sequence

from engine.yahtzee import Move
from ui.state.pad import Key, die, pad

from .scene import Scene
from .table import YahtzeeTable

_HAND_CSS = """
.pad, .pad:has(.lifted) { padding-top: 0.5rem; flex-wrap: nowrap }
.key.unthrown { padding: 0; border: 1.5px dashed var(--st-border-color); border-radius: 20%; background: none }
.key.lifted .die { translate: 0 var(--lift, -0.4rem); color: var(--on-advised, #fff) }
.key.lifted .die { background: var(--advised, var(--st-primary-color)) }
.key.lifted .die { border-color: var(--on-advised, var(--st-primary-color)) }
.key:last-child { margin-left: auto }
"""
_THROW_CSS = """
.pad { flex-wrap: nowrap; gap: 0; justify-content: space-between; margin-top: 0.2rem; padding: 0 }
.pad:has(.die) { --die: 2.2rem; border-radius: 0.5rem }
.pad:has(.die) { background: color-mix(in srgb, var(--st-primary-color) 14%, transparent) }
.key.bare, .key.erase, .key.wide { flex: 1; min-width: 0; min-height: 2.9rem }
.die { background: var(--st-background-color) }
.key.erase { padding: 0; border: none; background: none; font-size: 1.2rem }
"""


def above_the_card(table: YahtzeeTable, now: Scene, advice: Sequence[Move]) -> None:
    pad("Your dice", [*_hand(now, advice), table.undo_key()], css=_HAND_CSS)
    pad("The throw", _throw_keys(now, advice), css=_THROW_CSS)


def under_the_card(table: YahtzeeTable, now: Scene, advice: Sequence[Move]) -> None:
    """The keys that replace the game have a row to themselves, a whole row away from the boxes."""
    pad("Moves", [_play_key(now, advice) if now.view.has_dice else table.undo_key()])
    new_game, *way_back = table.game_keys()
    pad("Game", [new_game, Key("example", "Example", once=True), *way_back])


def _hand(now: Scene, advice: Sequence[Move]) -> list[Key]:
    """The dice on the table. A tap lifts one out to keep it, or puts it back."""
    lifted, keys = now.lifted(advice), []
    for place in range(5):
        tap, name = f"lift {place + 1}", f"Die {place + 1}"
        if place >= len(now.dice):
            keys.append(Key(tap, name=f"{name}, not thrown", look="unthrown"))
            continue
        face = now.dice[place]
        if place in lifted:
            keys.append(Key(tap, dice=(face,), name=f"{name} shows {face}, kept", look="lifted"))
        else:
            keys.append(Key(tap, dice=(face,), name=f"{name} shows {face}"))
    return keys


def _throw_keys(now: Scene, advice: Sequence[Move]) -> list[Key]:
    lacks_dice = bool(now.card.open) and len(now.dice) < 5
    can_roll = lacks_dice or now.can_reroll(advice)
    if now.seed is not None:
        return [Key("roll", "Roll", look="wide primary" if can_roll else "wide dim", shortcut="D", once=True)]
    faces = [die(face, f"die {face}", look="" if can_roll else "dim") for face in range(1, 7)]
    look = "erase" if now.dice else "erase dim"
    return [*faces, Key("erase", "⌫", name="Remove the last die", look=look, shortcut="Backspace")]


def _play_key(now: Scene, advice: Sequence[Move]) -> Key:
    label = "Keep these" if now.view.hides_advice else "Play this move"
    look = "" if advice or now.can_reroll(advice) else "dim"
    return Key("play", label, look=look, shortcut="P", once=True)
