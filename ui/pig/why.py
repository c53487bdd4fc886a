"""Why the best threshold is where it is, in words. Where the rules make a sentence untrue, it is empty."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from engine import pig
from ui import words

_MOST_ROLLS = 100  # past this, "so many rolls in so many" is harder to read than a percentage


@lru_cache(maxsize=64)
def threshold(rules: pig.Rules, best: int | None = None) -> str:
    r"""Gain against risk. It opens with "Why 20?" if it accounts for the `best` threshold that the page has named.

    >>> print(threshold(pig.Rules(), best=20).replace(". ", ".\n"))
    **Why 20?** Of every 6 rolls, 5 gain 4 points on average and 1 loses the turn's points.
    So rolling pays until you have 5 × 4 = 20 to lose.
    """
    even = pig.break_even(rules)
    if even is None:
        return ""
    sentences = []
    if best is not None and accounts_for(best, rules):
        sentences.append(f"**Why {best:,}?**")

    gaining, rolls = even.chance.as_integer_ratio()
    losing = rolls - gaining
    points = f"{_amount(even.points)} {'point' if even.points == 1 else 'points'} on average"
    total = _amount(even.total)
    if rolls <= _MOST_ROLLS:
        gain, lose = "gains" if gaining == 1 else "gain", "loses" if losing == 1 else "lose"
        sentences.append(f"Of every {rolls} rolls, {gaining} {gain} {points} and {losing} {lose} the turn's points.")
        divided = "" if losing == 1 else f" ÷ {losing}"
        equals = "=" if _is_written_in_full(even.points) and _is_written_in_full(even.total) else "≈"
        total = f"{gaining} × {_amount(even.points)}{divided} {equals} {total}"
    else:
        share = words.percent(float(even.chance), 1)
        sentences.append(f"Of all rolls, {share} gain {points} and the rest lose the turn's points.")

    proviso = ", with no score to wipe," if rules.die.chance(pig.Effect.WIPE) else ""
    sentences.append(f"So{proviso} rolling pays until you have {total} to lose.")
    if rules.minimum_bank > math.ceil(even.total):
        sentences.append(f"But nobody may bank less than {rules.minimum_bank:,}.")
    return " ".join(sentences)


def accounts_for(best: int, rules: pig.Rules) -> bool:
    """Whether this is the first total at which a roll no longer pays."""
    even = pig.break_even(rules)
    return even is not None and best == math.ceil(even.total)


def is_left_to_the_target(best: int, rules: pig.Rules) -> bool:
    """Whether gain against risk has no say: the best turn goes for the target, or wins while a roll still pays."""
    even = pig.break_even(rules)
    return best >= rules.target or (even is not None and rules.target <= even.total)


def dips(banked_turns: Mapping[int, int], target: int) -> str:
    """For some of `pig.dips`.

    >>> dips({25: 4, 33: 3}, 100).partition(". ")[2]
    'There, 100 is usually only just reached: by 4 turns of 25 or more, or 3 turns of 33 or more.'
    """
    if not banked_turns:
        return ""
    places = words.listing([f"{total:,}" for total in banked_turns])
    ways = [f"{words.count(turns, 'turn')} of {total:,} or more" for total, turns in banked_turns.items()]
    question = f"**Why the {'dip' if len(banked_turns) == 1 else 'dips'} at {places}?**"
    reason = f"There, {target:,} is usually only just reached: by {', or '.join(ways)}."
    return f"{question} A game takes a whole number of banked turns. {reason}"


def _amount(value: Fraction) -> str:
    """To two places at most."""
    return f"{float(value):,.2f}".rstrip("0").removesuffix(".")


def _is_written_in_full(value: Fraction) -> bool:
    return (100 * value).denominator == 1
