"""Games between players against their slow twins."""

from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, NotConverged, TooLarge, pig
from engine.pig.core.odds import odds_of, scratch_for
from engine.pig.die_links import die_from_link
from engine.pig.race import cycle, sweep, wipes
from engine.pig.race.equilibria import mixed
from engine.pig.race.table import locate, new_table

from . import slow
from .slow import any_rules, simple_strategies

LAST_TURN = pig.Rules(last_turn=True)


@pytest.fixture(scope="module")
def three():
    return pig.solve_race(players=3)


def assert_equilibrium_at(race, scores):
    """The stated chances follow from the stated plan, and no other plan does better."""
    rules, players = race.rules, len(scores)

    def after(score):
        return np.eye(players)[0] if score >= rules.target else np.roll(race.chances((*scores[1:], score)), 1)

    followed = sum(chance * after(score) for score, chance in slow.turn(race, rules, scores).items())
    assert race.chances(scores) == approx(followed, abs=1e-11)
    best = slow.best_turn(rules, scores[0], cache(lambda score: after(score)[0]), rules.target - scores[0])
    assert best == approx(followed[0], abs=1e-9)


@given(any_rules(9), st.integers(2, 4), st.data())
def test_a_race_is_an_equilibrium(rules, players, data):
    race = pig.solve_race(rules, players)
    assert race.gap < 1e-10
    assert_equilibrium_at(race, data.draw(st.tuples(*[st.integers(0, rules.target - 1)] * players)))


def test_three_players_to_100(three):
    """From scripts/pig_reference.py. Its figures are good to 0.0005, since equilibria need not be unique."""
    assert three.chances() == approx((0.3656, 0.3319, 0.3026), abs=5e-4)


def test_three_players_randomise_where_best_replies_circle(three):
    assert three.gap < 1e-9
    assert {(34, 56, 45), (56, 45, 34), (45, 34, 56)} & set(three.mixed_scores)
    for scores in three.mixed_scores[::6]:
        assert any(0 < three.roll_probability(scores, total) < 1 for total in range(100))
        for shift in range(3):
            assert_equilibrium_at(three, scores[shift:] + scores[:shift])


@pytest.mark.parametrize(
    ("die", "target", "players"), [("2b0_1w0_3a3", 15, 3), ("5b0_1w0_4a3_5a1", 20, 3), ("6b0_1w0_8a1", 13, 4)]
)
def test_players_randomise_where_plans_chase_each_other_round_the_wipes(die, target, players):
    race = pig.solve_race(pig.Rules(target, die_from_link(die)), players)
    assert race.gap < 1e-9
    assert race.mixed_scores
    for scores in [(0,) * players, *race.mixed_scores[:5]]:
        assert_equilibrium_at(race, scores)


def test_a_round_robin_of_long_games_is_priced():
    rules = pig.Rules(1000, pig.PRESETS["two-dice"].rules.die)
    with pytest.raises(TooLarge, match="round robin"):
        pig.round_robin([pig.HoldAt(20), pig.HoldAt(25)], rules, budget=Budget(seconds=5))


def test_the_gap_sees_a_wrong_value():
    race = pig.solve_race(pig.Rules(12), 3)
    table = race._table.copy()
    table[0, 75] -= 1e-6
    assert replace(race, _table=table).gap == approx(1e-6)


@pytest.mark.parametrize("scores", [(3, 3, 3, 3), (2, 7, 2, 7), (0, 5, 9, 1)])
def test_the_mixed_solver_finds_a_pure_equilibrium_too(scores):
    rules = pig.Rules(30)
    race, turns, odds = pig.solve_race(rules, 4), cycle.new_cycle(4), odds_of(rules, 30)
    turns.scores[:] = scores
    locate(turns, 30)
    mixed.equilibrium(rules, race._table.copy(), turns, scratch_for(odds, 30))
    assert turns.chances[0] == approx(race.chances(scores), abs=1e-12)


@given(any_rules(30))
def test_the_two_player_solver_agrees_with_the_general_one(rules):
    try:
        wipes.require_few_wipes(rules)
    except TooLarge:
        reject()
    table = new_table(rules, 2)
    wipes.fill(rules, table, rules.target, partial(sweep.sweep, rules, table, 1), None)
    assert pig.solve_race(rules)._table == approx(table, abs=1e-10)


