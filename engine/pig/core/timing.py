"""About how long the passes over a turn take. Every solver's estimate for the budget is built from these."""

from ..rules import Rules
from .odds import odds_of


def pass_seconds(rules: Rules, room: float, enough: float = 0) -> float:
    """About how long one pass takes over the turn totals up to `room`, and over those that twists add.

    `enough` is the bank beyond which all are worth the same, if that is more than `room`.
    """
    odds = odds_of(rules)
    totals, each = room, 3.0 + 0.6 * odds.far
    if twists := odds.twists:
        totals = max(room, twists.minimum)
        totals = max(totals, min(totals + twists.spill, max(room, enough) * (2 if twists.halve else 1)))
        each = 7.0 + 0.8 * (len(odds.points) + len(twists.force_points))
    return (totals * each + 0.7 * odds.longest + 1.2 * len(odds.bust_points) + 40) * 1e-9


def turn_seconds(rules: Rules, room: float) -> float:
    """About how long it takes to find a turn's best plan, follow it, and add up what it banks."""
    odds = odds_of(rules)
    held = odds.longest * (4 + 0.8 * len(odds.points)) + 3 * len(odds.bust_points)
    is_spread = odds.twists and (odds.twists.force or odds.twists.halve)
    return pass_seconds(rules, room) * (2 if is_spread else 1) + held * 1e-9
