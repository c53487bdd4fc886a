"""Why the curve of `threshold_averages` has dips: a game takes a whole number of banked turns."""

import math

from ...numerics.ties import TIE
from ..core.rules_of_thumb import HoldAt
from ..rules import STANDARD, Rules
from .break_even import loses_everything
from .threshold_averages import ThresholdAverages
from .turn_scores import turn_scores


def dips(averages: ThresholdAverages, rules: Rules = STANDARD) -> dict[int, int]:
    """Each threshold that beats both its neighbours, with the number of banked turns that just reach the target there.

    They "just" reach it if they do so on average, and with a threshold one lower would not be sure to. A dip that has
    no such number is left out. So are all of them, if a turn that fails can score.

    >>> from engine.pig import threshold_averages
    >>> dips(threshold_averages())
    {16: 6, 20: 5, 25: 4, 33: 3}
    """
    if not loses_everything(rules):
        return {}
    found = {}
    for threshold in _local_minima(averages):
        banked_turns = math.ceil(rules.target / _mean_banked(threshold, rules) - TIE)
        if banked_turns * (threshold - 1) < rules.target:
            found[threshold] = banked_turns
    return found


def _local_minima(averages: ThresholdAverages) -> list[int]:
    turns = averages.expected_turns
    clearly_more = turns[1:-1] * (1 + TIE)
    is_minimum = (turns[:-2] > clearly_more) & (turns[2:] > clearly_more)
    return [threshold for threshold, is_one in enumerate(is_minimum, start=2) if is_one]


def _mean_banked(threshold: int, rules: Rules) -> float:
    """The points of a turn that banks. Its last throw often takes it past the threshold."""
    scores = turn_scores(HoldAt(threshold, stop_at_target=False), rules)
    return scores.mean / float(scores.probabilities[scores.values > 0].sum())
