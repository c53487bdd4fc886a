"""Farkle as positions and moves, for the general solver: slow, and short enough to check by eye.

>>> from engine import farkle, game
>>> model = Race(farkle.Rules(target=300))
>>> round(game.solve(model).value(model.start)[0], 4)
0.8557
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..dice import throws
from ..errors import InvalidInput
from ..game import Chance, Choice, Node, Reward, Terminal
from .rules import Rules
from .scoring import DICE, Scoring, dice_after

Options = tuple[tuple[int, int], ...]
"""For each keep that a throw offers, its points and the dice that it leaves."""


class State(NamedTuple):
    """`phase` runs from the "start" of a turn through "throw", "keep" and "choose". Scores are by seat."""

    phase: str
    scores: tuple[int, ...]
    mover: int = 0
    turn_total: int = 0
    dice_left: int = DICE
    options: Options = ()


class LastTurn(NamedTuple):
    """The answer to a final round. Only how far the mover is `behind` matters, and the points `owed` before banking."""

    mover: int
    behind: int
    owed: int
    dice_left: int = DICE
    options: Options = ()


@cache
def offers(scoring: Scoring, dice: int) -> list[tuple[float, Options]]:
    """What a throw of so many dice may offer, with its chance. A bust offers nothing."""
    ways: Counter[Options] = Counter()
    for throw, count in throws(dice).items():
        options = {(points, dice_after(dice, len(keep))) for keep, points in scoring.keeps(throw).items()}
        ways[tuple(sorted(options))] += count
    return [(count / 6**dice, options) for options, count in ways.items()]


@dataclass(frozen=True)
class Race:
    """The winner gets 1, and tied winners share it.

    A final round is for two players, and has no highest score. To keep the game finite, a player here banks on
    getting `overshoot` points past the target.
    """

    rules: Rules
    players: int = 2
    overshoot: int = 3_000

    def __post_init__(self) -> None:
        if self.rules.final_round and self.players > 2:
            raise InvalidInput("The model has a final round only for two players.")

    @property
    def start(self) -> State:
        return State("start", (0,) * self.players)

    def node(self, state: State | LastTurn) -> Node:
        if isinstance(state, LastTurn):
            return self.last_turn(state)
        phases = {"start": self.start_of_turn, "throw": self.throw, "keep": self.keep, "choose": self.choose}
        return phases[state.phase](state)

    def start_of_turn(self, state: State) -> Node:
        best = max(state.scores)
        if best < self.rules.target:
            return self.throw(state)
        if self.rules.final_round:
            score = state.scores[state.mover]
            return self.last_turn(LastTurn(state.mover, best - score, self.rules.least_bank(score)))
        return Terminal(tuple(float(score == best) for score in state.scores))

    def throw(self, state: State) -> Chance:
        bust = self.end_turn(state, 0)
        offered = offers(self.rules.scoring, state.dice_left)
        return Chance([(chance, state._replace(phase="keep", options=on) if on else bust) for chance, on in offered])

    def keep(self, state: State) -> Choice:
        moves = {
            f"{points}, leaving {left}": State("choose", state.scores, state.mover, state.turn_total + points, left)
            for points, left in state.options
        }
        return Choice(state.mover, moves)

    def choose(self, state: State) -> Choice:
        score = state.scores[state.mover]
        moves = {}
        overshoot = self.overshoot if self.rules.final_round and self.players > 1 else 0
        if state.turn_total >= self.rules.least_bank(score):
            moves["bank"] = self.end_turn(state, state.turn_total)
        if not moves or score + state.turn_total < self.rules.target + overshoot:
            moves["roll"] = state._replace(phase="throw")
        return Choice(state.mover, moves)

    def end_turn(self, state: State, banked: int) -> State:
        scores = list(state.scores)
        scores[state.mover] += banked
        return State("start", tuple(scores), (state.mover + 1) % self.players)

    def last_turn(self, state: LastTurn) -> Node:
        """With no dice left the turn is over: a bust has left the mover behind, or they have banked."""
        mover, behind, owed, dice_left, options = state
        if not dice_left or (behind < 0 and not owed):
            share = 0.5 if behind == 0 else float(behind < 0)
            return Terminal((1 - share, share) if mover else (share, 1 - share))
        if not options:
            bust = LastTurn(mover, 1, 0, 0)
            offered = offers(self.rules.scoring, dice_left)
            return Chance([(chance, state._replace(options=on) if on else bust) for chance, on in offered])
        moves = {}
        for points, left in options:
            after = LastTurn(mover, behind - points, max(owed - points, 0), left)
            moves[f"{points}, leaving {left}"] = after
            if after.behind == after.owed == 0:
                moves["bank for a tie"] = after._replace(dice_left=0)
        return Choice(mover, moves)


@dataclass(frozen=True)
class Solitaire(Race):
    """Each turn costs 1."""

    players: int = 1

    def start_of_turn(self, state: State) -> Node:
        is_finished = state.scores[0] >= self.rules.target
        return Terminal((0.0,)) if is_finished else Reward((-1.0,), state._replace(phase="throw"))


@dataclass(frozen=True)
class Turn(Race):
    """One turn, which pays what it banks. The player must bank from the rules' target on."""

    players: int = 1

    @property
    def start(self) -> State:
        return State("throw", (0,))

    def start_of_turn(self, state: State) -> Node:
        return Terminal((float(state.scores[0]),))
