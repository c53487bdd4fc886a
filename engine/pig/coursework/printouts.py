"""Mark what a program printed, as Check My Answer does. Where that page would ask, the verdict is "unclear"."""

from __future__ import annotations

from ...budget import Budget
from ...errors import InvalidInput, quoted
from ..checking import Reading, Role, Stated, Tally, read_mean, read_printout
from ..checking.check import Check, check
from ..checking.slips import Statistic
from ..core.rules_of_thumb import HoldAt
from .task import Exercise, Task

_OPTIONS_SHOWN = 4


def mark_printout(text: str, task: Task, exercise: Exercise, budget: Budget) -> tuple[str, str]:
    """The verdict and its reason."""
    strategy = HoldAt(task.threshold, stop_at_target=exercise.stop_at_target)
    try:
        reported, games = _evidence(text, task, exercise, budget)
        result = check(
            reported, task.rules, games=games, statistic=exercise.statistic, strategy=strategy, budget=budget
        )
    except InvalidInput as question:
        return "unclear", str(question)
    return "right" if result.fits else "wrong results", _reason(result, exercise.statistic)


def _evidence(text: str, task: Task, exercise: Exercise, budget: Budget) -> tuple[Tally | str, int | None]:
    """Every result, or else a mean's digits and its number of games. Any doubt is raised as a question."""
    reading = read_printout(text, exercise.statistic, budget=budget)
    label = exercise.label if any(len(option.first) > 1 for option in reading.options) else None
    if label:
        reading = read_printout(text, exercise.statistic, label, budget=budget)
    if reading.needs_games and exercise.games:
        reading = read_printout(text, exercise.statistic, label, games=exercise.games, budget=budget)
    if reading.tally and reading.tally.games > 1:
        _require_settings(reading.settings, task)
        return reading.tally, None
    if reading.needs_games:
        raise InvalidInput(f"{reading.question} Give that as --games.")
    if any(len(candidate.first) > 1 for candidate in reading.candidates):
        raise InvalidInput(_question(reading))

    try:
        mean = read_mean(text, exercise.statistic)
    except InvalidInput:
        raise InvalidInput(_question(reading)) from None
    if mean.digits.isdigit() and mean.games is None:  # any text may have a whole number in it
        raise InvalidInput(f"Is {mean.digits} a mean, one result, or neither? Print every result, or more digits.")
    _require_settings(mean.settings, task)
    if not (games := mean.games or exercise.games):
        raise InvalidInput(f"How many {_unit(exercise.statistic)} is {mean.digits} the mean of? Give that as --games.")
    return mean.digits, games


def _question(reading: Reading) -> str:
    if reading.tally:
        return f"Line {reading.lines[0]:,} has one result. Where are the others?"
    if not reading.options:
        return reading.question
    shown = [f"{quoted(option.label)} (line {option.line:,})" for option in reading.options[:_OPTIONS_SHOWN]]
    return f"{reading.question} To answer, give --label {' or '.join(shown)}."


def _require_settings(settings: dict[Role, Stated], task: Task) -> None:
    for role, assumed in ((Role.THRESHOLD, task.threshold), (Role.TARGET, task.rules.target)):
        stated = settings.get(role)
        if stated and stated.value != assumed:
            raise InvalidInput(
                f"Line {stated.line:,} speaks of a {role.name.lower()} of {stated.value:,}, and the task has "
                f"{assumed:,}. Which did the program use?"
            )


def _reason(result: Check, statistic: Statistic) -> str:
    shown = "{:.2%}" if statistic == "win_rate" else "{:.4f}"
    mean = shown.format((result.low + result.high) / 2)
    exact = shown.format(result.correct.mean)
    p_value = result.correct.p_value
    odds = "p < 0.0001" if p_value < 1e-4 else f"p = {p_value:.2g}"
    fit = "fit" if result.fits else "do not fit"
    finding = (
        f"Its {result.games:,} {_unit(statistic)} average {mean}, and {fit} holding at "
        f"{result.strategies[0].threshold}, whose exact mean is {exact} ({odds})."
    )
    if result.not_ruled_out:
        return f"{finding} That is too little evidence to rule out every slip."
    if result.fits:
        return finding
    if not result.explanations:
        return f"{finding} None of the usual slips explains it."
    return f"{finding} They do fit a program that {', or '.join(slip.description for slip in result.explanations)}."


def _unit(statistic: Statistic) -> str:
    return "turns" if statistic == "turn_score" else "games"
