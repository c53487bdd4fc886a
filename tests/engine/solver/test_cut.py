"""A cycle cut at its anchor, against the solver and against arithmetic done by hand."""

import random
from fractions import Fraction

import pytest

from engine import InvalidInput, NotConverged, game
from engine.game import Chance, Choice, Reward, Terminal
from engine.lab import TableGame, cut_cycle
from tests.engine.solver.games import random_game

HALF = Fraction(1, 2)


def cuts(table):
    solution = game.solve(table, exact=True)
    frame = solution.frame()
    values = dict(zip(frame.position, map(tuple, frame.filter(like="value").to_numpy()), strict=True))
    best = dict(zip(frame.position, frame.best, strict=True))
    cycles = [part.position.tolist()[::-1] for _, part in frame[frame.in_cycle].groupby("step")]
    return values, [cut_cycle(table, cycle, values, best) for cycle in cycles]


def test_newtons_steps_and_the_kink():
    """f(x) = max(3, -1/2 + 5/2 + x/2), which bends at x = 2 and gives x back at 4."""
    nodes = {"pick": Choice(0, {"keep": "small", "gamble": "fee"}), "fee": Reward((-HALF,), "flip")}
    nodes |= {"flip": Chance([(HALF, "large"), (HALF, "pick")]), "small": Terminal((3,)), "large": Terminal((5,))}
    [(cut, rounds)] = cuts(TableGame(1, nodes))[1]
    assert [(each.guess, each.result, each.slope) for each in rounds] == [
        ((0,), (3,), 0),
        ((3,), (3.5,), HALF),
        ((4,), (4,), HALF),
    ]
    assert cut.pieces(Fraction(0), Fraction(5)) == [
        (0, 2, 3, 0, {"pick": "keep"}),
        (2, 5, 2, HALF, {"pick": "gamble"}),
    ]


def test_three_positions_that_all_lead_to_each_other_have_no_single_anchor():
    nodes = {name: Chance([(Fraction(1, 3), after) for after in "abcz" if after != name]) for name in "abc"}
    assert cuts(TableGame(1, nodes | {"z": Terminal((1,))}))[1] == [None]


def named(node):
    if isinstance(node, Choice):
        return Choice(node.player, {move: str(after) for move, after in node.moves.items()})
    if isinstance(node, Chance):
        return Chance([(chance, str(after)) for chance, after in node.outcomes])
    return Reward(node.payoffs, str(node.next)) if isinstance(node, Reward) else node


@pytest.mark.parametrize("family", [{"players": 1}, {"players": 2, "opposed": True}, {"players": 3}])
def test_random_cycles_end_on_the_solvers_values_and_lie_on_their_pieces(family):
    found = 0
    for seed in range(100):
        listed = random_game(random.Random(seed), **family)
        try:
            values, made = cuts(TableGame(listed.players, {str(at): named(node) for at, node in listed.nodes.items()}))
        except (InvalidInput, NotConverged):
            continue
        for cut, rounds in filter(None, made):
            found += 1
            assert rounds[-1].guess == values[cut.anchor]
            for piece in cut.pieces(Fraction(-9), Fraction(9)) if cut.total is not None else ():
                for x in (piece.low, (2 * piece.low + piece.high) / 3, piece.high):
                    assert cut.back_up(cut.guess(x)).result[0] == piece.base + piece.slope * x
    assert found > 20
