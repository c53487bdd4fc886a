"""The number of turns in a game of Pig: simulated, and exact."""

from functools import partial

from engine import pig
from engine.charts.pig_lengths import histogram_plot
from ui import chart, controls, layout, live
from ui.hosting import cached
from ui.pig import compare, histogram, scenarios, sidebar
from ui.pig.scenarios import Scenario
from ui.state.parameters import Flag, Whole
from ui.views import turn_counts

GAMES = Whole("games", 1_000, low=1, high=10_000_000)
WITHIN = Flag("within", False)


def show(rules: pig.Rules, stops: bool, games: int, seed: int, within: bool) -> None:
    control, answer = layout.control_and_answer()
    with control:
        strategy = pig.HoldAt(sidebar.threshold(rules), stop_at_target=stops)
    current = Scenario.holding(rules, strategy)

    question = histogram.question(current)
    with answer:
        if question.is_asked():
            return
        exact = cached.solve("Finding the exact distribution", pig.turns_to_target, strategy, rules)
        shown = compare.with_kept(current)
        has_bars = len(shown) == 1 and not within
        sample = histogram.sample_if_possible(strategy, rules, games, seed) if has_bars else None
        layout.finding(histogram.finding(current, exact, sample, question.made()))

    line = turn_counts.if_drawable(exact)
    if not has_bars:
        histogram.compared(current, shown, within=within)
    elif line is not None or sample:
        counts = sample.counts if sample else None
        heading = turn_counts.heading(scenarios.in_common([current]), line, sample)
        table = partial(turn_counts.chart_table, line, counts)
        chart.show(
            histogram_plot(line, counts, question.made()),
            heading,
            table,
            is_main=True,
            compare=partial(compare.button, current),
            python=partial(histogram.program, current, line, sample, heading),
            can_be_guessed=True,
        )
        histogram.as_tables(current, exact, sample, table)

    histogram.first_turn(current)
    layout.method(histogram.METHOD + scenarios.twists_note(rules))


rules, panel = sidebar.page("Histogram", "How many turns does it take to reach {target}?")
with panel:
    stops = sidebar.stops_at_target()
    games = GAMES.scale("Games")
    seed = controls.seed()
    within = WITHIN.toggle("Within n turns", help="Draw the chance of having finished by each turn.")
live.part(show, rules, stops, games, seed, within)
