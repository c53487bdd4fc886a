"""What every game promises. The games are found, and each gives its small cases in tests/engine/GAME/contract.py."""

import importlib
import inspect
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import engine
from engine import Budget, InvalidInput, TooLarge, game
from engine.simulation import Simulation
from tests.command import python

ENGINE = Path(engine.__file__).parent
GAMES = sorted({file.parent.name for name in ("rules", "model") for file in ENGINE.glob(f"*/{name}.py")})
GENERAL = "solver"
CASES = {
    "SOLVERS": "a list of (a partial of a public solver on a tiny game, a function from its solution to a number)",
    "THROW": "the faces of a throw, or None if the game's advice takes no dice",
    "advice": "a function that lists some results of `advise`, each with a worse move. With a THROW, it takes `dice`",
    "simulations": "a function that lists (a partial of `simulate`, the exact mean or None)",
    "MODELS": "a list of functions from hypothesis's `draw` to (a model, the fast solver's value for each player)",
}
NO_ROOM = [Budget(memory=1), Budget(seconds=1e-12)]

every_game = pytest.mark.parametrize("name", [*GAMES, GENERAL])


def front_of(name):
    return game if name == GENERAL else importlib.import_module(f"engine.{name}")


def cases(name, part):
    """One of a game's `CASES`. If it is missing, the failure says what to add."""
    file = Path(__file__).parent / name / "contract.py"
    module = importlib.import_module(f"{__package__}.{name}.contract") if file.is_file() else None
    if not hasattr(module, part):
        pytest.fail(f"Add `{part}` to tests/engine/{name}/contract.py: {CASES[part]}.")
    assert part == "THROW" or getattr(module, part), f"`{part}` is empty. It must be {CASES[part]}."
    return getattr(module, part)


def listed(name, part):
    found = cases(name, part)()
    assert found, f"`{part}` lists nothing. It must be {CASES[part]}."
    return found


def simulators(name):
    return [simulate for simulate, _ in listed(name, "simulations")]


def jobs(name):
    """Every call that takes a budget and reports its progress."""
    return [solve for solve, _ in cases(name, "SOLVERS")] + simulators(name)


def value_of(move):
    """The general solver has a value for each player, and its case has one player."""
    return float(np.ravel(move.value)[0])


def figures(name):
    """A number from every solver, all the advice, and a few simulated games."""
    numbers = [read(solve()) for solve, read in cases(name, "SOLVERS")]
    numbers += [value_of(move) for moves in listed(name, "advice") for move in moves]
    numbers += [result for simulate in simulators(name) for result in simulate(games=5).results]
    return [float(number) for number in numbers]


def test_the_games_are_found():
    assert {"pig", "farkle"} < set(GAMES)


def test_a_game_without_cases_is_told_what_to_add():
    with pytest.raises(pytest.fail.Exception, match=r"Add `advice` to tests/engine/ludo/contract\.py: a function"):
        cases("ludo", "advice")


@every_game
def test_every_public_solver_has_a_case(name):
    front = front_of(name)
    solvers = {each for each in front.__all__ if each.split("_")[0] == "solve"}
    gives_a_solution = {each for each in solvers if "Solution" in str(inspect.signature(getattr(front, each)))}
    assert gives_a_solution, f"Export a function `solve` or `solve_AIM` that returns a solution from engine.{name}."
    missing = gives_a_solution - {solve.func.__name__ for solve, _ in cases(name, "SOLVERS")}
    assert not missing, f"Add {sorted(missing)} to `SOLVERS` in tests/engine/{name}/contract.py."


@every_game
def test_advice_is_ranked_and_a_cost_is_the_distance_from_the_best(name):
    for moves in listed(name, "advice"):
        best, costs = moves[0], [move.cost for move in moves]
        assert best.cost == 0 < moves[-1].cost
        assert costs == sorted(costs)
        assert costs == approx([abs(value_of(move) - value_of(best)) for move in moves], abs=1e-9)
        assert replace(best, cost=1.0) != best


