"""The view in which every strategy meets every other."""

from collections.abc import Sequence

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, pig
from engine.charts import pig_versus
from engine.numerics.arrays import Floats
from engine.pig import leaders
from ui import layout, words
from ui.hosting import cached
from ui.pig import field, sidebar
from ui.state.parameters import AnyOf, OneOf

from . import starting_scores
from .method import METHOD

_USUAL = ["optimal", "keep-pace", "own", "fewest-turns", "hold-25", "hold-20", "throws-5"]
_SEATS = {"averaged": "Both seats, averaged", "as_first": "Moving first", "as_second": "Moving second"}
STRATEGIES = AnyOf("strategies", _USUAL, options=field.OPTIONS)
SEAT = OneOf("seat", "averaged", options=_SEATS)

MAX_STRATEGIES = 30
_TIES_NAMED = 4


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    with panel:
        names = STRATEGIES.but(options=titles).select("Strategies")
        seat = SEAT.radio("Seat")
        entrants = field.chosen(rules, names)
    scores = starting_scores.ask(rules, ["First starts on", "Second starts on"])
    if not 2 <= len(names) <= MAX_STRATEGIES:
        raise InvalidInput(f"Choose from 2 to {MAX_STRATEGIES} strategies in the sidebar, not {len(names)}.")
    if sidebar.is_guessing("**Which of the strategies in the sidebar does best** against the others?"):
        return

    results = cached.solve("Playing every pairing", field.round_robin, entrants, scores)
    labels = np.array([titles[name] for name in names])
    overall = _against_the_others(getattr(results, seat))
    standings = _best_and_worst([words.plain(label) for label in labels], overall)
    layout.finding(f"{standings} (exact; {_SEATS[seat].lower()}).{starting_scores.note(scores)}")

    pairings = results.frame()
    table = pairings.assign(strategy=labels[pairings.strategy], opponent=labels[pairings.opponent])
    best_first = labels[np.argsort(-overall, kind="stable")].tolist()
    layout.section("Each row's chance against each column", "Exact, in percent.")
    layout.chart(pig_versus.round_robin(table, seat, best_first))
    with st.expander("Every pairing as a table"):
        layout.table(table, "round_robin", formats=dict.fromkeys(_SEATS, "percent"))
    layout.method(METHOD)


def _against_the_others(chances: Floats) -> Floats:
    """Each row's mean chance, leaving out its game against itself."""
    is_itself = np.eye(len(chances), dtype=bool)
    means: Floats = chances.mean(axis=1, where=~is_itself)
    return means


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
