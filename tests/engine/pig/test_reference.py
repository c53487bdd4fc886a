"""Published values, and those of a solver written apart from this project ("the reference solver").

`python -m scripts.pig_reference` works the latter out again, with none of the fast solvers.
"""

from fractions import Fraction

import pytest
from pytest import approx

from engine import pig
from engine.pig import textbook
from scripts.pig_reference import TWISTS

TWO_DICE, BIG_PIG = pig.PRESETS["two-dice"].rules, pig.PRESETS["big-pig"].rules
HOLD_AT_20 = pig.HoldAt(20)


def close(value):
    return approx(value, abs=1.5e-10)


@pytest.fixture(scope="module")
def race():
    return pig.solve_race()


def test_one_turn_at_20():
    """The Wolfram Demonstration gives 8.14; the fraction and the chances are the reference solver's."""
    turn = pig.turn_scores(HOLD_AT_20)
    assert turn.mean == approx(Fraction(492303203, 60466176), rel=1e-14)
    chances = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert [turn.pmf(points) for points in (0, *range(20, 26))] == approx(chances, abs=1e-6)
    best = pig.solve_turn(pig.Rules(), max_throws=10)
    assert (best.threshold, best.expected_score) == (20, approx(turn.mean))
    assert best.fraction() == Fraction(492303203, 60466176)
    assert pig.turn_scores(pig.HoldAt(15), pig.PRESETS["bust-on-6"].rules).mean == close(6.1537379284)


def test_turns_at_each_threshold():
    """The reference solver."""
    means = {15: 13.2654932784, 19: 12.6384833116, 20: 12.6367694905, 21: 12.7993919388, 25: 12.6851582089}
    averages = pig.threshold_averages()
    for threshold, mean in means.items():
        assert pig.turns_to_target(pig.HoldAt(threshold)).mean == close(mean)
        assert averages.expected_turns[threshold - 1] == close(mean)
    assert (averages.best, pig.turns_to_target(HOLD_AT_20).mode) == (20, 11)
    rolling_on = pig.threshold_averages(stop_at_target=False)
    assert (rolling_on.best, *rolling_on.expected_turns[18:20]) == approx((19, 13.017462657, 13.317015749), abs=1e-9)


def test_solitaire():
    """Neller and Presser give 12.545; the further digits and the rest are the reference solver's."""
    assert pig.solve_solitaire().expected_turns == close(12.5452323520)
    assert pig.solve_deadline(turns=1).win_probability == close(0.0101969827)
    assert pig.solve_fixed_turns(pig.PRESETS["skunk"].rules, turns=5).expected_score == close(36.2915331396)


@pytest.mark.parametrize(
    ("target", "chance"),
    [(10, 0.7094243226), (20, 0.6155585498), (30, 0.5679147445), (100, 0.5305927253), (1000, 0.5096374185)],
)
def test_first_player(target, chance):
    """OpenSpiel 2.0.2 up to 30; Neller and Presser (0.5306) and the reference solver beyond."""
    assert pig.solve_race(pig.Rules(target)).chances()[0] == close(chance)


def test_positions_and_a_pocket(race):
    """The reference solver."""
    assert [race.chances(scores)[0] for scores in [(22, 0), (0, 22), (0, 4)]] == close(
        [0.6940987174, 0.3653713205, 0.5015947430]
    )
    assert [total for total in range(21, 31) if race.should_roll((41, 49), total)] == [21, 27]
    assert (race.hold_at((41, 49)), race.pockets((41, 49))[0], race.hold_at((41, 49), 27)) == (22, (27, 27), 28)
    assert race.hold_map([49])[41] == 22


@pytest.mark.parametrize(("target", "sides"), [(1, 6), (14, 6), (9, 2), (12, 9)])
def test_the_textbook_agrees(target, sides):
    policy = (
        pig.solve_race(pig.Rules(target, pig.Die.fair(sides))).policy().set_index(["score", "opponent", "turn_total"])
    )
    values = policy[["roll", "hold"]].max(axis=1)
    assert values.to_dict() == approx(textbook.value_iteration(target, sides), abs=1e-11)
    assert values.xs(0, level="turn_total").to_dict() == approx(textbook.newton(target, sides), abs=1e-11)