@pytest.mark.parametrize("name", GAMES)
def test_dice_may_be_written_in_any_way(name):
    throw, advice = cases(name, "THROW"), cases(name, "advice")
    if throw is None:
        assert "dice" not in inspect.signature(advice).parameters
        return
    pictures = "".join("⚀⚁⚂⚃⚄⚅"[face - 1] for face in throw)
    joined = [between.join(map(str, throw)) for between in ("", " ", ",", ", ", "|", "-", "/", "+", ";")]
    expected = advice(throw)
    for dice in (pictures, *joined, str(throw), str(list(throw)), throw[::-1]):
        assert advice(dice) == expected, dice
    with pytest.raises(InvalidInput, match="A die shows 1 to"):
        advice("7" * len(throw))


@every_game
def test_a_simulation_has_the_shared_shape_and_agrees_with_the_solution(name):
    for simulate, exact in listed(name, "simulations"):
        played = simulate(games=2000, seed=3)
        assert isinstance(played, Simulation), "Return engine.simulation.Simulation, or a class that extends it."
        assert isinstance(played, front_of(name).Simulation)
        assert (played.results.shape, played.seed) == ((2000,), 3)
        assert not played.results.flags.writeable
        assert (played.estimate.games, played.estimate.seed) == (2000, 3)
        assert played.estimate.mean == approx(played.results.mean())
        assert played.tally().games.sum() == 2000
        assert set(played.frame()[played.word]) == set(played.results)
        if exact is not None:
            assert played.estimate.mean == approx(exact, abs=4 * played.estimate.error)


@every_game
def test_a_game_depends_only_on_its_seed_and_its_number(name, monkeypatch):
    for simulate in simulators(name):
        first = simulate(games=70, seed=5, budget=Budget(threads=1)).results.tolist()
        assert simulate(games=70, seed=6).results.tolist() != first
        with monkeypatch.context() as patch:
            patch.setattr("engine.runner._CHUNK_SECONDS", 1e-12)  # so that even a few games are shared out
            assert simulate(games=300, seed=5, budget=Budget(threads=3)).results[:70].tolist() == first


@every_game
@pytest.mark.parametrize("options", [{"games": 0}, {"games": 2.5}, {"games": 10**9 + 1}, {"seed": -1}, {"seed": "1"}])
def test_bad_games_and_seeds_are_refused(name, options):
    for simulate in simulators(name):
        with pytest.raises(InvalidInput, match=r"The (number of games|seed) must be"):
            simulate(**options)


@every_game
def test_too_many_games_are_refused_with_a_number_that_fits(name):
    for simulate in simulators(name):
        with pytest.raises(TooLarge, match=r"Simulating 1,000,000,000 games.* The most that fit is [1-9][\d,]* games"):
            simulate(games=10**9, budget=Budget(memory=1e8))


@every_game
@pytest.mark.parametrize("budget", NO_ROOM, ids=["memory", "seconds"])
def test_work_past_the_budget_is_refused_and_nothing_empty_is_offered(name, budget):
    for job in jobs(name):
        with pytest.raises(TooLarge, match="the budget is") as refusal:
            job(budget=budget)
        way_out = refusal.value.plain.partition(". ")[2]
        assert way_out, job
        assert "0" not in way_out.replace(".", " ").split(), job


@every_game
def test_progress_rises_and_ends_at_1(name):
    for job in jobs(name):
        done = []
        job(progress=done.append)
        assert done == sorted(done), job
        assert done[-1:] == [1], job
        assert done[0] >= 0, job


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_the_fast_solvers_agree_with_the_model(name, data):
    for case in cases(name, "MODELS"):
        model, fast = case(data.draw)
        assert type(model).__module__ == f"engine.{name}.model", f"Write the game's model in engine/{name}/model.py."
        assert game.solve(model).value(model.start) == approx(tuple(fast), rel=1e-9, abs=1e-10), case.__name__


@every_game
def test_the_answers_are_the_same_without_the_compiler(name):
    """So a student can step through any solver in a debugger."""
    script = f"from {__name__} import figures; print(figures({name!r}))"
    assert json.loads(python(script, NUMBA_DISABLE_JIT="1")) == approx(figures(name), rel=1e-12, abs=1e-12)
