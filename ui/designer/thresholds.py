"""The view of a game's expected length at every threshold, over that of the best play."""

import math
from functools import partial

import streamlit as st

from engine import push_luck
from engine.charts.pig_thresholds import curve_plot, to_be_tapped
from ui import chart, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Whole
from ui.views import thresholds

from . import headline, method, player, programs, screen
from .chosen import Chosen

_ACROSS = "Threshold"  # in some games it steers other choices than when to hold
_SAME_LENGTH = 1e-9  # two lengths that differ by less than this share differ only by rounding
_METHOD = """
Each threshold gives a plan for every score, and that plan's equations for $E(x)$ give its point on the curve.
"""


def show(chosen: Chosen) -> None:
    live.part(_draw, chosen)


def _draw(chosen: Chosen) -> None:
    rules = chosen.rules
    control, answer, picture = screen.places()
    with picture:
        averages = cached.solve("Trying every threshold", push_luck.threshold_averages, rules)
        optimal = headline.solitaire(rules).expected_turns
    with control:
        unit = player.unit_of(rules)
        best = min(unit * math.ceil(averages.best / unit), rules.target)  # in tens, 191 plays just as 200 does
        parameter = player.THRESHOLD.but(default=best, low=1, high=rules.target)
        threshold = _ask(parameter, unit)
    with answer:
        layout.finding(f"{_finding(averages, threshold)} {_loss(float(averages.expected_turns.min()), optimal)}")

    heading = Heading(thresholds.TITLE, programs.settings(chosen))
    table = partial(thresholds.chart_table, averages, optimal)
    plot = curve_plot(averages, optimal=optimal, highest=None, simulated=None, chosen=threshold, across=_ACROSS)
    code = f"""
        averages = push_luck.threshold_averages(rules)
        optimal = push_luck.solve_solitaire(rules).expected_turns
        print(f"{{averages.expected_turns.min():.2f}}", f"{{optimal:.2f}}")
        chart = charts.threshold_averages(averages, optimal=optimal, chosen={threshold}, across="{_ACROSS}")
    """
    with picture:
        chart.show(
            to_be_tapped(plot),
            heading,
            table,
            is_main=True,
            click=thresholds.click(parameter, threshold),
            python=partial(programs.whole, chosen, code, heading),
        )
    st.caption(f"{thresholds.nearly_as_good(averages)} {player.ABOUT_THRESHOLDS}")
    layout.folded_table(table, thresholds.FORMATS)
    method.show(_METHOD)


def _ask(parameter: Whole, unit: int) -> int:
    if parameter.high == parameter.low:  # a slider cannot show a single value
        return parameter.number("Threshold")
    return parameter.stepped("Threshold", player.round_totals(parameter.high, unit))


def _finding(averages: push_luck.ThresholdAverages, threshold: int) -> str:
    taken = thresholds.taken(averages, threshold)
    if thresholds.are_all_alike(averages):
        return f"Every threshold takes {taken} (exact)."
    sentence = f"A threshold of {threshold:,}: {taken} (exact)."
    if not thresholds.cost(averages, threshold):
        return f"{sentence} **No other is better.**"
    best = thresholds.span(*averages.flat_zone(within=0))
    return f"{sentence} **The best is {best}**, with {words.number(averages.expected_turns.min())}."


def _loss(turns: float, optimal: float) -> str:
    """What the best threshold's `turns` lose to the best play, which may vary with the state and the score.

    >>> _loss(12.64, 12.55), _loss(2.0, 2.0)
    ('The best threshold loses **0.09 turns** to optimal play.', 'The best threshold loses nothing to optimal play.')
    """
    extra = turns - optimal
    lost = "nothing" if extra <= _SAME_LENGTH * optimal else f"**{words.cost(extra)} turns**"
    return f"The best threshold loses {lost} to optimal play."
