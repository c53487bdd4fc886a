"""Comparing, sweeping and guessing on the five Pig pages, and the Python that they offer.

Figures to four places or more are from an independent value iteration, unless a test names another source.
"""

import ast
import contextlib
import io
import json
import re
import sys

import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import engine
from engine import charts, pig
from tests.engine.pig.slow import any_rules
from ui.pig import scenarios, takeaway
from ui.pig.scenarios import Scenario

from .driver import complaints, control, follow_link, link_of, run, text_of, visit

KEPT = "hold-15~past-25.sides-8~fewest~pace~throws-3.safe_first_throw-1"
SNIPPETS = [
    ("sample_paths", {"game": 2, "seed": 7}),
    ("sample_paths", {"kept": KEPT}),
    ("histogram", {"finish": "roll-on", "die": "1b0_2a5_1f3_1h0"}),
    ("histogram", {"kept": KEPT, "within": 1}),
    ("threshold_averages", {"target": 20, "sides": 8, "bust": "1,8", "simulate": 1, "highest": 4}),
    ("threshold_averages", {"kept": KEPT, "threshold": 12, "target": 30}),
    ("threshold_averages", {"view": "sweep", "plot": "turns", "upto": 20}),
    ("threshold_averages", {"view": "sweep", "vary": "sides", "bust": "1,2", "upto": 5, "target": 20}),
    ("optimal_strategy", {"fractions": 1, "made": 2, "points": 7}),
    ("optimal_strategy", {"aim": "fewest", "minimum_bank": 25}),
    ("optimal_strategy", {"aim": "deadline", "die": "big-pig"}),
    ("optimal_strategy", {"aim": "points", "die": "skunk"}),
    ("optimal_strategy", {"aim": "deadline", "kept": "fewest~hold-20~points-3"}),
    ("multiplayer_pig", {"target": 30, "score1": 5, "score2": 33, "total": 9, "last_turn": 1, "seat": "second"}),
    ("multiplayer_pig", {"target": 30, "kept": "race-3.target-20.against-4,9~pace.against-50~leader-5.against-7"}),
    ("multiplayer_pig", {"view": "limit", "target": 30, "unfinished": "leader", "score2": 11, "turns": 3}),
    ("multiplayer_pig", {"view": "many", "target": 20, "score3": 12, "total": 6}),
    ("multiplayer_pig", {"view": "many", "players": 5, "score4": 50, "total": 6}),
    ("multiplayer_pig", {"view": "sweep", "vary": "head_start", "plot": "length", "target": 20}),
    ("multiplayer_pig", {"view": "card", "target": 40}),
]


def press(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def drawn(app):
    """The first chart's specification, and its tables."""
    chart = app.get("vega_lite_chart")[0].proto
    return json.loads(chart.spec), [pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.datasets]


def numbers_in(rows):
    return sorted(
        round(float(cell), 9) for row in rows for cell in row.values() if isinstance(cell, int | float) and cell == cell
    )


@pytest.mark.parametrize(("page", "link"), SNIPPETS)
def test_in_python_gives_the_pages_numbers_and_picture(page, link, monkeypatch):
    app = visit(page, **link)
    assert not complaints(app)
    *statements, last = ast.parse(app.code[0].value).body
    monkeypatch.setitem(sys.modules, "rollorhold", engine)
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), page, "exec"), names)
    result = eval(compile(ast.Expression(last.value), page, "eval"), names)

    tables = " ".join(table.value.to_string(float_format="{0:.4f} {0:.6f}".format) for table in app.dataframe)
    figures = re.findall(r"\d+(?:[./]\d+)?%?", printed.getvalue())
    chips = " ".join(button.label for button in app.button)
    assert figures
    assert [figure for figure in figures if figure not in f"{text_of(app)} {tables} {chips}"] == []
    if link.get("view") == "card":
        assert result.shape == (4, 4)
        return
    ours, (theirs, frames) = result.to_dict(), drawn(app)
    assert ours["title"] == theirs["title"]
    on_page = {tuple(numbers_in(frame.to_dict("records"))) for frame in frames}
    assert {tuple(numbers_in(rows)) for rows in ours["datasets"].values()} == on_page


