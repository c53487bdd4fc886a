"""The moves for five dice, with their costs: the leading ones in sight, and all of them folded."""

from collections.abc import Callable, Sequence

import pandas as pd

from engine import yahtzee
from engine.charts.move_costs import move_costs_plot
from engine.reading.dice import spelled
from ui import chart, layout, words
from ui.share import Heading

from .parameters import JOKER
from .scene import Scene

_LEADING = 5


def leading(advice: Sequence[yahtzee.Move], heading: str, cost: Callable[[float], str]) -> str:
    """A table in Markdown, which takes far less time to send than a frame or a chart."""
    rows = [f"| {move} | {cost(move.cost) if move.cost else 'best'} |" for move in advice[:_LEADING]]
    return "\n".join([f"| Move | {heading} |", "|:--|--:|", *rows])


def every_move(now: Scene, moves: Callable[[], pd.DataFrame], lost: str, note: str = "Exact") -> None:
    """The table of `moves` begins with the columns Move and Cost, and `lost` says what a cost is counted in."""
    if inside := layout.folded("Every move"):
        with inside:
            table = moves()
            settings = f"{position(now)}, {spelled(now.dice)} with {words.count(now.rerolls, 'reroll')} left"
            chart.show(
                move_costs_plot(table.Move, table.Cost, lost), Heading("What each move costs", settings, note), table
            )
            layout.table(table, "yahtzee_moves", formats=dict.fromkeys(table.columns[1:], "%.4f"), download=False)


def position(now: Scene) -> str:
    """For a chart that has left the page."""
    filled = len(now.rules.boxes) - len(now.card.open)
    boxes = "1 box" if filled == 1 else f"{filled} boxes"
    card = f"{words.count(now.card.score, 'point')} in {boxes}" if filled else "a new card"
    return f"{rules_in_words(now.rules)}, {card}"


def rules_in_words(rules: yahtzee.Rules) -> str:
    """
    >>> rules_in_words(yahtzee.Rules()), rules_in_words(yahtzee.Rules(joker="free"))
    ('Yahtzee (Hasbro)', 'Yahtzee (Hasbro), bonus 100, joker: free choice')
    """
    title = yahtzee.sheet_of(rules).full_title
    if rules == yahtzee.Rules(sheet=rules.sheet):
        return title
    return f"{title}, bonus {rules.yahtzee_bonus}, joker: {JOKER.options[rules.joker].lower()}"
