"""Comparing and guessing on the five Pig pages, and the Python that they offer.

Figures to four places or more are from an independent value iteration, unless a test names another source.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import charts, pig
from tests.engine.pig.slow import any_rules
from ui.pig import programs, scenarios
from ui.pig.scenarios import Scenario

from .driver import complaints, control, folds, follow_link, link_of, run, text_of, visit
from .shared_python import check_every_program

KEPT = "hold-15~past-25.sides-8~fewest~pace~throws-3.safe_first_throw-1"


def press(app, label):
    return run(next(button for button in app.button if button.label == label).click())


@pytest.mark.parametrize("link", [{"finish": "roll-on", "die": "1b0_2a5_1f3_1h0"}, {"kept": KEPT, "within": 1}])
def test_the_histograms_python_gives_the_pages_numbers_and_picture(link):
    app = visit("histogram", unfolded=["What one turn scores", "Share"], **link)
    assert not complaints(app)
    check_every_program(app)


def test_keeping_a_scenario_while_the_controls_move_on():
    app = press(visit("histogram", unfolded=["Compare"], threshold=15), "Keep this one")
    assert link_of(app) == {"threshold": "15", "kept": "hold-15"}
    control(app, "threshold").set_value(25)
    press(app, "Keep this one")  # in the same message as the slider's move
    run(control(app, "add_strategy").set_value("Fewest turns"))
    run(control(app, "threshold").set_value(20))
    table = app.dataframe[0].value
    assert table.scenario.tolist() == ["hold at 15", "hold at 25", "fewest turns", "hold at 20"]
    assert table["mean"].tolist() == approx([13.2654932784, 12.6851582089, 12.5452323520, 12.6367694905])
    run(control(app, "sides").set_value(8))
    press(app, "d6, hold at 25")
    assert link_of(app)["kept"] == "hold-15~fewest"
    assert app.dataframe[0].value.scenario.tolist() == ["d6, hold at 15", "d6, fewest turns", "d8, hold at 20"]


def test_no_more_than_five_are_kept():
    assert control(visit("histogram", unfolded=["Compare"], kept=KEPT), "keep").disabled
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
    assert eval(programs.rules_in_python(rules)) == rules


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
    assert {label for label, _ in folds(app)} <= {"How this is computed"}
    assert not app.get("vega_lite_chart")
    assert answer in text_of(press(app, "Just show me"))


def test_guessing_and_twists_follow_the_visitor():
    app = follow_link(visit("histogram", reveal=0, minimum_bank=25), "multiplayer_pig")
    assert link_of(app) == {"minimum_bank": "25", "reveal": "0"}
    assert "52.63%" in text_of(press(app, "Just show me"))
    assert "13.35 turns" in text_of(follow_link(app, "histogram"))
    run(control(app, "minimum_bank").set_value(0))
    assert "10.53 turns" in text_of(run(control(app, "safe_first_throw").set_value(True)))


def test_a_guess_stands_beside_the_answer_until_the_question_changes():
    app = press(visit("histogram", reveal=0), "Check my guess")
    assert "Type your guess first" in complaints(app)
    control(app, "guess_box").set_value(11.5)
    press(app, "Check my guess")
    assert link_of(app) == {"guess": "11.5"}
    assert "12.64 turns on average (exact). You guessed 11.5, which is 1.14 turns too low." in text_of(app)
    assert "You guessed" in text_of(run(control(app, "seed").set_value(2)))
    assert "You guessed" not in text_of(run(control(app, "threshold").set_value(25)))
    assert link_of(app) == {"seed": "2", "threshold": "25"}


@pytest.mark.parametrize("guess", ["lots", "nan", "inf", "0", "1e9"])
def test_a_guess_that_cannot_be_used_is_explained(guess):
    app = visit("histogram", guess=guess)
    assert "A guess must be a number from 1 to 1,000,000" in complaints(app)
    assert "You guessed" not in text_of(app)


def test_a_change_of_tab_drops_only_what_the_new_view_cannot_draw():
    app = visit("optimal_strategy", kept="throws-3~hold-15")
    assert link_of(run(control(app, "aim").set_value("fewest")))["kept"] == "hold-15"
