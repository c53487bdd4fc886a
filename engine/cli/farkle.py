"""`rollorhold farkle`: what to set aside, and when to bank."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ..budget import Budget
from ..errors import InvalidInput
from ..frames import frame_of_rows
from .output import Answer, prints_answer, progress_on_stderr, takes_budget

if TYPE_CHECKING:
    from .. import farkle

    Solution = farkle.TurnSolution | farkle.SolitaireSolution | farkle.RaceSolution

Command = Callable[..., Any]


@click.group("farkle")
def command() -> None:
    """Solve Farkle under any house rules: one turn, the fewest turns, or a race.

    \b
    Examples:
      rollorhold farkle turn --preset simple
      rollorhold farkle race --scores 500,550 --turn-total 350 --dice 15523
      rollorhold farkle card --rules ours.toml
    """


def _takes_rules(run: Command) -> Command:
    @click.option("--preset", type=click.Choice(["simple", "classic", "tavern"]), help="The default is classic.")
    @click.option("--rules", "path", metavar="FILE", help="A rules file, from the app or from Rules.save.")
    @click.option("--target", help="The score that wins, if not the rules' own.")
    @click.option("--entry", help="The least that a player with no score may bank.")
    @click.option("--minimum-bank", help="The least that anyone may bank.")
    @click.option("--final-round/--no-final-round", default=None, help="Whether the others get one more turn.")
    @functools.wraps(run)
    def with_rules(preset: str | None, path: str | None, **options: Any) -> Any:
        from .. import farkle

        if preset and path:
            raise click.UsageError("Choose one of --preset and --rules.")
        rules = farkle.Rules.load(path) if path else farkle.PRESETS[preset or "classic"].rules
        given = {name: options.pop(name) for name in ("target", "entry", "minimum_bank", "final_round")}
        changes = {name: value for name, value in given.items() if value is not None}
        return run(rules=farkle.with_settings(rules, changes), **options)

    return takes_budget()(with_rules)


def _takes_position(run: Command) -> Command:
    options = [
        click.option("--turn-total", default=0, help="The points set aside this turn, before the throw in --dice."),
        click.option("--dice", help="The throw, such as 15523. Each keep from it is ranked."),
        click.option("--dice-left", type=int, help="With no --dice, rank throwing so many against banking."),
        click.option("--games", type=int, help="Also simulate so many games from the start."),
        click.option("--seed", default=1, show_default=True, help="The seed of the simulation."),
    ]
    for option in reversed(options):
        run = option(run)
    return run


@command.command()
@_takes_position
@_takes_rules
@prints_answer
def turn(rules: farkle.Rules, budget: Budget, **asked: Any) -> Answer:
    """The most points in one turn. It takes no notice of the scores, the target or the entry.

    \b
    Example:
      rollorhold farkle turn --turn-total 350 --dice 15523
    """
    from .. import farkle

    solution = farkle.solve_turn(rules, budget=budget)
    facts = {"aim": "the most points in one turn, with no target or entry", "expected_score": solution.expected_score}
    return _answer(solution, (), facts, budget, **asked)


@command.command()
@click.option("--score", default=0, help="The score banked so far.")
@_takes_position
@_takes_rules
@prints_answer
def solitaire(rules: farkle.Rules, score: int, budget: Budget, **asked: Any) -> Answer:
    """The fewest turns to the target.

    \b
    Example:
      rollorhold farkle solitaire --preset tavern --games 100000
    """
    from .. import farkle

    solution = farkle.solve_solitaire(rules, budget=budget, progress=progress_on_stderr("Solving"))
    facts = {"aim": "the fewest turns, with no opponent", "expected_turns": solution.turns_from(score)}
    return _answer(solution, (score,), facts, budget, **asked)


@command.command()
@click.option("--scores", default="0,0", show_default=True, help="The mover's first. Three or more are approximate.")
@_takes_position
@_takes_rules
@prints_answer
def race(rules: farkle.Rules, scores: str, budget: Budget, **asked: Any) -> Answer:
    """The best chance of winning.

    \b
    Example:
      rollorhold farkle race --scores 500,550 --turn-total 350 --dice 15523
    """
    from .. import farkle

    listed = _scores(scores)
    solution = farkle.solve_race(rules, budget=budget, progress=progress_on_stderr("Solving"))
    (start,) = solution.advise(listed)
    facts = {"win_probability": start.value, "exact": start.exact, "fair_head_start": solution.fair_head_start()}
    return _answer(solution, (listed,), {"aim": "winning"} | facts, budget, **asked)


@command.command()
@_takes_rules
@prints_answer
def card(rules: farkle.Rules, budget: Budget) -> Answer:
    """A strategy card, and what it loses.

    Bank once the turn total reaches bank_at for the dice left. Take the keep with the most points, but to a keep after
    which you would roll on, first add the bonus for its dice left.

    \b
    Example:
      rollorhold farkle card --preset simple --target 5000
    """
    from .. import farkle

    made = farkle.strategy_card(rules, budget=budget)
    first, second = farkle.card_chances(made, budget=budget, progress=progress_on_stderr("Solving"))
    facts = {
        "rules": farkle.rules_to_link(rules),
        "expected_score": made.expected_score,
        "best_expected_score": farkle.solve_turn(rules, budget=budget).expected_score,
        "win_probability_going_first": first,
        "win_probability_going_second": second,
    }
    return Answer(facts, made.frame())


def _scores(text: str) -> list[int]:
    from ..reading.text import parse_whole

    parts = [part.strip() for part in text.split(",")]
    if any(len(part) == 3 and part.startswith("0") for part in parts):
        raise InvalidInput("Commas stand between the scores, so write each without one, as in 1000,2050.")
    return [parse_whole(part) for part in parts]


def _answer(
    solution: Solution,
    scores: tuple[Any, ...],
    facts: dict[str, Any],
    budget: Budget,
    *,
    turn_total: int,
    dice: str | None,
    dice_left: int | None,
    games: int | None,
    seed: int,
) -> Answer:
    """The facts, with a position's moves if one was given, or else where to bank. `scores` lead each such call."""
    from .. import farkle

    facts = {"rules": farkle.rules_to_link(solution.rules), **facts}
    if games is not None:
        report = progress_on_stderr("Simulating")
        played = farkle.simulate(solution, games=games, seed=seed, budget=budget, progress=report).estimate
        facts |= {"simulated_from_the_start": played.mean, "margin_95": played.margin, "games": games, "seed": seed}
    if dice is None and dice_left is None and not turn_total:
        return Answer(facts, frame_of_rows(solution.bank_at(*scores).items(), ["dice_left", "bank_at"]))
    position: dict[str, Any] = {"turn_total": turn_total, "dice": dice, "dice_left": dice_left}
    moves = solution.advise(*scores, **position)
    rows = [
        (farkle.spelled(move.keep), move.action, move.turn_total, move.dice_left, move.value, move.cost)
        for move in moves
    ]
    table = frame_of_rows(rows, ["keep", "action", "turn_total", "dice_left", "value", "cost"])
    return Answer(facts | {"best": farkle.described(moves[0].keep, moves[0].action)}, table)
