"""A turn and its rules as a whole game, for the general solver: slow, and short enough to check by eye."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from ..game import Chance, Choice, Node, Reward, Terminal
from .nodes import Add, Bank, Bust
from .rules import Rules


class Position(NamedTuple):
    """Within a turn. Scores are by seat."""

    state: Hashable
    turn_total: int
    scores: tuple[int, ...]
    mover: int


class Between(NamedTuple):
    """The `mover`'s turn has just ended."""

    scores: tuple[int, ...]
    mover: int


@dataclass(frozen=True)
class Race:
    """The winner gets 1, and tied winners share it.

    To keep the game finite, points count only up to `overshoot` past the target. That changes nothing under the ending
    "first", nor where a turn cannot score more than the overshoot.
    """

    rules: Rules
    overshoot: int = 0
    players: int = 2

    @property
    def start(self) -> Position:
        return self.turn_of(0, (0,) * self.players)

    def turn_of(self, mover: int, scores: tuple[int, ...]) -> Position:
        return Position(self.rules.turns[mover].start, 0, scores, mover)

    def node(self, position: Position | Between) -> Node:
        if isinstance(position, Between):
            return self.between_turns(*position)
        state, turn_total, scores, mover = position
        match self.rules.turns[mover].node(state):
            case Chance(outcomes):
                return Chance([(chance, position._replace(state=following)) for chance, following in outcomes])
            case Choice(_, moves):
                return Choice(mover, {name: position._replace(state=following) for name, following in moves.items()})
            case Add(points, following):
                most = self.rules.target + self.overshoot - scores[mover]
                return Chance([(1, Position(following, min(turn_total + points, most), scores, mover))])
            case Bank():
                return self.end_turn(position, scores[mover] + turn_total)
            case Bust(wipe):
                return self.end_turn(position, 0 if wipe else scores[mover])

    def end_turn(self, position: Position, score: int) -> Node:
        scores = list(position.scores)
        scores[position.mover] = score
        return Chance([(1, Between(tuple(scores), position.mover))])

    def between_turns(self, scores: tuple[int, ...], mover: int) -> Node:
        was_last_turn = scores[1 - mover] >= self.rules.target
        has_won = scores[mover] >= self.rules.target and not self.rules.is_answered(mover)
        if was_last_turn or has_won:
            return Terminal([(score == max(scores)) / scores.count(max(scores)) for score in scores])
        return Chance([(1, self.turn_of(1 - mover, scores))])


@dataclass(frozen=True)
class Solitaire(Race):
    """Each turn costs 1."""

    players: int = 1

    def between_turns(self, scores: tuple[int, ...], mover: int) -> Node:
        if scores[0] >= self.rules.target:
            return Terminal((-1,))
        return Reward((-1,), self.turn_of(0, scores))


@dataclass(frozen=True)
class OneTurn(Race):
    """One turn, which pays what it banks, up to the target and the overshoot."""

    players: int = 1

    def between_turns(self, scores: tuple[int, ...], mover: int) -> Node:
        return Terminal(scores)
