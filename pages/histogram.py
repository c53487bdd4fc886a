"""The number of turns in a game of Pig: simulated, and exact."""

import streamlit as st

from engine import TooLarge, charts, pig
from ui import controls, layout, words
from ui.hosting import cached
from ui.pig import compare, histogram, scenarios, sidebar, takeaway
from ui.pig.scenarios import Scenario
from ui.state.parameters import Flag, Whole

GAMES = Whole("games", 1_000, low=1, high=10_000_000)
WITHIN = Flag("within", False)

rules, panel = sidebar.page("Histogram", "How many turns does it take to reach the target?")
with panel:
    strategy = pig.HoldAt(sidebar.threshold(rules), stop_at_target=sidebar.stops_at_target())
    games = GAMES.scale("Games")
    seed = controls.seed()
current = Scenario.holding(rules, strategy)

answer = st.container()  # it stands above the button that reveals it
exact = None  # while a class is to guess first
if controls.is_revealed():
    exact = cached.solve("Finding the exact distribution", pig.turns_to_target, strategy, rules)
with answer:
    sample, refusal = None, None
    try:
        sample = cached.solve("Simulating", histogram.simulate, strategy, rules, games, seed)
    except TooLarge as too_long:
        refusal = sidebar.TOO_LONG_TO_SIMULATE if exact is None else words.plain(too_long)
    layout.finding(histogram.finding(current, exact, sample))
    if refusal:
        st.warning(refusal)

shown = scenarios.named([current])
within = False
if exact is not None:
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = compare.row(current)
        within = WITHIN.toggle("Within n turns", help="The chance of having finished by each turn.")

program = None
line = histogram.if_drawable(exact)
if len(shown) > 1 or within:
    program = histogram.compared(shown, within=within)
elif line is not None or sample:
    counts = sample.counts if sample else None
    heading = histogram.heading(current, exact, sample)
    table = histogram.table(line, counts)
    takeaway.chart(charts.turns_histogram(line, counts), heading, table)
    if exact is not None and sample:
        histogram.side_by_side(current, exact, sample)
    takeaway.folded_table(table, {"exact": "percent", "simulated": "percent", "margin": "percent"})
    program = histogram.program(current, line, sample, heading)

if exact is not None:
    histogram.first_turn(current)
    if program:
        takeaway.in_python(program)
layout.method(histogram.METHOD + scenarios.twists_note(rules))
