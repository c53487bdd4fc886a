"""Playing for a target, against the optimal player, and against a second player."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Budget, InvalidInput, TooLarge, game, yahtzee
from engine.estimate import Estimate
from engine.yahtzee import BOXES, Card, Rules, job, model, schedule, win_solution
from engine.yahtzee.departures import chance_of_beating, chance_of_reaching, list_departures
from engine.yahtzee.moves import Turn

from . import slow

ENDGAME = Card(open=["chance", "sixes"], upper=50, yahtzee_scored=False, score=180)
SIX_OPEN = Card([*BOXES[2:6], "chance", "large_straight"], upper=9, yahtzee_scored=True, score=150)
APP = Budget(memory=120e6, seconds=60)


def test_reference_target():
    """From an independent solver."""
    assert yahtzee.solve_target(Rules(), ENDGAME, target=230).win_probability == pytest.approx(0.5837815, abs=1e-7)


@pytest.mark.parametrize(("target", "chance"), [(0, 1), (185, 1), (275, None), (276, 0), (20_000, 0)])
def test_targets_at_the_edge_of_the_possible(target, chance):
    found = yahtzee.solve_target(Rules(), ENDGAME, target=target).win_probability
    assert 0 < found < 1e-3 if chance is None else found == pytest.approx(chance, abs=1e-14)


def test_target_agrees_with_the_general_solver():
    card = Card(["threes", "yahtzee"], upper=54, score=150)
    reaching = model.Yahtzee(Rules(), (card,), lambda cards: (float(cards[0].score >= 197),))
    expected = game.solve(reaching).value(reaching.start)[0]
    assert yahtzee.solve_target(Rules(), card, target=197).win_probability == pytest.approx(expected, rel=1e-12)


@given(slow.rules(), slow.cards(), st.integers(0, 70) | st.integers(0, 250))
def test_target_agrees_with_plain_recursion(rules, card, needed):
    target = card.score + needed
    expected = slow.best_mean(rules, card, lambda score: float(score >= target))
    assert yahtzee.solve_target(rules, card, target=target).win_probability == pytest.approx(expected, rel=1e-11)
    assert chance_of_reaching(yahtzee.score_distribution(rules, card), target) <= expected + 1e-12


@settings(max_examples=10)
@given(slow.rules(), slow.cards(fewest=0), slow.cards(fewest=0, most=3))
def test_beating_agrees_with_plain_recursion(rules, card, opponent):
    theirs = yahtzee.score_distribution(rules, opponent)
    expected = slow.best_mean(rules, card, lambda score: theirs.cdf(score) - theirs.pmf(score) / 2)
    assert yahtzee.solve_beat(rules, card, opponent=opponent).win_probability == pytest.approx(expected, abs=1e-12)
    assert chance_of_beating(theirs, theirs) == pytest.approx(0.5)


def test_six_open_boxes_fit_the_app_and_agree_with_simulation():
    reports = []
    solution = yahtzee.solve_beat(Rules(), SIX_OPEN, opponent=SIX_OPEN, budget=APP, progress=reports.append)
    assert (reports == sorted(reports), reports[-1]) == (True, pytest.approx(1))
    mine = yahtzee.simulate(solution, SIX_OPEN, games=20_000, seed=1)
    theirs = yahtzee.simulate(slow.solitaire(Rules()), SIX_OPEN, games=20_000, seed=2)
    wins = Estimate.of((mine > theirs) + (mine == theirs) / 2, 1)
    assert 0.5 < solution.win_probability == pytest.approx(wins.mean, abs=4 * wins.error)


def test_a_solution_answers_for_later_cards_only():
    solution = yahtzee.solve_target(Rules(), SIX_OPEN, target=280)
    later = SIX_OPEN.after("sixes", "66612", Rules()).after("chance", "66666", Rules()).after("fours", "12356", Rules())
    assert solution.chance(later) == pytest.approx(yahtzee.solve_target(Rules(), later, target=280).win_probability)
    for card in (Card(), Card(["chance"], score=10)):
        with pytest.raises(InvalidInput, match="cannot follow"):
            solution.chance(card)


def test_departures_match_the_advice():
    for_points, to_win = slow.solitaire(Rules()), yahtzee.solve_target(Rules(), ENDGAME, target=250)
    turns = Turn(Rules(), ENDGAME, for_points.expected_score), Turn(Rules(), ENDGAME, to_win.chance)
    first = list_departures(*turns, rerolls=1)[0]
    greedy = str(for_points.advise(ENDGAME, first.dice, 1)[0])
    costs = {str(move): move.cost for move in to_win.advise(ENDGAME, first.dice, 1)}
    assert (costs[str(first.to_win)], costs[greedy]) == (0, pytest.approx(first.gain))
    assert min(first.gain, first.price) > 0
    assert list_departures(turns[0], turns[0], rerolls=1) == []


def test_a_tight_budget_keeps_the_opening_and_changes_no_chance(monkeypatch):
    monkeypatch.setattr(schedule, "_CELLS_PER_BATCH", 5_000)
    monkeypatch.setattr(schedule, "OPENING_TURNS", 2)
    card = Card([*BOXES[1:6], "chance", "large_straight", "full_house"], upper=3, yahtzee_scored=True, score=120)
    whole = yahtzee.solve_beat(Rules(), card, opponent=SIX_OPEN)
    needed = job.prepare(
        Rules(), card, yahtzee.score_distribution(Rules(), SIX_OPEN).quantile(0), 10**4, APP, True
    ).cost.memory
    tight = Budget(memory=needed - 3e6, threads=2)
    tracemalloc.start()
    opening = yahtzee.solve_beat(Rules(), card, opponent=SIX_OPEN, budget=tight)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < tight.memory

    later, held = card, []
    for box in card.open:
        held.append(win_solution.has_turn(opening, later))
        assert opening.chance(later) == whole.chance(later)
        assert opening.advise(later, "66421", 2) == whole.advise(later, "66421", 2)
        later = later.after(box, "23456", Rules())
    assert held == [True, True] + [False] * 6
    games = [yahtzee.simulate(solution, card, games=50, seed=1).tolist() for solution in (opening, whole)]
    assert games[0] == games[1]
    with pytest.raises(InvalidInput, match="cannot follow"):
        opening.chance(Card(["ones"]))


@pytest.fixture
def small_game(monkeypatch, tmp_path):
    """Let a card with six open boxes stand for the new card, whose table is too slow to build here."""
    monkeypatch.setenv("ROLLORHOLD_CACHE", str(tmp_path))
    monkeypatch.setattr(Rules, "new_card", lambda rules: SIX_OPEN)


@pytest.mark.usefixtures("small_game")
def test_the_opening_against_a_new_card_is_cached(monkeypatch):
    solved, later = yahtzee.solve_beat(), SIX_OPEN.after("fives", "55512", Rules())
    with monkeypatch.context() as patch:
        patch.delattr(win_solution, "_solve")
        loaded, for_later = yahtzee.solve_beat(), yahtzee.solve_opening(Rules(), later, SIX_OPEN)
        assert (
            loaded.advise(later, "66421", 2) == for_later.advise(later, "66421", 2) == solved.advise(later, "66421", 2)
        )
    last = Card(["chance"], score=250, yahtzee_scored=True)
    assert loaded.chance(last) == solved.chance(last)
    head_start = Card(SIX_OPEN.open, upper=9, yahtzee_scored=True, score=2_000)
    assert yahtzee.solve_opening(Rules(), head_start, SIX_OPEN).win_probability == pytest.approx(1)


@pytest.mark.usefixtures("small_game")
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-100], lambda data: data[:-9000] + bytes(500) + data[-8500:], lambda data: b""]
)
def test_a_damaged_opening_is_rebuilt(damage):
    expected, path = yahtzee.solve_beat().win_probability, yahtzee.opening_path(Rules())
    path.write_bytes(damage(path.read_bytes()))
    assert win_solution.load_opening(Rules()) is None
    assert yahtzee.solve_beat().win_probability == expected
    assert win_solution.load_opening(Rules()) is not None


def test_duel_agrees_with_the_general_solver():
    cards = Card(["full_house", "yahtzee"], score=100), Card(["twos"], upper=57, yahtzee_scored=True, score=119)
    duel = model.Yahtzee(Rules(), cards, model.higher_score_wins)
    slowly, fast = game.solve(duel), yahtzee.solve_duel(Rules(), *cards)
    assert fast.win_probability == pytest.approx(slowly.value(duel.start)[0], abs=1e-12)

    later = cards[0].after("full_house", "22333", Rules())
    chances = fast.chance(later, cards[1], to_move=False), fast.chance(cards[1], later)
    assert chances == pytest.approx(slowly.value(model.Position((later, cards[1]), 1)), abs=1e-12)
    expected = slowly.value(model.Position((later, cards[1]), 1, (1, 2, 2, 4, 6), 1))[1]
    assert fast.advise(cards[1], later, "22146", 1)[0].value == pytest.approx(expected, abs=1e-12)


@settings(max_examples=8)
@given(slow.rules(), slow.cards(fewest=2), slow.cards())
def test_duel_agrees_with_plain_recursion(rules, card, opponent):
    expected = slow.duel(rules, card, opponent)
    assert yahtzee.solve_duel(rules, card, opponent).win_probability == pytest.approx(expected, abs=1e-12)


def test_the_dearest_three_box_duel_fits_the_app_and_moving_second_helps():
    card = Card(BOXES[3:6], upper=30, yahtzee_scored=True, score=200)
    assert 0.45 < yahtzee.solve_duel(Rules(), card, card, budget=APP).win_probability < 0.5


def test_the_last_turn_of_a_duel_is_a_target():
    full, card = Card([], score=200), Card(["chance"], score=177)
    reach = [yahtzee.solve_target(Rules(), card, target=target).win_probability for target in (200, 201)]
    assert reach[1] < yahtzee.solve_duel(Rules(), card, full).win_probability <= sum(reach) / 2
    assert yahtzee.solve_duel(Rules(), full, full).win_probability == 0.5


def test_refusals():
    with pytest.raises(TooLarge, match=r"About \d+ open boxes would fit"):
        yahtzee.solve_target(Rules(), Card(), target=300, budget=Budget(memory=100e6))
    with pytest.raises(TooLarge, match="Games with 4 open boxes each fit"):
        yahtzee.solve_duel(Rules(), SIX_OPEN, SIX_OPEN, budget=APP)
    with pytest.raises(InvalidInput, match="These cards have 2 and 6"):
        yahtzee.solve_duel(Rules(), ENDGAME, SIX_OPEN)
    with pytest.raises(InvalidInput, match="cannot follow"):
        yahtzee.solve_duel(Rules(), ENDGAME, ENDGAME).chance(SIX_OPEN, SIX_OPEN)
    with pytest.raises(InvalidInput, match="The target"):
        yahtzee.solve_target(Rules(), ENDGAME, target=-1)


@pytest.mark.parametrize("score", [0, 50, 180, 19_950])
def test_the_score_so_far_only_shifts_the_answers(score):
    """The points to come and the chance of 50 more are from an independent solver."""
    rules, card = yahtzee.Rules(), yahtzee.Card(["sixes", "chance"], upper=50, score=score)
    solution = yahtzee.solve_target(rules, card, target=score + 50)
    assert solution.win_probability == pytest.approx(0.5837815, abs=1e-7)
    assert solution.advise(card, "66666", 0)[0].value == 1
    assert yahtzee.score_distribution(rules, card).mean == pytest.approx(score + 56.6232004, abs=1e-7)
