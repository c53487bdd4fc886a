"""The game at the table, as the link holds it, and what each tap does to it.

`game` is the rules, the starting scores and the events, joined by "~". So a game that has begun keeps its own rules
and players, whatever the controls say. `dice` is a throw that is half tapped in, and `points` a score likewise.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from engine import InvalidInput, farkle
from engine.errors import quoted
from engine.farkle import Event, Game
from engine.reading.text import parse_whole
from ui import words
from ui.state import link, undo

MAX_EVENTS = 2_000
ADDITIONS = (50, 100, 500, 1_000)
_LETTERS = {"throw": "t", "roll": "r", "bank": "b", "score": "s"}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}


@dataclass(frozen=True)
class Record:
    """`games` has the game at the start, and then after each of the `events`."""

    games: tuple[Game, ...]
    events: tuple[Event, ...] = ()

    @property
    def start(self) -> Game:
        return self.games[0]

    @property
    def now(self) -> Game:
        return self.games[-1]


def written(event: Event) -> str:
    """
    >>> written(Event("bank", (1, 5))), written(Event("score", points=650))
    ('b15', 's650')
    """
    return _LETTERS[event.kind] + ("".join(map(str, event.dice)) or str(event.points))


def stored(new_game: Callable[[], Game]) -> Record:
    return link.read("game", _parse, None) or Record((new_game(),))


def tapped_dice(game: Game) -> str:
    def parse(text: str) -> str:
        if game.dice or len(farkle.read_dice(text)) >= game.dice_left or not text.isdecimal():
            raise InvalidInput("It must be the start of the next throw, such as 155.")
        return text

    return link.read("dice", parse, "")


def tapped_points() -> int:
    return link.read("points", lambda text: farkle.require_points("It", parse_whole(text), 0, farkle.MAX_TURN_TOTAL), 0)


def on_tap(tap: str, new_game: Callable[[], Game]) -> None:
    """A tap is a die's face, a written keep, points such as "+50", or "bank", "bust", "undo" or "new"."""
    record = stored(new_game)
    game, dice, points = record.now, tapped_dice(record.now), tapped_points()
    if tap == "undo":
        _undo(record, dice, points)
    elif tap == "new":
        if record.events or dice or points:
            undo.checkpoint("game", "dice", "points")
            link.write(game=None, dice=None, points=None)
    elif game.result:
        return
    elif tap.isdecimal():
        _add_die(record, dice + tap, points)
    elif game.dice:
        if tap[1:].isdecimal() and tap[0] in "rb":
            _append(record, _event(tap))
    elif tap.startswith("+"):
        link.write(points=min(points + parse_whole(tap), farkle.MAX_TURN_TOTAL))
    elif tap == "bust" or (tap == "bank" and game.turn_total + points):
        _append(record, Event("score", points=game.turn_total + points if tap == "bank" else 0))


def _add_die(record: Record, dice: str, points: int) -> None:
    game = record.now
    if game.dice:
        raise InvalidInput(f"The throw has its {dice_count(len(game.dice))} already. Choose what to keep, or undo.")
    if points:
        raise InvalidInput(f"Bank the {points:,} points that you tapped in, or undo them, before tapping dice.")
    if len(dice) < game.dice_left:
        link.write(dice=dice)
    else:
        _append(record, _event(_LETTERS["throw"] + dice))


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _undo(record: Record, dice: str, points: int) -> None:
    """Take back the last tap. All that this needs is in the link, except the game before a new one."""
    if points:
        link.write(points=None)
    elif dice:
        link.write(dice=dice[:-1] or None)
    elif record.events:
        *earlier, last = record.events
        _store(record.start, earlier)
        if last.kind == "throw":
            link.write(dice=written(last)[1:-1] or None)
    else:
        undo.step_back()


def _append(record: Record, event: Event) -> None:
    record.now.after(event)  # which refuses an illegal one
    if len(record.events) >= MAX_EVENTS:
        raise InvalidInput(f"A game can have at most {words.count(MAX_EVENTS, 'move')}.")
    _store(record.start, [*record.events, event])


def _store(start: Game, events: list[Event]) -> None:
    parts = farkle.rules_to_link(start.rules), ".".join(map(str, start.scores)), ".".join(map(written, events))
    link.write(game="~".join(parts) if events else None, dice=None, points=None)


@lru_cache(maxsize=8)
def _parse(text: str) -> Record:
    if text.count("~") != 2 or len(text) > 10 * MAX_EVENTS:
        raise InvalidInput("It is not a game of Farkle.")
    rules, scores, events = text.strip().split("~")
    if events.count(".") >= MAX_EVENTS:
        raise InvalidInput(f"A game can have at most {words.count(MAX_EVENTS, 'move')}.")
    start = Game(farkle.rules_from_link(rules), tuple(map(parse_whole, scores.split("."))))
    if max(start.scores) >= start.rules.target:
        raise InvalidInput("A game cannot start at the target.")
    played = tuple(map(_event, events.split(".")))
    return Record(tuple(accumulate(played, Game.after, initial=start)), played)


def _event(text: str) -> Event:
    """The dice stay in the order in which they were tapped."""
    kind, digits = _KINDS.get(text[:1]), text[1:]
    if not kind or not digits.isdecimal():
        raise InvalidInput(f"{quoted(text)} is not a move.")
    return Event(kind, points=parse_whole(digits)) if kind == "score" else Event(kind, tuple(map(int, digits)))
