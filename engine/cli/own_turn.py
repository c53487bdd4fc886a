"""`rollorhold solve --game`: the summary of a race, from a description of one turn."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..budget import Budget
from ..errors import InvalidInput, NotConverged, TooLarge, quoted
from .output import Answer, progress_on_stderr

if TYPE_CHECKING:
    from ..push_luck import Rules

AIMS = ("points", "turns", "win")


def solve_own_turn(
    file: str, target: int | None, ending: str | None, changes: tuple[str, ...], aim: str | None, budget: Budget
) -> Answer:
    """`left_out` says why any figure is missing. With none at all, it is a refusal."""
    from .. import designs

    with redirect_stdout(sys.stderr):  # whatever the file prints is no part of the answer
        design = designs.load(file)
        rules = _changed(design.rules, target, ending, changes)
        results: dict[str, Any] = {}
        refusals = []
        for each in [aim] if aim else AIMS:
            try:
                for name, figure in _figures(each, rules, budget):
                    results[name] = figure
            except (TooLarge, NotConverged) as refusal:
                refusals.append(refusal)
    if not results:
        raise refusals[0]
    if refusals:
        results["left_out"] = " ".join(dict.fromkeys(map(str, refusals)))
    facts = {"game": design.name, "rules": designs.in_words(rules), "target": rules.target, "ending": rules.ending}
    return Answer(facts | {"method": "exact"} | results)


def _changed(rules: Rules, target: int | None, ending: str | None, changes: tuple[str, ...]) -> Rules:
    from .. import designs
    from ..reading.spreadsheet import located

    values = {}
    for change in changes:
        name, equals, text = change.partition("=")
        if not equals:
            raise InvalidInput(f"--set takes NAME=VALUE, such as sides=8, not {quoted(change)}.")
        number = designs.number_named(rules.turn, name.strip())
        with located(f"--set {number.name}"):
            values[number.name] = number.parse(text)
    rules = designs.with_numbers(rules, values)
    if target is not None:
        rules = replace(rules, target=target)
    if ending is not None:
        rules = replace(rules, ending=ending)
    return rules


def _figures(aim: str, rules: Rules, budget: Budget) -> Iterator[tuple[str, float]]:
    """Each figure by its name in `push_luck.Summary`."""
    from .. import push_luck

    if aim == "points":
        turn = push_luck.solve_turn(rules, budget=budget, progress=progress_on_stderr("One turn"))
        yield "turn_score", turn.expected_score
    if aim == "turns":
        solitaire = push_luck.solve_solitaire(rules, budget=budget, progress=progress_on_stderr("The fewest turns"))
        yield "optimal_turns", solitaire.expected_turns
    if aim == "win":
        race = push_luck.solve_race(rules, budget=budget, progress=progress_on_stderr("Two players"))
        yield "first_player", race.chances()[0]
        yield "head_start", race.fair_head_start()
        del race  # the next race needs its room
        yield "skill", push_luck.skill(rules, budget=budget, progress=progress_on_stderr("Against random play"))
