"""`rollorhold pig`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from ..budget import Budget
from ..errors import quoted, require_between
from ..frames import frame_of
from ..reading.text import parse_whole
from . import pig_class
from .output import Answer, progress_on_stderr
from .pig_options import takes_roll_on, takes_rules

if TYPE_CHECKING:
    from ..pig import Rules

_turn_total = click.option("--turn-total", default=0, show_default=True, help="The points at risk in this turn.")
_forced = click.option("--forced", is_flag=True, help="The last throw forces another.")
_scores = click.option("--scores", metavar="A,B,...", help="Each player's score, starting with the one on move.")


def _parsed(scores: str | None) -> list[int] | None:
    return None if scores is None else [parse_whole(score) for score in scores.replace(",", " ").split()]


def _next_choice(turn_total: int, forced: bool) -> int:
    """The lowest turn total at which the mover could next hold."""
    return turn_total + 1 if forced else turn_total


def _values(texts: tuple[str, ...]) -> list[int]:
    """Numbers, and ranges such as 10..100 or 10..100:5."""
    values: list[int] = []
    for text in " ".join(texts).replace(",", " ").split():
        if not (found := re.fullmatch(r"([0-9]{1,5})(?:\.\.([0-9]{1,5})(?::([1-9][0-9]{0,4}))?)?", text)):
            raise click.UsageError(f"{quoted(text)} is neither a whole number nor a range such as 10..100:5.")
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            raise click.UsageError(f"The range {text} runs backwards. Write {last}..{first}.")
        values += range(first, last + 1, int(found[3] or 1))
        require_between("The number of values", len(values), 1, 10_000)
    return values


@click.group("pig")
def command() -> None:
    """Pig and its house rules.

    \b
    Examples:
      rollorhold pig turns --hold-at 25
      rollorhold pig thresholds --preset two-dice --csv
      rollorhold pig race --scores 41,49 --turn-total 27
      rollorhold pig match optimal hold-20 --rules family.toml
      rollorhold pig sweep target 10..100:10 --minimum-bank 25
      rollorhold pig mark submissions
    """


command.add_command(pig_class.mark)
command.add_command(pig_class.variants)


@command.command()
@click.option("--hold-at", default=20, show_default=True, help="The turn total to hold at.")
@takes_roll_on
@takes_rules
def turns(rules: Rules, budget: Budget, hold_at: int, roll_on: bool) -> Answer:
    """The exact distribution of the turns that one player needs.

    \b
    Example:
      rollorhold pig turns --hold-at 25 --json
    """
    from .. import pig

    strategy = pig.HoldAt(hold_at, stop_at_target=not roll_on)
    strategy = replace(strategy, threshold=max(hold_at, rules.minimum_bank))  # the same play, under its true name
    exact = pig.turns_to_target(strategy, rules, budget=budget)
    facts: dict[str, Any] = {"strategy": str(strategy), "target": rules.target, "mean": exact.mean, "sd": exact.sd}
    if exact.tail >= 0.5:  # too long a game for its table to say much
        return Answer(facts)
    facts |= {"median": exact.quantile(0.5), "chance_beyond_table": exact.tail}
    return Answer(facts, exact.frame().rename(columns={"value": "turns"}))


@command.command()
@takes_roll_on
@takes_rules
def thresholds(rules: Rules, budget: Budget, roll_on: bool) -> Answer:
    """The exact expected turns at every threshold.

    \b
    Example:
      rollorhold pig thresholds --target 50 --csv
    """
    from .. import pig

    cost = pig.thresholds_cost(rules, rules.target).plus(pig.solitaire_cost(rules, rules.target))
    budget.require(f"Comparing {rules.target:,} thresholds", cost, lambda: "Lower the target.")
    averages = pig.threshold_averages(
        rules, stop_at_target=not roll_on, budget=budget, progress=progress_on_stderr("Solving")
    )
    optimal = pig.solve_solitaire(rules, budget=budget).expected_turns
    facts = {"best_threshold": averages.best, "expected_turns": averages.expected_turns.min(), "optimal_turns": optimal}
    zones = ", ".join(f"{first} to {last}" if first < last else str(first) for first, last in averages.flat_zones())
    return Answer(facts | {"within_5_percent": zones}, averages.frame())


@command.command()
@click.option("--turns", default=5, show_default=True, help="The turns left, counting this one.")
@click.option("--score", default=0, show_default=True, help="The points banked so far.")
@_turn_total
@_forced
@takes_rules
def points(rules: Rules, budget: Budget, turns: int, score: int, turn_total: int, forced: bool) -> Answer:
    """The most points in a fixed number of turns, with no target: SKUNK for one.

    \b
    Example:
      rollorhold pig points --preset skunk --turns 3 --score 25 --turn-total 12
    """
    from .. import pig

    solution = pig.solve_fixed_turns(rules, turns, budget=budget, progress=progress_on_stderr("Solving"))
    moves = solution.advise(score, turn_total, forced=forced)
    facts = {
        "turns": turns,
        "move": moves[0].action,
        "hold_at": solution.hold_at(score, _next_choice(turn_total, forced)),
        "expected_score": moves[0].value,
        **{f"after_{move.action}": move.value for move in moves},
    }
    return Answer(facts)


@command.command()
@click.option("--players", type=int, help="From 2 to 10.  [default: as many as there are scores, or 2]")
@_scores
@_turn_total
@_forced
@click.option(
    "--seat", default=1, show_default=True, type=click.IntRange(1), help="The mover's seat: it matters in a last turn."
)
@takes_rules
def race(
    rules: Rules, budget: Budget, players: int | None, scores: str | None, turn_total: int, forced: bool, seat: int
) -> Answer:
    """Roll or hold between optimal players, and everyone's exact chance.

    \b
    Examples:
      rollorhold pig race --scores 41,49 --turn-total 27
      rollorhold pig race --players 4 --memory 4
    """
    from .. import pig

    given = _parsed(scores)
    if players is None:
        players = len(given) if given else 2
    if given is not None and len(given) != players:
        raise click.UsageError(f"Give one score for each player: {players}, not {len(given)}.")
    require_between("--seat", seat, 1, max(players, 1))
    if not rules.last_turn:  # refuse a position that cannot be, before a solve that may be long
        for score in given or ():
            require_between("A score", score, 0, rules.target - 1)
    solution, gap = pig.solve_and_check(rules, players, budget=budget, progress=progress_on_stderr("Solving"))
    position = given or [0] * players
    moves = solution.advise(position, turn_total, seat=seat - 1, forced=forced)
    chances = solution.chances(position, turn_total, seat=seat - 1, forced=forced)
    facts = {
        "move": moves[0].action,
        "roll_probability": solution.roll_probability(position, turn_total, seat=seat - 1, forced=forced),
        "win_probability": chances[0],
        **{f"after_{move.action}": move.value for move in moves},
        "hold_at": solution.hold_at(position, _next_choice(turn_total, forced), seat=seat - 1),
        "gap": gap,
    }
    return Answer(facts, frame_of({"player": range(1, players + 1), "score": position, "win_probability": chances}))


@command.command()
@click.argument("strategies", nargs=-1, required=True)
@_scores
@click.option("--games", type=int, help="Simulate so many games, for a table too large to solve.")
@click.option("--seed", default=1, show_default=True, help="Of the simulation.")
@takes_rules
def match(
    rules: Rules, budget: Budget, strategies: tuple[str, ...], scores: str | None, games: int | None, seed: int
) -> Answer:
    """Each seat's chance. A strategy is optimal, fewest-turns, keep-pace, card, hold-N or throws-N.

    \b
    Examples:
      rollorhold pig match optimal hold-20
      rollorhold pig match keep-pace hold-25 hold-20 throws-5 optimal --games 100000
    """
    from .. import pig

    require_between("The number of strategies", len(strategies), 2, pig.MAX_PLAYERS)
    named = {name: pig.strategy_named(name.lower(), rules, budget) for name in dict.fromkeys(strategies)}
    seated = [named[name] for name in strategies]
    progress = progress_on_stderr("Playing")
    table = frame_of({"seat": range(1, len(seated) + 1), "strategy": strategies})
    if games is None:
        chances = pig.match(seated, rules, budget=budget).chances(_parsed(scores), progress=progress)
        return Answer({"method": "exact"}, table.assign(win_probability=list(chances)))
    shares = pig.simulate_match(
        seated, rules, scores=_parsed(scores), games=games, seed=seed, budget=budget, progress=progress
    )
    table = table.assign(
        win_probability=[share.mean for share in shares], standard_error=[share.error for share in shares]
    )
    return Answer({"method": "simulated", "games": games, "seed": seed}, table)


@command.command()
@click.argument("vary", type=click.Choice(["target", "sides", "bust", "minimum-bank", "head-start", "players"]))
@click.argument("values", nargs=-1, required=True)
@click.option("--field", "fields", multiple=True, metavar="NAME", help="Only this column, or game_turns. Repeatable.")
@takes_rules
def sweep(rules: Rules, budget: Budget, vary: str, values: tuple[str, ...], fields: tuple[str, ...]) -> Answer:
    """Exact figures for each value of one rule. "bust" is the percentage of throws that bust.

    \b
    Examples:
      rollorhold pig sweep target 1..100 --csv
      rollorhold pig sweep sides 4 6 8 10 --field best_threshold --field game_turns
    """
    from .. import pig

    vary = vary.replace("-", "_")
    left_out: dict[int, Exception] = {}

    def leave_out(value: int, refusal: Exception) -> None:
        left_out[value] = refusal

    table = pig.sweep(
        pig.variations(rules, vary, _values(values), on_refusal=leave_out),
        fields=[name.replace("-", "_") for name in fields] or None,
        on_refusal=leave_out,
        budget=budget,
        progress=progress_on_stderr("Solving"),
    )
    for value, refusal in sorted(left_out.items()):
        click.echo(f"rollorhold: {value} is left out. {refusal}", err=True)
    return Answer({}, table.reset_index(names=vary))


@command.command()
@click.option("--step", default=10, show_default=True, help="The scores that each row and column covers.")
@takes_rules
def card(rules: Rules, budget: Budget, step: int) -> Answer:
    """The total to hold at, by your score (rows) and your opponent's, with its exact chance against optimal play.

    \b
    Example:
      rollorhold pig card --safe-first-throw
    """
    from .. import pig

    made = pig.strategy_card(rules, step, budget=budget, progress=progress_on_stderr("Solving"))
    grid = made.frame().pivot_table("hold_at", "score", "opponent", aggfunc="first").rename(columns=str)
    facts = {"win_probability": made.win_probability, "instructions": made.instructions}
    return Answer(facts, grid.rename_axis(columns=None).reset_index())
