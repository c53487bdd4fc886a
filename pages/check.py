"""Test a student's simulation of Pig against the exact answer."""

import streamlit as st

from engine import pig
from ui import controls
from ui.hosting import cached
from ui.pig import sidebar
from ui.pig.check import every_result, mean, questions, verdict
from ui.state.parameters import OneOf, Whole

SOURCE = OneOf("source", "mean", options={"mean": "I have a mean", "raw": "I have every result"})
STATISTIC = OneOf("statistic", "turns", options=verdict.STATISTICS)
SECOND = Whole("second", 20, low=1, high=pig.MAX_TARGET)

rules, panel = sidebar.page("Check My Answer", "Is my simulation right? If not, why not?", opponents=True)
source = SOURCE.tabs("Evidence")
row = st.container(horizontal=True)
with row:
    statistic = STATISTIC.select("What it measured", on_change=mean.drop_the_example)
with panel:
    first = second = sidebar.threshold(rules, "Your program holds at")
    if statistic == "win_rate":
        second = sidebar.threshold(rules, "The second player holds at", SECOND.but(default=first, high=rules.target))
    stop = sidebar.stops_at_target()
assumed = questions.assumptions(rules, thresholds=[first, second])

inputs = st.container()
answer = st.container()  # both stand above the button that reveals the exact answer
is_revealed = controls.is_revealed()
with inputs:
    if source == "mean":
        evidence = mean.ask(statistic, row, assumed, has_example=is_revealed)
    else:
        evidence = every_result.ask(statistic, assumed)

if evidence:
    with answer:
        check = cached.solve(
            "Checking",
            pig.check,
            evidence.reported,
            rules,
            games=evidence.games,
            statistic=statistic,
            strategy=pig.HoldAt(first, stop_at_target=stop),
            opponent=pig.HoldAt(second, stop_at_target=stop),
        )
        verdict.show(check, statistic, is_revealed=is_revealed, is_example=source == "mean" and mean.is_an_example())
