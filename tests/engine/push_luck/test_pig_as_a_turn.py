"""Pig written as a turn, against Pig's own solvers and published values."""

import numpy as np
import pytest
from pytest import approx

from engine import InvalidInput, game, pig, push_luck
from engine.push_luck import model
from engine.push_luck.warm_up import warm_up

from .turns import Pig

RULES = push_luck.Rules(Pig())


def test_the_three_aims():
    """Neller and Presser give 12.545 and 0.5306. The other digits are from a separately written solver."""
    assert push_luck.solve_turn(RULES).expected_score == approx(492303203 / 60466176, abs=1e-12)
    assert push_luck.solve_solitaire(RULES).expected_turns == approx(12.5452323520, abs=1e-10)
    race = push_luck.solve_race(RULES)
    assert race.chances() == approx((0.5305927253, 0.4694072747), abs=1e-10)
    assert race.chances((22, 0))[0] == approx(0.6940987174, abs=1e-10)
    assert race.fair_head_start() == 4
    holds = [total for total in range(20, 31) if race.advise("choose", total, (41, 49))[0].name == "hold"]
    assert holds == [22, 23, 24, 25, 26, 28, 29, 30]


def test_with_equal_turns_the_first_player_is_behind():
    """From a separately written solver."""
    race = push_luck.solve_race(push_luck.Rules(Pig(), 100, "equal_turns"))
    assert race.chances()[0] == approx(0.4564204297, abs=1e-10)
    start = -race.fair_head_start()
    nearby = [abs(race.chances((score, 0))[0] - 0.5) for score in (start - 1, start, start + 1)]
    assert min(nearby) == nearby[1]
    hold, roll = race.advise("choose", 20, (90, 110), seat=1)[::-1]
    assert (hold.name, hold.value, roll.value) == ("hold", 0.5, approx(5 / 6))


def test_thresholds_and_distributions_are_those_of_pigs_own_solvers():
    averages = push_luck.threshold_averages(RULES)
    assert averages.expected_turns == approx(pig.threshold_averages().expected_turns, rel=1e-12)
    assert averages.expected_turns[19] == approx(12.6367694905, abs=1e-10)
    levels = (0.05, 0.5, 0.95)
    for ours, strategy in [
        (push_luck.hold_at(RULES, 20), pig.HoldAt(20)),
        (push_luck.solve_solitaire(RULES), pig.solve_solitaire(pig.Rules())),
    ]:
        length = pig.turns_to_target(strategy, pig.Rules())
        assert ours.length().probabilities[:60] == approx([length.pmf(turns) for turns in range(60)], abs=1e-13)
        assert ours.length().sd == approx(length.sd)
        assert np.array_equal(ours.score_quantiles(30, levels), pig.score_quantiles(strategy, pig.Rules(), 30, levels))
    for scores in (push_luck.solve_turn(RULES).scores(), push_luck.hold_at(RULES, 20).first_turn()):
        assert [scores.pmf(score) for score in (0, 19, 20, 25)] == approx([0.624541, 0, 0.099713, 0.017173], abs=1e-6)


@pytest.mark.parametrize("ending", push_luck.ENDINGS)
def test_points_in_tens_make_the_same_game(ending):
    tens = push_luck.Rules(Pig(worth=10), 195, ending)
    ones = push_luck.Rules(Pig(), 20, ending)
    race = push_luck.solve_race(tens)
    assert race.unit == 10
    assert race.chances((30, 70)) == approx(push_luck.solve_race(ones).chances((3, 7)))
    assert race.fair_head_start() == 10 * push_luck.solve_race(ones).fair_head_start()
    assert push_luck.solve_solitaire(tens).turns_from(45) == approx(push_luck.solve_solitaire(ones).turns_from(5))
    assert push_luck.threshold_averages(tens).best == 10 * push_luck.threshold_averages(ones).best - 9
    assert push_luck.solve_turn(tens).advise("choose", 10**6)[1].value == approx(5 / 6 * (10**6 + 40))


@pytest.mark.parametrize(("ending", "overshoot"), [("first", 0), ("final_round", 170)])
def test_a_head_start_need_not_be_a_multiple_of_the_points(ending, overshoot):
    rules = push_luck.Rules(Pig(sides=3, worth=2), 9, ending)
    whole = model.Race(rules, overshoot)
    started = type("Started", (), {"players": 2, "start": whole.turn_of(0, (3, 6)), "node": whole.node})
    expected = game.solve(started).value(started.start)
    assert push_luck.solve_race(rules).chances((3, 6)) == approx(expected, abs=1e-9)


@pytest.mark.parametrize("second_turn", [None, Pig(sides=4)])
def test_skill_is_the_best_reply_to_random_moves(second_turn):
    rules = push_luck.Rules(Pig(sides=3), 8, second_turn=second_turn)
    whole = model.Race(rules)
    replies = [game.evaluate(whole, {1 - seat: lambda _: {"hold": 0.5, "roll": 0.5}}) for seat in (0, 1)]
    expected = np.mean([reply.value(whole.start)[seat] for seat, reply in enumerate(replies)])
    assert push_luck.skill(rules) == approx(expected, abs=1e-10)


def test_a_sweep_has_a_summary_in_each_row():
    table = push_luck.sweep(push_luck.Rules(Pig(), 20), "sides", [4, 6])
    assert table.loc[4].to_dict() == vars(push_luck.summarise(push_luck.Rules(Pig(4), 20)))
    by_target = push_luck.sweep(RULES, "target", [10, 20, 30], fields="first_player")
    assert by_target.first_player.tolist() == approx([0.7094243226, 0.6155585498, 0.5679147445])  # OpenSpiel's


def test_a_sweep_leaves_the_second_turn_as_it_is():
    rules = push_luck.Rules(Pig(6), 10, second_turn=Pig(8))
    assert push_luck.sweep(rules, "sides", [6]).first_player[6] == push_luck.solve_race(rules).chances()[0]


def test_a_sweep_can_leave_out_what_is_refused():
    refused = {}
    table = push_luck.sweep(push_luck.Rules(Pig(), 5), "sides", [1, 2], on_refusal=refused.__setitem__)
    assert table.index.tolist() == [2]
    assert "can never score" in str(refused[1])
    with pytest.raises(InvalidInput, match="can never score"):
        push_luck.sweep(RULES, "sides", [1])
    with pytest.raises(InvalidInput, match="one of target, ending, sides, worth"):
        push_luck.sweep(RULES, "faces", [2])


def test_paths_are_the_simulated_games_and_a_seed_never_changes():
    solitaire = push_luck.solve_solitaire(push_luck.Rules(Pig(worth=10), 300))
    paths = push_luck.score_paths(solitaire, games=6, seed=1)
    turns = push_luck.simulate(solitaire, games=6, seed=1).results.tolist()
    assert [len(path) - 1 for path in paths] == turns == [3, 2, 2, 3, 2, 3]
    assert all(path[0] == 0 and path[-2] < 300 <= path[-1] for path in paths)


def test_warming_up_runs_to_its_end():
    assert len(list(warm_up())) == 4