def test_threads_do_not_change_a_race():
    one, several = (pig.solve_race(pig.Rules(60), 3, budget=Budget(threads=threads)) for threads in (1, 3))
    assert np.array_equal(one._table, several._table)


@settings(max_examples=12)
@given(any_rules(5).filter(lambda rules: rules.die.chance(pig.Effect.ADD) < 0.7))
def test_last_turn_agrees_with_value_iteration(rules):
    target, most = rules.target, 110

    @cache
    def answer(score, against):
        return slow.best_turn(rules, score, lambda after: (np.sign(after - against) + 1) / 2, against - score + 1)

    def update(values, seat, own, other):
        def worth(score):
            return 1 - values[1 - seat, other, score] if score < target else 1 if seat else 1 - answer(other, score)

        return slow.best_turn(rules, own, worth, target - own if seat else most)

    race = pig.solve_race(replace(rules, last_turn=True))
    for (seat, *scores), value in slow.iterate(product(range(2), range(target), range(target)), update).items():
        assert race.chances(scores, seat=seat)[0] == approx(value, abs=1e-9)
    assert race.chances((0, target + 2), seat=1)[0] == approx(answer(0, target + 2))
    assert race.gap < 1e-10


def test_with_a_last_turn_the_first_player_rolls_past_the_target():
    race = pig.solve_race(LAST_TURN)
    assert (race.should_roll((95, 95), 6, seat=0), race.should_roll((95, 95), 6, seat=1)) == (True, False)
    assert [race.should_roll((90, 104), total, seat=1) for total in (13, 14, 15)] == [True, True, False]


@given(any_rules(6), st.lists(simple_strategies, min_size=2, max_size=3), st.data())
def test_a_match_agrees_with_linear_algebra(rules, strategies, data):
    scores = data.draw(st.tuples(*[st.integers(0, rules.target - 1)] * len(strategies)))
    exact = pig.match(strategies, rules).chances(scores)
    assert exact == approx(slow.match(strategies, rules)[scores, 0], abs=1e-9)
    shares = pig.simulate_match(strategies, rules, scores=scores, games=4000, seed=2)
    assert all(abs(share.mean - chance) < 5 * share.error for share, chance in zip(shares, exact, strict=True))


class Moody(pig.Strategy):
    """Reads everything, and randomises."""

    def chance_of_rolling(self, position, rules):
        if position.scores[0] + position.turn_total >= rules.target:
            return 0
        return 1 / (1 + (position.throws + position.seat + 2 * position.scores[-1] + position.scores[1]) % 3)


@pytest.mark.parametrize("players", [2, 3])
def test_a_strategy_of_ones_own(players):
    rules = pig.Rules(
        6, pig.Die([pig.Outcome(3, 1), pig.Outcome(2, 2), pig.Outcome(1, 0, "bust"), pig.Outcome(1, 0, "wipe")])
    )
    seated = [Moody()] * players
    assert pig.match(seated, rules).chances() == approx(slow.match(seated, rules)[(0,) * players, 0])


def test_solutions_achieve_their_values_in_a_match(three):
    assert pig.match([three] * 3).chances() == approx(three.chances(), abs=1e-10)


@settings(max_examples=15)
@given(any_rules(6), st.one_of(simple_strategies, st.just(Moody())), st.integers(0, 1))
def test_a_best_response_agrees_with_value_iteration(rules, opponent, seat):
    target, turn = rules.target, cache(lambda scores: slow.turn(opponent, rules, scores, 1 - seat))

    def update(values, mine, own, other):
        if mine:
            return slow.best_turn(rules, own, lambda score: values.get((False, score, other), 1), target - own)
        return sum(chance * values.get((True, own, score), 0) for score, chance in turn((other, own)).items())

    expected = slow.iterate(product((True, False), range(target), range(target)), update)[seat == 0, 0, 0]
    response = pig.best_response(opponent, rules)
    assert (response.as_first, response.as_second)[seat] == approx(expected, abs=1e-9)
    assert pig.match([opponent, response] if seat else [response, opponent], rules).chances()[seat] == approx(
        expected, abs=1e-9
    )


