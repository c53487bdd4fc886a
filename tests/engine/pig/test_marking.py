"""Marking, against the programs in homework.py, and a league with names."""

import sys
from functools import cache

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from engine import InvalidInput, pig

from . import homework

TARGET = 25
RULES = pig.Rules(TARGET)


@cache
def solved():
    return homework.all_at_once(TARGET)


def marked(values, decimals=17):
    return pig.mark(homework.table_of_values(values, TARGET).round(decimals), RULES)


def test_an_independent_solution_is_right_however_it_is_written():
    values = homework.table_of_values(solved(), TARGET)
    tables = [
        values,
        values.round(2),
        values.assign(P=np.floor(1000 * values.P + 1e-9) / 1000),
        values.assign(P=(100 * values.P).round(1)),
        values.astype({"P": "float32"}),
        values[values.k == 0].drop(columns="k"),
        pd.DataFrame(solved()[:TARGET, :TARGET, 0]),
        homework.table_of_moves(solved(), TARGET),
    ]
    texts = [values.to_csv(sep=";", decimal=","), values.assign(P=values.P.map("{:.2%}".format)).to_csv()]
    for table in [*tables, *map(pig.read_table, texts)]:
        mark = pig.mark(table, RULES)
        assert (mark.verdict, mark.wrong_cells) == ("right", 0)
    assert pig.mark(values, RULES).cost == 0


def test_exactly_the_wrong_moves_are_found_with_what_they_cost():
    table = homework.table_of_moves(solved(), TARGET).set_index(["score", "opponent", "turn_total"])
    table.loc[[(0, 0, 6), (3, 7, 10)], "move"] = "hold"
    mark = pig.mark(table, RULES)
    wrong = mark.frame()
    assert mark.verdict == "wrong moves"
    assert wrong.drop(columns="error").to_numpy().tolist() == [[0, 0, 6, "hold", "roll"], [3, 7, 10, "hold", "roll"]]
    assert wrong.error[0] == approx(solved()[0, 0, 6] - (1 - solved()[0, 6, 0]))
    assert mark.cost == approx(pig.audit(table, RULES).lost)
    assert mark.cost > 0.001
    assert f"2 of {TARGET * sum(range(TARGET - 1)):,} moves are wrong" in mark.reason


def test_a_tie_is_right_either_way():
    """Alone at Piglet, holding at 1 and at 2 both bank half a point a turn."""
    rules = pig.Rules(4, pig.PRESETS["piglet"].rules.die)
    policy = pig.solve_solitaire(rules).policy()
    is_tied = (policy["roll"] - policy["hold"]).abs() < 1e-12
    assert is_tied.any()
    moves = policy[["score", "turn_total", "move"]]
    for move in ("roll", "hold"):
        assert pig.mark(moves.assign(move=moves.move.mask(is_tied, move)), rules).is_right


def test_a_grid_is_marked_up_to_its_first_hold():
    rules = pig.Rules(60)
    race = pig.solve_race(rules)
    assert any(race.pockets((own, other)) for own in range(30) for other in range(30))
    grid = pd.DataFrame(np.array([race.hold_map((other,)) for other in range(60)]).T)
    assert pig.mark(grid, rules).is_right
    assert "rows and columns swapped" in pig.mark(grid.T, rules).reason
    grid.iloc[0, 0] -= 1
    assert pig.mark(grid, rules).wrong_cells == 1


def test_a_table_for_one_player_costs_turns():
    """Holding at 20 takes 12.6368 turns, and the fewest are 12.5452: see test_reference.py."""
    mark = pig.mark(pig.read_table("score,hold_at\n0-99,20"))
    assert mark.cost == approx(12.6368 - 12.5452, abs=1e-4)
    assert pig.mark(pig.solve_solitaire().policy()).is_right


@pytest.mark.parametrize("start", [0, 0.5, "random"])
@pytest.mark.parametrize("stop", [{"sweeps": 3}, {"sweeps": 12}, {"until": 1e-3}])
def test_an_iteration_that_stopped_early(start, stop):
    values = homework.all_at_once(TARGET, start=start, **stop)
    assert marked(values).verdict == marked(values, 4).verdict == "stopped early"


@pytest.mark.parametrize("order", ["upwards", "downwards", "by_sums"])
def test_an_iteration_in_place_that_stopped_early(order):
    table = homework.table_of_values(homework.in_place(14, order=order, sweeps=4), 14)
    assert pig.mark(table, pig.Rules(14)).verdict == "stopped early"


