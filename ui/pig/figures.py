"""The figures by which rules are compared. Compare sets them side by side, and a sweep plots them."""

import math

from engine.charts.pig_sweeps import FIELDS
from ui import words

CHANCES = ("first_player", "optimal_against_threshold")
METHOD = """
The best threshold and the turns are for one player, who stops on reaching the target. The first player's chance and
the turns of two players together are for optimal play by both. *Optimal play beats the best threshold* is its chance
against a player who always holds there, averaged over both seats, so 50% means that it gains nothing.
"""


def name(field: str) -> str:
    return FIELDS[field].name


def written(field: str, figure: float, decimals: int = 2) -> str:
    """One cell of a `pig.sweep`. It leaves out only the matches that cannot honour a last turn.

    >>> written("best_threshold", 20), written("first_player", 0.53059), written("optimal_turns", 12.5452, 3)
    ('20', '53.06%', '12.545')
    """
    if math.isnan(figure):
        return "not solved with a last turn"
    if field == "best_threshold":
        return f"{figure:,.0f}"
    if field in CHANCES:
        return words.percent(figure)
    return words.number(figure, decimals)
