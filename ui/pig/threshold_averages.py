"""The first view of the Threshold Averages page."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import charts, pig
from engine.charts.pig_thresholds import drawn, range_that_matters
from engine.estimate import Estimate
from ui import controls, layout, words
from ui.hosting import cached
from ui.state.parameters import Flag, Whole

from . import chart_tables, compare, lengths, maps, scenarios, sidebar, takeaway
from .parameters import threshold_for
from .pointing import Pointing, histograms
from .scenarios import Scenario
from .takeaway import Click, Heading, Program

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
threshold” to match them. Optimal play changes its threshold with the score.
"""
_TITLE = "Expected turns at each threshold"
_MAX_TURNS = 5_000  # in one game at each simulated threshold, all added up
_ZONES_NAMED = 4


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    if sidebar.is_guessing(f"To reach {rules.target:,} in the fewest turns, **which total would you hold at?**"):
        return
    with panel:
        top = st.container()  # for the threshold, which starts on the best one and so must wait for the answer
        stop = sidebar.stops_at_target()

    averages = cached.solve("Trying every threshold", pig.threshold_averages, rules, stop_at_target=stop)
    threshold = threshold_for(rules).but(default=min(averages.best, rules.target))
    with top:
        strategy = pig.HoldAt(sidebar.threshold(rules, parameter=threshold), stop_at_target=stop)
    with panel:
        highest = _ask_highest(rules, averages)
        seed = controls.seed() if SIMULATE.toggle(f"Simulate {GAMES:,} games each") else None
    optimal = cached.solve("Solving the game", pig.solve_solitaire, rules).expected_turns
    layout.finding(_finding(averages, optimal))

    current = Scenario.holding(rules, strategy)
    shown = compare.row(current)
    curve = drawn(averages, highest)
    pointing = Pointing(current, highest, histograms(current, curve))
    click = Click("picked", {"threshold": current.number}, lambda point: threshold.set(int(point["threshold"])))
    if len(shown) > 1:
        program = _compared(shown, pointing, click)
    else:
        simulated = _simulated(current, curve, seed)
        heading = _heading(current, None if simulated is None else seed)
        picture = charts.threshold_averages(averages, optimal=optimal, simulated=simulated, **pointing.options)
        table = chart_tables.threshold_averages(averages, optimal, simulated)
        takeaway.chart(picture, heading, partial(pointing.beside, table), click)
        st.caption(_caption(averages, curve, pointing, simulated))
        takeaway.folded_table(table, dict.fromkeys(("expected_turns", "simulated", "margin", "optimal_turns"), "%.6g"))
        program = _program(pointing, simulated, seed, heading)
    takeaway.in_python(program)
    layout.method(METHOD + scenarios.twists_note(rules))


def _ask_highest(rules: pig.Rules, averages: pig.ThresholdAverages) -> int | None:
    """The last threshold to draw, or None if the visitor leaves that to the chart."""
    _, usual = range_that_matters(averages)
    highest = HIGHEST.but(default=usual, high=rules.target).slider("Draw thresholds up to")
    return None if HIGHEST.text is None else highest


def _finding(averages: pig.ThresholdAverages, optimal: float) -> str:
    best = averages.best
    turns = words.number(float(averages.expected_turns[best - 1]))
    against_optimal = f"Optimal play takes {words.number(optimal)}."
    highest = len(averages.expected_turns)
    are_all_alike = averages.flat_zones(0) == ((averages.lowest, highest),)
    if are_all_alike and best < highest:
        return f"**Every threshold takes {turns} turns** on average (exact). {against_optimal}"
    return f"**Hold at {best:,}: {turns} turns** on average (exact). {_nearly_as_good(averages)} {against_optimal}"


def _nearly_as_good(averages: pig.ThresholdAverages) -> str:
    zones = averages.flat_zones()
    if len(zones) == 1:
        low, high = zones[0]
        return f"Anything from {maps.span(low, high)} is within 5%." if low < high else "No other is within 5%."
    named = [maps.span(low, high) for low, high in zones[:_ZONES_NAMED]]
    if len(zones) > _ZONES_NAMED:
        _, last = zones[-1]
        named.append(f"{words.count(len(zones) - _ZONES_NAMED, 'more run')} up to {last:,}")
    return f"Within 5% are {words.listing(named)}."


def _simulated(current: Scenario, curve: pd.DataFrame, seed: int | None) -> dict[int, Estimate] | None:
    """The shortest games on the curve, as many as there is time for. None without a seed, or after a refusal."""
    with st.container(gap=None), layout.refusals():
        if seed is not None:
            turns_so_far = curve.expected_turns.sort_values().cumsum()
            playable = curve[turns_so_far.sort_index() <= _MAX_TURNS]
            means = tuple((current.holding_at(total), mean) for total, mean in playable.itertuples(index=False))
            estimates = cached.solve(
                "Simulating", pig.simulate_thresholds, current.rules, means, games=GAMES, seed=seed
            )
            return dict(zip(playable.threshold.tolist(), estimates, strict=True))
    return None


