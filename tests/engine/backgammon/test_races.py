"""Races solved from one position, gammons, the approximation past the budget, and simulated games."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Budget, InvalidInput, TooLarge, backgammon, game
from engine.backgammon import ApproximateRace, Position, model
from engine.backgammon.board import ROLLS
from engine.backgammon.rolls import rolls_needed
from engine.backgammon.sides import Sides, count_sides, limits_of

from .positions import bearoff, home_sides, hypergammon, positions, race, rolls

CERTAIN_GAMMON = Position.parse("XGID=---BBBI----------------aa-:0:0:1:21:0:0:0:0:10")
OTHER_SIDE = {"mover": "opponent", "opponent": "mover"}


@cache
def slow_equity(position, cube, counts_gammons=True):
    """The money game by plain recursion over the full rules."""
    if position.is_over:
        has_none_off = counts_gammons and sum(position.mover) == 15
        return -(1 + has_none_off + (has_none_off and any(position.mover[18:])))

    def rolling(cube):
        seen_next = OTHER_SIDE.get(cube, cube)
        return sum(
            chance * max(-slow_equity(result, seen_next, counts_gammons) for result in results(position, roll))
            for roll, chance in ROLLS.items()
        )

    return max(rolling(cube), min(2 * rolling("opponent"), 1)) if cube in ("mover", "centre") else rolling(cube)


@cache
def results(position, roll):
    return [play.result for play in position.legal_plays(roll)]


@pytest.mark.parametrize(
    "position",
    [
        Position({3: 15}, {2: 1, 1: 2}),
        Position({4: 1, 1: 2}, {7: 1, 1: 14}),
        Position({8: 1, 1: 14}, {3: 1, 2: 1}),
        Position({2: 1, 3: 1}, {20: 1, 1: 14}),
        Position({9: 1, 2: 1}, {1: 5}),
    ],
    ids=["home", "a gammon to win", "a gammon to save", "a backgammon", "no gammon"],
)
def test_gammons_and_the_cube_agree_with_plain_recursion(position):
    solution, sides = backgammon.solve_race(position), (position.mover, position.opponent)
    for cube in (None, "mover", "centre", "opponent"):
        assert solution.equity(*sides, cube=cube) == pytest.approx(slow_equity(position, cube), abs=1e-12)
        for item in solution.advise(position, (2, 1), cube=cube):
            assert item.value == pytest.approx(-slow_equity(item.play.result, OTHER_SIDE.get(cube, cube)), abs=1e-12)
    assert solution.cube_decision(*sides).equity == pytest.approx(slow_equity(position, "centre"), abs=1e-12)
    assert solution.win_probability(*sides) == pytest.approx((1 + slow_equity(position, None, False)) / 2, abs=1e-12)


def test_gammons_agree_with_the_general_solver():
    start = model.State(Position({7: 1, 1: 14}, {4: 1, 2: 1}))
    slow = game.solve(model.Backgammon(start, with_cube=True)).value(start)[0]
    fast = backgammon.solve_race(start.position).equity({7: 1, 1: 14}, {4: 1, 2: 1}, cube="centre")
    assert (fast, -2 < fast < -1) == (pytest.approx(slow, abs=1e-12), True)


def test_the_five_roll_position():
    """Ten each on the 1-point, as published: 71.745%, a double and a take, but no redouble."""
    solution = backgammon.solve_race(Position((10,), (10,)), budget=Budget(memory=1e5))
    assert solution.win_probability((10,), (10,)) == pytest.approx(0.71745, abs=1e-5)
    actions = [solution.cube_decision((10,), (10,), cube=cube).action for cube in ("centre", "mover")]
    assert actions == ["double and take", "no double"]


@given(home_sides(6), home_sides(6), rolls)
def test_one_position_agrees_with_the_whole_table(mover, opponent, roll):
    position = Position(mover, opponent)
    solution = backgammon.solve_race(position)
    assert solution.cube_decision(mover, opponent) == race(6).cube_decision(mover, opponent)
    assert solution.advise(position, roll, cube="mover") == race(6).advise(position, roll, cube="mover")
    assert len(solution.frame(opponent).merge(race(6).frame(opponent))) == len(solution.frame(opponent)) > 0


@given(positions(most=4))
def test_the_sides_within_a_sides_limits_are_counted_and_numbered(position):
    sides = Sides.within(limits_of(position.mover))
    assert len(sides) == count_sides(sides.limits)
    assert sides.indices(sides.counts).tolist() == list(range(len(sides)))
    assert sides.index(position.mover) == len(sides) - 1


def test_a_certain_gammon_is_saved_by_every_kind_of_advice():
    for solution in (backgammon.solve_race(CERTAIN_GAMMON), bearoff()):
        best, second, *_ = solution.advise(CERTAIN_GAMMON, (2, 1))
        assert (str(best.play), best.value, best.unit) == ("3/off", pytest.approx(-1), "points")
        assert second.cost == pytest.approx(1)
    assert str(bearoff().advise_by_rolls(CERTAIN_GAMMON, (2, 1))[0].play) == "6/4 6/5"


@settings(max_examples=15)
@given(st.integers(1, 4), st.lists(st.integers(7, 13), max_size=2), home_sides(5))
def test_the_approximation_is_close_to_the_exact_equity_with_gammons(stack, runners, mover):
    runners = runners[: 2 if stack < 3 else 0]
    position = Position(mover, {stack: 15 - len(runners)} | {point: runners.count(point) for point in runners})
    exact = backgammon.solve_race(position)
    rough = ApproximateRace(bearoff(), rolls_needed(position.opponent)).before_the_roll(position.mover)
    assert rough.equity == pytest.approx(exact.equity(position.mover, position.opponent), abs=0.06)
    best = exact.advise(position, (2, 1))
    advised = bearoff().advise(position, (2, 1))[0].play
    assert next(item.cost for item in best if item.play == advised) < 0.03


def test_a_side_that_is_home_needs_the_tables_rolls():
    side = Position((0, 0, 0, 5, 5, 5), (1,)).mover
    assert rolls_needed(side).to_save[:3] == pytest.approx(bearoff().rolls_to_save_gammon(side).probabilities[:3])
    assert rolls_needed(side).to_finish[:20] == pytest.approx(bearoff().rolls(side).probabilities[:20])


def test_an_opponent_who_is_too_far_from_home_leaves_advice_by_rolls():
    assert bearoff().advise(Position({2: 3}, {18: 15}), (2, 1))[0].unit == "rolls"


@pytest.mark.parametrize(
    ("call", "refusal", "cause"),
    [
        (lambda: backgammon.solve_race(Position.start()), InvalidInput, "not yet a race"),
        (lambda: backgammon.solve_race(Position((3,), (2,))).equity((4,), (1,)), InvalidInput, "cannot follow"),
        (lambda: backgammon.solve_race(Position({6: 15}, {6: 15})), TooLarge, "approximate answer"),
        (lambda: backgammon.solve_race(Position({12: 15}, (1,))), TooLarge, "more than 65,536 ways"),
        (lambda: backgammon.simulate(bearoff(), CERTAIN_GAMMON), InvalidInput, "solution of a race"),
        (lambda: backgammon.simulate(race(2), Position((), (1,))), InvalidInput, "game is over"),
    ],
)
def test_refusals(call, refusal, cause):
    with pytest.raises(refusal, match=cause):
        call()


def test_simulated_games_average_the_equity():
    gammonish = Position({4: 1, 1: 2}, {7: 1, 1: 14})
    for solution, start, equity in (
        (backgammon.solve_race(gammonish), gammonish, slow_equity(gammonish, None)),
        (hypergammon(1), Position.start(1), hypergammon(1).equity()),
    ):
        played = backgammon.simulate(solution, start, games=600, seed=2)
        assert played.estimate.mean == pytest.approx(equity, abs=3.5 * played.estimate.error)
        assert backgammon.simulate(solution, start, games=5, seed=2).frame().points.tolist() == list(played.results[:5])
