"""The first view of the Threshold Averages page."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts.pig_thresholds import curve_plot, curves_plot, drawn, range_that_matters, to_be_tapped
from engine.estimate import Estimate
from engine.numerics.arrays import Ints
from ui import chart, controls, guess, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Flag, Whole
from ui.views import thresholds

from . import chart_tables, compare, lengths, pointing, programs, scenarios, sidebar, why
from .parameters import threshold_for
from .scenarios import Scenario

HIGHEST = Whole("highest", 100, low=1, high=pig.MAX_TARGET)
SIMULATE = Flag("simulate", False)

GAMES = 100_000
METHOD = r"""
For each threshold, with $E(s)$ the turns to come from score $s$, working down from $E(\text{target}) = 0$,

$$
E(s) = \frac{1 + \sum_t P(\text{bank } t)\, E(s + t)}{P(\text{bank anything})}
$$

The division accounts for the busts, which lead back to $s$. With wipes, each $E(s)$ is linear in $E(0)$, and that is
solved for last.

Many textbook programs keep rolling to the threshold when a smaller total would win. Choose “Always roll to the
threshold” to match them.
"""
_MAX_TURNS = 5_000  # in one game at each simulated threshold, all added up
_DIPS_NAMED = 2


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        stops = sidebar.stops_at_target()
    if _question(rules, stops).is_asked():  # the slider starts on the best threshold, so even that must wait
        return
    with panel:
        place = st.container()
        seed = controls.seed() if SIMULATE.toggle(f"Simulate {GAMES:,} games each") else None
    with st.container():  # for a bar of progress, so that the live part keeps its place
        averages = _averages(rules, stops)
    with place:
        highest = _ask_highest(rules, averages)
    live.part(_show_curve, rules, stops, highest, seed)


def _show_curve(rules: pig.Rules, stops: bool, highest: int | None, seed: int | None) -> None:
    averages = _averages(rules, stops)
    threshold = threshold_for(rules).but(default=min(averages.best, rules.target))
    control, answer = layout.control_and_answer()
    with control:
        strategy = pig.HoldAt(sidebar.threshold(rules, parameter=threshold), stop_at_target=stops)
    current = Scenario.holding(rules, strategy)

    typed = _question(rules, stops).made()
    guessed = None if typed is None else int(typed)
    with answer:
        layout.finding(_finding(averages, current.number, guessed))

    shown = compare.with_kept(current)
    click = thresholds.click(threshold, current.number)
    if len(shown) > 1:
        _compared(current, shown, highest, click)
        pointing.histograms(current, averages, highest, threshold)
    else:
        as_played = None if guessed is None else max(guessed, averages.lowest)
        table = _alone(current, averages, highest, seed, as_played, click)
        pointing.histograms(current, averages, highest, threshold)
        layout.folded_table(table, thresholds.FORMATS)
    layout.method(METHOD + scenarios.twists_note(rules))


def _question(rules: pig.Rules, stops: bool) -> guess.Number:
    asked = f"To reach {rules.target:,} in the fewest turns, **which total would you hold at?**"
    return guess.Number(asked, "Hold at", low=1, high=rules.target, about=(rules, stops))


def _averages(rules: pig.Rules, stops: bool) -> pig.ThresholdAverages:
    return cached.solve("Trying every threshold", pig.threshold_averages, rules, stop_at_target=stops)


def _ask_highest(rules: pig.Rules, averages: pig.ThresholdAverages) -> int | None:
    """The last threshold to draw, or None if the visitor leaves that to the chart."""
    _, usual = range_that_matters(averages)
    highest = HIGHEST.but(default=usual, high=rules.target).slider("Draw thresholds up to")
    return None if HIGHEST.text is None else highest


def _finding(averages: pig.ThresholdAverages, chosen: int, guessed: int | None) -> str:
    if thresholds.are_all_alike(averages):
        turns = words.number(averages.expected_turns[chosen - 1])
        sentences = [f"**Every threshold takes {turns} turns** on average (exact)."]
    else:
        taken = thresholds.taken(averages, chosen)
        sentences = [f"Hold at {chosen:,}: {taken} (exact).", thresholds.beside_the_best(averages, chosen)]
        if guessed is None:  # with a guess, there is enough to read, and the chart shows this
            sentences.append(thresholds.nearly_as_good(averages))
    if guessed is not None:
        sentences.append(_on_the_guess(averages, guessed))
    return " ".join(sentences)


def _on_the_guess(averages: pig.ThresholdAverages, guessed: int) -> str:
    quoted = f"You guessed **{guessed:,}**"
    if guessed < averages.lowest:
        quoted += f" (the rules make you roll on to {averages.lowest:,})"
    if cost := thresholds.cost(averages, max(guessed, averages.lowest)):
        return f"{quoted}, which costs **{cost} turns** a game."
    return f"{quoted}, and no threshold is better."


def _alone(
    current: Scenario,
    averages: pig.ThresholdAverages,
    highest: int | None,
    seed: int | None,
    guessed: int | None,
    click: chart.Click,
) -> partial[pd.DataFrame]:
    """Draw the curve, and say why it has its shape. Returns what makes its table."""
    totals = drawn(averages, highest)
    with st.container(gap=None):  # for a bar of progress or a refusal, so that the chart keeps its place
        optimal = cached.solve("Solving the game", pig.solve_solitaire, current.rules).expected_turns
        simulated = None if seed is None else _simulated(current, averages, totals, seed)
    heading = _heading(current, None if simulated is None else seed)
    table = partial(thresholds.chart_table, averages, optimal, simulated)
    plot = curve_plot(
        averages, optimal=optimal, highest=highest, simulated=simulated, chosen=current.number, guess=guessed
    )
    chart.show(
        to_be_tapped(plot),
        heading,
        table,
        is_main=True,
        click=click,
        compare=partial(compare.button, current),
        python=partial(_program, current, highest, simulated, seed, heading),
        can_be_guessed=True,
    )
    if reasons := cached.call(_reasons, current.rules, averages, highest):
        st.markdown(reasons)

    notes = [f"Optimal play, which may change its threshold with the score, takes {words.number(optimal)} turns."]
    if highest and max(averages.best, current.number, guessed or 0) > highest:
        notes.append(f"Thresholds past {highest:,} are not drawn.")
    if simulated is not None:
        notes.append(f"Each small ring is {GAMES:,} simulated games (seed {seed}), and may hide its 95% error bar.")
        if len(simulated) < len(totals):
            notes.append("The longest games are not simulated.")
    st.caption(" ".join(notes))
    return table


def _simulated(
    current: Scenario, averages: pig.ThresholdAverages, totals: Ints, seed: int
) -> dict[int, Estimate] | None:
    """The shortest games on the curve, as many as there is time for. None after a refusal."""
    turns = averages.expected_turns[totals - 1]
    shortest_first = np.argsort(turns, kind="stable")
    playable = np.sort(totals[shortest_first][turns[shortest_first].cumsum() <= _MAX_TURNS]).tolist()
    means = tuple((current.holding_at(total), float(averages.expected_turns[total - 1])) for total in playable)
    with layout.refusals():
        estimates = cached.solve("Simulating", pig.simulate_thresholds, current.rules, means, games=GAMES, seed=seed)
        return dict(zip(playable, estimates, strict=True))
    return None


def _reasons(rules: pig.Rules, averages: pig.ThresholdAverages, highest: int | None) -> str:
    """Why the best is where it is, and why the curve dips. The highest dips that are drawn are the plainest to see."""
    last = highest or range_that_matters(averages)[1]
    banked_turns = pig.dips(averages, rules)
    others = [total for total in banked_turns if total <= last and total != averages.best]
    named = others[-_DIPS_NAMED:]
    target_decides = why.is_left_to_the_target(averages.best, rules)
    if averages.best in banked_turns and not why.accounts_for(averages.best, rules):
        named = sorted([*named, averages.best])
    paragraphs = [
        "" if target_decides else why.threshold(rules, averages.best),
        why.dips({total: banked_turns[total] for total in named}, rules.target),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _heading(current: Scenario, seed: int | None) -> Heading:
    settings = pointing.settings(current)
    if seed is None:
        return Heading(thresholds.TITLE, settings)
    return Heading(thresholds.TITLE, settings, f"Exact, and {GAMES:,} simulated games each, seed {seed}")


def _program(
    current: Scenario, highest: int | None, simulated: dict[int, Estimate] | None, seed: int | None, heading: Heading
) -> str:
    code = [
        f"averages = {pointing.averages_in_python(current)}",
        "optimal = pig.solve_solitaire(rules).expected_turns",
        'print(averages.best, f"{averages.expected_turns.min():.2f}", f"{optimal:.2f}")',
    ]
    options = ["optimal=optimal", f"chosen={current.number}"]
    if highest:
        options.append(f"highest={highest}")
    if simulated is not None:
        playing = f"pig.simulate({pointing.holding_in_python(current)}, rules, games={GAMES}, seed={seed}).estimate"
        code.append(f"simulated = {{total: {playing} for total in {list(simulated)}}}")
        options.append("simulated=simulated")
    code.append(f"chart = charts.threshold_averages(averages, {', '.join(options)})")
    return programs.whole(current.rules, "\n".join(code), heading)


def _compared(current: Scenario, shown: Mapping[str, Scenario], highest: int | None, click: chart.Click) -> None:
    """Draw a curve for each scenario."""
    curves = compare.each(shown, _curve)
    shown = {name: shown[name] for name in curves}
    held = {name: scenario.number for name, scenario in shown.items() if scenario.threshold}
    if not held:
        compare.button(current)
        return
    heading = Heading(thresholds.TITLE, scenarios.in_common(shown.values()))
    code = f"""
        curves, held = {{}}, {{}}
        for name, (strategy, rules) in scenarios.items():
            curves[name] = pig.turns_to_target(strategy, rules).mean
            print(name, f"{{curves[name]:.4f}}")
            if isinstance(strategy, pig.HoldAt):
                curves[name] = pig.threshold_averages(rules, stop_at_target=strategy.stop_at_target)
                held[name] = strategy.threshold
        chart = charts.thresholds_compared(curves, held, highest={highest})
    """
    chart.show(
        to_be_tapped(curves_plot(curves, held, highest=highest)),
        heading,
        partial(chart_tables.thresholds_compared, curves, held),
        is_main=True,
        click=click,
        compare=partial(compare.button, current),
        python=partial(programs.whole, shown, code, heading),
        can_be_guessed=True,
    )
    rows = [(name, *_figures(shown[name], curve)) for name, curve in curves.items()]
    table = pd.DataFrame(rows, columns=["scenario", "exact_turns", "best_threshold", "turns_at_the_best"])
    formats = {"exact_turns": "%.4f", "best_threshold": "%d", "turns_at_the_best": "%.4f"}
    layout.table(table, "compared", formats=formats, download=False)


def _curve(scenario: Scenario) -> pig.ThresholdAverages | float:
    """A strategy that has no threshold is a level line, at its mean number of turns."""
    if not scenario.threshold:
        return lengths.drawable(scenario).mean
    lengths.exact(scenario)  # for its row of the table, so that a refusal leaves the whole scenario out
    return _averages(scenario.rules, stops=scenario.kind == "hold")


def _figures(scenario: Scenario, curve: pig.ThresholdAverages | float) -> tuple[float, int | None, float | None]:
    """A scenario's own mean, and the best threshold under its rules with that one's mean."""
    if isinstance(curve, float):
        return curve, None, None
    return lengths.mean(scenario), curve.best, curve.expected_turns.min()
