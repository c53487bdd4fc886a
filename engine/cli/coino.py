"""`rollorhold coino`: how many coins to flip."""

import click

from ..budget import Budget
from .output import Answer, prints_answer, progress_on_stderr, takes_budget


@click.command("coino")
@click.option("--coins", default=5, show_default=True, help="The coins in hand.")
@click.option("--target", default=10, show_default=True, help="The points that win.")
@click.option("--points", default=0, show_default=True, help="The points earned so far.")
@click.option("--plan", is_flag=True, help="List the best flip in every position, instead of this position's choices.")
@click.option("--games", type=int, help="Also simulate so many games from this position.")
@click.option("--seed", default=1, show_default=True, help="The seed of the simulation.")
@takes_budget()
@prints_answer
def command(coins: int, target: int, points: int, plan: bool, games: int | None, seed: int, budget: Budget) -> Answer:
    """Solve Coino: the chance of winning, and how many coins to flip.

    \b
    Examples:
      rollorhold coino --coins 5 --target 10
      rollorhold coino --coins 4 --target 10 --points 3 --games 100000
      rollorhold coino --coins 100 --target 1000 --plan --csv
    """
    from .. import coino

    solution = coino.solve(coins, target, budget=budget, progress=progress_on_stderr("Solving"))
    flips = solution.advise(coins, points)
    facts = {
        "coins": coins,
        "points": points,
        "target": target,
        "win_probability": solution.chance(coins, points),
        "log10_win_probability": solution.log10_chance(coins, points),
        "flip": flips[0].coins,
    }
    if games is not None:
        progress = progress_on_stderr("Simulating")
        played = coino.simulate(solution, points=points, games=games, seed=seed, budget=budget, progress=progress)
        facts |= {"simulated": played.estimate.mean, "margin_95": played.estimate.margin, "games": games, "seed": seed}
    if plan:
        return Answer(facts, solution.frame())
    return Answer(facts, coino.flips_frame(flips))
