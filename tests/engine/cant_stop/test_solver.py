from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Budget, InvalidInput, TooLarge, cant_stop, game
from engine.cant_stop import Position, Rules, solver, table
from engine.cant_stop.model import Model, State
from engine.cant_stop.rules import needs_of
from engine.dice import throws

from .positions import LATE_GAME, boards, dice, positions

solved = cache(cant_stop.solve)


@pytest.mark.parametrize(
    ("sides", "shortest", "turns"),
    [
        (2, 1, 1.2979481898),
        (2, 2, 1.3472818615),
        (2, 3, 1.4001799880),
        (3, 1, 1.4802534193),
        (3, 2, 1.7224007847),
        (3, 3, 1.8904814558),
    ],
)
def test_expected_turns(sides, shortest, turns):
    """From an independent solver."""
    assert cant_stop.solve(Rules(sides, shortest)).expected_turns == pytest.approx(turns, abs=1e-10)


@dataclass(frozen=True)
class ModelFrom(Model):
    anchor: tuple

    @property
    def start(self):
        return State("anchor", self.anchor)


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Rules(2, 3), Position()),
        (Rules(3, 1, 1), Position()),
        (Rules(3, 1), Position({3: 2, 4: 2})),
        (Rules(4, 1, 0), Position()),
        (Rules(), Position.parse("2:2 3:4 4:6 5:8 6:11 7:11 8:10 9:9 10:6 11:4 12:1")),
    ],
    ids=str,
)
def test_every_decision_agrees_with_the_general_solver(rules, start):
    fast, model = cant_stop.solve(rules, start), ModelFrom(rules, needs_of(rules, start)[0])
    slow, seen, waiting, plans = game.solve(model), {model.start}, [model.start], cache(fast.plan)
    while waiting:
        state = waiting.pop()
        node = model.node(state)
        if isinstance(node, game.Terminal):
            continue
        if state.stage == "anchor":
            assert plans(state.anchor).turns(state.anchor) == pytest.approx(-slow.value(state)[0], abs=1e-10)
        if state.stage == "decide":
            decision = plans(state.anchor).decide(state.left)
            if_stop, if_roll = (1 - slow.value(node.moves[move])[0] for move in ("stop", "roll"))
            assert (decision.if_stop, decision.if_roll) == pytest.approx((if_stop, if_roll), abs=1e-10)
            assert decision.expected_turns == pytest.approx(min(if_stop, if_roll), abs=1e-10)
        following = set(successors(node)) - seen
        seen |= following
        waiting += following
    assert len(seen) > 1000


def successors(node):
    if isinstance(node, game.Reward):
        return [node.next]
    return node.moves.values() if isinstance(node, game.Choice) else [state for _, state in node.outcomes]


@given(st.data(), boards)
def test_rolling_is_worth_the_mean_of_the_best_plays(data, rules):
    """The recurrence itself, through the public calls, on any board."""
    position = data.draw(positions(rules, most_needed=2))
    solution = cant_stop.solve(rules, position)
    if_bust, mean = 1 + solution.value(position.busted()), 0
    for thrown, ways in throws(4, rules.sides).items():
        moves = solution.advise(position, thrown)
        mean += ways / rules.sides**4 * (moves[0].value if moves else if_bust)
    assert solution.decide(position).if_roll == pytest.approx(mean, abs=1e-10)


@given(st.data())
def test_a_later_start_and_a_mirror_image_change_no_value(data):
    rules = Rules(4, 1)
    position = data.draw(positions(rules))
    mirrored = Position(
        *({10 - column: height for column, height in part} for part in (position.progress, position.markers))
    )
    assert cant_stop.solve(rules, position).expected_turns == pytest.approx(solved(rules).value(position), abs=1e-11)
    assert solved(rules).value(mirrored) == pytest.approx(solved(rules).value(position), abs=1e-11)


@given(st.data())
def test_advice_is_ranked(data):
    solution = solved(Rules(4, 1))
    position, thrown = data.draw(positions(solution.rules)), data.draw(dice(solution.rules))
    moves = solution.advise(position, thrown)
    assert all(better.value <= worse.value + 1e-11 for better, worse in pairwise(moves))
    assert [move.value for move in moves] == pytest.approx([solution.value(move.position) for move in moves])
    assert [move.cost for move in moves] == pytest.approx([move.value - moves[0].value for move in moves], abs=1e-11)
    assert not moves or solution.choose(position, thrown) == moves[0].columns


def test_ties_go_to_the_lowest_columns_and_to_stopping():
    solution = solved(Rules(4, 1))
    first, second = (
        move for move in solution.advise(Position(markers={4: 1, 6: 1}), [1, 1, 4, 4]) if move.columns != (5, 5)
    )
    assert (first.columns, second.columns, first.value) == ((2,), (8,), pytest.approx(second.value))
    assert solution.decide(Position({2: 1, 8: 1}, {3: 3})).expected_turns == 1
    assert not solution.should_roll(Position({2: 1, 8: 1}, {3: 3}))