def test_a_last_turn_favours_the_second_player():
    """The manual's 45.64%. test_races.py holds small games of this kind to value iteration."""
    assert pig.solve_race(pig.Rules(last_turn=True)).chances()[0] == approx(0.4564, abs=5e-5)


@pytest.mark.parametrize(
    ("twist", "expected"),
    [
        ("a minimum of 25", (13.3407090138, 13.3495477967, 0.5262639125)),
        ("a safe first throw", (10.4543602933, 10.5306412420, 0.5382716973)),
        ("a 1 banks half", (9.0842824029, 10.3755500643, 0.5398987792)),
        ("doubles force", (17.6272463668, 17.9958412789, 0.5186265747)),
        ("a 7 banks half", (5.3428101963, 7.6099253875, 0.5519258208)),
    ],
)
def test_twists(twist, expected):
    """The reference solver: the fewest turns, the turns holding at 20, and the first player's chance."""
    rules = TWISTS[twist]
    turns = pig.solve_solitaire(rules).expected_turns, pig.turns_to_target(HOLD_AT_20, rules).mean
    assert (*turns, pig.solve_race(rules).chances()[0]) == close(expected)


def test_piglet_to_2():
    """Neller and Presser, Optimal Play of the Dice Game Pig (2004)."""
    race = pig.solve_race(pig.Rules(2, pig.PRESETS["piglet"].rules.die))
    assert race.chance_map().ravel() == approx([4 / 7, 2 / 5, 4 / 5, 2 / 3])


def test_matches(race):
    """The reference solver."""
    assert pig.match([HOLD_AT_20] * 2).chances()[0] == close(0.5346983262)
    assert pig.match([HOLD_AT_20] * 3).chances() == close((0.3728513676, 0.3314679971, 0.2956806354))
    response = pig.best_response(HOLD_AT_20)
    assert (response.as_first, response.as_second) == close((0.5873676212, 0.5223819724))
    results = pig.round_robin([race, HOLD_AT_20, pig.KeepPace()])
    assert (results.as_first[0, 1], results.as_second[0, 1]) == approx((0.571498, 0.508342), abs=1e-6)
    assert results.averaged[0, 2] == approx(0.50461, abs=1e-5)


@pytest.mark.parametrize(
    ("unfinished", "from_start", "midway"),
    [
        ("draw", [0.5050984914, 0.5019053805, 0.5158603907, 0.5302588887], 0.3781306177),
        ("leader", [0.9166666667, 0.4093723468, 0.4791424769, 0.5295946554], 0.3540019689),
    ],
)
def test_limited_turns(unfinished, from_start, midway):
    """The reference solver."""
    horizon = pig.solve_horizon(turns=40, unfinished=unfinished)
    assert [horizon.value((0, 0), turns_left=turns) for turns in (1, 10, 20, 40)] == close(from_start)
    assert horizon.value((40, 65), turns_left=7) == close(midway)


def test_three_players():
    """The reference solver. Its figures for a race to 100 are in test_races.py, which has that long solve at hand."""
    assert pig.solve_race(pig.Rules(10), 3).chances() == close((0.6339704617, 0.2596702573, 0.1063592810))
    assert pig.solve_race(pig.Rules(30), 3).chances() == close((0.4274077018, 0.3251836087, 0.2474086895))


def test_variants():
    """The reference solver."""
    assert pig.solve_race(TWO_DICE).chances()[0] == close(0.5195588939)
    assert pig.solve_solitaire(TWO_DICE).expected_turns == close(16.9228305804)
    assert pig.turns_to_target(HOLD_AT_20, TWO_DICE).mean == close(17.2388066867)
    assert pig.solve_race(BIG_PIG).chances()[0] == close(0.5359630705)
    assert pig.solve_solitaire(BIG_PIG).expected_turns == close(8.9839886818)


def test_pass_the_pigs_has_kerns_counts():
    """Kern (2006), table 4: 6,000 throws, with 656 + 623 pig-outs, 573 + 731 siders and 23 touches."""
    counts = {
        (row.effect, row.points): row.weight for row in pig.PRESETS["pass-the-pigs"].rules.die.frame().itertuples()
    }
    assert sum(counts.values()) == 6000
    assert (counts["bust", 0], counts["add", 1], counts["wipe", 0], counts["add", 60]) == (1279, 1304, 23, 1)
