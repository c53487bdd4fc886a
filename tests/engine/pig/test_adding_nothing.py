"""A die with an outcome that adds 0."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from engine import InvalidInput, game, pig
from engine.pig import die_links, files, model, outcome_table

from . import slow
from .slow import BUST, FORCE

STORED = Path(__file__).parents[2] / "stored"
DIGITS = pig.Die([pig.Outcome(1, 0), pig.Outcome(1, 0, BUST), *(pig.Outcome(1, face) for face in range(2, 10))])


def with_zero(rules, weight):
    return replace(rules, die=pig.Die([*rules.die.outcomes, pig.Outcome(weight, 0)]), safe_first_throw=False)


def idle_rules(highest):
    return st.builds(with_zero, slow.any_rules(highest), st.sampled_from([0.25, 1]))


class Wavering(pig.Strategy):
    """It tosses a coin at each choice, and so again after each 0."""

    def __init__(self, *reads):
        self.shown = frozenset({"score", *reads})

    @property
    def reads(self):
        return self.shown

    def chance_of_rolling(self, position, rules):
        return 0.6 / (position.throws if "throws" in self.shown else 1)


strategies = slow.simple_strategies | st.sampled_from([Wavering(), Wavering("throws")])


def test_a_ten_sided_die_from_0_to_9():
    """A throw risks the total once in 10 and gains 4.4, so it pays below 44. The 0 only delays the next throw."""
    worth = dict(enumerate(range(60)))
    for total in range(43, -1, -1):
        worth[total] = sum(worth[total + face] for face in range(2, 10)) / 9
    solution = pig.solve_turn(pig.Rules(die=DIGITS), max_throws=60)
    assert (solution.threshold, solution.expected_score) == (44, approx(worth[0]))
    assert worth[0] == approx(17.332538, abs=1e-6)


@settings(max_examples=15)
@given(idle_rules(7), st.integers(1, 3))
def test_every_move_agrees_with_the_general_solver(rules, players):
    race = model.Solitaire(rules) if players == 1 else model.Race(rules, players)
    general = game.solve(race)
    fast = pig.solve_solitaire(rules) if players == 1 else pig.solve_race(rules, players)
    if players == 1:
        assert fast.expected_turns == approx(-general.value(race.start)[0])
        return
    for total in range(rules.target):
        throwing = model.State("throw", (0,) * players, turn_total=total)
        if throwing in general:
            assert fast.advise(throwing.scores, total, forced=True)[0].value == approx(general.value(throwing)[0])
            assert fast.chances(throwing.scores, total, forced=True) == approx(general.value(throwing))
        if (choosing := throwing._replace(phase="choose")) in general:
            assert fast.chances(choosing.scores, total) == approx(general.value(choosing))


@settings(max_examples=10)
@given(idle_rules(7), st.integers(1, 3))
def test_limits_on_turns_agree_with_the_general_solver(rules, turns):
    alone, race = model.Solitaire(rules, turns=turns), model.Race(rules, 2, turns)
    assert pig.solve_deadline(rules, turns).win_probability == approx(game.solve(alone).value(alone.start)[0])
    assert pig.solve_horizon(rules, turns).value((0, 0)) == approx(game.solve(race).value(race.start)[0])


@settings(max_examples=40)
@given(idle_rules(15), strategies)
def test_a_strategys_turn_agrees_with_every_sequence_of_throws(rules, strategy):
    expected = slow.turn(strategy, rules, (0,))
    found = pig.turn_scores(strategy, rules)
    assert found.mean == approx(sum(points * chance for points, chance in expected.items()))
    assert found.probabilities[0] == approx(expected[0])


@settings(max_examples=10)
@given(idle_rules(6), strategies)
def test_mistakes_add_up_to_the_chance_lost(rules, strategy):
    best = pig.solve_race(rules)
    first, second = slow.match([strategy, best], rules)[(0, 0), 0], slow.match([best, strategy], rules)[(0, 0), 0]
    assert pig.audit(strategy, rules).lost == approx(0.5 - (first[0] + second[1]) / 2, abs=1e-9)


@settings(max_examples=25)
@given(idle_rules(9), st.integers(1, 4))
def test_it_counts_towards_a_limit_on_throws(rules, max_throws):
    best, _ = slow.one_turn(rules, max_throws, cut_after=80)
    solution = pig.solve_turn(rules, max_throws)
    assert solution.expected_score == approx(best)
    assert solution.expected_score == approx(float(solution.fraction()))
    assert pig.turn_scores(solution, rules).mean == approx(solution.expected_score)
    assert (1, 0) in zip(solution.frame().throws, solution.frame().points, strict=True)


@pytest.mark.parametrize(
    "answer",
    [
        lambda rules: pig.solve_race(replace(rules, last_turn=True)).chances(),
        lambda rules: pig.solve_fixed_turns(rules, 3).expected_score,
        lambda rules: pig.threshold_averages(rules).expected_turns,
        lambda rules: pig.simulate(pig.HoldAt(9), rules, games=200).results,
    ],
)
def test_it_changes_nothing_where_throws_are_neither_counted_nor_forced(answer):
    rules = pig.Rules(20, pig.PRESETS["two-dice"].rules.die)
    assert answer(with_zero(rules, 0.5)) == approx(answer(rules))


@pytest.mark.parametrize("strategy", [pig.HoldAt(12), pig.HoldAfter(3)])
def test_a_replay_has_its_share_of_zeros_at_every_throw(strategy):
    die = pig.Die([pig.Outcome(1, 0, BUST), pig.Outcome(1, 0), pig.Outcome(1, 2, FORCE), pig.Outcome(1, 3)])
    throws = pd.concat([pig.replay(strategy, pig.Rules(20, die), game=number) for number in range(40)])
    for some in (throws[throws.throw == 1], throws[throws.throw > 1]):
        counts = Counter(zip(some.effect, some.points, strict=True))
        assert (len(counts), stats.chisquare(list(counts.values())).pvalue > 0.01) == (4, True)


def test_a_game_goes_on_after_a_0_and_its_review_adds_up():
    rules = pig.Rules(10, DIGITS)
    zero, nine = 1, 9  # their places among the outcomes
    with pytest.raises(InvalidInput, match="nothing to hold"):
        pig.Game(rules).after(zero, "hold")
    race, played = pig.solve_race(rules), pig.Game(rules).after(zero, nine, zero, nine, zero, "hold")
    history = pig.review(played, race)
    assert played.scores == (18, 0)
    assert race.chances()[0] + history.luck.sum() - history.cost.sum() == approx(1)


def test_forced_points_can_be_banked_after_a_0():
    die = pig.Die([pig.Outcome(1, 0), pig.Outcome(1, 1, FORCE)])
    assert pig.turn_scores(pig.HoldAt(1), pig.Rules(die=die)).mean == approx(2)


def test_version_3_keeps_its_meaning():
    rules = pig.Rules(50, pig.Die([pig.Outcome(1, 0, BUST), pig.Outcome(1, 0), pig.Outcome(2, 5)]))
    assert pig.Rules.load(STORED / "rules-3.toml") == rules
    assert pig.Die.load(STORED / "die-3.csv") == die_links.die_from_link("1b0_1a0_2a5") == rules.die
    assert set(files.rules_to_toml(rules).splitlines()) >= set((STORED / "rules-3.toml").read_text().splitlines())
    assert outcome_table.table_to_csv(rules.die.frame().to_numpy()) == (STORED / "die-3.csv").read_text()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pig.Rules(die=DIGITS, safe_first_throw=True), "safe first throw .* adds 0"),
        (lambda: pig.variations(pig.Rules(die=DIGITS), "sides", [8]), "Only a single fair die"),
        (lambda: pig.Die([pig.Outcome(1, 0), pig.Outcome(1, 0, BUST)]), "cannot score"),
        (lambda: pig.Die([pig.Outcome(100, 0), pig.Outcome(1, 2)]), "At most 99% of throws may add 0"),
    ],
)
def test_what_cannot_be_solved_is_refused_by_name(call, cause):
    with pytest.raises(InvalidInput, match=cause):
        call()
