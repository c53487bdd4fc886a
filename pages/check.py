"""Test a student's simulation or solution of Pig against the exact answer."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import controls, layout, live
from ui.hosting import cached
from ui.pig import sidebar
from ui.pig.check import every_result, mean, questions, table, verdict
from ui.state.parameters import OneOf, Whole

SOURCE = OneOf("source", "mean", options={"mean": "A mean", "raw": "Every result", "table": "A table"})
STATISTIC = OneOf("statistic", "turns", options=verdict.STATISTICS)
SECOND = Whole("second", 20, low=1, high=pig.MAX_TARGET)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        source = SOURCE.tabs("Evidence")
        if source != "table":
            statistic = STATISTIC.select("What it measured", on_change=mean.drop_the_example)
    if source == "table":
        table.show(rules)
        return
    with panel:
        first = second = sidebar.threshold(rules, "Your program holds at")
        if statistic == "win_rate":
            second = sidebar.threshold(
                rules, "The second player holds at", SECOND.but(default=first, high=rules.target)
            )
        stop = sidebar.stops_at_target()
    assumed = questions.assumptions(rules, thresholds=[first, second])

    ask = mean.ask if source == "mean" else every_result.ask
    evidence = ask(statistic, assumed)
    if not evidence:
        return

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
    verdict.show(check, statistic, is_example=source == "mean" and mean.is_an_example())
    if controls.REVEAL.get():
        verdict.picture(check, statistic, evidence)
    else:  # the visitor's own result is their guess
        verdict.offer_to_reveal()
    verdict.caveats(check)
    layout.method(verdict.METHOD)


rules, panel = sidebar.page("Check My Answer", "Is my program right? If not, why not?", opponents=True)
live.part(show, rules, panel)
