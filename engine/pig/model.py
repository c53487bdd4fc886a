"""Pig as positions and moves, for the general solver: slow, and short enough to check by eye.

>>> from engine import game, pig
>>> model = Race(pig.Rules(target=10), players=2)
>>> round(game.solve(model).value(model.start)[0], 4)
0.7094
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..game import Chance, Choice, Node, Reward, Terminal
from .rules import Effect, Rules, refuse_last_turn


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
        score = state.scores[state.mover] + state.turn_total
        moves = {"hold": self.end_turn(state, score)}
        if score < self.rules.target:
            moves["roll"] = state._replace(phase="throw")
        return Choice(state.mover, moves)

    def start_of_turn(self, state: State) -> Node:
        best = max(state.scores)
        if best < self.rules.target and state.turns_left != 0:
            return self.throw(state)
        winners = [score == best or (best < self.rules.target and not self.leader_wins) for score in state.scores]
        return Terminal(tuple(won / sum(winners) for won in winners))

    def throw(self, state: State) -> Chance:
        rules, score, results = self.rules, state.scores[state.mover], []
        enough = max(2 * rules.target, rules.minimum_bank)  # even half of this wins, so a turn has finitely many totals
        for outcome in rules.outcomes_at(state.turn_total):
            if outcome.effect.adds:
                total = min(state.turn_total + outcome.points, enough)
                may_hold = rules.may_hold(total, forced=outcome.effect is Effect.FORCE)
                after = state._replace(phase="choose" if may_hold else "throw", turn_total=total)
            else:
                after = self.end_turn(state, outcome.score_after(score, state.turn_total))
            results.append((float(outcome.weight), after))
        return Chance(results)

    def end_turn(self, state: State, score: int) -> State:
        scores = (*state.scores[: state.mover], min(score, self.rules.target), *state.scores[state.mover + 1 :])
        return State("start", scores, (state.mover + 1) % self.players, 0, state.turns_left and state.turns_left - 1)


@dataclass(frozen=True)
class Solitaire(Race):
    """Each turn costs 1. Given `turns`, the payoff is instead 1 for reaching the target in time."""

    players: int = 1

    def start_of_turn(self, state: State) -> Node:
        finished = state.scores[0] >= self.rules.target
        if self.turns is None:
            return Terminal((0.0,)) if finished else Reward((-1.0,), state._replace(phase="throw"))
        return Terminal((float(finished),)) if finished or state.turns_left == 0 else self.throw(state)
