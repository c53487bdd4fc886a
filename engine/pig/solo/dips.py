"""Why the curve of `threshold_averages` has dips: a game takes a whole number of banked turns."""

import math

import numpy as np

from ...numerics.ties import TIE
from ...thresholds import ThresholdAverages
from ..core.rules_of_thumb import HoldAt
from ..rules import STANDARD, Rules
from .break_even import loses_everything
from .turn_scores import turn_scores

# If the sum of the banked turns varies by more than this share of one turn, games differ in how many they need.
_MOST_SPREAD = 0.25


def dips(averages: ThresholdAverages, rules: Rules = STANDARD) -> dict[int, int]:
    """Each threshold that beats both its neighbours, with the number of banked turns that just reach the target there.

    They "just" reach it if they do so on average, and with a threshold one lower would not be sure to. A dip is left
    out if it has no such number, or if games differ much in it. So are all of them, if a turn that fails can score.

    >>> from engine.pig import threshold_averages
    >>> dips(threshold_averages())
    {16: 6, 20: 5, 25: 4, 33: 3}
    """
    if not loses_everything(rules):
        return {}
    found = {}
    for threshold in _local_minima(averages):
        mean, variance = _banked_points(threshold, rules)
        banked_turns = math.ceil(rules.target / mean - TIE)
        are_just_enough = banked_turns * (threshold - 1) < rules.target
        spread = math.sqrt(banked_turns * variance)
        if are_just_enough and spread <= _MOST_SPREAD * mean:
            found[threshold] = banked_turns
    return found


def _local_minima(averages: ThresholdAverages) -> list[int]:
    turns = averages.expected_turns
    clearly_more = turns[1:-1] * (1 + TIE)
    is_minimum = (turns[:-2] > clearly_more) & (turns[2:] > clearly_more)
    return [threshold for threshold, is_one in enumerate(is_minimum, start=2) if is_one]


def _banked_points(threshold: int, rules: Rules) -> tuple[float, float]:
    """The mean and the variance for a turn that banks. Its last throw often takes it past the threshold."""
    scores = turn_scores(HoldAt(threshold, stop_at_target=False), rules)
    points, chances = scores.values[scores.values > 0], scores.probabilities[scores.values > 0]
    mean = float(np.average(points, weights=chances))
    return mean, float(np.average((points - mean) ** 2, weights=chances))