@given(any_rules(14), simple_strategies)
def test_mistakes_add_up_to_the_chance_lost(rules, strategy):
    """Against optimal play, a perfect player wins half the games over both seats. Each mistake takes its share."""
    audit = pig.audit(strategy, rules, mistakes=10_000)
    assert audit.lost == approx(0.5 - sum(audit.against_optimal) / 2, abs=1e-9)
    assert audit.frame().cost_per_game.sum() == approx(audit.lost, abs=1e-9)
    assert audit.frame().cost_per_game.is_monotonic_decreasing
    assert all(np.less_equal(audit.against_best_response, np.add(audit.against_optimal, 1e-9)))
    race = pig.solve_race(rules)
    for mistake in audit.mistakes[:3]:
        best, made = race.advise(mistake.scores, mistake.turn_total)
        assert (made.action, best.value - made.value) == (mistake.move, approx(mistake.cost))


@given(any_rules(8), st.lists(st.one_of(simple_strategies, st.just(Moody())), min_size=2, max_size=2))
def test_a_round_robin_agrees_with_linear_algebra(rules, strategies):
    scores = (0, rules.target // 2)
    results = pig.round_robin(strategies, rules, scores=scores)
    assert results.as_first[0, 1] == approx(slow.match(strategies, rules)[scores, 0][0], abs=1e-9)
    assert results.as_second[0, 1] == approx(slow.match(strategies[::-1], rules)[scores, 0][1], abs=1e-9)


def test_ten_players():
    blind = [pig.HoldAt(15 + seat) for seat in range(10)]
    exact, shares = pig.match(blind).chances(), pig.simulate_match(blind, games=50_000)
    assert all(abs(share.mean - chance) < 4 * share.error for share, chance in zip(shares, exact, strict=True))
    with pytest.raises(TooLarge, match="Simulate it"):
        pig.match([pig.KeepPace()] * 10)
    assert sum(share.mean for share in pig.simulate_match([pig.solve_race()] * 10, games=500)) == approx(1)


def test_players_who_almost_never_score_share_the_wins():
    assert pig.match([pig.HoldAt(300)] * 2, pig.Rules(300)).chances() == approx((0.5, 0.5), abs=1e-5)
    with pytest.raises(TooLarge, match="too long"):
        pig.simulate_match([pig.HoldAt(1000)] * 2, pig.Rules(1000))


def test_fairness():
    report = pig.fairness()
    assert (report.head_start, report.by_head_start[4]) == (4, approx(0.5015947430))
    assert report.with_last_turn == approx(pig.solve_race(LAST_TURN).chances()[0])
    answered = pig.fairness(LAST_TURN)
    seat, points, chance = answered.fairest
    assert (answered.head_start, seat, answered.without_last_turn) == (0, 0, approx(0.5305927253))
    assert chance == approx(pig.solve_race(LAST_TURN).chances((points, 0))[0]) == approx(0.5, abs=0.005)
    assert pig.fairness(pig.Rules(5, pig.Die.fair(bust=[]))).with_last_turn is None


@pytest.mark.parametrize(
    "call",
    [
        lambda: pig.solve_race(LAST_TURN, players=3),
        lambda: pig.solve_horizon(LAST_TURN),
        lambda: pig.match([pig.HoldAt(20)] * 2, LAST_TURN),
        lambda: pig.simulate_match([pig.HoldAt(20)] * 2, LAST_TURN),
        lambda: pig.best_response(pig.HoldAt(20), LAST_TURN),
        lambda: pig.round_robin([pig.HoldAt(20)], LAST_TURN),
        lambda: pig.audit(pig.HoldAt(20), LAST_TURN),
    ],
)
def test_solvers_that_cannot_honour_a_last_turn_say_so(call):
    with pytest.raises(InvalidInput, match="last-turn rule"):
        call()


def test_oversized_races_name_what_fits():
    with pytest.raises(TooLarge, match=r"needs 2 TB.*largest target for 4 players is 88"):
        pig.solve_race(pig.Rules(500), players=4)
    with pytest.raises(TooLarge, match="wiped about"):
        pig.solve_race(pig.Rules(2000, pig.PRESETS["two-dice"].rules.die), budget=Budget(seconds=1e6))


def test_an_iteration_that_does_not_settle_is_no_answer(monkeypatch):
    monkeypatch.setattr("engine.numerics.anderson._MAX_SWEEPS", 3)
    with pytest.raises(NotConverged, match="did not settle"):
        pig.solve_race(pig.PRESETS["two-dice"].rules)


def test_a_race_reports_progress_up_to_the_end():
    done = []
    pig.solve_race(pig.Rules(40), 3, progress=done.append)
    assert (done == sorted(done), len(done) > 10, done[-1]) == (True, True, 1)
