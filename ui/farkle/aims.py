"""The three things that a player may be after, and how the advice for each is found and worded."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from engine import farkle
from ui import words


class Aim(NamedTuple):
    label: str
    solve: Callable[..., Any]
    rules: Callable[[farkle.Game], farkle.Rules]  # those that `solve` is given
    advise: Callable[[Any, farkle.Game], list[farkle.Move]]
    value: Callable[[float], str]
    cost: Callable[[float], str]


def _priced(cost: float, wording: str) -> str:
    """
    >>> [_priced(cost, "−{}%") for cost in (23.4, 1.23, 0.04, 1e-5)]
    ['−23%', '−1.2%', '−0.04%', 'nearly best']
    """
    if cost < 0.001:
        return "nearly best"
    if cost < 0.1:
        return wording.format(f"{cost:.1g}")
    return wording.format(f"{cost:.1f}" if cost < 10 else f"{cost:,.0f}")


def _rules_of_this_turn(game: farkle.Game) -> farkle.Rules:
    """A single turn knows no entry, so the entry stands in as its minimum."""
    return replace(game.rules, minimum_bank=game.rules.least_bank(game.scores[game.mover]))


def _advise_turn(turn: farkle.TurnSolution, game: farkle.Game) -> list[farkle.Move]:
    return turn.advise(game.turn_total, game.dice or None, dice_left=game.dice_left)


def _advise_solitaire(solitaire: farkle.SolitaireSolution, game: farkle.Game) -> list[farkle.Move]:
    return solitaire.advise(game.scores[game.mover], game.turn_total, game.dice or None, dice_left=game.dice_left)


WIN = Aim(
    "Winning",
    farkle.solve_race,
    lambda game: game.rules,
    lambda race, game: game.advise(race),
    lambda chance: f"Chance of winning: {words.percent(min(max(chance, 0), 1), 1)}",
    lambda cost: _priced(100 * cost, "−{}%"),
)
TURNS = Aim(
    "The fewest turns",
    farkle.solve_solitaire,
    lambda game: game.rules,
    _advise_solitaire,
    lambda turns: f"Turns to the target, with this one: {words.number(turns)}",
    lambda cost: _priced(cost, "+{} turns"),
)
POINTS = Aim(
    "The most points in a turn",
    farkle.solve_turn,
    _rules_of_this_turn,
    _advise_turn,
    lambda points: f"This turn averages {points:,.0f} points",
    lambda cost: _priced(cost, "−{} pts"),
)
AIMS = {"win": WIN, "turns": TURNS, "points": POINTS}
