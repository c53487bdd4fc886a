"""The calls, their answers and their refusals."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from engine import Budget, InvalidInput, TooLarge
from engine.game import Chance, Choice, Move, Reward, Terminal, solve
from tests.engine.solver.games import Listed, Ruled

TREE = Listed(
    {
        "top": Choice(0, {"left": "reply", "right": "flip", "same": "flip"}),
        "reply": Choice(1, {"kind": "high", "cruel": "low"}),
        "flip": Chance([(Fraction(1, 4), "high"), (0.5, "low"), (0.25, "high"), (0, "never")]),
        "high": Terminal((4, -4)),
        "low": Terminal((-2, 2)),
    },
    players=2,
)


def test_expectiminimax():
    solution = solve(TREE)
    assert (solution.value("top"), solution.best("top"), solution.best("reply")) == ((1, -1), "right", "cruel")
    assert solution.advise("top") == (
        Move("right", "flip", (1, -1), True, cost=0),
        Move("same", "flip", (1, -1), True, cost=0),
        Move("left", "reply", (-2, 2), False, cost=3),
    )


def test_the_frame_lists_positions_after_their_successors():
    frame = solve(TREE).frame()
    assert list(frame.position) == ["high", "low", "reply", "flip", "top"]
    assert frame.iloc[-1].tolist() == ["top", "choice", 0, "right", 1, -1, 5, False]


def test_rounding_is_a_tie_but_small_chances_are_not():
    def best(first, second):
        return solve(Listed({0: Choice(0, {"a": 1, "b": 2}), 1: Terminal((first,)), 2: Terminal((second,))})).best(0)

    assert (best(0.3, 0.1 + 0.2), best(1e-40, 2e-40)) == ("a", "b")


def test_numpy_numbers_generators_and_none_are_welcome():
    nodes = {
        0: Choice(np.int64(0), {None: None}),
        None: Chance((np.float32(0.5), face) for face in (1, 2)),
        1: Terminal(np.array([1])),
        2: Terminal([Fraction(3)]),
    }
    assert solve(Listed(nodes, players=np.int8(1))).value(0) == (2,)


def test_a_deep_chain_needs_no_recursion():
    depth, reports = 200_000, []
    chain = Ruled(lambda k: Reward((1,), k + 1) if k < depth else Terminal((0,)))
    assert solve(chain, progress=reports.append).value(0) == (depth,)
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_many_small_cycles_across_batches():
    """Each of the stages takes two tries on average."""
    stages = 40_000

    def node(k):
        return (
            Terminal((0,))
            if k == 2 * stages
            else Chance([(0.5, k - 1), (0.5, k + 1)])
            if k % 2
            else Reward((1,), k + 1)
        )

    assert solve(Ruled(node)).value(0) == approx((2 * stages,))


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        (Chance([(0.5, "end"), (0.4, "end")]), "sum to 0.9,"),
        (Chance([]), "sum to 0,"),
        (Chance([(1.5, "end"), (-0.5, "end")]), "from 0 to 1"),
        (Chance([(float("nan"), "end")]), "nan"),
        (Chance([(float("inf"), "end")]), "inf"),
        (Chance([("end", 1.0)]), "pairs of a probability"),
        (Chance({"end": 1.0}), "pairs of a probability"),
        (Choice(0, {}), "at least one move"),
        (Choice(0, ["end"]), "dict from moves"),
        (Choice(1, {"go": "end"}), "player must be from 0 to 0"),
        (Choice(0, {"go": ["end"]}), "hashable"),
        (Terminal((1, 0)), "one payoff for each player: 1, not 2"),
        (Terminal({0: 5.0}), "tuple of numbers"),
        (Chance({(1, "end"): 0.5}), "pairs of a probability"),
        (Terminal(1.0), "tuple of numbers"),
        (Terminal(("1",)), "tuple of numbers"),
        (Terminal((float("nan"),)), "finite"),
        (Reward((), "end"), "one payoff for each player"),
        (Reward((float("-inf"),), "end"), "finite"),
        (None, "not None"),
    ],
)
def test_a_bad_node_is_named(node, cause):
    with pytest.raises(InvalidInput, match=f"^Position 'bad': .*{cause}"):
        solve(Listed({"start": Reward((0,), "bad"), "bad": node, "end": Terminal((0,))}))


def test_a_sum_past_the_range_of_floats_is_named():
    with pytest.raises(InvalidInput, match="'a' is too large"):
        solve(Listed({"a": Reward((1e308,), "b"), "b": Terminal((1e308,))}))


@pytest.mark.parametrize(
    ("broken", "cause"),
    [(object(), "no players"), (Ruled(print, players=0), "players"), (Ruled(print, []), "hashable")],
)
def test_a_bad_game_is_refused(broken, cause):
    with pytest.raises(InvalidInput, match=cause):
        solve(broken)


def test_the_games_own_error_passes_through_with_its_position():
    with pytest.raises(KeyError) as caught:
        solve(Listed({"a": Reward((0,), "missing")}))
    assert "'missing'" in caught.value.__notes__[0]


def test_an_infinite_game_is_stopped_by_any_limit():
    endless = Ruled(lambda k: Reward((0,), k + 1))
    with pytest.raises(TooLarge, match="more than 1,000 positions: exploring stopped at 1000"):
        solve(endless, max_positions=1000)
    for budget in (Budget(memory=5e6), Budget(seconds=0.02)):
        with pytest.raises(TooLarge, match=r"Exploring stopped at \d+"):
            solve(endless, budget=budget)


def test_positions_that_keep_growing_count_against_memory():
    with pytest.raises(TooLarge, match=r"after [\d,]{5,6} positions"):
        solve(Ruled(lambda history: Reward((0,), history + "x"), ""), budget=Budget(memory=50e6))


def test_questions_that_have_no_answer():
    solution = solve(TREE)
    with pytest.raises(InvalidInput, match="'never' cannot be reached"):
        solution.value("never")
    with pytest.raises(InvalidInput, match="'flip' is a chance position"):
        solution.best("flip")


def test_describing_a_game_imports_nothing_heavy():
    script = "import sys, engine.game; print(*{'numba', 'scipy', 'pandas'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True, check=True)
    assert run.stdout.strip() == b""
