"""A game at a real table, one event at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import InvalidInput, require_between, require_one_of
from ..reading.dice import spelled
from ..record import require_correction
from .advice import Action, Move
from .race import RaceSolution
from .rules import MAX_PLAYERS, MAX_TURN_TOTAL, SIMPLE, Rules, require_rules
from .scoring import DICE, Dice, dice_after, read_dice, require_points


class Event(NamedTuple):
    """A "throw" of `dice`; keeping `dice` to "roll" or to "bank"; or a turn's `points` as a bare "score"."""

    kind: str
    dice: Dice = ()
    points: int = 0


class Option(NamedTuple):
    """A legal move that has not been judged. Its fields are those of a `Move`."""

    keep: Dice
    action: Action
    turn_total: int
    dice_left: int


@dataclass(frozen=True)
class Game:
    """Each move returns a new game. `scores` are by seat, and seat 0 starts. `dice` are a throw that awaits a keep.

    >>> Game().throw("155234").keep("1", "roll").throw("44426").keep("444", "bank").scores
    (500, 0)
    """

    rules: Rules = SIMPLE
    scores: tuple[int, ...] = (0, 0)
    mover: int = 0
    turn_total: int = 0
    dice_left: int = DICE
    dice: Dice = ()

    def __post_init__(self) -> None:
        require_rules(self.rules)
        require_between("The number of players", len(self.scores), 1, MAX_PLAYERS)
        scores = tuple(require_points("A score", score, 0, self.rules.target + MAX_TURN_TOTAL) for score in self.scores)
        object.__setattr__(self, "scores", scores)

    @property
    def result(self) -> tuple[float, ...] | None:
        """Each seat's share of the win, once the game is over."""
        best = max(self.scores)
        if (self.scores[self.mover] if self.rules.final_round else best) < self.rules.target:
            return None
        return tuple((score == best) / self.scores.count(best) for score in self.scores)

    @property
    def scores_from_mover(self) -> tuple[int, ...]:
        """The scores as `RaceSolution` takes them."""
        return self.scores[self.mover :] + self.scores[: self.mover]

    def throw(self, dice: str | Sequence[int]) -> Game:
        """Record a throw. One that cannot score ends the turn."""
        self._require_play()
        thrown = read_dice(dice)
        if self.dice:
            raise InvalidInput(f"Some of {spelled(self.dice)} must be set aside before the next throw.")
        if len(thrown) != self.dice_left:
            raise InvalidInput(f"The throw has {len(thrown)} dice, but the number left is {self.dice_left}.")
        return replace(self, dice=thrown) if self.rules.scoring.keeps(thrown) else self.score(0)

    def keep(self, dice: str | Sequence[int], action: str) -> Game:
        """Set dice aside, and then "roll" or "bank"."""
        require_one_of("The action", action, ("roll", "bank"))
        kept = read_dice(dice)
        if not self.dice:
            raise InvalidInput("Dice must be thrown before they are kept.")
        total = self.turn_total + self.rules.scoring.points(kept)
        if kept not in self.rules.scoring.keeps(self.dice):
            raise InvalidInput(f"{spelled(kept)} cannot be kept from a throw of {spelled(self.dice)}.")
        if action == "bank":
            return self.score(total)
        total = require_points("The turn total", total, 0, MAX_TURN_TOTAL)
        return replace(self, turn_total=total, dice_left=dice_after(len(self.dice), len(kept)), dice=())

    def score(self, points: int) -> Game:
        """End the turn with so many points in all, however they were thrown. A bust is 0."""
        self._require_play()
        points = require_points("A turn's score", points, 0, MAX_TURN_TOTAL)
        scores = list(self.scores)
        if 0 < points < (least := self.rules.least_bank(scores[self.mover])):
            raise InvalidInput(f"{points:,} is too little to bank: this player needs at least {least:,}.")
        scores[self.mover] += points
        return Game(self.rules, tuple(scores), (self.mover + 1) % len(scores))

    def after(self, event: Event) -> Game:
        if event.kind == "score":
            return self.score(event.points)
        return self.throw(event.dice) if event.kind == "throw" else self.keep(event.dice, event.kind)

    def corrected(self, scores: Sequence[int], mover: int) -> Game:
        """The same turn, with the scores and the seat on move set by hand. Only a bank can reach the target."""
        require_correction(self.scores, self.mover, scores, mover, self.rules.target)
        return replace(self, scores=tuple(scores), mover=mover)

    def advise(self, race: RaceSolution) -> list[Move]:
        """The mover's moves, best first."""
        if race.rules != self.rules:
            raise InvalidInput("That solution is for other rules than this game's.")
        return race.advise(self.scores_from_mover, self.turn_total, self.dice or None, dice_left=self.dice_left)

    def _require_play(self) -> None:
        if self.result:
            raise InvalidInput("The game is over, so there are no more moves.")


def options(game: Game) -> list[Option]:
    """What the rules allow after a throw, from the keep with the most points down. It needs no solution."""
    keeps = game.rules.scoring.keeps(game.dice) if game.dice else {}
    allowed = []
    for keep in sorted(keeps, key=keeps.__getitem__, reverse=True):
        total, dice_left = game.turn_total + keeps[keep], dice_after(len(game.dice), len(keep))
        allowed.append(Option(keep, "roll", total, dice_left))
        if total >= game.rules.least_bank(game.scores[game.mover]):
            allowed.append(Option(keep, "bank", total, dice_left))
    return allowed


def described(keep: Dice, action: str) -> str:
    return f"keep {spelled(keep)} and {action}" if keep else action
