"""Every game's fast solver, held to its short model through the general solver. A new game adds a case here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import backgammon, cant_stop, coino, game, pig, yahtzee
from engine.backgammon import model as backgammon_model
from engine.cant_stop.model import Model as CantStop
from engine.coino.model import Coino
from engine.coino.rules import Rules as CoinoRules
from engine.pig import model as pig_model
from engine.yahtzee.model import Yahtzee

from .pig.slow import any_rules

home_boards = st.lists(st.integers(1, 6), min_size=1, max_size=3).map(
    lambda points: tuple(map(points.count, range(1, 7)))
)


def pig_solitaire(draw):
    rules = draw(any_rules(20))
    return pig_model.Solitaire(rules), [-pig.solve_solitaire(rules).expected_turns]


def pig_deadline(draw):
    rules, turns = draw(any_rules(20)), draw(st.integers(1, 4))
    return pig_model.Solitaire(rules, turns=turns), [pig.solve_deadline(rules, turns).win_probability]


def pig_horizon(draw):
    rules, turns, ending = draw(any_rules(9)), draw(st.integers(1, 5)), draw(st.sampled_from(["draw", "leader"]))
    chance = pig.solve_horizon(rules, turns, unfinished=ending).value((0, 0))
    return pig_model.Race(rules, 2, turns, ending == "leader"), [chance, 1 - chance]


def pig_two_players(draw):
    rules = draw(any_rules(12))
    return pig_model.Race(rules, 2), pig.solve_race(rules, 2).chances()


def pig_three_players(draw):
    rules = draw(any_rules(6))
    return pig_model.Race(rules, 3), pig.solve_race(rules, 3).chances()


def coino_game(draw):
    coins, target = draw(st.integers(1, 9)), draw(st.integers(1, 16))
    return Coino(CoinoRules(coins, target)), [coino.solve(coins, target).win_probability]


def yahtzee_last_box(draw):
    card, rules = yahtzee.Card([draw(st.sampled_from(yahtzee.BOXES))], upper=50, score=150), yahtzee.Rules()
    return Yahtzee(rules, (card,)), [yahtzee.solve(rules).expected_score(card)]


def cant_stop_board(draw):
    rules = cant_stop.Rules(2, draw(st.integers(1, 3)), draw(st.integers(0, 2)))
    return CantStop(rules), [-cant_stop.solve(rules).expected_turns]


def backgammon_race(draw):
    mover, opponent = draw(home_boards), draw(home_boards)
    equity = backgammon.solve_bearoff_race(checkers=3).equity(mover, opponent)
    return backgammon_model.Backgammon(backgammon_model.State(backgammon.Position(mover, opponent))), [equity, -equity]


@pytest.mark.parametrize(
    "case",
    [
        pig_solitaire,
        pig_deadline,
        pig_horizon,
        pig_two_players,
        pig_three_players,
        coino_game,
        yahtzee_last_box,
        cant_stop_board,
        backgammon_race,
    ],
)
@settings(max_examples=12)
@given(data=st.data())
def test_the_fast_solver_agrees_with_its_model(case, data):
    model, fast = case(data.draw)
    assert game.solve(model).value(model.start) == approx(tuple(fast), rel=1e-9, abs=1e-10)
