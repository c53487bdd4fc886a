"""The sentences, tables and lesser charts of pages/histogram.py."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from engine import TooLarge, pig
from engine.budget import Budget, Progress
from engine.charts.pig_lengths import compared_plot, curves_of
from engine.distribution import Distribution
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.share import Heading
from ui.views import turn_counts
from ui.views.turn_counts import Sample

from . import compare, lengths, programs, scenarios
from .scenarios import Scenario

METHOD = r"""
With $r(t)$ the chance that a turn passes through total $t$, and $p_k$ the chance that a throw adds $k$,

$$
r(0) = 1, \qquad r(t) = \sum_{k:\ t - k\ <\ \text{threshold}} p_k\, r(t - k)
$$

which gives a turn's score. Carrying the chance of each score forward, a turn at a time, gives the number of turns. The
mean comes from its own recurrence, so it is exact even for a game too long to tabulate:

$$
E(s) = \frac{1 + \sum_t P(\text{bank } t)\, E(s + t)}{P(\text{bank anything})}
$$

The simulation draws whole turns from their exact distribution.
"""
_MODES_NAMED = 3
_HIGHEST_GUESS = 1_000_000
_SMALLEST_TRUSTED = 1e-100  # below this, a still shorter game's chance may have been rounded to 0


def simulate(
    strategy: pig.HoldAt, rules: pig.Rules, games: int, seed: int, *, budget: Budget, progress: Progress
) -> Sample:
    simulation = pig.simulate(strategy, rules, games=games, seed=seed, budget=budget, progress=progress)
    return Sample(simulation.estimate, simulation.frame())


def sample_if_possible(strategy: pig.HoldAt, rules: pig.Rules, games: int, seed: int) -> Sample | None:
    try:
        return cached.solve("Simulating", simulate, strategy, rules, games, seed)
    except TooLarge as too_long:
        st.warning(words.plain(too_long))
        return None


def question(current: Scenario) -> guess.Number:
    asked = f"If you always hold at {current.number:,}, **how many turns does a game take on average?**"
    return guess.Number(asked, "Turns", low=1, high=_HIGHEST_GUESS, is_whole=False, about=current)


def finding(current: Scenario, exact: Distribution, sample: Sample | None, guessed: float | None) -> str:
    sentences = [f"Hold at {current.number:,}: **{words.number(exact.mean)} turns** on average (exact)."]
    if guessed is not None:
        sentences.append(guess.beside(guessed, exact.mean, "turns"))
    if sample:
        sentences.append(sample.sentence)
    return " ".join(sentences)


def as_tables(current: Scenario, exact: Distribution, sample: Sample | None, bars: Callable[[], pd.DataFrame]) -> None:
    if inside := layout.folded("As a table"):
        with inside:
            if sample:
                _side_by_side(current, exact, sample)
            layout.table(bars(), "bars", formats=turn_counts.BAR_FORMATS, download=False)


def _side_by_side(current: Scenario, exact: Distribution, sample: Sample) -> None:
    """The simulation's summary beside the exact one."""
    seen = sample.counts
    games = sample.estimate.games
    median = seen.turns[seen.games.cumsum() >= games / 2].iloc[0]
    typical = 0.5 ** (1 / games)  # half of all samples have every game under this quantile

    fewest = f"typically {_quantile(exact, 1 - typical)}"
    if (shortest := _shortest_game(exact)) is not None:
        fewest = f"at least {shortest:,}; {fewest}"
    most = f"typically {_quantile(exact, typical)}"
    if _first_turn_of(current).pmf(0) > 0:  # any number of turns may score nothing
        most = f"no limit; {most}"

    rows = {
        "Mean": (words.with_margin(sample.estimate), words.number(exact.mean, 4)),
        "Mode": (_commonest(seen), _known(lambda: exact.mode)),
        "Median": (f"{median:,}", _quantile(exact, 0.5)),
        "Fewest": (f"{seen.turns.min():,}", fewest),
        "Most": (f"{seen.turns.max():,}", most),
    }
    st.table(pd.DataFrame.from_dict(rows, orient="index", columns=["Simulated", "Exact"]))
    st.caption(f"“Typically” is the median extreme in {words.count(games, 'game')}.")


