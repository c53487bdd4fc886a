"""A game of Pig for one player, who counts the turns, and what its review needs to know."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from ...distribution import Distribution
from ...errors import InvalidInput, require_between
from ...record import Record
from ...review import Judge, Price
from ..core.solution import Move
from ..rules import refuse_last_turn
from ..solo.solitaire import SolitaireSolution
from .chances import complement
from .judge import price_of
from .play import Event, GameState


@dataclass(frozen=True)
class SoloGame(GameState):
    """`turns` counts those that are over.

    >>> game = SoloGame().after(5, 4, "hold", 0, 2)
    >>> game.scores, game.turns, game.turn_total
    ((11,), 2, 3)
    """

    scores: tuple[int, ...] = (0,)
    turns: int = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        require_between("The number of players", len(self.scores), 1, 1)
        refuse_last_turn(self.rules, "A game for one player")

    def _passed(self, score: int) -> Self:
        return replace(super()._passed(score), turns=self.turns + 1)

    def quicker_than(self, lengths: Distribution) -> float:
        """The share of these games that take more turns than this one has."""
        return float(complement(lengths.cdf(self.turns)))


class ByTheTurns(Judge[SoloGame, Event]):
    """A value is the turns that the whole game can be expected to take, negated so that more is better."""

    def __init__(self, solution: SolitaireSolution) -> None:
        self._solution = solution
        self.moves = cache(self._moves)

    def value(self, game: SoloGame, seat: int = 0) -> float:
        if game.result:
            return -game.turns
        return -self.moves(game)[0].value

    def price(self, game: SoloGame, event: Event) -> Price:
        return price_of(event, self.moves(game), sign=-1)

    def turns(self, record: Record[SoloGame, Event]) -> list[int]:
        return [game.turns + 1 for game in record.games[:-1]]

    def _moves(self, game: SoloGame) -> list[Move]:
        """Rolling and holding, best first, each with the turns that the whole game then takes on average."""
        if self._solution.rules != game.rules:
            raise InvalidInput("A review needs the solution under the game's own rules.")
        moves = self._solution.advise(game.scores, game.turn_total, forced=game.forced)
        return [replace(move, value=game.turns + move.value) for move in moves]