def test_keeping_a_scenario_while_the_controls_move_on():
    app = press(visit("histogram", threshold=15), "Keep this one")
    assert link_of(app) == {"threshold": "15", "kept": "hold-15"}
    control(app, "threshold").set_value(25)
    press(app, "Keep this one")  # in the same message as the slider's move
    run(control(app, "add_strategy").set_value("Fewest turns"))
    run(control(app, "threshold").set_value(20))
    table = app.dataframe[0].value
    assert table.scenario.tolist() == ["hold at 15", "hold at 25", "fewest turns", "hold at 20"]
    assert table.exact_mean.tolist() == approx([13.2654932784, 12.6851582089, 12.5452323520, 12.6367694905])
    run(control(app, "sides").set_value(8))
    press(app, "d6, hold at 25")
    assert link_of(app)["kept"] == "hold-15~fewest"
    assert app.dataframe[0].value.scenario.tolist() == ["d6, hold at 15", "d6, fewest turns", "d8, hold at 20"]


def test_no_more_than_five_are_kept():
    assert control(visit("histogram", kept=KEPT), "keep").disabled
    assert "At most 5 can be kept, not 6" in complaints(visit("histogram", kept=f"{KEPT}~hold-3"))


@pytest.mark.parametrize("page", ["sample_paths", "histogram", "threshold_averages"])
def test_a_scenario_that_is_too_large_is_left_out_of_a_comparison(page):
    app = visit(page, kept="hold-15~throws-1000.target-10000.sides-2")
    assert "“d2, to 10,000, hold after 1,000 throws” is left out" in complaints(app)
    assert len(app.dataframe[0].value) == 2


@pytest.mark.parametrize("kept", ["hold", "hold-0", "race-2", "hold-20.colour-red", "hold-20.sides-1", "hold-5.die-x"])
def test_a_mangled_scenario_is_explained(kept):
    app = visit("histogram", kept=kept)
    assert "The link's “kept” was not used" in complaints(app)
    assert "12.64 turns" in text_of(app)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    any_rules()
    | st.builds(
        pig.Rules, st.integers(1, 999), st.builds(pig.Die.fair, st.integers(3, 120), bust=st.sets(st.integers(1, 2)))
    )
)
def test_rules_come_back_whole_from_a_link_and_from_python(rules):
    scenario = Scenario(rules, "race", 3, (0, 7))
    assert Scenario.parse(str(scenario), scenarios.KINDS) == scenario
    assert eval(takeaway.rules_in_python(rules)) == rules


def test_with_the_same_luck_a_bolder_player_busts_whenever_a_timid_one_does():
    timid, bold = (pig.score_paths(pig.HoldAt(total, stop_at_target=False), pig.Rules(500)) for total in (15, 25))
    for first, second in zip(timid, bold, strict=True):
        turns = range(1, min(len(first), len(second)))
        assert all(second[turn] == second[turn - 1] for turn in turns if first[turn] == first[turn - 1])


def test_a_boundary_is_the_first_total_held_for_any_strategy():
    rules = pig.Rules(minimum_bank=25)
    assert set(charts.hold_line(pig.HoldAt(20), rules).hold_at) == {25}
    assert charts.hold_line(pig.KeepPace(), pig.Rules(), (40,)).hold_at[[0, 40, 80]].tolist() == [26, 21, 20]
    assert charts.hold_line(pig.solve_race(), pig.Rules(), (49,)).hold_at[41] == 22


@pytest.mark.parametrize(
    ("page", "link", "answer"),
    [
        ("sample_paths", {}, "12.64"),
        ("histogram", {}, "12.6"),
        ("threshold_averages", {}, "12.64"),
        ("optimal_strategy", {}, "8.14"),
        ("optimal_strategy", {"aim": "fewest"}, "12.545"),
        ("multiplayer_pig", {}, "53.06"),
    ],
)
def test_a_class_can_guess_first(page, link, answer):
    app = visit(page, reveal=0, **link)
    assert answer not in text_of(app)
    assert not app.code
    assert not app.table
    for chart in app.get("vega_lite_chart"):
        assert "exact" not in chart.proto.spec.lower()
    assert answer in text_of(press(app, "Show the exact answer"))


def test_guessing_and_twists_follow_the_visitor():
    app = follow_link(visit("histogram", reveal=0, minimum_bank=25), "multiplayer_pig")
    assert link_of(app) == {"minimum_bank": "25", "reveal": "0"}
    assert "52.63%" in text_of(press(app, "Show the exact answer"))
    assert "13.35 turns" in text_of(follow_link(app, "histogram"))
    run(control(app, "minimum_bank").set_value(0))
    assert "10.53 turns" in text_of(run(control(app, "safe_first_throw").set_value(True)))
