"""Checking a student's answer, against programs that really make each slip."""

from collections import Counter
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from engine import InvalidInput, pig
from engine.pig.checking import read_mean
from engine.pig.checking.misplays import MISPLAYS, misplayed_table
from engine.pig.checking.throws import throws_in_a_game
from tests.mangle import mangled

from .slow import any_rules, play

HOLD_AT_20 = pig.HoldAt(20)
GAMES = 30_000


def explained_by(check):
    return {slip.slip for slip in check.explanations}


@pytest.mark.parametrize(
    ("slip", "program"),
    [
        ("threshold", lambda: play(GAMES, 1, lambda total: total > 20)),
        ("target", lambda: play(GAMES * 3, 1, target=101)),
        ("no_stop", lambda: play(GAMES, 1, stops=False)),
        ("count", lambda: [turns - 1 for turns in play(GAMES, 1)]),
        ("top_face", lambda: play(GAMES, 1, sides=5)),
        ("keeps_points", lambda: play(GAMES, 1, keeps=True)),
    ],
)
def test_each_slip_is_named(slip, program):
    results = program()
    assert slip in explained_by(pig.check(results))
    assert slip in explained_by(pig.check(f"{np.mean(results):.3f}", games=len(results)))


def test_another_threshold_is_named():
    """12.9631 is the mean of 100,000 games at 18. The shares are of 10,000 turns at 17."""
    assert [(slip.slip, slip.thresholds) for slip in pig.check("12.9631", games=100_000).explanations] == [
        ("another_threshold", (18,))
    ]
    shares = "Turns? 10000\n0 0.570\n17 0.115\n18 0.107\n19 0.085\n20 0.062\n21 0.041\n22 0.020"
    check = pig.check(pig.read_results(shares, statistic="turn_score"), statistic="turn_score")
    assert [slip.description for slip in check.explanations] == ["holds at another threshold, 17"]


def test_the_other_thresholds_that_are_named_are_listed():
    """The mean turns fall and rise again with the threshold, so one mean can fit a low one and a high one."""
    means = pig.threshold_averages().expected_turns
    check = pig.check(f"{means[12 - 1]:.2f}", games=20_000)
    [slip] = [slip for slip in check.explanations if slip.slip == "another_threshold"]
    named = [*slip.thresholds, *slip.alternatives]
    assert 12 in named
    assert max(named) > 20
    assert slip.description.endswith(" or ".join(map(str, named)))
    assert all(pig.check(f"{means[12 - 1]:.2f}", games=20_000, strategy=pig.HoldAt(total)).fits for total in named)


@pytest.mark.parametrize(("stops", "slip"), [(True, "throws_no_stop"), (False, "throws")])
def test_counting_throws_as_turns_is_named(stops, slip):
    """Rolling past the target, every turn is alike, so by Wald's identity a game has turns times throws in a turn."""
    check = pig.check("49.871", games=1000, strategy=pig.HoldAt(20, stop_at_target=stops))
    assert explained_by(check) == {slip}
    throws_in_a_turn = 6 * (1 - pig.turn_scores(HOLD_AT_20).probabilities[1:].sum())  # one throw in six busts
    assert check.explanations[0].mean == approx(13.317015749 * throws_in_a_turn)


@pytest.mark.parametrize(
    "rules",
    [
        pig.Rules(12),
        pig.Rules(12, minimum_bank=8, safe_first_throw=True),
        pig.Rules(12, pig.Die.of_dice(1, any_one="halve")),
        pig.Rules(12, pig.Die.of_dice(2, 3, all_ones="wipe", doubles="force")),
    ],
)
def test_the_throws_in_a_game_agree_with_a_program_that_follows_every_throw(rules):
    live, ends = {(0, 0): 1.0}, []
    for _ in range(60):
        following = Counter()
        for (score, total), chance in live.items():
            for outcome in rules.die.outcomes:
                reached = total + outcome.points
                if rules.is_thrown_again(outcome, total):
                    state = (score, 0)
                elif not outcome.effect.adds:
                    state = (outcome.score_after(score, total), 0)
                elif reached >= min(5, 12 - score) and rules.may_hold(reached, outcome.effect == "force"):
                    state = (score + reached, 0)
                else:
                    state = (score, reached)
                following[state] += chance * float(outcome.weight)
        live = {state: chance for state, chance in following.items() if state[0] < 12}
        ends.append(sum(following.values()) - sum(live.values()))
    fast = throws_in_a_game(rules, np.minimum(5, 12 - np.arange(12)))
    assert [fast.pmf(throws) for throws in range(1, 61)] == approx(ends, abs=1e-12)


