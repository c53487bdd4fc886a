"""`rollorhold yahtzee` and `rollorhold build yahtzee`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from ..budget import Budget
from ..frames import frame_of_rows
from .build import build
from .output import Answer, prints_answer, progress_on_stderr, takes_budget

if TYPE_CHECKING:
    from ..yahtzee import Card, Move, Rules


def _takes_rules(command: Callable[..., Any]) -> Callable[..., Any]:
    sheets = click.Choice(["yahtzee", "kniffel", "yatzy", "yacht", "traditional_yacht"], case_sensitive=False)
    jokers = click.Choice(["forced", "free", "none", "highest", "travel"], case_sensitive=False)
    about = "Points for an extra Yahtzee. Default: 100, or 0 for Kniffel, whose published game has 50."
    command = click.option("--bonus", type=int, help=about)(command)
    about = "The joker rule. Default: forced, or highest for Kniffel with a bonus. The last two are Kniffel's."
    command = click.option("--joker", type=jokers, help=about)(command)
    about = "The scorecard. yacht is the game in 51 Worldwide Games."
    return click.option("--sheet", type=sheets, default="yahtzee", show_default=True, help=about)(command)


@click.command("yahtzee")
@click.option("--card", "entries", help="The filled boxes, like sixes:24,full_house:25. Default: a new game.")
@click.option("--open", "open_boxes", help="Instead of --card: the open boxes, like sixes,chance.")
@click.option("--upper", type=int, help="With --open: the sum of the upper boxes.")
@click.option("--score", type=int, help="With --open: all points so far.")
@click.option("--yahtzee-scored", is_flag=True, help="With --open: the Yahtzee box holds 50.")
@click.option("--dice", help="Rank the moves for these dice, like 66421.")
@click.option("--rerolls", type=click.IntRange(0, 2), help="With --dice: rerolls left. Default: 2.")
@click.option("--distribution", is_flag=True, help="List the chance of each final score.")
@click.option("--target", type=int, help="Play to finish with at least this score.")
@click.option("--beat", is_flag=True, help="Play to beat the optimal solitaire player.")
@click.option("--opponent", help="The other card, as for --card. Solves the two-player game, unless --beat is given.")
@_takes_rules
@prints_answer
@takes_budget()
def command(
    dice: str | None,
    rerolls: int | None,
    distribution: bool,
    target: int | None,
    beat: bool,
    opponent: str | None,
    sheet: str,
    joker: str | None,
    bonus: int | None,
    budget: Budget,
    **card_options: Any,
) -> Answer:
    """Yahtzee and its relatives: what to keep, where to score, and the chance of winning.

    \b
    Examples:
      rollorhold yahtzee
      rollorhold yahtzee --card sixes:24,full_house:25 --dice 66421 --rerolls 1
      rollorhold yahtzee --sheet yatzy --card one_pair:12 --dice 55442
      rollorhold yahtzee --sheet kniffel --bonus 50
      rollorhold yahtzee --distribution --csv
      rollorhold yahtzee --open sixes,chance --upper 50 --score 180 --target 230
    """
    aims = [distribution, target is not None, beat or opponent is not None]
    if aims.count(True) > 1:
        raise click.UsageError("Choose one of --distribution, --target, and --beat or --opponent.")
    if distribution and dice is not None:
        raise click.UsageError("--distribution is for the start of a turn, so it takes no --dice.")
    if rerolls is not None and dice is None:
        raise click.UsageError("--rerolls needs --dice.")

    from .. import yahtzee
    from ..reading.spreadsheet import located

    rules = yahtzee.Rules(joker=joker, yahtzee_bonus=bonus, sheet=sheet)
    card = _read_card(rules, **card_options)
    with located("The opponent's card"):
        theirs = yahtzee.Scorecard.parse(opponent or "", rules).card(rules)
    rerolls = 2 if rerolls is None else rerolls
    turn = None if dice is None else (yahtzee.read_dice(dice), rerolls)
    work: dict[str, Any] = {"budget": budget, "progress": progress_on_stderr("Solving")}
    if sheet == "kniffel" and bonus is None:
        click.echo("This is Kniffel without its bonus. For the published game, add --bonus 50.", err=True)

    if distribution:
        return _scores(rules, card, work)
    if opponent is not None and not beat:
        duel = yahtzee.solve_duel(rules, card, theirs, **work)
        return _ranked("win_probability", duel.advise(card, theirs, *turn) if turn else duel.win_probability)
    if target is None and not beat:
        solitaire = yahtzee.solve(rules, card, **work)
        return _ranked("expected_score", solitaire.advise(card, *turn) if turn else solitaire.expected_score(card))
    solution = yahtzee.solve_opening(rules, card, theirs if target is None else target, **work)
    return _ranked("win_probability", solution.advise(card, *turn) if turn else solution.chance(card))


@build.command("yahtzee")
@click.option("--scores-only", is_flag=True, help="Cache only the distribution of a new card's final score.")
@_takes_rules
@prints_answer
@takes_budget(Budget(memory=4e9, seconds=1800))
def build_tables(scores_only: bool, sheet: str, joker: str | None, bonus: int | None, budget: Budget) -> Answer:
    """Solve the opening turns against the optimal Yahtzee player.

    \b
    Examples:
      rollorhold build yahtzee
      rollorhold build yahtzee --joker free --scores-only
    """
    from .. import yahtzee

    rules = yahtzee.Rules(joker=joker, yahtzee_bonus=bonus, sheet=sheet)
    progress = progress_on_stderr("Solving")
    if scores_only:
        scores = yahtzee.score_distribution(rules, budget=budget, progress=progress)
        return Answer({"mean": scores.mean, "sd": scores.sd})
    chance = yahtzee.solve_beat(rules, budget=budget, progress=progress).win_probability
    path = yahtzee.opening_path(rules)
    return Answer({"win_probability": chance, "cached_in": str(path) if path.exists() else None})


def _read_card(
    rules: Rules,
    entries: str | None,
    open_boxes: str | None,
    upper: int | None,
    score: int | None,
    yahtzee_scored: bool,
) -> Card:
    from ..yahtzee import Card, Scorecard, least_score, read_box

    if open_boxes is None:
        if upper is not None or score is not None or yahtzee_scored:
            raise click.UsageError("--upper, --score and --yahtzee-scored need --open.")
        return Scorecard.parse(entries or "", rules).card(rules)
    if entries is not None:
        raise click.UsageError("Choose one of --card and --open.")
    boxes = [read_box(name, rules) for name in open_boxes.split(",") if name.strip()]
    if score is None:
        score = least_score(upper or 0, yahtzee_scored, rules.upper_bonus)
    return Card(boxes, upper=upper or 0, yahtzee_scored=yahtzee_scored, score=score)


def _ranked(measure: str, result: float | Sequence[Move]) -> Answer:
    """The value at the start of a turn, or the moves for a roll."""
    if not isinstance(result, Sequence):
        return Answer({measure: result})

    table = frame_of_rows([(str(move), move.value, move.cost) for move in result], ["move", measure, "cost"])
    return Answer({"best": str(result[0]), measure: result[0].value}, table)


def _scores(rules: Rules, card: Card, work: dict[str, Any]) -> Answer:
    from ..yahtzee import score_distribution

    scores = score_distribution(rules, card, **work)
    facts = {
        "mean": scores.mean,
        "sd": scores.sd,
        "median": scores.quantile(0.5),
        "upper_bonus_probability": scores.upper_bonus_probability,
        "yahtzee_probability": scores.yahtzee_probability,
    }
    return Answer(facts, scores.frame().rename(columns={"value": "score"}))
