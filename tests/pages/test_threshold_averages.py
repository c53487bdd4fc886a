"""The first view of Threshold Averages.

Figures are from the independent solver behind tests/engine/pig/test_reference.py, or worked by hand from the die.
"""

import re

import pytest
from pytest import approx

from .driver import answer_of, complaints, control, folds, link_of, press, run, text_of, visit
from .shared_python import check_every_program, tables_of

PAGE = "threshold_averages"
HISTOGRAMS = "Each threshold's histogram"
KEPT = "hold-15~past-25.sides-8~fewest~pace~throws-3.safe_first_throw-1"


def marks_of(app):
    tables = tables_of(app.get("vega_lite_chart")[0])
    return next(table for table in tables if "kind" in table).set_index("kind")


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({}, "Hold at 20: 12.64 turns on average (exact). That is the best. Anything from 15 to 28 is within 5%."),
        ({"threshold": 25}, "Hold at 25: 12.69 turns on average (exact). The best is 20, with 12.64."),
        ({"finish": "roll-on", "simulate": 1, "highest": 8}, "Hold at 19: 13.02 turns"),
        ({"sides": 8, "target": 50}, "Within 5% are 24 to 35"),
        ({"sides": 8, "target": 50}, "49 to 50"),
        ({"die": "1b2", "target": 8}, "Every threshold takes 4.00 turns"),
        ({"die": "1b0_1a10", "target": 30, "threshold": 5}, "That ties with the best, 1."),
        ({"sides": 2, "target": 2100, "threshold": 2100}, "Hold at 2,100: too many turns to count"),
        ({"minimum_bank": 30, "guess": 10}, "You guessed 10 (the rules make you roll on to 30), which costs"),
        ({"highest": 10}, "Thresholds past 10 are not drawn."),
        ({}, "Why 20? Of every 6 rolls, 5 gain 4 points on average and 1 loses the turn's points."),
        ({}, "So rolling pays until you have 5 × 4 = 20 to lose."),
        ({}, "Why the dips at 25 and 33? A game takes a whole number of banked turns. There, 100 is usually"),
        ({"sides": 8}, "7 × 5 = 35 to lose.\n\nWhy the dips at 25, 33 and 50?"),
        ({"die": "two-dice"}, "So, with no score to wipe, rolling pays until you have 25 × 8 ÷ 11 ≈ 18.18 to lose."),
        ({"minimum_bank": 25}, "20 to lose. But nobody may bank less than 25."),
    ],
)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = visit(PAGE, **link)
    assert sentence in answer_of(app)
    assert not complaints(app)


@pytest.mark.parametrize(
    ("link", "untrue"),
    [
        ({"finish": "roll-on"}, r"Why \d"),
        ({"sides": 8}, r"Why \d"),
        ({"target": 1}, "pays"),
        ({"target": 2}, "pays"),
        ({"target": 20}, "pays"),
        ({"target": 25}, "pays"),
        ({"highest": 18}, "dips? at [23]"),
        ({"die": "bust-scores-1"}, "Why|pays"),
        ({"bust": "", "target": 20}, "Why|pays"),
        ({"die": "1b0_1f2_3a3", "target": 12}, "pays"),
    ],
)
def test_no_reason_is_given_that_does_not_hold(link, untrue):
    app = visit(PAGE, **link)
    assert "(exact)" in answer_of(app)
    assert not re.search(untrue, answer_of(app))


@pytest.mark.parametrize("threshold", [1, 25, 100])
def test_the_slider_moves_a_mark_and_leaves_the_drawing_alone(threshold):
    app = visit(PAGE)
    before = app.get("vega_lite_chart")[0].proto
    after = run(control(app, "threshold").set_value(threshold)).get("vega_lite_chart")[0].proto
    assert (after.spec, after.id) == (before.spec, before.id)
    assert marks_of(app).threshold[["Best", "Chosen"]].tolist() == [20, threshold]


@pytest.mark.parametrize(("link", "has_best"), [({"highest": 10}, False), ({"sides": 20, "target": 1000}, True)])
def test_the_chart_marks_only_what_qualifies_and_opens_on_the_best(link, has_best):
    app = visit(PAGE, **link)
    kinds = marks_of(app).index
    assert ("Best" in kinds, "Within 5%" in kinds) == (has_best, has_best)
    assert '"log"' not in app.get("vega_lite_chart")[0].proto.spec


def test_only_the_main_chart_is_made_until_a_fold_is_opened():
    app = visit(PAGE)
    assert (len(app.get("vega_lite_chart")), len(app.dataframe)) == (1, 0)
    table = visit(PAGE, unfolded=["As a table"]).dataframe[0].value.set_index("threshold")
    assert table.expected_turns[[15, 20]].tolist() == approx([13.2654932784, 12.6367694905])


@pytest.mark.parametrize("link", [{"target": 20}, {"highest": 10}])
def test_a_lone_histogram_is_named(link):
    app = visit(PAGE, unfolded=[HISTOGRAMS], minimum_bank=25, **link)
    assert "The histogram is for holding at 25." in text_of(app)


def test_the_sweep_has_a_tab_only_for_a_link_that_asks_for_it():
    assert not visit(PAGE).get("button_group")
    app = visit(PAGE, view="sweep", upto=10)
    assert app.get("vega_lite_chart")
    assert "That is the best" in answer_of(run(control(app, "view").set_value("thresholds")))


@pytest.mark.parametrize(
    "link",
    [
        {"target": 20, "sides": 8, "bust": "1,8", "simulate": 1, "highest": 4, "finish": "roll-on"},
        {"kept": KEPT, "threshold": 12, "target": 30},
    ],
)
def test_the_python_in_share_draws_the_same_charts(link):
    check_every_program(visit(PAGE, unfolded=[HISTOGRAMS, "Share"], **link))


def test_nothing_hints_at_the_best_before_a_guess():
    app = visit(PAGE, reveal=0, kept="hold-15")
    assert "which total would you hold at?" in answer_of(app)
    assert not re.search(r"20|\d\.\d", text_of(app))
    assert not app.slider
    assert not app.get("vega_lite_chart")
    assert not folds(app)


@pytest.mark.parametrize(
    ("guess", "verdict"), [(15, "which costs 0.63 turns a game"), (100, "85.43"), (20, "no threshold is better")]
)
def test_a_guess_is_priced_and_drawn_and_outlasts_the_slider(guess, verdict):
    app = visit(PAGE, reveal=0)
    control(app, "guess_box").set_value(guess)
    press(app, "check_guess")
    assert link_of(app) == {"guess": str(guess)}
    run(control(app, "threshold").set_value(30))
    assert verdict in answer_of(app)
    assert marks_of(app).threshold["Your guess"] == guess
    assert "You guessed" not in answer_of(run(control(app, "sides").set_value(8)))
