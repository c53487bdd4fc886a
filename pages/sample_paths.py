"""Seeded games of Pig, over the exact percentiles of the score."""

from functools import partial

import streamlit as st

from engine import charts, pig
from engine.charts.pig_solo import paths_plot
from ui import chart, controls, layout, live
from ui.hosting import cached
from ui.pig import compare, histogram, lengths, sample_paths, scenarios, sidebar
from ui.pig.scenarios import Scenario
from ui.state.parameters import Whole
from ui.views.paths import Games, as_a_table, caption, chart_table, turns_of

GAMES = Whole("games", 10, low=1, high=200)
FOLLOWED = Whole("game", 1, low=1, high=GAMES.high)


def show(rules: pig.Rules, games: Games) -> None:
    control, answer = layout.control_and_answer()
    with control:
        strategy = pig.HoldAt(sidebar.threshold(rules))
    current = Scenario.holding(rules, strategy)

    question = histogram.question(current)
    with answer:
        if question.is_asked():
            return
        paths = cached.solve("Playing the games", pig.score_paths, strategy, rules, games=games.number, seed=games.seed)
        turns = turns_of(paths)
        layout.finding(sample_paths.finding(current, turns, games.seed, lengths.mean(current), question.made()))

    heading = sample_paths.heading([current], games)
    shown = compare.with_kept(current)
    if len(shown) > 1:
        sample_paths.compared(current, shown, games)
    else:
        longest = int(turns.max())
        bands = cached.solve("Finding the percentiles", pig.score_quantiles, strategy, rules, longest, charts.LEVELS)
        chart.show(
            paths_plot(paths, rules.target, bands=bands, chosen=games.followed),
            heading,
            partial(chart_table, paths, rules.target, bands),
            is_main=True,
            compare=partial(compare.button, current),
            python=partial(sample_paths.program, current, games, heading),
            can_be_guessed=True,
        )
        st.caption(caption(paths, games.followed))

    sample_paths.throw_by_throw(current, games)
    as_a_table(paths, games.seed, heading)
    layout.method(sample_paths.METHOD + scenarios.twists_note(rules))


rules, panel = sidebar.page("Sample Paths", "What does a game look like?")
with panel:
    number = GAMES.slider("Games")
    followed = FOLLOWED.but(high=number).number("Follow game")
    seed = controls.seed()
live.part(show, rules, Games(number, seed, followed))
