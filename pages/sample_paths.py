"""Seeded games of Pig, over the exact percentiles of the score."""

from functools import partial

import streamlit as st

from engine import charts, pig
from ui import controls, layout
from ui.hosting import cached
from ui.pig import chart_tables, compare, lengths, sample_paths, scenarios, sidebar, takeaway
from ui.pig.sample_paths import Games
from ui.pig.scenarios import Scenario
from ui.state.parameters import Whole

GAMES = Whole("games", 10, low=1, high=200)
FOLLOWED = Whole("game", 1, low=1, high=GAMES.high)

rules, panel = sidebar.page("Sample Paths", "What does a game look like?")
with panel:
    strategy = pig.HoldAt(sidebar.threshold(rules))
    number = GAMES.slider("Games")
    seed = controls.seed()
current = Scenario.holding(rules, strategy)

answer = st.container()  # it stands above the button that reveals it
is_revealed = controls.is_revealed()
with answer:
    with sample_paths.keeping_the_secret(is_revealed):
        paths = cached.solve("Playing the games", pig.score_paths, strategy, rules, games=number, seed=seed)
    table = sample_paths.summary(paths)
    exact_mean = lengths.mean(current) if is_revealed else None
    layout.finding(sample_paths.finding(current, table.turns, seed, exact_mean))
shown = compare.row(current)

overview = st.container()  # it stands above the box that picks out one of its games
with st.container(width=200):
    games = Games(number, seed, followed=FOLLOWED.but(high=number).number("Follow game"))
with overview:
    if len(shown) > 1:
        heading, program = sample_paths.compared(shown, games, is_revealed=is_revealed)
    else:
        bands = None
        if is_revealed:
            turns = int(table.turns.max())
            bands = cached.solve("Finding the percentiles", pig.score_quantiles, strategy, rules, turns, charts.LEVELS)
        heading = sample_paths.heading([current], games)
        picture = charts.sample_paths(paths, rules.target, bands=bands, chosen=games.followed)
        takeaway.chart(picture, heading, partial(chart_tables.sample_paths, paths, rules.target, bands))
        st.caption(sample_paths.caption(table.turns, has_bands=is_revealed))
        program = sample_paths.program(current, games, heading)

with layout.refusals():
    sample_paths.throw_by_throw(current, games)
takeaway.folded_table(table, label="All the games, as a table", file_name=f"{heading.file_name}-totals")
if is_revealed:
    takeaway.in_python(program)
layout.method(sample_paths.METHOD + scenarios.twists_note(rules))
