"""Pig's dice on the screen: the keys that make a move, and the throws of the latest turns as faces."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from engine import pig
from engine.charts.pig_house import outcome_label
from engine.pig import Event, GameState
from engine.record import Correction, Record
from ui import palette
from ui.state.pad import Key, die, pad

Move = tuple[GameState, Event]
"""An event, with the game as it stood before it."""

NOT_THROWN = Key("", dice=(5,), name="A die, not yet thrown", look="throws dim")

# A row of throws never wraps, or it would move the keys below it. A long one loses its first dice off the left.
THROWS_CSS = """
.pad .key.throws { justify-content: flex-end; justify-self: start; max-width: 100%; min-width: 0; min-height: 0;
                   padding: 0; overflow: hidden; white-space: nowrap }
.pad .key.throws .label { flex: none }
.pad .key.lost .die:nth-last-child(2) { border-color: RED; color: RED }
""".replace("RED", palette.RED)
HOLD_CSS = f"""
.key.hold {{ border-color: {palette.ORANGE}; background: {palette.ORANGE}; color: #171614 }}
.key.hold kbd {{ opacity: 1 }}
"""

_ROWS = 2
_TURNS_CSS = f"""{THROWS_CSS}
.pad.grid {{ grid-template: repeat({_ROWS}, 2rem) / 5rem minmax(0, 1fr); gap: 0.25rem; padding: 0 }}
.pad .key.throws {{ --die: 1.85rem; gap: 0.25rem }}
.pad .key.throws .die {{ background: none }} /* so that they do not look like keys */
.pad .key.whose {{ display: block; min-height: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }}
"""


class Turn(NamedTuple):
    seat: int
    moves: list[Move]


def roll_key(label: str = "Roll", *, may_roll: bool) -> Key:
    return Key("roll", label, look="primary" if may_roll else "dim", shortcut="D", once=True)


def hold_key(*, may_hold: bool) -> Key:
    """Its pad needs `HOLD_CSS`."""
    return Key("hold", "Hold", look="hold" if may_hold else "dim", shortcut="H", once=True)


def throw_keys(thrown: pig.Die) -> list[Key]:
    """A plain die is drawn as its faces. Any other has a key for each outcome, which typing its points presses."""
    outcomes = {str(event): outcome for event, outcome in enumerate(thrown.outcomes)}
    faces = faces_of_outcomes(thrown)
    if faces and len(faces) == 6:
        keys = [die(face, str(faces.index(face))) for face in sorted(faces)]
    else:
        adding = {outcome.points: tap for tap, outcome in outcomes.items() if outcome.effect is pig.Effect.ADD}
        spare = next((str(digit) for digit in (1, 0) if digit not in adding), "")
        shortcuts = {"0": spare}  # the first outcome is usually a bust
        shortcuts |= {tap: str(points) for points, tap in adding.items()}
        keys = [Key(tap, outcome_label(outcome), shortcut=shortcuts.get(tap, "")) for tap, outcome in outcomes.items()]
    return [key._replace(once=not outcomes[key.tap].effect.adds) for key in keys]


@lru_cache(maxsize=64)
def faces_of_outcomes(thrown: pig.Die) -> tuple[int, ...] | None:
    """The face behind each outcome, for a fair die of which one face ends the turn and the rest add their numbers.

    >>> faces_of_outcomes(pig.Die.fair(4, bust=[3])), faces_of_outcomes(pig.Die.fair(4, bust=[1, 3]))
    ((3, 1, 2, 4), None)
    """
    first, *others = thrown.outcomes
    adding = [outcome.points for outcome in others if outcome.effect is pig.Effect.ADD]
    unused = set(range(1, len(thrown.outcomes) + 1)) - set(adding)
    is_fair = len({outcome.weight for outcome in thrown.outcomes}) == 1
    if not is_fair or first.effect.adds or len(unused) != 1:
        return None
    return (*unused, *adding)


def told(game: GameState, event: Event) -> str:
    if event == "hold":
        return f"held {game.turn_total}"
    outcome = game.outcome(event)
    if game.rules.is_thrown_again(outcome, game.turn_total):
        return f"{outcome_label(outcome)} (thrown again)"
    return outcome_label(outcome)


def as_faces(moves: Sequence[Move], whose: str) -> Key:
    """The picture of one turn, for a pad with `THROWS_CSS`. Where the faces are not known, it is in words."""
    game, last = moves[-1]
    in_words = ", ".join(told(*move) for move in moves)
    name = f"{whose}: {in_words}"
    faces = faces_of_outcomes(game.rules.die)
    if faces is None:
        return Key("", in_words, name=name, look="throws")
    dice = tuple(faces[event] for _, event in moves if event != "hold")
    if not game.ends_turn(last):
        return Key("", dice=dice, name=name, look="throws")
    return Key("", told(game, last).lower(), dice, name, look="throws" if last == "hold" else "throws lost")


def latest_turns(record: Record[Any, Event]) -> list[Turn]:
    """The last two that have a move, the earlier first. A turn in hand belongs to whoever is now on move."""
    turns: list[Turn] = []
    for place in reversed(range(len(record.events))):
        before, event = record.games[place], record.events[place]
        if isinstance(event, Correction):
            continue
        if before.ends_turn(event):
            if len(turns) == _ROWS:
                break
            turns.insert(0, Turn(before.mover, []))
        elif not turns:
            turns.append(Turn(record.now.mover, []))
        turns[0].moves.insert(0, (before, event))
    return turns


def draw_turns(turns: Sequence[tuple[str, Turn]]) -> None:
    """A row for each turn, after the name that goes with it. It is as high with no turn as with two."""
    keys = []
    for whose, turn in turns:
        keys += [Key("", whose, look="whose"), as_faces(turn.moves, whose)]
    pad("The latest turns", keys or [NOT_THROWN], columns=2, css=_TURNS_CSS)
