"""Pig as positions and moves, for the general solver: slow, and short enough to check by eye.

>>> from engine import game, pig
>>> model = Race(pig.Rules(target=10), players=2)
>>> round(game.solve(model).value(model.start)[0], 4)
0.7094
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..game import Chance, Choice, Node, Reward, Terminal
from .rules import Effect, Outcome, Rules, refuse_last_turn


class State(NamedTuple):
    """`phase` runs from the "start" of a turn through "throw" and "choose" to its end. Scores are by seat."""

    phase: str
    scores: tuple[int, ...]
    mover: int = 0
    turn_total: int = 0
    turns_left: int | None = None


@dataclass(frozen=True)
class Race:
    """The first to the target gets 1. If `turns` run out first, the players share 1, or the leaders do."""

    rules: Rules
    players: int = 2
    turns: int | None = None
    leader_wins: bool = False

    def __post_init__(self) -> None:
        refuse_last_turn(self.rules, "The model")

    @property
    def start(self) -> State:
        return State("start", (0,) * self.players, turns_left=self.turns)

    def node(self, state: State) -> Node:
        if state.phase == "start":
            return self.start_of_turn(state)
        if state.phase == "throw":
            return self.throw(state)
        return self.choose(state)

    def start_of_turn(self, state: State) -> Node:
        best = max(state.scores)
        leaders = [seat for seat, score in enumerate(state.scores) if score == best]
        if best >= self.rules.target:
            return self.won_by(leaders)
        if state.turns_left == 0:
            return self.won_by(leaders if self.leader_wins else range(self.players))
        return self.throw(state)

    def throw(self, state: State) -> Chance:
        outcomes = self.rules.outcomes_at(state.turn_total)
        return Chance([(float(outcome.weight), self.after_throw(state, outcome)) for outcome in outcomes])

    def after_throw(self, state: State, outcome: Outcome) -> State:
        if not outcome.effect.adds:
            return self.end_turn(state, outcome.score_after(state.scores[state.mover], state.turn_total))
        # Even half of this total wins. Counting no further keeps the number of positions finite.
        enough = max(2 * self.rules.target, self.rules.minimum_bank)
        turn_total = min(state.turn_total + outcome.points, enough)
        if self.rules.may_hold(turn_total, forced=outcome.effect is Effect.FORCE):
            return state._replace(phase="choose", turn_total=turn_total)
        return state._replace(phase="throw", turn_total=turn_total)

    def choose(self, state: State) -> Choice:
        score_if_held = state.scores[state.mover] + state.turn_total
        moves = {"hold": self.end_turn(state, score_if_held)}
        if score_if_held < self.rules.target:
            moves["roll"] = state._replace(phase="throw")
        return Choice(state.mover, moves)

    def end_turn(self, state: State, score: int) -> State:
        scores = list(state.scores)
        scores[state.mover] = min(score, self.rules.target)
        next_mover = (state.mover + 1) % self.players
        turns_left = None if state.turns_left is None else state.turns_left - 1
        return State("start", tuple(scores), next_mover, turns_left=turns_left)

    def won_by(self, seats: Sequence[int]) -> Terminal:
        share = 1 / len(seats)
        return Terminal(tuple(share if seat in seats else 0.0 for seat in range(self.players)))


@dataclass(frozen=True)
class Solitaire(Race):
    """Each turn costs 1. Given `turns`, the payoff is instead 1 for reaching the target in time."""

    players: int = 1

    def start_of_turn(self, state: State) -> Node:
        has_finished = state.scores[0] >= self.rules.target
        if self.turns is None:
            if has_finished:
                return Terminal((0.0,))
            return Reward((-1.0,), state._replace(phase="throw"))
        if has_finished:
            return Terminal((1.0,))
        if state.turns_left == 0:
            return Terminal((0.0,))
        return self.throw(state)
