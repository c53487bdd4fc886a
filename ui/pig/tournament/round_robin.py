"""The view in which every strategy meets every other."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, pig
from engine.charts import pig_versus
from engine.numerics.arrays import Floats
from engine.pig import leaders
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.pig import field, guesses, opened_tables
from ui.share import Heading
from ui.state.parameters import AnyOf, OneOf

from . import program, starting_scores
from .method import METHOD

_USUAL = ["optimal", "keep-pace", "own", "fewest-turns", "hold-25", "hold-20", "throws-5"]
_SEATS = {"averaged": "Both seats, averaged", "as_first": "Moving first", "as_second": "Moving second"}
STRATEGIES = AnyOf("strategies", _USUAL, options=field.OPTIONS)
SEAT = OneOf("seat", "averaged", options=_SEATS)

MAX_STRATEGIES = 30
_TIES_NAMED = 4
_TITLE = "How often each row beats each column, in percent"
_PAIRINGS = """
    table = pig.round_robin(strategies, rules, scores={scores}).frame()
    print(table.to_string())
    chart = altair.Chart(table).mark_rect().encode(x="opponent", y="strategy", color="{seat}")
"""
_STANDINGS = """
    table = pig.round_robin(strategies, rules, scores={scores}).standings("{seat}")
    print(table.to_string())
    chart = altair.Chart(table).mark_bar().encode(x="win_probability", y=altair.Y("name", sort=None))
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        names, titles = _names(rules)
        seat = SEAT.radio("Seat")
        entrants = field.chosen(rules, names)
        scores = starting_scores.ask(rules, ["First starts on", "Second starts on"])
    built_in = len(names) - len(entrants.tables)
    if built_in > MAX_STRATEGIES or (built_in < 2 and not entrants.tables):
        raise InvalidInput(f"Choose from 2 to {MAX_STRATEGIES} strategies in the sidebar, not {built_in}.")
    options = {name: words.plain(titles[name]) for name in names}
    asked = f"**Which of these does best** against the others ({_SEATS[seat].lower()})?{starting_scores.note(scores)}"
    question = guess.Pick(asked, options, about=entrants)
    if question.is_asked():
        return

    labels = tuple(titles[name] for name in names)
    results = cached.solve("Playing every pairing", field.round_robin, entrants, labels, scores)
    opened_tables.left_out(results.left_out)
    if len(results.names) < 2:
        raise InvalidInput("A league needs two entries that can play. Open more tables, or add some in the sidebar.")
    overall = results.against_the_others(seat)
    best_and_worst = _best_and_worst([words.plain(name) for name in results.names], overall)
    finding = f"{best_and_worst} (exact; {_SEATS[seat].lower()}).{starting_scores.note(scores)}"
    if (guessed := question.made()) and titles[guessed] in results.names:
        chance = overall[results.names.index(titles[guessed])]
        finding += " " + guesses.beside_the_best(options[guessed], chance, overall.max())
    layout.finding(finding)

    standings = results.standings(seat)
    pairings = results.frame()
    settings = f"{starting_scores.settings(rules, scores)}, {_SEATS[seat].lower()}"
    if entrants.tables:  # a class has too many pairings to draw
        heading = Heading("The league table", settings)
        places = [f"{row.place}. {row.name}" for row in standings.itertuples()]
        bars = pd.DataFrame({"entry": places, "chance": standings.win_probability})
        picture, table, code = pig_versus.chance_bars_plot(bars, "entry"), standings, _STANDINGS
    else:
        heading = Heading(_TITLE, settings)
        picture, table, code = pig_versus.round_robin_plot(pairings, seat, list(standings.name)), pairings, _PAIRINGS
    python = partial(program.whole, entrants, labels, code.format(scores=scores, seat=seat), heading)
    chart.show(picture, heading, table, python=python, can_be_guessed=True)
    if entrants.tables:
        st.caption("Places go by every digit. Optimal play need not be first, since it also guards against the best.")
    layout.folded_table(standings, {"win_probability": "percent"}, "Standings", file_name="standings")
    layout.folded_table(pairings, dict.fromkeys(_SEATS, "percent"))
    layout.method(METHOD)


def _names(rules: pig.Rules) -> tuple[list[str], dict[str, str]]:
    """Those that play, and every title. Opened tables all play, and by default only optimal play joins them."""
    titles = field.titles(rules.minimum_bank)
    tables = list(opened_tables.tables())
    options = {name: title for name, title in titles.items() if name not in tables}
    names = STRATEGIES.but(options=options, default=["optimal"] if tables else _USUAL).select("Strategies")
    return [*tables, *names], titles


def _best_and_worst(labels: Sequence[str], overall: Floats) -> str:
    best = [labels[place] for place in leaders(overall)]
    worst = [labels[place] for place in leaders(-overall)]
    most, least = words.percent(overall.max()), words.percent(overall.min())
    if len(best) == len(labels):
        return f"**These strategies all tie**: each wins **{most}** of its games"
    if len(best) == 1:
        top = f"**{best[0]}** does best against this field, winning **{most}** of its games."
    else:
        top = f"**{_tied(best)}** tie for best against this field, each winning **{most}** of its games."
    bottom = f"{worst[0]} does worst" if len(worst) == 1 else f"{_tied(worst)} tie for worst"
    return f"{top} {bottom}, with {least}"


def _tied(labels: Sequence[str]) -> str:
    if len(labels) > _TIES_NAMED:
        return f"{labels[0]} and {len(labels) - 1} others"
    return words.listing(labels)