def test_the_last_step_in_any_column_is_geometric():
    """With every open column one step from the top, a turn wins unless its first throw busts."""
    heights = {column: Rules().length(column) - (column not in (6, 7)) for column in Rules().columns}
    chance = cant_stop.advance_probability(set(Rules().columns) - {6, 7})
    assert cant_stop.solve(Rules(), Position(heights)).expected_turns == pytest.approx(1 / chance, abs=1e-13)


def test_a_finished_game_takes_no_turns():
    assert cant_stop.solve(Rules(), Position({2: 3, 3: 5, 12: 3})).expected_turns == 0


def test_long_columns_converge():
    solution = cant_stop.solve(Rules(2, 25, 0))
    assert solution.iterations(guess=0).value == pytest.approx(solution.expected_turns, abs=1e-10)


def test_the_frame_lists_every_unfinished_anchor():
    solution = solved(Rules(3, 1))
    frame = solution.frame()
    assert len(frame) == solution.anchors
    assert frame.iloc[0].tolist() == pytest.approx([0] * 5 + [solution.expected_turns])
    for *heights, turns in frame.itertuples(index=False):
        assert solution.value(Position(zip(range(2, 7), heights, strict=True))) == pytest.approx(turns, abs=1e-11)


def test_a_solution_refuses_positions_before_its_start():
    with pytest.raises(InvalidInput, match="earlier start"):
        solved(Rules(), LATE_GAME).value(Position())


def test_threads_change_nothing_and_progress_ends_at_one(monkeypatch):
    monkeypatch.setattr(table, "_CHUNK_SECONDS", 1e-4)
    reports = []
    frame = cant_stop.solve(Rules(3, 3), budget=Budget(threads=3), progress=reports.append).frame()
    assert frame.equals(cant_stop.solve(Rules(3, 3), budget=Budget(threads=1)).frame())
    assert reports == pytest.approx(sorted(reports))
    assert reports[-1] == pytest.approx(1)


def test_oversized_boards_name_one_that_fits():
    with pytest.raises(TooLarge, match="5-sided dice and a shortest column of 1"):
        cant_stop.solve(Rules())
    with pytest.raises(TooLarge, match="This board needs"):
        cant_stop.solve(Rules(6, 50, 10))
    with pytest.raises(TooLarge, match="the heuristic advises anywhere"):
        cant_stop.solve(Rules(), Position({7: 4}))
    with pytest.raises(TooLarge, match="heuristic's limit"):
        cant_stop.Heuristic(Rules(6, 50))


def test_a_long_solve_is_cached_and_rebuilt_when_damaged(monkeypatch, tmp_path):
    monkeypatch.setenv("ROLLORHOLD_CACHE", str(tmp_path))
    monkeypatch.setattr(solver, "CACHE_ABOVE_SECONDS", 0)
    rules, no_time = Rules(3, 3), Budget(seconds=1e-3)
    turns = cant_stop.solve(rules).expected_turns
    assert cant_stop.solve(rules, budget=no_time).expected_turns == turns
    assert cant_stop.solve(rules, Position({4: 1}), budget=no_time).value(Position()) == turns

    file = solver.cache_file(rules)
    file.write_bytes(file.read_bytes()[:-500])
    with pytest.raises(TooLarge):
        cant_stop.solve(rules, budget=no_time)
    assert cant_stop.solve(rules).expected_turns == cant_stop.solve(rules, budget=no_time).expected_turns == turns


def test_the_cached_table_keeps_its_meaning(monkeypatch, tmp_path):
    """Version 1: `values`, flat, indexed by the needs of the columns with the last one fastest."""
    monkeypatch.setenv("ROLLORHOLD_CACHE", str(tmp_path))
    (tmp_path / "tables").mkdir()
    np.savez(tmp_path / "tables/cant_stop-sides2-shortest1-step0.v1.npz", values=np.arange(8.0), _names=["values"])
    assert cant_stop.solve(Rules(2, 1, 0)).decide(Position(markers={4: 1})).if_stop == 1 + 6


@pytest.mark.parametrize("guess", [0, 1, 2.5, 1000])
def test_newton_and_plain_iteration_meet_at_the_value(guess):
    solution = solved(Rules(4, 1))
    search = solution.iterations(guess=guess)
    assert search.newton[0][0] == search.plain[0][0] == guess
    assert [search.value, search.newton[-1][0], search.plain[-1][0]] == pytest.approx(
        [solution.expected_turns] * 3, abs=1e-10
    )
    assert len(search.newton) < len(search.plain) / 2
    errors = search.frame().query("method == 'plain'").error.to_numpy()
    assert errors[-3] / errors[-4] == pytest.approx(search.bust_probability, rel=1e-3)


def test_the_curve_is_rising_and_concave():
    guesses, values = np.array(solved(Rules(4, 1)).iterations(guess=0).curve).T
    apart = np.append(True, np.diff(guesses) > 1e-4)
    slopes = np.diff(values[apart]) / np.diff(guesses[apart])
    assert 0 <= slopes[-1] < slopes[0] <= 1 + 1e-9
    assert (np.diff(slopes) < 1e-9).all()
