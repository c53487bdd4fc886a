"""The general solver's cases for test_contract.py. It has no model, since it is what solves the models."""

from functools import partial

from engine import game

from .games import Listed

GAMBLE = Listed(
    {
        "decide": game.Choice(0, {"keep": "kept", "roll": "thrown"}),
        "thrown": game.Chance([(1 / 2, "won"), (1 / 4, "lost"), (1 / 4, "decide")]),
        "kept": game.Terminal((1,)),
        "won": game.Terminal((3,)),
        "lost": game.Terminal((0,)),
    }
)
THROW = None
SOLVERS = [(partial(game.solve, GAMBLE), lambda solution: solution.value("decide")[0])]


def advice():
    return [game.solve(GAMBLE).advise("decide")]


def simulations():
    return [(partial(game.simulate, game.solve(GAMBLE)), 2)]  # V = 3 / 2 + V / 4
