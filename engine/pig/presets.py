"""Well-known variants of Pig. Each is only a die."""

from dataclasses import dataclass
from itertools import product
from types import MappingProxyType

from .rules import Die, Effect, Outcome, Rules


@dataclass(frozen=True)
class Preset:
    """A game that has `turns` is played for points over so many turns. The target of its rules is no part of it."""

    name: str
    description: str
    rules: Rules
    turns: int | None = None


def _big_pig() -> Die:
    def outcome(first: int, second: int) -> Outcome:
        if first == second == 1:
            return Outcome(1, 25)
        if first == second:
            return Outcome(1, 2 * (first + second))
        if 1 in (first, second):
            return Outcome(1, 0, Effect.BUST)
        return Outcome(1, first + second)

    return Die(outcome(first, second) for first, second in product(range(1, 7), repeat=2))


def _pigs() -> Die:
    """John C. Kern's 6,000 throws: "Pig Data and Bayesian Inference on Multinomial Probabilities", Journal of
    Statistics Education 14(3), 2006, table 4. In the 23 throws that the table leaves out, the pigs touched."""
    points = (0, 0, 5, 5, 10, 15)  # on its side with the dot up, or down; trotter, razorback, snouter, leaning jowler
    counts = (
        (573, 656, 139, 360, 56, 12),
        (623, 731, 185, 449, 58, 17),
        (155, 180, 45, 149, 17, 5),
        (396, 473, 124, 308, 45, 8),
        (54, 67, 13, 47, 2, 1),
        (10, 10, 0, 7, 1, 1),
    )
    outcomes = [Outcome(23, 0, Effect.WIPE)]
    for first, second in product(range(6), repeat=2):
        score = points[first] + points[second]
        if first == second:
            score = max(2 * score, 1)  # a pair counts double, and two pigs on the same side score 1
        outcomes.append(Outcome(counts[first][second], score, Effect.ADD if score else Effect.BUST))
    return Die(outcomes)


_TWO_DICE = Die.of_dice(2, 6, any_one=Effect.BUST, all_ones=Effect.WIPE)
_BIG = _big_pig()
_COIN = Die([Outcome(1, 0, Effect.BUST), Outcome(1, 1)])
_BUST_SCORES = Die([Outcome(1, 1, Effect.BUST), *(Outcome(1, face) for face in range(2, 7))])

PRESETS = MappingProxyType(
    {
        "pig": Preset("Pig", "Throw one die. A 1 loses the turn's points.", Rules()),
        "piglet": Preset(
            "Piglet", "Toss a coin. Heads adds a point, and tails loses the turn's points.", Rules(10, _COIN)
        ),
        "two-dice": Preset(
            "Two-Dice Pig",
            "Throw two dice. One 1 loses the turn's points, and two 1s wipe your score.",
            Rules(100, _TWO_DICE),
        ),
        "big-pig": Preset(
            "Big Pig",
            "Throw two dice. One 1 loses the turn's points, two 1s score 25, and other doubles count twice.",
            Rules(100, _BIG),
        ),
        "bust-on-6": Preset(
            "Bust on 6", "Throw one die. A 6 loses the turn's points.", Rules(100, Die.fair(6, bust=[6]))
        ),
        "bust-scores-1": Preset(
            "A bust scores 1", "Throw one die. A 1 ends the turn, which then scores 1 point.", Rules(100, _BUST_SCORES)
        ),
        "skunk": Preset(
            "SKUNK for one",
            "Score all you can in five turns with two dice. One 1 loses the turn's points, and two 1s wipe your score.",
            Rules(100, _TWO_DICE),
            turns=5,
        ),
        "pass-the-pigs": Preset(
            "Pass the Pigs",
            "Throw two rubber pigs. Opposite sides lose the turn's points, and touching pigs wipe your score. "
            "The chances are from John C. Kern's 6,000 throws (Journal of Statistics Education, 2006).",
            Rules(100, _pigs()),
        ),
    }
)
