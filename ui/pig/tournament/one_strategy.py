"""The view that sets one strategy against the best play, and lists its costliest mistakes."""

from functools import partial
from statistics import fmean

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_versus
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.pig import field, scenarios
from ui.share import Heading
from ui.state.parameters import OneOf

from . import program
from .method import METHOD

STRATEGY = OneOf("strategy", "hold-20", options=field.OPTIONS)

_CODE = """
    [strategy] = strategies.values()
    audit = pig.audit(strategy, rules)
    print(f"{sum(audit.against_optimal) / 2:.2%} {sum(audit.against_best_response) / 2:.2%}")
    table = audit.frame()
    table["position"] = [f"{row.turn_total} at {row.score}-{row.opponent}" for row in table.itertuples()]
    chart = altair.Chart(table).mark_bar().encode(x="cost_per_game", y=altair.Y("position", sort="-x"), color="move")
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    control, answer = layout.control_and_answer()
    with control:
        name = STRATEGY.but(options=titles).select("Strategy")
    with panel:
        entrant = field.chosen(rules, [name])
    title = words.plain(titles[name])

    question = guess.of_a_chance(f"{title}: **how often does it win** against optimal play?", about=entrant)
    with answer:
        if question.is_asked():
            return
        audit = cached.solve("Judging the strategy", field.audit, entrant)
        layout.finding(_finding(title, audit, question.made()))

    if audit.mistakes:
        _mistakes(audit, entrant, titles[name])
    else:
        st.markdown("**It makes no mistakes.** Every move that it makes against optimal play is a best move.")
    layout.folded_table(partial(_by_seat, audit), {"as_first": "percent", "as_second": "percent"}, "By seat")
    layout.method(METHOD)


def _finding(title: str, audit: pig.Audit, guessed: float | None) -> str:
    optimal, response = fmean(audit.against_optimal), fmean(audit.against_best_response)
    finding = (
        f"{title} wins **{words.percent(optimal)}** against optimal play, and **{words.percent(response)}** against "
        "the best response to it, which knows its plans (exact, averaged over both seats)."
    )
    if guessed is None:
        return finding
    return f"{finding} {guess.beside_a_chance(guessed, optimal)}"


def _mistakes(audit: pig.Audit, entrant: field.Field, label: str) -> None:
    table = audit.frame()
    heading = Heading("Its costliest mistakes", f"{label}, {scenarios.described(entrant.rules)}")
    chart.show(
        pig_versus.mistakes_plot(table),
        heading,
        partial(_with_better_moves, table),
        python=partial(program.whole, entrant, [label], _CODE, heading),
        can_be_guessed=True,
    )
    st.caption(
        "Its own score comes first. A bar is the chance given up, times how often a game against optimal play brings "
        f"the position. All its mistakes cost {words.percent(audit.lost)} a game, "
        f"and these {words.percent(table.cost_per_game.sum())}."
    )
    formats = {"cost": "%.5f", "frequency": "%.5f", "cost_per_game": "%.6f"}
    layout.folded_table(partial(_with_better_moves, table), formats)


def _with_better_moves(mistakes: pd.DataFrame) -> pd.DataFrame:
    table = mistakes.rename(columns={"move": "played"})
    table.insert(4, "better", table.played.map({"roll": "hold", "hold": "roll"}))
    return table


def _by_seat(audit: pig.Audit) -> pd.DataFrame:
    rows = [("Optimal play", *audit.against_optimal), ("Its best response", *audit.against_best_response)]
    return pd.DataFrame(rows, columns=["against", "as_first", "as_second"])