@pytest.mark.parametrize("stop", [{"sweeps": 8}, {"sweeps": 25}, {"until": 1e-4}])
def test_piglet_settles_slowly_and_is_not_called_wrong_for_it(stop):
    piglet, rules = homework.Recurrence(faces=(1,), chance=0.5), pig.Rules(10, pig.PRESETS["piglet"].rules.die)
    for values in (homework.all_at_once(10, piglet, **stop), homework.in_place(10, piglet, order="by_sums", **stop)):
        assert pig.mark(homework.table_of_values(values, 10), rules).verdict == "stopped early"


NAMED = {
    "bust without 1 -": "the 1 − is missing after a bust",
    "bust unswapped": "not swapped after a bust",
    "bust loses": "a bust loses the game",
    "bust banks": "a bust banks the turn total",
    "bust scores 1": "a bust scores 1",
    "five sides": "the highest throw never comes up",
}


@pytest.mark.parametrize("slip", homework.SLIPS)
def test_a_wrong_recurrence(slip):
    target = 45 if slip in ("hold banks nothing", "hold pays the opponent") else TARGET  # below it, nobody holds
    values = homework.all_at_once(target, homework.SLIPS[slip], until=1e-9, sweeps=300)
    mark = pig.mark(homework.table_of_values(values, target), pig.Rules(target))
    assert mark.verdict == "wrong recurrence"
    assert NAMED.get(slip, "") in mark.reason


def test_another_game_is_named():
    passing = homework.table_of_values(homework.all_at_once(TARGET + 1), TARGET + 1)
    assert "> for >=" in pig.mark(passing, RULES).reason
    plain = homework.table_of_values(solved(), TARGET)
    assert "first throw is not safe" in pig.mark(plain, pig.Rules(TARGET, safe_first_throw=True)).reason


def test_values_that_are_miscopied_are_not_blamed_on_the_method():
    values = solved().copy()
    values[3, 4, 0] += 0.01
    mark = marked(values, 4)
    assert (mark.verdict, mark.wrong_cells) == ("wrong values", 1)
    assert "scores are swapped" in pig.mark(pd.DataFrame(solved()[:TARGET, :TARGET, 0].T), RULES).reason


def test_right_values_do_not_excuse_wrong_moves():
    table = homework.table_of_values(solved(), TARGET).assign(move="hold")
    assert pig.mark(table, RULES).verdict == "wrong moves"


def test_standings_allow_ties():
    race = pig.solve_race(RULES)
    results = pig.round_robin({"timid": pig.HoldAt(5), "best": race, "its table": race.policy()}, RULES)
    standings = results.standings()
    assert standings[["place", "name"]].to_numpy().tolist() == [[1, "best"], [1, "its table"], [3, "timid"]]
    as_first, as_second = pig.audit(pig.HoldAt(5), RULES).against_optimal
    assert standings.win_probability[2] == approx((as_first + as_second) / 2)
    assert set(results.frame().strategy) == set(standings.name)


class Greedy(pig.Strategy):
    stop_at_target = False
    reads = frozenset({"score"})

    def chance_of_rolling(self, position, rules):
        return 1


def crashes(scores, turn_total):
    return 1 / (scores[0] - 7) > 0


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (crashes, "ZeroDivisionError"),
        (lambda scores, total: sys.exit(), "SystemExit"),
        (lambda scores, total: "roll", "gave 'roll'"),
        (20, "not a strategy"),
        (pd.DataFrame({"score": [0], "hold_at": [5]}), "scores stop at 0"),
    ],
)
def test_an_entry_that_fails_is_named_and_the_rest_go_on(entry, reason):
    sound = {"Ann": pig.HoldAt(5), "Cy": pig.KeepPace()}
    with pytest.warns(UserWarning, match="Bo is left out"):
        results = pig.round_robin({"Ann": sound["Ann"], "Bo": entry, "Cy": sound["Cy"]}, RULES)
    assert reason in results.left_out["Bo"]
    assert "Bo is left out" in repr(results)
    pd.testing.assert_frame_equal(results.standings(), pig.round_robin(sound, RULES).standings())


def test_an_entry_that_never_finishes_is_left_out():
    rules = pig.Rules(2, pig.Die.fair(6, bust=range(1, 6)))
    with pytest.warns(UserWarning, match="Bo is left out"):
        assert pig.round_robin({"Ann": pig.KeepPace(), "Bo": Greedy()}, rules).names == ("Ann",)


def test_in_a_list_a_failure_is_named_and_ends_the_call():
    with pytest.raises(InvalidInput, match=r"Strategy 1, crashes, failed\. It raised ZeroDivisionError"):
        pig.round_robin([pig.HoldAt(5), crashes], RULES)
