"""A fixed strategy against optimal play under the last-turn rule.

Until somebody reaches the target, the game flows as usual. If that is the first player, the second then has one turn
to make up the deficit, and takes back a share of those games.
"""

import numpy as np

from ...numerics.arrays import Floats, Ints
from ..core.stakes import turn_values
from ..core.strategies import Planner
from ..core.turn_table import TurnTable, tabulate, threshold_table
from ..race.last_turn import answering
from ..race.solution import RaceSolution
from ..rules import Rules
from .flow import flow
from .lineup import line_up


def against_optimal(player: Planner, race: RaceSolution) -> tuple[float, float]:
    """The chances, moving first and second, of a player who reads the leader, and in a last turn goes for the lead."""
    rules = race.rules
    ours = tabulate(player, rules, 2)
    as_first = _first_player(rules, ours, tabulate(race, rules, 2, seat=1), is_answer_optimal=True)
    as_second = 1 - _first_player(rules, tabulate(race, rules, 2, seat=0), ours, is_answer_optimal=False)
    return as_first, as_second


def _first_player(rules: Rules, first: TurnTable, second: TurnTable, *, is_answer_optimal: bool) -> float:
    wins, visits = flow(line_up([first, second], [2, 2], rules.target), rules, (0, 0))
    finishing = np.zeros(rules.target + int(first.points.max()))  # the chance that the answer faces each deficit
    for (own, other), row in np.ndenumerate(first.rows.reshape(rules.target, rules.target)):
        entries = slice(first.starts[row], first.starts[row + 1])
        reached = own + first.points[entries]
        is_over = reached >= rules.target
        np.add.at(finishing, reached[is_over] - other, visits[own, other, 0] * first.chances[entries][is_over])
    deficits = np.flatnonzero(finishing)
    answers = turn_values(rules, answering(deficits)) if is_answer_optimal else _going_for_the_lead(rules, deficits)
    return float(wins[0] - finishing[deficits] @ answers)


def _going_for_the_lead(rules: Rules, deficits: Ints) -> Floats:
    """The share of the win that comes from holding one point past each deficit. A bust that scores may still tie."""
    table = threshold_table(rules, deficits + 1)
    rows = table.row_of_each_entry()
    shares = (1 + np.sign(table.points - deficits[rows])) / 2  # 0 if behind, a half if level, and 1 if ahead
    return np.bincount(rows, table.chances * shares, minlength=len(deficits)).astype(float)
