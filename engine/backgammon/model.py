"""The same games, written for the general solver: short and slow. Tests hold the fast solvers to them."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game import Chance, Choice, Node, Reward, Terminal
from .board import CHECKERS, ROLLS, Roll, Side, points_lost
from .rules import Position, plays_or_pass


class State(NamedTuple):
    """`player` is the position's mover. `cube` is the player who owns it, or None in the centre."""

    position: Position
    player: int = 0
    phase: str = "start"
    roll: Roll = (0, 0)
    stake: int = 1
    cube: int | None = None


@dataclass(frozen=True)
class Backgammon:
    """A money game from `start`, in which each side began with so many `checkers`. Payoffs are points won."""

    start: State
    checkers: int = CHECKERS
    with_cube: bool = False
    players = 2

    def node(self, state: State) -> Node:
        position = state.position
        player = state.player
        other = 1 - state.player
        if position.is_over:  # the other player has just borne off
            return _win(other, state.stake * points_lost(position.mover, self.checkers))
        if state.phase == "start" and self.with_cube and state.cube != other:
            return Choice(
                player, {"no double": state._replace(phase="roll"), "double": state._replace(phase="doubled")}
            )
        if state.phase == "doubled":
            taken = state._replace(phase="roll", stake=2 * state.stake, cube=other)
            return Choice(other, {"take": taken, "pass": state._replace(phase="passed")})
        if state.phase == "passed":
            return _win(player, state.stake)
        if state.phase == "play":
            following = state._replace(player=other, phase="start", roll=(0, 0))
            plays = plays_or_pass(position, state.roll)
            return Choice(player, {str(play): following._replace(position=play.result) for play in plays})
        return Chance([(chance, state._replace(phase="play", roll=roll)) for roll, chance in ROLLS.items()])


@dataclass(frozen=True)
class Bearoff:
    """One player bears off a `side`, and each roll costs 1. A position is a side and the roll to play, if thrown."""

    side: Side
    players = 1

    @property
    def start(self) -> tuple[Side, Roll | str]:
        return self.side, "start"

    def node(self, position: tuple[Side, Roll | str]) -> Node:
        side, roll = position
        if not any(side):
            return Terminal((0.0,))
        if roll == "start":
            return Reward((-1.0,), (side, "roll"))
        if isinstance(roll, str):
            return Chance([(chance, (side, thrown)) for thrown, chance in ROLLS.items()])
        plays = Position(side, opponent=(1,)).legal_plays(roll)  # an opponent who is out of the way
        return Choice(0, {str(play): (play.result.opponent, "start") for play in plays})


def _win(winner: int, points: int) -> Terminal:
    return Terminal((points, -points) if winner == 0 else (-points, points))
