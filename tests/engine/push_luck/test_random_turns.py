"""Random small turns, against the general solver and against value iteration. contract.py has two more such tests."""

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import game, push_luck
from engine.push_luck import Choice, model

from . import slow
from .turns import turns

ANY_TURN = turns(is_tame=False)


def examples(count):
    return settings(max_examples=count, deadline=None, phases=[Phase.generate])


def assert_advice(advise, turn, expected, totals):
    for state in expected:
        if isinstance(turn.node(state), Choice):
            for total in totals:
                moves = advise(state, total)
                assert {move.name: move.next for move in moves} == turn.node(state).moves
                assert [move.value for move in moves] == approx(
                    [expected[move.next][total] for move in moves], abs=1e-9
                )


def assert_plays_as_solved(solution, mean):
    played = push_luck.simulate(solution, games=2000, seed=2).estimate
    assert played.mean == approx(mean, abs=5 * played.error + 2e-3 * mean)


@examples(40)
@given(ANY_TURN)
def test_the_most_points(turn):
    solution = push_luck.solve_turn(push_luck.Rules(turn))
    expected = slow.values(turn, np.arange(3000.0), 0, 0)
    assert solution.expected_score == approx(expected[turn.start][0], abs=1e-9)
    assert_advice(solution.advise, turn, expected, [0, 4, 48, 500])
    assert solution.scores().probabilities.sum() == approx(1, abs=1e-12)
    assert solution.scores().mean == approx(solution.expected_score, abs=1e-9)
    assert_plays_as_solved(solution, solution.expected_score)


@examples(30)
@given(ANY_TURN, st.integers(1, 7))
def test_the_fewest_turns(turn, target):
    """The values solve the recurrence, which has no other solution."""
    rules = push_luck.Rules(turn, target)
    solution = push_luck.solve_solitaire(rules)
    to_go = np.array([solution.turns_from(score) for score in range(target)] + [0] * 9)
    for score in range(target):
        saved = slow.values(turn, -to_go[score:], -to_go[score], -to_go[0])
        assert to_go[score] == approx(1 - saved[turn.start][0], rel=1e-9)
    expected = {state: 1 - value for state, value in saved.items()}
    assert_advice(lambda state, total: solution.advise(state, total, target - 1), turn, expected, [0, 4, 8])

    averages = push_luck.threshold_averages(rules)
    holding = push_luck.hold_at(rules, averages.best)
    assert holding.expected_turns == approx(averages.expected_turns.min())
    assert holding.expected_turns >= solution.expected_turns * (1 - 1e-9)
    for solo in (solution, holding):
        length = solo.length()
        if length.tail < 1e-13:
            assert length.values @ length.probabilities == approx(solo.expected_turns)
            assert (length.values - length.mean) ** 2 @ length.probabilities == approx(length.sd**2, abs=1e-6)
            assert_plays_as_solved(solo, solo.expected_turns)


@examples(25)
@given(ANY_TURN, st.none() | ANY_TURN, st.integers(1, 5), st.sampled_from(push_luck.ENDINGS), st.randoms())
def test_the_race(turn, second_turn, target, ending, dice):
    """The chances solve the recurrence, and games that follow the advice bear them out."""
    rules = push_luck.Rules(turn, target, ending, second_turn)
    race = push_luck.solve_race(rules)
    for seat, own, other in [(0, 0, 0), (1, dice.randrange(target), dice.randrange(target))]:
        expected = slow.race_values(race, seat, own, other)
        assert race.chances((own, other), seat)[0] == approx(expected[rules.turns[seat].start][0], abs=1e-9)
    assert_advice(lambda state, total: race.advise(state, total, (own, other), 1), rules.turns[1], expected, [0])
    assert_plays_as_solved(race, race.chances()[0])


@examples(8)
@given(turns(is_tame=True), st.integers(1, 3), st.sampled_from(["equal_turns", "final_round"]))
def test_a_last_turn_agrees_with_the_general_solver(turn, target, ending):
    """The model counts points only so far, which matters no more than the chance of scoring that much."""
    rules = push_luck.Rules(turn, target, ending)
    whole = model.Race(rules, overshoot=25)
    allowed = 1e-9 + 20 * slow.catching(turn)[25]
    assert push_luck.solve_race(rules).chances() == approx(game.solve(whole).value(whole.start), abs=allowed)
