"""Sweeps, the strategy card, and what a solution shows of itself."""

from dataclasses import asdict, replace
from functools import cache, partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, pig
from engine.pig.core.as_strategy import ask
from engine.pig.matches import families

from . import slow


@settings(max_examples=15)
@given(slow.any_rules(20), st.integers(1, 20))
def test_a_sweep_of_targets_agrees_with_solving_each(rules, target):
    other = replace(rules, target=target)
    row = pig.sweep({"first": rules, "other": other}).loc["other"]
    race, averages = pig.solve_race(other), pig.threshold_averages(other)
    against = pig.round_robin([race, pig.HoldAt(averages.best)], other).averaged[0, 1]
    turns = averages.expected_turns.min(), pig.solve_solitaire(other).expected_turns
    assert row.tolist() == approx([averages.best, *turns, race.chances()[0], against], rel=1e-9)
    assert row.to_dict() == approx(asdict(pig.summarise(other)), rel=1e-9)


def test_head_starts_and_players():
    """The values are those of test_reference.py."""
    ahead = pig.sweep(pig.variations(pig.Rules(), "head_start", [0, 4]), fields=["first_player"])
    assert ahead.first_player.tolist() == approx([0.5305927253, 0.5015947430])
    crowded = pig.sweep({target: pig.Setup(pig.Rules(target), players=3) for target in (10, 30)})
    assert crowded.first_player.tolist() == approx([0.6339704617, 0.4274077018])
    assert crowded.optimal_against_threshold.isna().all()


def test_the_length_of_a_game():
    """To 1, each turn ends the game five times in six. With a last turn, a coin to 1 takes whole rounds."""
    assert pig.sweep({1: pig.Rules(1), 9: pig.Rules(9)}, fields=["game_turns"]).game_turns[1] == approx(6 / 5)
    coin = pig.Rules(1, pig.Die([pig.Outcome(1, 0, "bust"), pig.Outcome(1, 1, "bust")]), last_turn=True)
    assert pig.sweep({"coin": coin}, fields=["game_turns"]).game_turns["coin"] == approx(2 * 4 / 3)


def test_variations_of_a_die():
    assert pig.variations(pig.PRESETS["bust-on-6"].rules, "sides", [8])[8].rules.die == pig.Die.fair(8, bust=[6])
    assert pig.variations(pig.Rules(9, pig.Die.fair(4)), "bust", [25])[25].rules.die == pig.Die.fair(4)


def test_a_sweep_past_the_budget_is_refused_or_given_in_part():
    games, small = pig.variations(pig.Rules(), "target", [10, 20, 9000]), Budget(memory=5e7)
    with pytest.raises(TooLarge, match="The first 2 would fit"):
        pig.sweep(games, budget=small)
    assert pig.sweep(games, in_part=True, budget=small).index.tolist() == [10, 20]
    with pytest.raises(InvalidInput, match="a name"):
        pig.sweep([pig.Rules()])


def test_the_card_is_nearly_optimal():
    card = pig.strategy_card()
    assert (len(card.frame()), card.win_probability >= 0.497) == (100, True)
    results = pig.round_robin([card, pig.solve_race()])
    assert card.against_optimal == approx((results.as_first[0, 1], results.as_second[0, 1]))


@settings(max_examples=8)
@given(slow.any_rules(6), st.integers(1, 4))
def test_a_card_states_its_exact_chance(rules, step):
    card, race = pig.strategy_card(rules, step), pig.solve_race(rules)
    assert card.against_optimal[0] == approx(slow.match([card, race], rules)[(0, 0), 0][0], abs=1e-9)
    assert card.win_probability <= 0.5 + 1e-9


@settings(max_examples=6)
@given(slow.any_rules(4).filter(lambda rules: rules.die.chance(pig.Effect.ADD) < 0.6), st.integers(0, 1))
def test_a_card_states_its_exact_chance_with_a_last_turn(rules, seat):
    rules = replace(rules, last_turn=True)
    card, race = pig.strategy_card(rules, 2), pig.solve_race(rules)

    class AsPlayed(pig.Strategy):
        stop_at_target = False

        def chance_of_rolling(self, position, rules):
            return ask(card if position.seat == seat else race, position, rules)

    turn = cache(lambda mover, own, other: slow.turn(AsPlayed(), rules, (own, other), mover))

    def update(values, mover, own, other):
        def worth(score):
            if score < rules.target or mover:
                return 1 - values.get((1 - mover, other, score), 0)
            return sum(chance * (1 + np.sign(score - answer)) / 2 for answer, chance in turn(1, other, score).items())

        return sum(chance * worth(score) for score, chance in turn(mover, own, other).items() if chance > 1e-14)

    first = slow.iterate(product(range(2), range(rules.target), range(rules.target)), update)[0, 0, 0]
    assert card.against_optimal[seat] == approx(1 - first if seat else first, abs=1e-9)


