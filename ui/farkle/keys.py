"""The companion's pads. Each keeps its place and size, so that no key comes to stand where another has just been."""

from collections import Counter
from collections.abc import Callable

from engine import farkle
from ui import palette
from ui.state import visit
from ui.state.pad import Key, die, pad

from .notation import GAME
from .table import ADDITIONS, POINTS, FarkleTable, dice_count

_THROW_CSS = """
.pad, .pad:has(.lifted) { flex-wrap: nowrap; gap: 0.3rem; padding-top: 0.4rem; --die: 2.2rem }
span.key { min-width: 0; min-height: 0 }
.key.slot { width: 2.2rem; height: 2.2rem; padding: 0; border: 1.5px dashed var(--st-border-color); border-radius: 20% }
button.key { margin-left: auto; padding: 0 0.4rem }
.key.lifted .die { border-color: var(--st-text-color); background: var(--st-text-color) }
.key.lifted .die { color: var(--st-background-color) }
@media (max-width: 350px) { .pad, .pad:has(.lifted) { gap: 0.15rem } }
"""
_DICE_CSS = ".pad { --die: min(3.1rem, 13vw) }"
# Blue is for rolling on, and orange for banking. This blue is darker than the charts', so that white can be read on it.
_COLOURS_CSS = f"""
.key.primary.roll {{ border-color: #0072b2; background: #0072b2; color: #fff }}
.key.primary.bank {{ border-color: {palette.ORANGE}; background: {palette.ORANGE}; color: #000 }}
"""
_WHOLE_TURN_CSS = """
.pad { gap: 0.3rem; padding: 0; font-size: min(0.9rem, 3.7vw) }
.pad.grid { grid-template-columns: repeat(4, minmax(0, 2fr)) minmax(0, 2.4fr) minmax(0, 3.6fr) }
"""
# There is room for three rows of moves and a glimpse of the fourth. Any more scroll inside the pad.
_MOVES_CSS = """
.pad { gap: 0.35rem; height: 10.1rem; padding: 2px; align-content: start; overflow-y: auto }
.key { min-height: 2.8rem; line-height: 1.1 }
.key.hint { grid-column: 1 / -1; font-size: 0.875rem; text-align: center }
.key.move { --die: 1.25rem; position: relative; flex-wrap: wrap; align-content: center; gap: 0.15rem }
.key.move .label { flex: 0 0 100%; font-size: 0.85rem; line-height: 1.2 }
.key.move kbd { position: absolute; top: 0.2rem; right: 0.4rem }
.die { border-width: 1px }
"""
_MOVE_SHORTCUTS = "ASDF"
_HINT = Key("", "Tap in the dice, and the moves appear here. Or add up the turn, and tap Bank.", look="hint")


def show(table: FarkleTable, ranked: list[farkle.Move], cost: Callable[[float], str], *, has_hint: bool) -> None:
    """The moves are unmarked if none is `ranked`. Until a throw is in, a hint may stand in their place."""
    game = table.record().now
    best_keep = ranked[0].keep if ranked else ()
    pad("The throw", [*_thrown(table, best_keep), table.undo_key()], css=_THROW_CSS)
    is_throwing = not (game.dice or game.result)
    pad("Dice", [die(face, look="" if is_throwing else "dim") for face in range(1, 7)], columns=6, css=_DICE_CSS)
    pad("A whole turn", _whole_turn(game, is_throwing), columns=6, css=_WHOLE_TURN_CSS + _COLOURS_CSS)
    moves = _moves(game, ranked, cost)
    pad("Moves", [_HINT] if is_throwing and has_hint else moves, columns=2, css=_MOVES_CSS + _COLOURS_CSS)


def _thrown(table: FarkleTable, keep: tuple[int, ...]) -> list[Key]:
    """The throw so far, with the dice to keep lifted, and a slot for each die that is still to come."""
    record = table.record()
    game = record.now
    if game.dice:
        throws = [event for event in record.events if isinstance(event, farkle.Event)]
        faces = throws[-1].dice  # in the order in which they were tapped
    else:
        faces = tuple(map(int, table.tapped_dice()))
    to_lift, keys = Counter(keep), []
    for face in faces:
        if to_lift[face]:
            to_lift[face] -= 1
            keys.append(Key("", dice=(face,), name=f"Thrown: {face}, keep it", look="lifted"))
        else:
            keys.append(Key("", dice=(face,), name=f"Thrown: {face}"))
    slots = 0 if game.result else game.dice_left - len(faces)
    return keys + [Key("", look="slot")] * slots


def _whole_turn(game: farkle.Game, is_throwing: bool) -> list[Key]:
    """The keys that enter a turn without its dice."""
    look = "" if is_throwing else "dim"
    points = sum(POINTS.get())
    total = game.turn_total + points
    bank = Key("bank", "Bank", name="Bank", look="dim", shortcut="B", once=True)
    if is_throwing and total:
        bank = bank._replace(label=f"Bank {total:,}", look="primary bank" if points else "")
    additions = [Key(f"+{more}", f"+{more:,}", look=look) for more in ADDITIONS]
    return [*additions, Key("bust", "Farkle", look=look, shortcut="X", once=True), bank]


def _moves(game: farkle.Game, ranked: list[farkle.Move], cost: Callable[[float], str]) -> list[Key]:
    """Best first. But keys that were drawn before their advice stay in place, since a finger may be on its way."""
    places: dict[farkle.Game, list[str]] = visit.kept("places of farkle's moves", dict)
    if game not in places:
        places.clear()
    if not game.dice:
        return []
    keys = [_priced(move, cost) for move in ranked] or [_unmarked(option) for option in farkle.options(game)]
    taps = places.setdefault(game, [key.tap for key in keys])
    place_of = {tap: place for place, tap in enumerate(taps)}
    keys.sort(key=lambda key: place_of.get(key.tap, len(taps)))
    return [key._replace(shortcut=_MOVE_SHORTCUTS[place : place + 1]) for place, key in enumerate(keys)]


def action(move: farkle.Move | farkle.Option) -> str:
    return f"bank {move.turn_total:,}" if move.action == "bank" else f"roll {dice_count(move.dice_left)}"


def _unmarked(move: farkle.Move | farkle.Option) -> Key:
    tap = GAME.write_event(farkle.Event(move.action, move.keep))
    name = f"Keep {farkle.spelled(move.keep)} and {action(move)}"
    return Key(tap, action(move).capitalize(), move.keep, name, "move", once=True)


def _priced(move: farkle.Move, cost: Callable[[float], str]) -> Key:
    key = _unmarked(move)
    price = cost(move.cost) if move.cost else "best"
    look = key.look if move.cost else f"{key.look} primary {move.action}"
    return key._replace(label=f"{key.label} · {price}", name=f"{key.name}: {price}", look=look)
