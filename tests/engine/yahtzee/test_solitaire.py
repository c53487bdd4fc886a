"""The most points, the advice, and the distribution of the final score."""

import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from engine import Budget, InvalidInput, TooLarge, game, yahtzee
from engine.dice import throws
from engine.estimate import Estimate
from engine.numerics.streams import uniforms
from engine.yahtzee import BOXES, Card, Rules, model

from . import slow

ENDGAME = Card(open=["chance", "sixes"], upper=50, yahtzee_scored=False, score=180)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Rules(), 254.5877287),
        (Rules(joker="free"), 254.5896095),
        (Rules(joker="none"), 253.9702412),
        (Rules(joker="none", yahtzee_bonus=0), 245.8707745),
    ],
)
def test_a_new_card(rules, expected):
    """Verhoeff gives 254.5896 and Glenn 245.87. The further digits are from an independent solver."""
    assert slow.solitaire(rules).expected_score(Card()) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("card", "expected"), [(Card(["chance"]), 70 / 3), (Card(["yahtzee"]), 50 * 0.0460286425), (ENDGAME, 236.6232004)]
)
def test_endgames(card, expected):
    """From an independent solver."""
    assert slow.solitaire(Rules()).expected_score(card) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("joker", "card"),
    [
        ("forced", Card(["chance"])),
        ("forced", Card(["twos", "large_straight"], upper=57, yahtzee_scored=True)),
        ("free", Card(["twos", "large_straight"], upper=57, yahtzee_scored=True)),
        ("none", Card(["full_house", "yahtzee"])),
    ],
)
def test_advice_agrees_with_the_general_solver(joker, card):
    rules = Rules(joker=joker)
    slowly, fast = game.solve(model.Yahtzee(rules, (card,))), slow.solitaire(rules)
    assert fast.expected_score(card) == pytest.approx(slowly.value(model.Position((card,)))[0], rel=1e-12)
    for dice in [(2, 2, 2, 2, 2), (5, 5, 5, 5, 5), (1, 2, 2, 3, 4), (1, 1, 3, 6, 6)]:
        for rerolls in range(3):
            expected = slowly.value(model.Position((card,), 0, dice, rerolls))[0]
            assert fast.advise(card, dice, rerolls)[0].value == pytest.approx(expected, rel=1e-12)


@given(slow.rules(), slow.cards())
def test_mean_agrees_with_plain_recursion_and_with_the_distribution(rules, card):
    scores = yahtzee.score_distribution(rules, card)
    assert slow.solitaire(rules).expected_score(card) == pytest.approx(slow.best_mean(rules, card, float), rel=1e-12)
    assert (scores.mean, scores.probabilities.sum()) == pytest.approx(
        (slow.solitaire(rules).expected_score(card), 1), rel=1e-12
    )


def test_advice_lists_every_move_best_first():
    moves = slow.solitaire(Rules()).advise(Card(), [6, 6, 4, 2, 1], 2)
    assert (len(moves), moves[0].keep, moves[0].cost) == (13 + 23, (6, 6), 0)
    assert [move.cost for move in moves] == pytest.approx(sorted(moves[0].value - move.value for move in moves))


def test_ties_stop_first_and_then_keep_the_most_and_highest_dice():
    solution = slow.solitaire(Rules())
    assert str(solution.advise(Card(["small_straight"]), "12346", 2)[0]) == "Score 30 in Small Straight"
    assert [move.keep for move in solution.advise(Card(["yahtzee"]), "22551", 1)[:2]] == [(5, 5), (2, 2)]


@pytest.mark.parametrize(("card", "rerolls", "cause"), [(Card([]), 0, "card is full"), (Card(), 3, "rerolls")])
def test_no_advice(card, rerolls, cause):
    with pytest.raises(InvalidInput, match=cause):
        slow.solitaire(Rules()).advise(card, "12345", rerolls)


def test_threads_change_nothing_and_every_anchor_is_counted():
    reports = []
    table = yahtzee.solve(Rules(), budget=Budget(threads=3), progress=reports.append).frame()
    assert table.equals(yahtzee.solve(Rules(), budget=Budget(threads=1)).frame())
    assert (reports == sorted(reports), reports[-1]) == (True, pytest.approx(1))
    counted = Counter(table[list(BOXES)].sum(axis=1))
    assert {layer.open_boxes: layer.solitaire for layer in yahtzee.count_anchors()} == counted
    assert yahtzee.count_anchors()[0].two_player == 1 + counted[12]


def test_distribution_from_a_new_card():
    """The standard deviation is known to be 59.61. Thirteen Yahtzees score 1,575."""
    scores = yahtzee.score_distribution(Rules(), Card())
    assert scores.mean == pytest.approx(254.5877287, abs=1e-7)
    assert (round(scores.sd, 2), scores.tail, scores.quantile(1)) == (59.61, 0, 1575)
    cached = yahtzee.score_distribution(Rules(), Card(score=10), budget=Budget(seconds=1e-9))
    assert (cached.mean, cached.upper_bonus_probability) == pytest.approx(
        (scores.mean + 10, scores.upper_bonus_probability)
    )

    played = yahtzee.simulate(slow.solitaire(Rules()), Card(), games=20_000, seed=1)
    for score in (180, 220, 250, 300, 400):
        share = Estimate.of(played <= score, 1)
        assert share.mean == pytest.approx(scores.cdf(score), abs=4 * share.error)


