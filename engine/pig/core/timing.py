"""About how long the passes over a turn take. Every solver's estimate for the budget is built from these.

The times here, and in each solver's own estimate, were fitted to measured runs on one core. They decide only whether
a job is refused, and never an answer. benchmarks/largest.py looks for jobs that they wrongly let through.
"""

from ..rules import Rules
from .odds import odds_of

NANOSECOND = 1e-9

# A pass, in nanoseconds
_TO_START = 40
_TUNED_TOTAL = 3.0  # for each turn total, in the tuned pass
_TUNED_OUTCOME = 0.6  # more there, for each outcome that adds too much to be kept in a register
_PLAIN_TOTAL = 7.0  # for each turn total, in the plain pass
_PLAIN_OUTCOME = 0.8  # more there, for each outcome that adds
_PAST_THE_ROOM = 0.7  # for each total that a throw can reach beyond the room
_SCORING_BUST = 1.2

# Adding up what a turn banks, in nanoseconds
_BANKED_TOTAL = 4
_BANKED_BUST = 3


def pass_seconds(rules: Rules, room: float, enough: float = 0) -> float:
    """About how long one pass takes over the turn totals up to `room`, and over those that twists add.

    `enough` is the bank beyond which all are worth the same, if that is more than `room`.
    """
    odds = odds_of(rules)
    if twists := odds.twists:
        last_choice = max(room, twists.minimum)
        highest_that_matters = max(room, enough) * (2 if twists.halve else 1)
        totals = max(last_choice, min(last_choice + twists.spill, highest_that_matters))
        each_total = _PLAIN_TOTAL + _PLAIN_OUTCOME * (len(odds.points) + len(twists.force_points))
    else:
        totals = room
        each_total = _TUNED_TOTAL + _TUNED_OUTCOME * odds.far
    nanoseconds = totals * each_total + _PAST_THE_ROOM * odds.longest + _SCORING_BUST * len(odds.bust_points)
    return (nanoseconds + _TO_START) * NANOSECOND


def turn_seconds(rules: Rules, room: float) -> float:
    """About how long it takes to find a turn's best plan, follow it, and add up what it banks."""
    odds = odds_of(rules)
    each_bank = _BANKED_TOTAL + _PLAIN_OUTCOME * len(odds.points)
    adding_up = odds.longest * each_bank + _BANKED_BUST * len(odds.bust_points)
    # Following a plan visits only a few totals, unless forced throws or halving spread out what the turn banks.
    passes = 2 if odds.twists and (odds.twists.force or odds.twists.halve) else 1
    return passes * pass_seconds(rules, room) + adding_up * NANOSECOND
