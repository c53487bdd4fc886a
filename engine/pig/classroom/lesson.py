"""What a class is asked to play."""

import math
from dataclasses import dataclass

from ...errors import InvalidInput, require_between
from ..matches.solo_game import SoloGame
from ..rules import STANDARD, Rules, refuse_last_turn
from .rounds import RoundsGame

MAX_GAMES = 10
MAX_ROUNDS = 20
MAX_THRESHOLD = 1_000
MAX_RESULT = 5_000  # turns or points, in a sheet and in an exact histogram


@dataclass(frozen=True)
class Lesson:
    """Each pupil plays so many `games` alone: to the target in the fewest turns, or for points over so many `rounds`.

    >>> Lesson().unit, Lesson(rounds=5).unit, Lesson(Rules(50)).highest_threshold
    ('turn', 'point', 50)
    """

    rules: Rules = STANDARD
    rounds: int | None = None
    games: int = 3
    same_dice: bool = False

    def __post_init__(self) -> None:
        refuse_last_turn(self.rules, "A lesson")
        require_between("The number of games", self.games, 1, MAX_GAMES)
        if self.rounds is not None:
            require_between("The number of rounds", self.rounds, 1, MAX_ROUNDS)
        if not self.rules.die.can_fail:
            raise InvalidInput("This die cannot bust, so a class has nothing to decide. Give it a bust face.")
        if self.highest_threshold > MAX_THRESHOLD:
            way_out = "Use a die that fails more often" if self.rounds else "Lower the target"
            raise InvalidInput(
                f"A lesson compares thresholds up to {MAX_THRESHOLD:,}, and these rules need more. "
                f"{way_out}, or lower any minimum to bank."
            )

    @property
    def unit(self) -> str:
        """What a result counts."""
        return "point" if self.rounds else "turn"

    @property
    def highest_threshold(self) -> int:
        """With no target, it is a round number that lies far past the best threshold, and so is no hint."""
        rules = self.rules
        if not self.rounds:
            return max(rules.target, rules.minimum_bank)
        gain = sum(outcome.weight * outcome.points for outcome in rules.die.outcomes)
        risk = sum(outcome.weight for outcome in rules.die.failing)
        worth_trying = max(3 * gain / risk, 2 * rules.minimum_bank)
        return 100 * math.ceil(worth_trying / 100)

    def new_game(self) -> SoloGame:
        return RoundsGame(self.rules, rounds=self.rounds) if self.rounds else SoloGame(self.rules)

    def result_of(self, game: SoloGame) -> int:
        return game.scores[0] if self.rounds else game.turns
