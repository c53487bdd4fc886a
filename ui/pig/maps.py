"""A solution's roll map, on the page and in words."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from engine import charts, pig
from engine.budget import Budget, Progress
from engine.charts.pig_maps import RollMap, boundaries_plot, roll_map_plot
from engine.numerics.ties import TIE
from engine.pig import Solution
from ui import chart, layout, words
from ui.hosting import cached
from ui.share import Heading
from ui.views.derived import drawn_from
from ui.views.thresholds import span

from . import chart_tables, compare, programs, scenarios
from .scenarios import Scenario

_WITH_A_LINE = [kind for kind in scenarios.KINDS if kind != "throws"]
_POCKETS_NAMED = 3


def main_chart(solution: Solution, current: Scenario, printing: str, here: tuple[int, int] | None = None) -> None:
    """The map, or with kept scenarios the boundary of each, and then Compare and Share.

    `printing` is the Python that prints the page's answer from `solution`. `here` is a score and a turn total.
    """
    shown = compare.with_kept(current, _WITH_A_LINE)
    if len(shown) > 1:
        _boundaries(solution, current, shown)
        return
    plan = plan_of(solution, current)
    heading = Heading("Where to roll", scenarios.in_common([current]), scenarios.exactness([current]))
    chart.show(
        roll_map_plot(plan, here),
        heading,
        partial(chart_tables.roll_map, plan),
        is_main=True,
        compare=partial(compare.button, current, _WITH_A_LINE),
        python=partial(_program, current, heading, printing, here),
        can_be_guessed=True,
    )
    ring = "The ring is your position. " if here else ""
    st.caption(ring + notes(solution, plan))


def plan_of(solution: Solution, current: Scenario) -> RollMap:
    return drawn_from(solution, RollMap.of, current.opponents, None, current.seat)


def table(solution: Solution, current: Scenario) -> pd.DataFrame:
    """A row for each stretch of turn totals that has one move."""
    return chart_tables.roll_map(plan_of(solution, current))


def notes(solution: Solution, plan: RollMap) -> str:
    """How to read the map."""
    sentences = ["A tie holds."]
    if _has_a_target(solution) and not solution.rules.last_turn:
        sentences.append("In the blank corner, holding wins.")
    if plan.every > 1:
        sentences.append(f"Drawn for one score in {plan.every}.")
    return " ".join(sentences)


def first_hold(solution: Solution) -> str:
    """How the first turn is played, such as "hold at 21"."""
    if not solution.rules.die.chance(pig.Effect.ADD):
        return "there is no choice to make"
    total = solution.hold_at(0)
    if total == solution.rules.target and _has_a_target(solution):
        return "go for the target"
    return f"hold at {total:,}"


def verdict(solution: Solution, scores: Sequence[int], total: int, *, seat: int = 0, forced: bool = False) -> str:
    """The `advice`, and whether to roll again at a higher total."""
    sentences = [advice(solution, scores, total, seat=seat, forced=forced), pockets(solution, scores, total, seat=seat)]
    return " ".join(filter(None, sentences))


def advice(solution: Solution, scores: Sequence[int], total: int, *, seat: int = 0, forced: bool = False) -> str:
    """What to do in a race, such as "**Roll until 22**: that wins...". `forced` says that a throw forces another."""
    moves = solution.advise(scores, total, seat=seat, forced=forced)
    best = moves[0]
    if len(moves) > 1:
        wins = f"**{words.percent(best.value)}** of games"
        chance = solution.roll_probability(scores, total, seat=seat)
        if 0 < chance < 1:
            return f"**Randomise**: roll with a chance of {words.percent(chance)}. Either move wins {wins}."
        if moves[1].cost <= TIE * best.value:
            return f"**Roll or hold**: either move wins {wins}."

    aim = solution.hold_at(scores, total, seat=seat)
    if best.action == "hold":
        action = "**Hold**"
    elif aim <= total:
        action = "**Roll**, as the last throw forces you to"
    elif scores[0] + aim >= solution.rules.target and not solution.rules.last_turn:
        action = f"**Roll until {aim:,}**, which reaches the target"
    else:
        action = f"**Roll until {aim:,}**"
    return f"{action}: {_chances(moves)}"


def pockets(solution: Solution, scores: Sequence[int], total: int, *, seat: int = 0) -> str:
    """A sentence on any totals beyond the next hold at which rolling is best again."""
    aim = solution.hold_at(scores, total, seat=seat)
    later = [span(first, last) for first, last in solution.pockets(scores, seat=seat) if first > aim]
    if not later:
        return ""
    named = later[:_POCKETS_NAMED]
    if len(later) > _POCKETS_NAMED:
        named.append("some higher totals")
    return f"On a turn total of {words.listing(named, 'or')}, rolling is best again."


def _program(current: Scenario, heading: Heading, printing: str, here: tuple[int, int] | None) -> str:
    arguments = ["solution"]
    if current.opponents:
        arguments.append(str(current.opponents))
    if current.seat:
        arguments.append(f"seat={current.seat}")
    if here:
        arguments.append(f"here={here}")
    code = [f"solution = {current.python}", printing, f"chart = charts.roll_map({', '.join(arguments)})"]
    return programs.whole(current.rules, "\n".join(code), heading)


def _boundaries(solution: Solution, current: Scenario, shown: Mapping[str, Scenario]) -> None:
    def line_of(scenario: Scenario) -> pd.DataFrame:
        if scenario == current:
            return drawn_from(solution, charts.hold_line, current.rules, current.opponents, current.seat)
        return cached.solve("Solving a kept game", _line, scenario)

    lines = compare.each(shown, line_of)
    if not lines:
        compare.button(current, _WITH_A_LINE)
        return
    drawn = {name: shown[name] for name in lines}
    heading = Heading("The total to hold at", scenarios.in_common(drawn.values()), scenarios.exactness(drawn.values()))
    code = """
        lines = {name: charts.hold_line(*each) for name, each in scenarios.items()}
        for name, line in lines.items():
            print(name, line.hold_at.iloc[0])
        chart = charts.boundaries(lines)
    """
    chart.show(
        boundaries_plot(lines),
        heading,
        partial(chart_tables.stacked, "scenario", lines),
        is_main=True,
        compare=partial(compare.button, current, _WITH_A_LINE),
        python=partial(programs.whole, drawn, code, heading),
        can_be_guessed=True,
    )
    rows = [(name, line.hold_at.iloc[0], line.hold_at.max()) for name, line in lines.items()]
    summary = pd.DataFrame(rows, columns=["scenario", "from_0_holds_at", "at_most_holds_at"])
    layout.table(summary, "compared", download=False)


def _has_a_target(solution: Solution) -> bool:
    return not isinstance(solution, pig.FixedTurnsSolution)


def _chances(moves: Sequence[pig.Move]) -> str:
    """The chance after each move, with as many decimals as it takes to tell them apart."""
    if len(moves) == 1:
        return f"your chance of winning is **{words.percent(moves[0].value)}**."
    best, other = moves
    for decimals in (2, 4, 6):
        better = words.percent(best.value, decimals)
        worse = words.percent(other.value, decimals)
        if better != worse:
            return f"that wins **{better}** of games, against {worse} if you {other.action}."
    return f"that wins **{words.percent(best.value)}** of games, and only a shade more than if you {other.action}."


def _line(scenario: Scenario, *, budget: Budget, progress: Progress) -> pd.DataFrame:
    """Only the line is remembered, so that five kept games do not keep five tables in memory."""
    strategy = scenarios.strategy(scenario, budget=budget, progress=progress)
    return charts.hold_line(strategy, scenario.rules, scenario.opponents, scenario.seat)
