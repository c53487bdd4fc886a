"""A game at one moment: the rules, and each player's scorecard and dice. An event leads to the next position."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from ..errors import InvalidInput, require_between
from .dice import Dice, as_digits
from .events import Action, ByOpponent, Event, Keep, Lift, Score, SetDice, SetRerolls, Throw
from .rules import Rules
from .scorecard import Scorecard


@dataclass(frozen=True)
class Player:
    """A scorecard, and the turn that is being played on it."""

    scorecard: Scorecard = field(default_factory=Scorecard)
    dice: Dice = ()  # in the order in which they fell, and perhaps fewer than five
    rerolls: int = 2  # left once all five are there
    kept: Dice | None = None  # from the roll before, if that keep was recorded
    lifted: tuple[int, ...] | None = None  # the places of the dice to keep, once the player has chosen some
    is_example: bool = False  # nobody threw these dice, so the first throw replaces them

    def __post_init__(self) -> None:
        if len(self.dice) > 5:
            raise InvalidInput(f"A throw has five dice, not {len(self.dice)}.")
        if self.kept is not None and self.rerolls == 2:
            raise InvalidInput("A keep spends a reroll, so two cannot be left after one.")

    @property
    def boxes_filled(self) -> int:
        return len(self.scorecard.entries)

    def contradicts_keep(self) -> bool:
        """Whether a whole roll lacks some of the dice that were kept for it."""
        return len(self.dice) == 5 and not Counter(self.kept or ()) <= Counter(self.dice)

    def after(self, action: Action, rules: Rules) -> Player:
        match action:
            case Throw(faces):
                on_table = () if self.is_example else self.dice
                return self._with_dice((*on_table, *faces))
            case SetDice(dice):
                return self._with_dice(dice)
            case SetRerolls(rerolls):
                if self.kept is not None:
                    raise self._out_of_order()
                return replace(self, rerolls=require_between("The number of rerolls", rerolls, 0, 2), lifted=None)
            case Lift(places):
                return replace(self, lifted=places, is_example=False)
            case Keep(dice, then):
                self._require_roll(rules)
                waiting = self._keeping(dice)
                return waiting.after(then, rules) if then else waiting
            case Score(box):
                self._require_roll(rules)
                return Player(self.scorecard.after(box, self.dice, rules))

    def _with_dice(self, dice: Dice) -> Player:
        return Player(self.scorecard, dice, self.rerolls, self.kept)

    def _keeping(self, dice: Dice) -> Player:
        if not self.rerolls:
            raise InvalidInput("No reroll is left, so the dice must be scored.")
        if not Counter(dice) < Counter(self.dice):
            raise InvalidInput(f"A keep is up to four of the dice {as_digits(self.dice)}, not {as_digits(dice)}.")
        return Player(self.scorecard, dice, self.rerolls - 1, kept=tuple(sorted(dice)))

    def _require_roll(self, rules: Rules) -> None:
        if self.boxes_filled == len(rules.boxes):
            raise InvalidInput("The card is full, so there is no move to make.")
        if len(self.dice) < 5:
            raise InvalidInput(f"A throw has five dice, not {len(self.dice)}.")
        if self.contradicts_keep():
            raise self._out_of_order()

    def _out_of_order(self) -> InvalidInput:
        kept = as_digits(self.kept or ()) or "no dice"
        return InvalidInput(
            f"After keeping {kept}, the next roll must include them and leave one reroll fewer than {self.rerolls + 1}."
        )


@dataclass(frozen=True)
class Position:
    """Alone, the player in seat 0 plays every turn, and the other card stays blank.

    >>> position = Position(Rules()).after(Throw((6, 6, 4, 2, 1))).after(Score("sixes"))
    >>> str(position.players[0].scorecard), position.mover
    ('sixes:12', 1)
    """

    rules: Rules
    players: tuple[Player, Player] = (Player(), Player())
    leader: int = 0  # the seat that moves while both have filled as many boxes
    had_throw_taken_back: bool = False  # at some point that the record cannot name

    @property
    def is_level(self) -> bool:
        """Whether both players have filled as many boxes."""
        first, second = self.players
        return first.boxes_filled == second.boxes_filled

    @property
    def mover(self) -> int:
        """The seat on move between two players. They take turns, so whoever has filled fewer boxes is next."""
        if self.is_level:
            return self.leader
        first, second = self.players
        return 0 if first.boxes_filled < second.boxes_filled else 1

    def after(self, event: Event) -> Position:
        if isinstance(event, ByOpponent):
            seat, action = 1, event.action
        else:
            seat, action = 0, event
        following = self.with_player(seat, self.players[seat].after(action, self.rules))
        if isinstance(action, Score) and following.is_level:
            return replace(following, leader=1 - seat)
        return following

    def with_player(self, seat: int, player: Player) -> Position:
        first, second = self.players
        return replace(self, players=(player, second) if seat == 0 else (first, player))

    def with_other_leader(self) -> Position:
        """It was the other player's turn all along, so the dice on the table are theirs."""
        first, second = self.players
        players = replace(second, scorecard=first.scorecard), replace(first, scorecard=second.scorecard)
        return replace(self, players=players, leader=1 - self.leader)
