"""The pads around the scorecard: the dice and their move, the throw, and the keys that replace the game."""

from collections.abc import Sequence

from engine.yahtzee import Move
from ui.state.pad import Key, die, pad

from .scene import Scene
from .table import YahtzeeTable

_HAND_CSS = """
.pad, .pad:has(.lifted) { padding: 0.45rem 0 0; flex-wrap: nowrap; gap: 0 }
.key:nth-child(-n + 5) { flex: 0 1 2.9rem; min-width: 0; padding: 0 2px; border: none; background: none }
.key:nth-child(-n + 5) { container-type: inline-size; --die: 100cqw }
.key.unthrown::before { content: ""; box-sizing: border-box; width: var(--die); height: var(--die) }
.key.unthrown::before { border: 1.5px dashed var(--st-border-color); border-radius: 20% }
.key.lifted .die { translate: 0 var(--lift, -0.4rem); color: var(--on-advised, var(--st-background-color)) }
.key.lifted .die { background: var(--advised, var(--st-text-color)); border-color: var(--st-text-color) }
.key:nth-child(n + 6) { position: relative; flex: none; padding: 0 0.3rem; font-size: 0.85rem; line-height: 1.1 }
.key:nth-child(6) { width: 4.2rem; margin: 0 0.3rem 0 auto }
kbd { position: absolute; right: 0.2rem; bottom: 0; font-size: 0.65rem }
"""
_THROW_CSS = """
.pad { flex-wrap: nowrap; gap: 0; justify-content: space-between; margin-top: 0.25rem; padding: 0 }
.pad:has(.die) { --die: 2.2rem; border-radius: 0.5rem }
.pad:has(.die) { background: color-mix(in srgb, var(--st-primary-color) 14%, transparent) }
.key.bare, .key.erase, .key.wide { flex: 1; min-width: 0; min-height: 2.9rem }
.die { background: var(--st-background-color) }
.key.erase { padding: 0; border: none; background: none; font-size: 1.2rem }
"""


def above_the_card(table: YahtzeeTable, now: Scene, advice: Sequence[Move]) -> None:
    pad("Your dice", [*_hand(now, advice), _play_key(now, advice), table.undo_key()], css=_HAND_CSS)
    pad("The throw", _throw_keys(now, advice), css=_THROW_CSS)


def under_the_card(table: YahtzeeTable, now: Scene) -> None:
    """The keys that replace the game have a row to themselves, a whole row away from the boxes."""
    new_game, *way_back = table.game_keys()
    keys = [new_game, Key("example", "Example", once=True), *way_back]
    pad("Game", keys if now.view.has_dice else [table.undo_key(), *keys])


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