def test_odd_dice_are_refused_before_the_work():
    many_busts = pig.Die([*(pig.Outcome(1, points, "bust") for points in range(300)), pig.Outcome(900, 2)])
    for call in (pig.threshold_averages, partial(pig.match, [pig.KeepPace()] * 2), pig.summarise):
        done = []
        with pytest.raises(TooLarge, match="the budget is 5 s"):
            call(pig.Rules(5000, many_busts), budget=Budget(memory=1e12, seconds=5), progress=done.append)
        assert not done


@pytest.mark.parametrize(
    "solve", [pig.solve_race, pig.solve_solitaire, pig.solve_deadline, pig.solve_fixed_turns, pig.solve_horizon]
)
def test_the_policy_agrees_with_the_advice(solve):
    solution = solve(pig.Rules(12, minimum_bank=3))
    assert "\n" not in repr(solution)
    assert any(map(str.isdigit, repr(solution).partition(":")[2]))
    for row in solution.policy().sample(12, random_state=1).itertuples():
        scores = (row.score, row.opponent) if hasattr(row, "opponent") else row.score
        moves = solution.advise(scores, row.turn_total)
        values = {action: value for action, value in [("roll", row.roll), ("hold", row.hold)] if not np.isnan(value)}
        assert (moves[0].action, {move.action: move.value for move in moves}) == (row.move, approx(values))


@pytest.mark.parametrize(("rules", "others", "seat"), [(pig.Rules(9), [4], 0), (pig.Rules(9, last_turn=True), [], 1)])
def test_a_chance_map_of_every_nth_score(rules, others, seat):
    race = pig.solve_race(rules, 2 + len(others))
    expected = [[race.chances((x, y, *others), seat=seat)[0] for y in (0, 4, 8)] for x in (0, 4, 8)]
    assert race.chance_map(others, seat=seat, every=4) == approx(np.array(expected))


def test_every_run_of_good_thresholds_is_given():
    assert pig.threshold_averages(pig.Rules(50, pig.Die.fair(8))).flat_zones() == ((24, 35), (49, 50))


def test_a_card_never_holds_below_the_minimum_to_bank():
    rules = pig.Rules(40, minimum_bank=25)
    card = pig.strategy_card(rules)
    assert card.holds_at(rules, np.array([[35, 0], [12, 0]])).tolist() == [25, 28]
    assert set(card.frame().query("to_win").score) <= {0}  # from 16 on, the target is nearer than the minimum
    assert "at least 25" in card.instructions


def test_a_sweep_can_leave_out_the_games_that_are_refused():
    rules, refused = pig.Rules(5, pig.Die.fair(6, bust=[1, 2])), {}
    games = pig.variations(rules, "sides", [2, 3], on_refusal=refused.__setitem__)
    games |= {"endless": pig.Rules(5, pig.Die.fair(6, bust=[]), last_turn=True), "plain": pig.Rules(10)}
    table = pig.sweep(games, fields=["first_player"], on_refusal=refused.__setitem__)
    assert table.index.tolist() == [3, "plain"]
    assert table.first_player["plain"] == approx(0.7094243226)
    assert ("cannot score" in str(refused[2]), "cannot bust" in str(refused["endless"])) == (True, True)
    with pytest.raises(InvalidInput, match="cannot bust"):
        pig.sweep(games)
    with pytest.raises(InvalidInput, match="cannot bust"):
        pig.sweep({"endless": games["endless"]}, on_refusal=refused.__setitem__)


def test_a_sweep_reports_progress_while_it_estimates_and_estimates_each_game_once(monkeypatch):
    events, estimate = [], families.race_cost
    monkeypatch.setattr(families, "race_cost", lambda *game: events.append("estimate") or estimate(*game))
    games = pig.variations(pig.Rules(5), "sides", range(2, 10))
    pig.sweep(games, fields=["first_player"], in_part=True, progress=events.append)
    assert events[:16] == [0, "estimate"] * 8
    assert events.count("estimate") == 8


def test_no_head_start_is_given_to_a_sure_winner():
    report = pig.fairness(pig.Rules(100, pig.Die.fair(6, bust=[])))
    assert (report.head_start, report.fairest.points) == (0, 0)
    assert "no head start" in repr(report)


def test_a_round_robin_names_every_best_strategy_and_its_chance_against_the_others():
    """With no bust, going for the target always beats holding at 1, and against itself the first player wins."""
    results = pig.round_robin([pig.HoldAt(1), pig.HoldAt(20), pig.HoldAt(25)], pig.Rules(12, pig.Die.fair(6, bust=[])))
    assert repr(results) == "<A round robin of 3: Hold at 20, Hold at 25 tie for best, winning 75.00%>"
    assert results.averaged[0, 1] == 0
