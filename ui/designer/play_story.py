"""A Designer's game in words: the latest turns, and the review of all its moves."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from engine import push_luck
from engine.push_luck import Event, Game
from engine.record import Record
from engine.review import Step
from engine.review import review as review_with
from ui.table import review

_LETTERS = 76  # in the two lines that a phone has for a turn


class Played(NamedTuple):
    """An event, between the games before it and after it."""

    before: Game
    event: Event
    after: Game


def latest_turn(record: Record[Game, Event], seat: int) -> str:
    """As many of the last throws of a player's latest turn as there is room for, and how it ended, if it has."""
    played: list[Played] = []
    for place in reversed(range(len(record.events))):
        event = record.events[place]
        if record.games[place].mover == seat and isinstance(event, int | None):
            played.insert(0, Played(record.games[place], event, record.games[place + 1]))
        elif played:
            break
    if not played:
        return "No turn yet"
    ending = _ending(played[-1].after)
    phrases = [phrase for each in played for phrase in _phrases(each)]
    return " · ".join(filter(None, [_the_last_of(phrases, _LETTERS - len(ending)), ending]))


def show_review(record: Record[Game, Event], judge: push_luck.ByTheRace, names: Sequence[str], seat: int) -> None:
    """To judge every move takes longer than a tap may. So that waits until the game ends, or a fold is opened."""
    if not record.events:
        return
    judged = cache(partial(review_with, record, judge, seat))
    if record.now.result:
        review.of_a_race(judged(), names, "Exact")
        review.mistakes(judged(), names, _position)
    review.every_move(judged, names, _move)


def _phrases(played: Played) -> list[str]:
    """Of two moves, what follows nearly always shows which was made. Of more, the move is named."""
    before, event, after = played
    if event is not None and len(before.labels) > 2:
        return [f"Chose “{before.labels[event]}”", *after.throws]
    return after.throws


def _ending(game: Game) -> str:
    if not game.ended:
        return ""
    how, points = game.ended
    if how == "bank":
        return f"Banked {points:,}"
    if how == "wipe":
        return "Wiped to 0"
    return f"Bust, losing {points:,}" if points else "Bust"


def _the_last_of(phrases: Sequence[str], letters: int) -> str:
    """
    >>> _the_last_of(["Threw 4", "Threw 5", "Threw 1"], 20), _the_last_of(["Threw a 4"], 6)
    ('… Threw 5 · Threw 1', 'Threw…')
    """
    shown = [last if len(last) <= letters else f"{last[: letters - 1]}…" for last in phrases[-1:]]
    for phrase in reversed(phrases[:-1]):
        if len(" · ".join([phrase, *shown])) > letters:
            return f"… {' · '.join(shown)}"
        shown.insert(0, phrase)
    return " · ".join(shown)


def _position(step: Step[Game, Event]) -> dict[str, object]:
    game = step.before
    scores = {"score": game.scores[game.mover], "opponent": game.scores[1 - game.mover]}
    return scores | {"turn_total": game.turn_total, "position": game.standing}


def _move(step: Step[Game, Event]) -> dict[str, object]:
    return {"move": step.played, "what": " · ".join(filter(None, [*step.after.throws, _ending(step.after)]))}
