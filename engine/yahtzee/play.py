"""A game as it was played, decision by decision, and as one line of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InvalidInput, quoted, require_between
from ..numerics.streams import require_seed, uniforms
from ..reading.text import parse_whole
from .dice import Dice, as_digits, read_dice, read_faces
from .rules import OFFICIAL, Rules
from .scorecard import Scorecard

_LONGEST_TEXT = 2_000


class Decision(NamedTuple):
    """With this `scorecard`, these `dice` and so many `rerolls` left, the player's `choice` was a box or a keep."""

    scorecard: Scorecard
    dice: Dice
    rerolls: int
    choice: str | Dice


@dataclass(frozen=True, init=False)
class Game:
    """The `decisions` made so far, and the `scorecard` as they leave it. A game may start from any scorecard.

    >>> game = Game().after("66421", 2, [6, 6]).after("66632", 1, "sixes")
    >>> str(game.scorecard), str(game)
    ('sixes:18', '12466-2-66.23666-1-sixes')
    """

    rules: Rules
    scorecard: Scorecard
    decisions: tuple[Decision, ...]

    def __init__(self, rules: Rules = OFFICIAL, scorecard: Scorecard | None = None) -> None:
        if not isinstance(scorecard, Scorecard | None):
            raise InvalidInput(f"Expected a yahtzee.Scorecard, not {quoted(scorecard)}.")
        scorecard = scorecard or Scorecard()
        scorecard.card(rules)  # refuses one from another sheet
        vars(self).update(rules=rules, scorecard=scorecard, decisions=())

    def after(self, dice: Iterable[int] | str, rerolls: int, choice: str | Iterable[int]) -> Game:
        """The game once the dice, with so many rerolls left, are scored in a box or some of them are kept."""
        roll, rerolls = read_dice(dice), require_between("The number of rerolls", rerolls, 0, 2)
        if not self.allows(roll, rerolls):
            last = self.decisions[-1]
            raise InvalidInput(
                f"After keeping {as_digits(map(int, last.choice)) or 'no dice'}, the next roll must include them and "
                f"leave one reroll fewer than {last.rerolls}."
            )
        scorecard = self.scorecard
        if isinstance(choice, str) and choice.strip() and not choice.strip()[0].isdigit():
            scorecard = scorecard.after(choice, roll, self.rules)
        else:
            choice = self._checked_keep(choice, roll, rerolls)
        return self._with(scorecard, (*self.decisions, Decision(self.scorecard, roll, rerolls, choice)))

    def allows(self, dice: Dice, rerolls: int) -> bool:
        """Whether a roll can come next. A turn may be joined at any of its rolls, but must then go on in order."""
        if not self.decisions or isinstance(keep := self.decisions[-1].choice, str):
            return True
        return rerolls == self.decisions[-1].rerolls - 1 and Counter(keep) <= Counter(dice)

    def at_start_of_turn(self) -> Game:
        """The game without the keeps of an unfinished turn."""
        return self._with(self.scorecard, tuple(each for each in self.decisions if each.scorecard != self.scorecard))

    def __str__(self) -> str:
        return ".".join(
            f"{as_digits(dice)}-{rerolls}-{choice if isinstance(choice, str) else as_digits(choice)}"
            for _, dice, rerolls, choice in self.decisions
        )

    @classmethod
    def parse(cls, text: str, scorecard: Scorecard, rules: Rules = OFFICIAL) -> Game:
        """Read what `str` writes. The decisions must lead to `scorecard`, whose other boxes were filled beforehand."""
        steps = [step.split("-") for step in text.strip().split(".") if step] if len(text) <= _LONGEST_TEXT else [[]]
        if any(len(step) != 3 for step in steps):
            raise InvalidInput(f"{quoted(text)} is not a list of moves, such as 12466-2-66.23666-1-sixes.")
        played = {choice for _, _, choice in steps}
        earlier = [entry for entry in scorecard.entries if entry[0] not in played]
        for extra_yahtzees in range(scorecard.extra_yahtzees + 1):
            with suppress(InvalidInput):
                game = cls(rules, Scorecard(earlier, extra_yahtzees=extra_yahtzees, rules=rules))
                for dice, rerolls, choice in steps:
                    game = game.after(dice, parse_whole(rerolls), choice)
                if game.scorecard == scorecard:
                    return game
        raise InvalidInput("Under these rules, those moves do not lead to this scorecard.")

    def _checked_keep(self, choice: str | Iterable[int], roll: Dice, rerolls: int) -> Dice:
        if not isinstance(choice, Iterable):
            raise InvalidInput(f"A choice is a box or the dice to keep, not {quoted(choice)}.")
        faces = read_faces(choice) if isinstance(choice, str) else choice
        keep = tuple(sorted(require_between("A die", face, 1, 6) for face in faces))
        if not self.scorecard.card(self.rules).open:
            raise InvalidInput("The card is full, so there is no move to make.")
        if not rerolls:
            raise InvalidInput("No reroll is left, so the dice must be scored.")
        if not Counter(keep) < Counter(roll):
            raise InvalidInput(f"A keep is up to four of the dice {as_digits(roll)}, not {as_digits(keep)}.")
        return keep

    def _with(self, scorecard: Scorecard, decisions: tuple[Decision, ...]) -> Game:
        game = object.__new__(Game)
        vars(game).update(rules=self.rules, scorecard=scorecard, decisions=decisions)
        return game


def throw(seed: int, turn: int, rerolls: int) -> Dice:
    """Five fair dice for one roll. A player who needs fewer takes the first, so a keep changes no later throw."""
    numbers = uniforms(require_seed(seed), turn, 15)[5 * rerolls : 5 * rerolls + 5]
    return tuple(1 + int(6 * number) for number in numbers)
