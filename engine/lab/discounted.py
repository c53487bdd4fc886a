"""A discount d makes a payoff worth d times as much for each step that it is put off:

    V(state) = the highest, over the moves, of the sum of chance * (payoff + d * V(next state))

The solver needs nothing new for that. It is the same as a game that goes on after each step only with chance d.

A step is a move, then a chance event, then a reward, and any of them may be missing. So an arrow stays within its step
if it goes forward in that order, and every loop has an arrow that does not.
"""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial

from ..game import Chance, Choice, Reward
from .table_game import Later, Paid, TableGame, arrow_to, with_targets

_LATER_IN_A_STEP: dict[type, tuple[type, ...]] = {Choice: (Chance, Reward), Chance: (Reward,), Reward: ()}


def discounted(table: TableGame, discount: Fraction) -> TableGame:
    if discount == 1:
        return table

    def target(kind: type, after: Hashable) -> Hashable:
        name = arrow_to(after).next
        if isinstance(table.nodes[name], _LATER_IN_A_STEP[kind]):
            return after
        later = Later(discount, name)
        return Paid(after.payoffs, later) if isinstance(after, Paid) else later

    nodes = {name: with_targets(node, partial(target, type(node))) for name, node in table.nodes.items()}
    return TableGame(table.players, nodes, discount)
