"""Where a released manual shows two names for one thing, both give it."""

import numpy as np

from engine import backgammon, cant_stop, coino, game, yahtzee

from .solver.contract import GAMBLE


def test_advice():
    solution = game.solve(GAMBLE)
    assert solution.moves("decide") == solution.advise("decide")
    flips = coino.solve().choices(3, 7)
    assert [(flip.win_probability, flip.value) for flip in flips] == [(0.5, 0.5), (0.5, 0.5), (0.40625, 0.40625)]
    best = cant_stop.Heuristic().advise(cant_stop.Position(), "1346")[0]
    assert best.expected_turns == best.value


def test_the_results_of_a_simulation():
    played = coino.simulate(coino.solve(), games=3)
    assert played.won is played.results

    played = cant_stop.simulate(cant_stop.RuleOf28(), games=3)
    assert played.turns is played.results
    assert list(played.frame()) == ["game", "turns", "luck"]

    race = backgammon.solve_race(backgammon.Position({6: 2}, {6: 2}))
    played = backgammon.simulate(race, race.start, games=3)
    assert played.points is played.results
    assert list(played.frame()) == ["game", "points"]


def test_a_simulation_of_yahtzee_is_an_array_of_its_results():
    card = yahtzee.Card(["chance"])
    played = yahtzee.simulate(yahtzee.solve(yahtzee.Rules(), card), card, games=9, seed=4)
    assert isinstance(played, np.ndarray)
    assert played.tolist() == played.scores.tolist() == played.results.tolist()
    assert (played[:3].estimate.games, played[:3].seed) == (3, 4)
    assert list(played.frame()) == ["score", "games", "share"]