def test_a_full_card_is_certain():
    scores = yahtzee.score_distribution(Rules(), Card([], upper=63, score=240))
    assert (scores.pmf(240), scores.upper_bonus_probability, scores.yahtzee_probability) == (1, 1, 0)


def test_chances_of_the_bonuses():
    """A die ends on six with chance 91/216, so the number of sixes is binomial."""
    p = 91 / 216
    three_sixes = sum(ways * p**count * (1 - p) ** (5 - count) for count, ways in [(3, 10), (4, 5), (5, 1)])
    assert yahtzee.score_distribution(Rules(), Card(["sixes"], upper=45)).upper_bonus_probability == pytest.approx(
        three_sixes
    )
    assert yahtzee.score_distribution(Rules(), Card(["yahtzee"])).yahtzee_probability == pytest.approx(0.0460286425)


def test_following_the_advice_gives_the_distribution_exactly():
    """Both boxes are full of ties, so this also holds the two to one way of breaking them."""
    rules, start = Rules(), Card(["small_straight", "ones"], upper=60, yahtzee_scored=True)
    solution, finals = slow.solitaire(rules), Counter({start: 1.0})
    for _ in start.open:
        cards, finals = finals, Counter()
        for card, chance in cards.items():
            turn, held = yahtzee.moves.Turn(rules, card, solution.expected_score), Counter({(): chance})
            for rerolls in (2, 1, 0):
                rolls = Counter()
                for keep, share in held.items():
                    for thrown, ways in throws(5 - len(keep)).items():
                        rolls[tuple(sorted(keep + thrown))] += share * ways / 6 ** len(thrown)
                held = Counter()
                for roll, share in rolls.items():
                    move = turn.advise(roll, rerolls)[0]
                    if move.box:
                        finals[card.after(move.box, roll, rules)] += share
                    else:
                        held[move.keep] += share
    scores = yahtzee.score_distribution(rules, start)
    expected = np.bincount([card.score for card in finals], list(finals.values()))[scores.values[0] :]
    assert scores.probabilities == pytest.approx(expected, rel=1e-9)


def test_simulated_games_are_the_advisors_games():
    solution = slow.solitaire(Rules())

    def play(seed, number):
        card, faces = Card(), iter(1 + (6 * uniforms(seed, number, 13 * 15)).astype(int))
        while card.open:
            dice = ()
            for rerolls in (2, 1, 0):
                dice = (*dice, *(next(faces) for _ in range(5 - len(dice))))
                move = solution.advise(card, dice, rerolls)[0]
                if move.box:
                    break
                dice = move.keep
            card = card.after(move.box, dice, Rules())
        return card.score

    scores = yahtzee.simulate(solution, Card(), games=3, seed=7)
    assert scores.tolist() == [play(7, number) for number in range(3)] == [216, 266, 407]
    many = yahtzee.simulate(solution, Card(), games=2_500, seed=7, budget=Budget(threads=2))
    assert (many[:3].tolist(), many[2_100]) == (scores.tolist(), play(7, 2_100))


def test_a_simulation_is_an_array_that_knows_its_seed():
    played = yahtzee.simulate(slow.solitaire(Rules()), ENDGAME, games=2_000, seed=3)
    assert isinstance(played, yahtzee.Simulation)
    assert (played.estimate.seed, played.estimate.games, played.frame().games.sum()) == (3, 2_000, 2_000)
    assert played.estimate.mean == pytest.approx(236.6232004, abs=4 * played.estimate.error)
    assert (type(played >= 230), type(played.mean()), type(played.max())) == (np.ndarray, np.float64, np.int64)
    assert pickle.loads(pickle.dumps(played)).estimate == played.estimate


def test_a_solution_from_a_card_answers_for_its_open_boxes_only():
    solution = yahtzee.solve(Rules(), ENDGAME)
    assert solution.expected_score(ENDGAME) == slow.solitaire(Rules()).expected_score(ENDGAME)
    with pytest.raises(InvalidInput, match="Ones was not open"):
        solution.expected_score(Card(["ones"]))


@pytest.mark.parametrize(
    "job",
    [
        lambda: yahtzee.solve(Rules(), budget=Budget(memory=1e6)),
        lambda: yahtzee.score_distribution(Rules(yahtzee_bonus=1000), Card(), budget=Budget(memory=300e6)),
        lambda: yahtzee.simulate(slow.solitaire(Rules()), Card(), games=10**9, seed=1),
    ],
)
def test_work_past_the_budget_is_refused(job):
    with pytest.raises(TooLarge, match="the budget is"):
        job()