def test_the_turns_of_whole_games_get_no_verdict():
    one_game = [23, 0, 22, 0, 21, 0, 24, 0, 11]
    for turns in (one_game, one_game * 500):
        with pytest.raises(InvalidInput, match="Are they from whole games"):
            pig.check(turns, statistic="turn_score")


def test_final_scores_get_no_verdict_as_game_lengths():
    with pytest.raises(InvalidInput, match="Are they scores or totals"):
        pig.check([104, 100, 102, 101])


def test_a_check_keeps_what_it_assumed():
    rules, bold = pig.Rules(50), pig.HoldAt(25)
    check = pig.check("0.55", rules, games=400, statistic="win_rate", strategy=bold)
    assert (check.rules, check.strategies, check.games) == (rules, (bold, bold), 400)


def test_digits_are_taken_as_rounded():
    assert pig.check("12.6", games=10**6).fits
    assert pig.check("12,64", games=10**12).fits
    assert not pig.check("12.60", games=10**6).fits
    assert explained_by(pig.check(13.32, games=10**6)) == {"no_stop"}
    assert not pig.check("40", games=10**6).explanations


@pytest.mark.parametrize("games", [1, 5, 60])
def test_correct_programs_are_seldom_called_wrong(games):
    results = pig.simulate(HOLD_AT_20, games=300 * games, seed=games).results.reshape(300, games)
    assert sum(not pig.check(sample).fits for sample in results) <= 3


def test_a_win_rate_from_integer_division_does_not_fit():
    assert not any(pig.check(typed, games=100, statistic="win_rate").fits for typed in ("0", "1"))


def test_a_small_sample_cannot_tell():
    check = pig.check("12.9", games=20)
    assert check.fits
    assert {"threshold", "target", "no_stop"} <= {slip.slip for slip in check.not_ruled_out}


def test_what_a_turn_score_cannot_tell():
    """Holding at 20 and at 21 have the same mean, but only one can bank exactly 20."""
    by_mean = pig.check("8.14", games=10**6, statistic="turn_score")
    assert {slip.slip for slip in by_mean.invisible} == {"threshold", "target", "no_stop", "count"}
    turn = pig.turn_scores(pig.HoldAt(21))
    results = np.random.default_rng(1).choice(turn.values, 2000, p=turn.probabilities)
    assert explained_by(pig.check(results, statistic="turn_score")) == {"threshold"}


@pytest.mark.parametrize("typed", ["0.560", "56.0%", "56.0", "560/1000"])
def test_a_win_rate_gets_the_exact_binomial_test(typed):
    check = pig.check(typed, games=1000, statistic="win_rate")
    assert check.correct.p_value == approx(2 * stats.binom.sf(559, 1000, 0.5346983262))


def test_one_more_throw_costs_a_sixth_of_the_mean_turn():
    """The extra throw busts one time in six. The mean of holding at 20 is 492303203/60466176."""
    check = pig.check("6.7848", games=10**6, statistic="turn_score")
    means = {slip.slip: slip.mean for slip in check.explanations}
    assert means["extra_throw"] == approx(492303203 / 60466176 * 5 / 6, rel=1e-12)


def misplayed_turn(rules, threshold, slip):
    """The chance of each score, or "wipe", by following every throw of a program with the slip."""
    ends, live = Counter(), {(0, False): 1.0}
    while sum(live.values()) > 1e-15:
        following = Counter()
        for (total, is_extra), chance in live.items():
            for outcome in rules.outcomes_at(total):
                mass, reached = chance * float(outcome.weight), total + outcome.points
                if outcome.effect == "wipe":
                    ends["wipe"] += mass
                elif not outcome.effect.adds:
                    ends[total if slip == "keeps_points" else outcome.score_after(0, total)] += mass
                elif is_extra:
                    ends[reached if slip == "extra_points" else total] += mass
                elif reached < threshold or not rules.may_hold(reached, outcome.effect == "force"):
                    following[reached, False] += mass
                elif slip == "keeps_points":
                    ends[reached] += mass
                else:
                    following[reached, True] += mass
        live = following
    return ends


@given(any_rules(), st.integers(1, 12), st.sampled_from(MISPLAYS))
def test_misplays_agree_with_a_program_that_follows_every_throw(rules, threshold, slip):
    table, ends = misplayed_table(rules, np.array([threshold]), slip), misplayed_turn(rules, threshold, slip)
    fast = Counter({0: table.busts[0], "wipe": table.wipes[0], **dict(zip(table.points, table.chances, strict=True))})
    assert all(fast[end] == approx(ends[end], abs=1e-12) for end in {*fast, *ends})


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        (pig.Rules(minimum_bank=25), 13.3495477967),
        (pig.Rules(safe_first_throw=True), 10.5306412420),
        (pig.Rules(die=pig.Die.of_dice(1, any_one="halve")), 10.3755500643),
        (pig.Rules(die=pig.Die.of_dice(all_ones="wipe", doubles="force")), 17.9958412789),
    ],
)
def test_the_check_honours_the_twists(rules, turns):
    """The means are from an independent solver."""
    assert pig.check("12", rules, games=100).correct.mean == approx(turns, abs=1e-9)


