"""One turn of plain Pig, played for the most points. Nothing here waits for the compiler.

With p the chance of a face that adds k points, a throw from a turn total of t

    stands to gain   the sum of p * k
    and risks        t * the chance of a 1

The risk grows with t and the gain does not. So once a throw stops paying, no later one pays, and the turn is worth

    V(t) = t                                   where the risk is at least the gain
    V(t) = R(t) = the sum of p * V(t + k)      below that, where R is the worth of rolling
"""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from ...errors import InvalidInput
from ...frames import Frame, frame_of
from ...review import Judge, Price
from ..rules import STANDARD
from .play import Event, GameState

_ADDING = [(Fraction(outcome.weight), outcome.points) for outcome in STANDARD.die.adding]
_GAIN = sum(chance * points for chance, points in _ADDING)
_BUST = 1 - sum(chance for chance, _ in _ADDING)


def gain_and_risk(highest: int) -> Frame:
    """The points that a throw can be expected to `gain`, and to lose as its `risk`, at each `turn_total` from 0."""
    totals = np.arange(highest + 1)
    risks = totals * _BUST.numerator / _BUST.denominator  # in this order, a risk that ties with the gain equals it
    return frame_of({"turn_total": totals, "gain": np.full(len(totals), float(_GAIN)), "risk": risks})


class ByThePoints(Judge[GameState, Event]):
    """A value is the score that a player can expect once the turn in hand is over.

    >>> ByThePoints().price(GameState().after(5, 5, 5, 5), 0)
    Price(played='roll', best='hold', value=23.333333333333332, cost=0.6666666666666666, has_luck=True)
    """

    def mover(self, game: GameState) -> int:
        return game.mover

    def value(self, game: GameState, seat: int) -> float:
        _require_plain(game)
        if seat != game.mover:
            return game.scores[seat]
        return game.scores[seat] + float(_worth(game.turn_total))

    def price(self, game: GameState, event: Event) -> Price:
        _require_plain(game)
        total = game.turn_total
        played = "hold" if event == "hold" else "roll"
        worth = Fraction(total) if event == "hold" else _rolling(total)
        best = "roll" if _throw_pays(total) else "hold"
        value = game.scores[game.mover] + float(worth)
        return Price(played, best, value, cost=float(_worth(total) - worth), has_luck=played == "roll")


def _throw_pays(total: int) -> bool:
    return total * _BUST < _GAIN


def _worth(total: int) -> Fraction:
    return _rolling(total) if _throw_pays(total) else Fraction(total)


@lru_cache(maxsize=256)
def _rolling(total: int) -> Fraction:
    return Fraction(sum(chance * _worth(total + points) for chance, points in _ADDING))


def _require_plain(game: GameState) -> None:
    if game.rules != STANDARD:
        raise InvalidInput("Only a turn of plain Pig can be judged by its points.")
