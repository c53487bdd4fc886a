"""Loops are solved, not unrolled. Unless a test says otherwise, its values are worked out by hand."""

import itertools
import math

import pytest
from pytest import approx

from engine import TooLarge, push_luck
from engine.push_luck import Add, Bust, Chance, Choice, Rules

from .turns import Written

RARELY = 1e-9
COIN = {"flip": Chance([(0.5, "heads"), (0.5, "bust")]), "heads": Add(1, "choose")}


@pytest.mark.parametrize(
    "loop",
    [
        {"wait": Chance([(1 - RARELY, "wait"), (RARELY, "flip")])},
        {"wait": Chance([(1 - RARELY, "choose"), (RARELY, "flip")])},
        {
            "wait": Chance([(1 - RARELY, "again"), (RARELY, "flip")]),
            "again": Choice(0, {"back": "choose", "wait": "wait"}),
        },
        {"wait": Choice(0, {"back": "choose", "stay": "wait", "flip": "flip"})},
    ],
    ids=["by chance", "through a choice", "through two choices", "by dithering"],
)
def test_a_loop_that_adds_nothing_leaves_piglet_as_it_is(loop):
    """Neller and Presser give Piglet to 2 as 4/7."""
    rules = Rules(Written(COIN | {"choose": Choice(0, {"roll": "wait", "hold": "bank"})} | loop), 2)
    assert push_luck.solve_turn(rules).expected_score == approx(1 / 2, abs=1e-12)
    assert push_luck.solve_solitaire(rules).expected_turns == approx(4, abs=1e-11)
    assert push_luck.solve_race(rules).chances()[0] == approx(4 / 7, abs=1e-11)


def test_forced_throws_may_go_on_far_past_the_target():
    """The number of points is geometric, and one turn in three that ends is banked."""
    throw = Chance([(1 - 3 * RARELY, "more"), (RARELY, "bank"), (2 * RARELY, "bust")])
    rules = Rules(Written({"more": Add(1, "throw"), "throw": throw}), 1)
    assert push_luck.solve_turn(rules).expected_score == approx(1 / (9 * RARELY), rel=1e-12)
    assert push_luck.solve_solitaire(rules).expected_turns == approx(3, rel=1e-12)
    assert push_luck.solve_race(rules).chances()[0] == approx(3 / 5, abs=1e-12)


def test_past_the_target_the_risk_of_a_wipe_is_weighed_against_the_chance_of_banking():
    nodes = {
        "go": Add(1, "choose"),
        "choose": Choice(0, {"bold": "bold", "timid": "timid"}),
        "bold": Chance([(0.6, "bank"), (0.4, "wipe")]),
        "timid": Chance([(0.5, "bank"), (0.5, "bust")]),
    }
    solitaire = push_luck.solve_solitaire(Rules(Written(nodes), 3))
    assert [solitaire.advise("choose", 1, score)[0].name for score in range(3)] == ["bold", "timid", "timid"]
    assert solitaire.expected_turns == approx(1 / 0.6 + 2 + 2)


def test_a_jackpot_needs_no_table_of_its_own_size():
    nodes = {"throw": Chance([(0.25, "small"), (0.25, "huge"), (0.5, "bust")])}
    turn = Written(nodes | {"small": Add(1, "bank"), "huge": Add(10**9, "bank")})
    assert push_luck.solve_solitaire(Rules(turn, 2)).expected_turns == approx(3)
    assert push_luck.solve_race(Rules(turn, 1)).chances()[0] == approx(2 / 3)


def one_of(**dice):
    """Pass, or throw one of the dice and bank what it shows."""
    nodes = {"choose": Choice(0, {"pass": "bank"} | {name: name for name in dice})}
    for name, faces in dice.items():
        nodes[name] = Chance([(1 / len(faces), face) for face in faces])
        nodes |= {face: Add(face, "bank") for face in faces}
    return Written(nodes)


