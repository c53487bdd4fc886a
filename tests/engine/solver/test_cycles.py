"""What endless play is worth. Each value here can be checked by hand."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from engine import InvalidInput, NotConverged
from engine.game import Chance, Choice, Reward, Terminal, solve
from tests.engine.solver.games import Listed, Ruled


def stay_or_leave(payoff, stay=None, moves=("stay", "leave")):
    nodes = {"a": Choice(0, {move: move for move in moves}), "leave": Terminal((payoff,))}
    return Listed(nodes | (stay or {"stay": Chance([(1, "a")])}))


@pytest.mark.parametrize("moves", [("stay", "leave"), ("leave", "stay")])
@pytest.mark.parametrize(("payoff", "value", "best"), [(2, 2, "leave"), (-2, 0, "stay")])
def test_a_loop_without_rewards_is_worth_nothing(moves, payoff, value, best):
    """In both cases the two moves lead to equal values, and only one of them achieves it."""
    solution = solve(stay_or_leave(payoff, moves=moves))
    assert (solution.value("a"), solution.best("a")) == ((value,), best)


def test_a_game_with_no_end_is_worth_its_rewards():
    assert solve(Listed({"a": Reward((3,), "b"), "b": Chance([(1, "b")])})).value("a") == (3,)


def test_a_loop_that_costs_is_avoided_at_any_price():
    assert solve(stay_or_leave(-1e6, {"stay": Reward((-1e-3,), "a")})).value("a") == (-1e6,)


def test_a_trap_that_can_be_avoided_is_an_error_only_when_asked_about():
    solution = solve(
        stay_or_leave(-5, {"stay": Chance([(0.99, "leave"), (0.01, "trap")]), "trap": Reward((-1,), "trap")})
    )
    assert solution.value("a") == (-5,)
    assert [(move.value, move.is_best) for move in solution.advise("a")] == [((-5,), True), ((-math.inf,), False)]
    with pytest.raises(InvalidInput, match=r"'stay' is unbounded.*through 'trap'.*costs"):
        solution.value("stay")


def test_a_loop_that_pays_is_unbounded():
    with pytest.raises(InvalidInput, match=r"'a' is unbounded.*through 'stay'.*rewards"):
        solve(stay_or_leave(1e6, {"stay": Reward((1e-3,), "a")}))


def test_rewards_that_cancel_have_no_total():
    loop = {"stay": Reward((0.1,), "b"), "b": Reward((0.2,), "c"), "c": Reward((-0.3,), "a")}
    assert solve(stay_or_leave(5, loop)).value("a") == approx((5,))
    with pytest.raises(InvalidInput, match="never settle"):
        solve(stay_or_leave(-5, loop))


def test_a_fair_bet_may_be_declined():
    bet = {"stay": Chance([(0.5, "up"), (0.5, "down")]), "up": Reward((1,), "a"), "down": Reward((-1,), "a")}
    solution = solve(stay_or_leave(0, bet))
    assert (solution.value("a"), solution.best("a")) == ((0,), "leave")


@pytest.mark.parametrize(
    ("first_exit", "second_exit", "toll", "value"),
    [
        (-1, 5, 0, 0),  # each would rather go on for ever than leave
        (-1, -0.5, 0, -0.5),  # the second player gains by leaving
        (2, 5, 0, 2),
        (0, 5, 1, 5),  # the first would collect for ever, but the second can end it
        (-3, 5, -1, -3),  # and the other way round
    ],
)
def test_a_loop_needs_both_players(first_exit, second_exit, toll, value):
    nodes = {
        "a": Choice(0, {"leave": "x", "pass": "b"}),
        "b": Choice(1, {"leave": "y", "pass": "toll"}),
        "toll": Reward((toll, -toll), "a"),
        "x": Terminal((first_exit, -first_exit)),
        "y": Terminal((second_exit, -second_exit)),
    }
    assert solve(Listed(nodes, players=2)).value("a") == (value, -value)


def test_three_players_who_each_wait_for_the_next_have_no_pure_equilibrium():
    """Each ends the game unless the next will, which three in a ring cannot all do."""
    nodes = {seat: Choice(seat, {"end": ("end", seat), "pass": (seat + 1) % 3}) for seat in range(3)}
    nodes |= {("end", seat): Terminal(tuple(np.roll([1, 0, 3], seat))) for seat in range(3)}
    with pytest.raises(NotConverged, match=r"No pure equilibrium exists.*position 0"):
        solve(Listed(nodes, players=3))


@pytest.mark.parametrize("rare", [1e-9, 1e-13, 1e-40])
@pytest.mark.parametrize("moves", [("leave", "a", "stay"), ("stay", "a", "leave")])
@pytest.mark.parametrize("prize", [1, 0.25])
def test_a_loop_that_is_rarely_left_is_still_left(rare, moves, prize):
    loop = {"stay": Chance([(rare, "prize"), (1 - rare, "a")]), "prize": Terminal((prize,))}
    assert solve(stay_or_leave(0.5, loop, moves)).value("a") == approx((max(prize, 0.5),), rel=1e-12)


def run_of_heads(length):
    def node(position):
        heads, has_paid = position
        if heads == length:
            return Terminal((0,))
        return Chance([(0.5, (heads + 1, False)), (0.5, (0, False))]) if has_paid else Reward((1,), (heads, True))

    return Ruled(node, (0, False))


def test_the_wait_for_100_heads_in_a_row_keeps_its_digits():
    assert solve(run_of_heads(100)).value((0, False)) == approx((2.0**101 - 2,), rel=1e-13)


def test_a_wait_past_the_range_of_floats_is_refused():
    with pytest.raises((NotConverged, InvalidInput), match=r"1e-290|too large"):
        solve(run_of_heads(1200))


def test_gamblers_ruin_is_one_large_cycle():
    top = 30_000
    walk = Ruled(lambda k: Terminal((k / top,)) if k in (0, top) else Chance([(0.5, k - 1), (0.5, k + 1)]), top // 4)
    assert solve(walk).value(top // 4) == approx((0.25,), rel=1e-11)


@pytest.mark.parametrize("size", [150, 900])
def test_a_crowded_cycle_agrees_with_value_iteration(size):
    """Random links fill the matrix, which takes elimination through more room and its dense finish."""
    dice = random.Random(size)
    links = np.array([[dice.randrange(size) for _ in range(6)] for _ in range(size)])
    exits = np.array([dice.uniform(-1, 1) for _ in range(size)])

    def node(k):
        if k >= size:
            return Terminal((exits[k - size], -exits[k - size]))
        if k % 3 < 2 and k < size // 2:
            return Choice(k % 3, {move: int(after) // 2 + size // 2 for move, after in enumerate(links[k])})
        return Chance([*((0.15, int(after)) for after in links[k]), (0.1, k + size)])

    values, places = np.zeros(size), np.arange(size)
    for _ in range(700):
        offers, means = values[links // 2 + size // 2], 0.15 * values[links].sum(axis=1) + 0.1 * exits
        chosen = np.where(places % 3 == 0, offers.max(axis=1), offers.min(axis=1))
        values = np.where((places % 3 < 2) & (places < size // 2), chosen, means)
    solution = solve(Ruled(node, players=2))
    reached = [k for k in range(size) if k in solution]
    assert [solution.value(k)[0] for k in reached] == approx(values[reached], abs=1e-12)


def test_a_crowded_loop_with_no_way_out_is_recognised():
    tangle = {k: Chance([(1 / 40, after) for after in range(40)]) for k in range(40)}
    assert solve(stay_or_leave(-1, {"stay": Reward((2,), 0)} | tangle)).value("a") == (2,)
    costly = tangle | {7: Reward((-1,), 0)}
    assert solve(stay_or_leave(-1, {"stay": Reward((2,), 0)} | costly)).value("a") == (-1,)