def program(current: Scenario, line: Distribution | None, sample: Sample | None, heading: Heading) -> str:
    code = [
        f"strategy = {current.python}",
        "exact = pig.turns_to_target(strategy, rules)",
        'print(f"{exact.mean:.2f}")',
    ]
    drawn = ["None" if line is None else "exact"]
    if sample:
        estimate = sample.estimate
        code.append(f"sample = pig.simulate(strategy, rules, games={estimate.games}, seed={estimate.seed})")
        code.append('print(f"{sample.estimate.mean:.2f} ± {sample.estimate.margin:.2f}")')
        drawn.append("sample.frame()")
    code.append(f"chart = charts.turns_histogram({', '.join(drawn)})")
    return programs.whole(current.rules, "\n".join(code), heading)


def compared(current: Scenario, shown: Mapping[str, Scenario], *, within: bool) -> None:
    """Draw a line for each scenario."""
    turns = compare.each(shown, lengths.drawable)
    if not turns:
        compare.button(current)
        return
    shown = {name: shown[name] for name in turns}
    heading = Heading("Finishing within n turns" if within else turn_counts.TITLE, scenarios.in_common(shown.values()))
    code = f"""
        lengths = {{name: pig.turns_to_target(*each) for name, each in scenarios.items()}}
        for name, exact in lengths.items():
            print(name, f"{{exact.mean:.4f}}")
        chart = charts.turns_compared(lengths, within={within})
    """
    chart.show(
        compared_plot(turns, within=within),
        heading,
        partial(curves_of, turns),
        is_main=True,
        compare=partial(compare.button, current),
        python=partial(programs.whole, shown, code, heading),
        can_be_guessed=True,
    )
    rows = [(name, each.mean, each.sd, _quantile(each, 0.5), _quantile(each, 0.9)) for name, each in turns.items()]
    summary = pd.DataFrame(rows, columns=["scenario", "mean", "standard_deviation", "half_within", "90%_within"])
    layout.table(summary, "compared", formats={"mean": "%.4f", "standard_deviation": "%.4f"}, download=False)


def first_turn(current: Scenario) -> None:
    """The distribution of the first turn's score, folded."""
    inside = layout.folded("What one turn scores")
    if not inside:
        return
    with inside:
        code = f"""
            scores = pig.turn_scores({current.python}, rules)
            print(f"{{scores.mean:.2f}}")
            chart = charts.turn_scores(scores)
        """
        drawing = partial(programs.whole, current.rules, code)
        turn_counts.first_turn(_first_turn_of(current), scenarios.in_common([current]), drawing)


def _first_turn_of(scenario: Scenario) -> Distribution:
    return cached.call(pig.turn_scores, compare.strategy(scenario), scenario.rules)


def _shortest_game(exact: Distribution) -> int | None:
    """The fewest turns that are possible, if the table of chances shows that."""
    possible = np.flatnonzero(exact.probabilities)
    if possible.size and exact.probabilities[possible[0]] > _SMALLEST_TRUSTED:
        return int(exact.values[possible[0]])
    return None


def _commonest(seen: pd.DataFrame) -> str:
    modes = seen.turns[seen.games == seen.games.max()]
    if len(modes) > _MODES_NAMED:
        return f"{len(modes):,} are tied"
    return words.listing([f"{turns:,}" for turns in modes])


def _quantile(exact: Distribution, level: float) -> str:
    return _known(lambda: exact.quantile(level))


def _known(figure: Callable[[], int]) -> str:
    try:
        return f"{figure():,}"
    except TooLarge:
        return "too far to tabulate"