def test_a_standoff_is_a_tie():
    """The second to throw picks a die that suits the number to beat, so nobody wants to throw first."""
    race = push_luck.solve_race(Rules(one_of(a=(2, 4, 9), b=(1, 6, 8), c=(3, 5, 7)), 1, "final_round"))
    assert [move.value for move in race.advise("choose")] == approx([1 / 2, 7 / 18, 7 / 18, 7 / 18])
    assert race.chances() == approx((0.5, 0.5), abs=1e-12)
    assert push_luck.simulate(race, games=3).results.tolist() == [0.5, 0.5, 0.5]


def test_a_player_who_can_do_better_than_a_tie_breaks_a_standoff():
    """The first player wins 60% by throwing first, and would win 70% if the second ever did."""
    rules = Rules(one_of(a=(2,), b=(1, 1, 1, 4)), 1, "final_round", second_turn=one_of(a=(1, 1, 1, 3, 3)))
    race = push_luck.solve_race(rules)
    assert (race.chances()[0], race.chances(seat=1)[1]) == approx((0.6, 0.6), abs=1e-12)
    assert race.advise("choose")[0].name == "a"
    played = push_luck.simulate(race).estimate
    assert played.mean == approx(0.6, abs=4 * played.error)


def test_a_sure_winner_does_not_pass_for_ever():
    turn = Written({"choose": Choice(0, {"pass": "bank", "score": "one"}), "one": Add(1, "bank")})
    never = Written({"choose": Chance([(1 - RARELY**2, "bust"), (RARELY**2, "one")]), "one": Add(1, "bank")})
    race = push_luck.solve_race(Rules(turn, 3, second_turn=never))
    assert push_luck.simulate(race, games=3).results.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("doubles_lead_to", "turns", "first_player"),
    [("choose", 16.9228305804, 0.5195588939), ("throw", 17.6272463668, 0.5186265747)],
)
def test_two_dice_pig_has_wipes_and_may_have_forced_throws(doubles_lead_to, turns, first_player):
    """These two are from a separately written solver."""
    throws = list(itertools.product(range(1, 7), repeat=2))
    nodes = {
        "throw": Chance([(1 / 36, dice) for dice in throws]),
        "choose": Choice(0, {"hold": "bank", "roll": "throw"}),
    }
    for dice in throws:
        if 1 in dice:
            nodes[dice] = Bust(wipe=dice == (1, 1))
        else:
            nodes[dice] = Add(sum(dice), doubles_lead_to if dice[0] == dice[1] else "choose")
    rules = Rules(Written(nodes))
    assert push_luck.solve_solitaire(rules).expected_turns == approx(turns, abs=1e-10)
    assert push_luck.solve_race(rules).chances()[0] == approx(first_player, abs=1e-10)


def one_shot(chance, miss="bust"):
    return Written({"throw": Chance([(chance, "point"), (1 - chance, miss)]), "point": Add(1, "bank")})


@pytest.mark.parametrize("chance", [1e-9, 1e-13])
def test_a_race_in_which_points_are_rare(chance):
    """Each point goes to the first player 5 times in 11, and they need most of the next 2 * 40 - 1."""
    race = push_luck.solve_race(Rules(one_shot(chance), 40, second_turn=one_shot(1.2 * chance)))
    expected = sum(math.comb(79, won) * 5**won * 6 ** (79 - won) for won in range(40, 80)) / 11**79
    assert race.chances()[0] == approx(expected, abs=1e-11 + 10 * chance)


def test_a_race_needs_only_one_player_who_can_finish():
    race = push_luck.solve_race(Rules(one_shot(1), 40, second_turn=one_shot(0.5, "wipe")))
    assert race.chances()[0] == approx(1)
    assert push_luck.simulate(race, games=2).results.tolist() == [1, 1]


def test_a_simulation_of_a_very_long_loop_is_refused():
    wait = Chance([(1 - RARELY**2, "wait"), (RARELY**2, "point")])
    solution = push_luck.solve_turn(Rules(Written({"wait": wait, "point": Add(1, "bank")})))
    with pytest.raises(TooLarge, match="go on for too long"):
        push_luck.simulate(solution)
