"""What is said of the number of turns in a game, exact and simulated, and of what its first turn scores."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine.charts.pig_lengths import binned, can_be_drawn
from engine.charts.pig_solo import turn_scores_plot
from engine.distribution import Distribution
from engine.estimate import Estimate
from ui import chart, words
from ui.share import Heading

TITLE = "Turns to reach the target"
BAR_FORMATS = dict.fromkeys(("exact", "simulated", "margin"), "percent")


class Sample(NamedTuple):
    """What a page needs of a simulation, which may be ten million games."""

    estimate: Estimate
    counts: pd.DataFrame

    @property
    def sentence(self) -> str:
        estimate = self.estimate
        if estimate.games == 1:
            return f"One simulated game took {estimate.mean:,.0f} (seed {estimate.seed})."
        mean = words.with_margin(estimate)
        return f"{estimate.games:,} simulated games gave {mean} (seed {estimate.seed}, 95% interval)."


def if_drawable(exact: Distribution | None) -> Distribution | None:
    return exact if exact is not None and can_be_drawn(exact) else None


def heading(settings: str, exact: Distribution | None, sample: Sample | None) -> Heading:
    sources = []
    if exact is not None:
        sources.append("Exact")
    if sample:
        sources.append(f"{words.count(sample.estimate.games, 'simulated game')}, seed {sample.estimate.seed}")
    return Heading(TITLE, settings, ", and ".join(sources))


def chart_table(line: Distribution | None, counts: pd.DataFrame | None) -> pd.DataFrame:
    """A row for each bar. It names the last length in a bar only if some bar has several."""
    bars = binned(line, counts)
    if bars["last"].equals(bars.turns):
        return bars.drop(columns="last")
    return bars


def first_turn(scores: Distribution, settings: str, program: Callable[[Heading], str]) -> None:
    """A sentence and a chart. `program` gives the Python that draws it under a heading."""
    title = Heading("The first turn's score", settings)
    points = scores.frame().rename(columns={"value": "points"})
    nothing = words.percent(scores.pmf(0))
    st.markdown(f"{words.number(scores.mean)} points on average, and nothing {nothing} of the time.")
    chart.show(turn_scores_plot(scores), title, points, python=partial(program, title))