@pytest.mark.parametrize("later_games", [0, 1])
def test_a_score_that_is_never_reset_is_named(later_games):
    results = [14] + [later_games] * 999
    assert explained_by(pig.check(results)) == {"no_reset"}
    assert explained_by(pig.check(f"{np.mean(results):.3f}", games=1000)) == {"no_reset"}
    assert not pig.check([14, 14, *results[2:]]).explanations


@pytest.mark.parametrize("statistic", ["turns", "turn_score"])
@pytest.mark.parametrize(
    "show", ["{:.2f}".format, "{:.1%}".format, "{:.2g}".format, lambda share: f"{int(100 * share)}%"]
)
def test_rounded_shares_neither_fail_a_correct_program_nor_hide_a_slip(statistic, show):
    def check(threshold):
        exact = (pig.turns_to_target if statistic == "turns" else pig.turn_scores)(pig.HoldAt(threshold))
        counts = np.random.default_rng(1).multinomial(10**5, exact.probabilities / exact.probabilities.sum())
        rows = [
            f"{value}: {show(count / 10**5)}" for value, count in zip(exact.values, counts, strict=True) if count > 3
        ]
        return pig.check(pig.read_results("\n".join(rows), statistic=statistic, games=10**5), statistic=statistic)

    assert check(20).fits
    assert not check(40 if statistic == "turns" else 21).fits


@pytest.mark.parametrize(
    ("text", "statistic", "digits", "games"),
    [
        ("Mean turns: 12.6391", "turns", "12.6391", None),
        ("Over 10,000 games holding at 20, the average turns to reach 100 was 12.640.", "turns", "12.640", 10_000),
        ("mean = 12.64, sd = 4.71, n = 1000", "turns", "12.64", 1000),
        ("Mean turns: 12.64, mean turn score: 8.14", "turn_score", "8.14", None),
        ("[1] 12.6391", "turns", "12.6391", None),
        ("12,64 ± 0,03", "turns", "12,64", None),
        ("count 1000.0 mean 12.639000 std 4.5 min 4.0 25% 9.0", "turns", "12.639000", 1000),
        ("Average of 100k games: 12.65", "turns", "12.65", 100_000),
        ("Mean of 1.5 million games = 12.637", "turns", "12.637", 1_500_000),
        ("Mean of 1e6 games = 12.637", "turns", "12.637", 1_000_000),
        ("Mean of 10.000 games: 12,65", "turns", "12.65", None),
        ("Mean of 10 000 games: 12.65", "turns", "12.65", None),
        ("Mean of 10^6 games: 12.65", "turns", "12.65", 1_000_000),
        ("Average of 5000 turns: 8.2", "turn_score", "8.2", 5000),
        ("Mean over 1000 games: 13 (took 0.5 s)", "turns", "13", 1000),
        ("Expected turns with threshold 20: 12.64", "turns", "12.64", None),
        ("Average of 1000 runs to 100: 12.64", "turns", "12.64", 1000),
        ("P1: 53.5% P2: 46.5%", "win_rate", "53.5%", None),
        ("Player 1 won 535 of 1000 games", "win_rate", "535/1000", 1000),
    ],
)
def test_a_mean_is_found_in_its_line(text, statistic, digits, games):
    assert read_mean(text, statistic)[:2] == (digits, games)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pig.check([3, -1]), "Result 2 is -1"),
        (lambda: pig.check([0, 2], statistic="win_rate"), "Result 2 is 2"),
        (lambda: pig.check("Median: 12.0", games=10), "no number that is the mean"),
        (lambda: pig.check("A: 12.5, B: 12.7", games=10), "several numbers"),
        (lambda: pig.check("Result: 13, time: 0.5", games=10), "several numbers"),
        (lambda: pig.check("Mean: 12,639", games=10), "12639 or 12.639"),
        (lambda: pig.check("12.6"), "how many games"),
        (lambda: pig.check("150%", games=10, statistic="win_rate"), "win rate"),
    ],
)
def test_bad_evidence_names_its_cause(call, cause):
    with pytest.raises(InvalidInput, match=cause):
        call()


@given(mangled("Mean: 12.64 (n = 9)") | mangled("12.64"), st.sampled_from([1, 30, 10**9]))
def test_a_mangled_mean_gives_a_verdict_or_invalid_input(text, games):
    with suppress(InvalidInput):
        assert 0 <= pig.check(text, games=games).correct.p_value <= 1