def _heading(current: Scenario, seed: int | None) -> Heading:
    settings = scenarios.described(current.rules)
    if current.kind == "past":
        settings += ", always rolling to the threshold"
    if seed is None:
        return Heading(_TITLE, settings)
    return Heading(_TITLE, settings, f"Exact, and {GAMES:,} simulated games each, seed {seed}")


def _caption(
    averages: pig.ThresholdAverages, curve: pd.DataFrame, pointing: Pointing, simulated: dict[int, Estimate] | None
) -> str:
    if len(pointing.histograms) == 1:
        sentences = [f"The histogram is for holding at {pointing.current.number:,}."]
    else:
        sentences = ["Point at a threshold to see its histogram. A click or a tap keeps it there."]
    if pointing.highest and averages.best > pointing.highest:
        sentences.append(f"The best threshold, {averages.best:,}, is past those drawn.")
    if simulated is not None:
        sentences.append("The 95% error bars may be smaller than the rings.")
        if len(simulated) < len(curve):
            sentences.append("The longest games are not simulated.")
    return " ".join(sentences)


def _program(pointing: Pointing, simulated: dict[int, Estimate] | None, seed: int | None, heading: Heading) -> Program:
    arguments = "rules, stop_at_target=False" if pointing.current.kind == "past" else "rules"
    code = [
        f"averages = pig.threshold_averages({arguments})",
        "optimal = pig.solve_solitaire(rules).expected_turns",
        'print(averages.best, f"{averages.expected_turns.min():.2f}", f"{optimal:.2f}")',
        *pointing.python,
    ]
    if simulated is not None:
        playing = f"pig.simulate({pointing.holding_total}, rules, games={GAMES}, seed={seed}).estimate"
        code.append(f'options["simulated"] = {{total: {playing} for total in {list(simulated)}}}')
    code.append("chart = charts.threshold_averages(averages, optimal=optimal, **options)")
    return Program(pointing.current.rules, "\n".join(code), heading)


def _compared(shown: Mapping[str, Scenario], pointing: Pointing, click: Click) -> Program:
    """Draw a curve for each scenario. Returns the same in Python."""
    curves = compare.each(shown, _curve)
    shown = {name: shown[name] for name in curves}
    held = {name: scenario.number for name, scenario in shown.items() if scenario.threshold}
    rows = [(name, *_figures(shown[name], curve)) for name, curve in curves.items()]
    table = pd.DataFrame(rows, columns=["scenario", "exact_turns", "best_threshold", "turns_at_the_best"])

    heading = Heading(_TITLE, scenarios.in_common(shown.values()))
    picture = charts.thresholds_compared(curves, held, **pointing.options)
    whole_curves = chart_tables.thresholds_compared(curves, held)
    takeaway.chart(picture, heading, partial(pointing.beside, whole_curves), click)
    formats = {"exact_turns": "%.4f", "best_threshold": "%d", "turns_at_the_best": "%.4f"}
    layout.table(table, "compared", formats=formats, download=False)
    code = [
        "curves, held = {}, {}",
        "for name, (strategy, rules) in scenarios.items():",
        "    curves[name] = pig.turns_to_target(strategy, rules).mean",
        '    print(name, f"{curves[name]:.4f}")',
        "    if isinstance(strategy, pig.HoldAt):",
        "        curves[name] = pig.threshold_averages(rules, stop_at_target=strategy.stop_at_target)",
        "        held[name] = strategy.threshold",
        f"rules = {takeaway.rules_in_python(pointing.current.rules)}",
        *pointing.python,
        "chart = charts.thresholds_compared(curves, held, **options)",
    ]
    return Program(shown, "\n".join(code), heading)


def _curve(scenario: Scenario) -> pig.ThresholdAverages | float:
    """A strategy that has no threshold is a level line, at its mean number of turns."""
    if not scenario.threshold:
        return lengths.drawable(scenario).mean
    lengths.exact(scenario)  # for its row of the table, so that a refusal leaves the whole scenario out
    stop = scenario.kind == "hold"
    return cached.solve("Trying every threshold", pig.threshold_averages, scenario.rules, stop_at_target=stop)


def _figures(scenario: Scenario, curve: pig.ThresholdAverages | float) -> tuple[float, int | None, float | None]:
    """A scenario's own mean, and the best threshold under its rules with that one's mean."""
    if isinstance(curve, float):
        return curve, None, None
    return lengths.mean(scenario), curve.best, curve.expected_turns.min()
