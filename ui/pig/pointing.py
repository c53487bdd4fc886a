"""The fold of Threshold Averages whose chart answers the pointer, with a histogram for each threshold."""

import math
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from engine import charts, pig
from engine.budget import Budget, Progress
from engine.charts.pig_thresholds import PICKED, drawn
from engine.distribution import Distribution
from engine.numerics.arrays import Ints
from engine.runtime.progress import tracked
from ui import chart, layout
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Whole
from ui.views.thresholds import chart_table

from . import chart_tables, lengths, programs, scenarios
from .scenarios import Scenario

_MAX_HISTOGRAMS = 100
_MAX_WORK = 5e7  # a game's turns, times its target, times the die's outcomes, added up over all the histograms
_MAX_WORK_EACH = _MAX_WORK / 10
_WORK_WITH_WIPES = 8  # how many times as much work a die that wipes is taken to be


def histograms(current: Scenario, averages: pig.ThresholdAverages, highest: int | None, threshold: Whole) -> None:
    """The curve up to `highest`, beside the histogram of the threshold pointed at. A click sets the `threshold`."""
    inside = layout.folded("Each threshold's histogram")
    if not inside:
        return
    with inside, layout.refusals():
        chosen = current.number
        turns = _turns_by_threshold(current, averages, highest)
        heading = Heading("Expected turns, and their histogram", settings(current))
        chart.show(
            charts.threshold_averages(averages, highest=highest, histograms=turns, chosen=chosen),
            heading,
            partial(_table, averages, chosen, turns[chosen]),
            click=chart.Click(PICKED, {"threshold": chosen}, lambda point: threshold.set(int(point["threshold"]))),
            python=partial(_program, current, highest, list(turns), heading),
        )
        if len(turns) == 1:
            st.caption(f"The histogram is for holding at {chosen:,}.")
        else:
            st.caption("Point at a threshold to see its histogram. A click or a tap keeps it there.")


def settings(current: Scenario) -> str:
    """What a whole curve depends on, as a line for a chart."""
    rules = scenarios.described(current.rules)
    return f"{rules}, always rolling to the threshold" if current.kind == "past" else rules


def averages_in_python(current: Scenario) -> str:
    arguments = "rules, stop_at_target=False" if current.kind == "past" else "rules"
    return f"pig.threshold_averages({arguments})"


def holding_in_python(current: Scenario) -> str:
    """The strategy whose threshold is the variable `total`."""
    return scenarios.KINDS[current.kind].python.format(n="total")


def _table(averages: pig.ThresholdAverages, chosen: int, turns: Distribution) -> pd.DataFrame:
    return chart_tables.beside_histogram(chart_table(averages), chosen, turns)


def _program(current: Scenario, highest: int | None, totals: list[int], heading: Heading) -> str:
    is_unbroken = totals[-1] - totals[0] == len(totals) - 1
    listed = f"range({totals[0]}, {totals[-1] + 1})" if is_unbroken else totals
    code = f"""
        averages = {averages_in_python(current)}
        histograms = {{total: pig.turns_to_target({holding_in_python(current)}, rules) for total in {listed}}}
        print(f"{{histograms[{current.number}].mean:.2f}}")
        chart = charts.threshold_averages(averages, highest={highest}, histograms=histograms, chosen={current.number})
    """
    return programs.whole(current.rules, code, heading)


def _turns_by_threshold(
    current: Scenario, averages: pig.ThresholdAverages, highest: int | None
) -> dict[int, Distribution]:
    """For the chosen threshold, and for as many of the curve's as there is time for."""
    any_threshold = replace(current, number=1)  # so that they are remembered while the chosen one moves
    totals = _affordable(current.rules, averages, drawn(averages, highest))
    spread = cached.solve("Finding the histograms", _turns_at_each, any_threshold, totals)
    with_chosen = spread | {current.number: lengths.exact(current)}
    return dict(sorted(with_chosen.items()))


def _affordable(rules: pig.Rules, averages: pig.ThresholdAverages, on_the_curve: Ints) -> tuple[int, ...]:
    """Thresholds evenly spread along the curve. Nobody holds below the minimum to bank, so those are left out."""
    work = averages.expected_turns[on_the_curve - 1] * rules.target * len(rules.die.outcomes)
    if rules.die.chance(pig.Effect.WIPE):
        work *= _WORK_WITH_WIPES
    is_possible = (on_the_curve >= rules.minimum_bank) & (work <= _MAX_WORK_EACH)
    thresholds = on_the_curve[is_possible]
    times_too_slow = work[is_possible].sum() / _MAX_WORK
    times_too_many = len(thresholds) / _MAX_HISTOGRAMS
    step = math.ceil(max(times_too_slow, times_too_many, 1))
    return tuple(thresholds[::step].tolist())


def _turns_at_each(
    scenario: Scenario, totals: tuple[int, ...], *, budget: Budget, progress: Progress
) -> dict[int, Distribution]:
    return {
        total: pig.turns_to_target(scenario.holding_at(total), scenario.rules, budget=budget)
        for total in tracked(totals, progress)
    }
