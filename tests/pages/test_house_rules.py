"""The House Rules page. Typing in its table is tested in a browser."""

import re

import pytest
from pytest import approx

from .driver import answer_of, complaints, control, follow_link, link_of, press, run, text_of, visit
from .shared_python import csv_of, drawn, run_its_python


def test_presets_can_be_undone_one_by_one():
    app = visit("house_rules", unfolded=["Presets"], die="1b0_3a4", target=30, last_turn=1)
    assert link_of(press(app, "use_piglet")) == {"die": "piglet", "target": "30", "last_turn": "1"}
    assert link_of(press(app, "use_skunk")) == {"die": "skunk", "target": "30", "last_turn": "1"}
    assert link_of(press(app, "use_two-dice"))["die"] == "two-dice"
    assert link_of(press(app, "undo_rules"))["die"] == "skunk"
    assert link_of(press(app, "undo_rules"))["die"] == "piglet"
    assert link_of(press(app, "undo_rules")) == {"die": "1b0_3a4", "target": "30", "last_turn": "1"}
    assert "ends the turn 25.00%" in text_of(app)
    assert control(app, "undo_rules").disabled


def test_a_die_that_the_sidebar_replaces_can_be_brought_back():
    app = visit("house_rules", die="1b0_3a4")
    run(control(app, "die").set_value("big-pig"))
    assert link_of(press(app, "undo_rules")) == {"die": "1b0_3a4"}


def test_the_pig_preset_is_the_usual_die_and_a_second_press_is_no_step():
    app = visit("house_rules", unfolded=["Presets"], sides=8, bust="2,3", target=30)
    assert link_of(press(press(app, "use_pig"), "use_pig")) == {"target": "30"}
    assert link_of(press(app, "undo_rules")) == {"sides": "8", "bust": "2,3", "target": "30"}


def test_a_preset_can_be_chosen_from_a_mangled_link():
    app = press(visit("house_rules", unfolded=["Presets"], target="lots"), "use_piglet")
    assert link_of(app) == {"die": "piglet"}
    assert not app.error


@pytest.mark.parametrize("presets", [["pig"], ["piglet"], ["piglet", "pig", "big-pig"]])
def test_undo_brings_back_a_table_with_its_mistake(presets):
    app = visit("house_rules", unfolded=["Presets"])
    draft = app.session_state["_visit"].kept["outcome table"]  # AppTest cannot type in a grid
    draft.rows = (draft.rows[0]._replace(weight="a few"), *draft.rows[1:])
    assert "'a few' is not a number" in complaints(run(app))
    for preset in presets:
        assert not complaints(press(app, f"use_{preset}"))
    for _ in presets:
        press(app, "undo_rules")
    assert "'a few' is not a number" in complaints(app)


def test_ones_own_die_stays_on_offer_after_a_preset_on_any_page():
    app = press(visit("house_rules", unfolded=["Presets"], die="1b0_3a4", target=30), "use_big-pig")
    follow_link(app, "histogram")
    assert link_of(run(control(app, "die").set_value("custom"))) == {"die": "1b0_3a4", "target": "30"}


def test_another_game_to_compare_with_keeps_its_target_its_twists_and_the_pinned_die():
    other = {"other_target": "12", "other_minimum": "3", "other_safe": "1"}
    link = {"view": "compare", "target": "12", **other}
    app = visit("house_rules", other="1b0_3a4", **link)
    assert link_of(run(control(app, "other").set_value("piglet"))) == link | {"other": "piglet"}
    assert link_of(run(control(app, "other").set_value("custom"))) == link | {"other": "1b0_3a4"}


def test_the_game_to_compare_with_leaves_its_usual_target_out_of_the_link():
    link = {"view": "compare", "die": "piglet"}
    app = visit("house_rules", other_target=10, **link)
    assert link_of(run(control(app, "other").set_value("piglet"))) == link | {"other": "piglet"}
    assert link_of(press(app, "pin")) == link | {"other": "piglet"}


def test_the_builder_keeps_the_sums_that_smaller_dice_can_still_make():
    app = visit("house_rules", sums="3,11", any_one="none")
    control(app, "faces").set_value(2)
    press(app, "use_built")
    assert link_of(app)["sums"] == "3"
    assert "ends the turn 50.00%" in text_of(app)  # 1 + 2 and 2 + 1, of four throws


def test_the_builder_acts_on_what_is_typed_and_knows_two_dice_pig():
    app = visit("house_rules")
    control(app, "all_ones").set_value("wipe")
    assert link_of(press(app, "use_built"))["die"] == "two-dice"
    run(control(app, "doubles").set_value("force"))
    press(app, "use_built")
    run(control(app, "view").set_value("compare"))
    assert "takes 17.63 turns and the first player wins 51.86%" in text_of(app)  # from an independent solver


def test_a_bad_file_is_named_and_changes_nothing():
    app = visit("house_rules", die="piglet")
    run(control(app, "rules_file").set_value(("mine.txt", b"version = 99", "text/plain")))
    assert "mine.txt was not opened. Line 1: This file is in format version 99" in complaints(app)
    assert link_of(app) == {"die": "piglet"}


def test_a_die_that_cannot_be_built_changes_nothing():
    app = press(visit("house_rules", dice=10, faces=100), "use_built")
    assert "too many throws" in complaints(app)
    assert "die" not in link_of(app)


@pytest.mark.parametrize("twist", [{"last_turn": 1}, {"minimum_bank": 12, "safe_first_throw": 1}])
def test_pinning_keeps_every_rule(twist):
    app = press(visit("house_rules", unfolded=["Side by side"], view="compare", target=15, **twist), "pin")
    first, second = app.table[0].value.T.to_numpy().tolist()
    assert first == second
    assert " with a" in app.table[0].value.columns[1]


def test_fairness_advises_for_the_game_as_it_is_played():
    assert "53.06% of games (exact). A head start of 4 points for the second" in text_of(
        visit("house_rules", view="fairness")
    )
    answered = text_of(visit("house_rules", view="fairness", last_turn=1))
    assert "the first wins 45.64%" in answered
    assert "for the first comes closest to even" in answered


def test_no_head_start_helps_where_nobody_can_bust():
    app = visit("house_rules", view="fairness", bust="")
    assert "100.00% of games (exact). No head start comes closer to even" in answer_of(app)


def test_compare_tells_two_sets_of_outcomes_apart():
    text = answer_of(visit("house_rules", view="compare", sides=8, target=10, other="11b0_25a8", other_target=10))
    assert re.search(r"A, d8 to 10, takes .* B, own outcomes \(30.6% fail\) to 10, takes", text)


def test_side_by_side_has_every_figure_and_says_which_is_not_solved():
    """Plain Pig's are from Neller and Presser (2004), and from an independent value iteration."""
    app = visit("house_rules", unfolded=["Side by side"], view="compare", other_target=10, other_last_turn=1)
    plain, answered = app.table[0].value.T.to_numpy().tolist()
    assert plain[:5] == ["20", "12.637", "12.545", "53.06%", "53.99%"]
    assert answered[4] == "not solved with a last turn"


def test_the_csv_of_a_die_has_its_chances(monkeypatch):
    csv, _ = csv_of(visit("house_rules", die="1b0_3a4"), monkeypatch)
    assert dict(zip(csv.outcome, csv.chance, strict=True)) == {"Bust": 0.25, "+4": 0.75}


def test_the_csv_and_the_python_of_a_comparison_hold_what_is_drawn(monkeypatch):
    app = visit("house_rules", view="compare", die="1h0_1f3_2a2_2a5", target=20, other_target=20, other_minimum=5)
    csv, _ = csv_of(app, monkeypatch)
    curves = next(table for table in drawn(app).values() if "scenario" in table)
    both = curves.merge(csv, on=["scenario", "threshold"], how="left")
    assert both.scenario.nunique() == 2
    assert both.expected_turns_x.tolist() == approx(both.expected_turns_y.tolist())
    names, _, _ = run_its_python(app)
    assert list(names["games"]) == csv.scenario.unique().tolist()
    assert names["other"].minimum_bank == 5


@pytest.mark.parametrize("last_turn", [0, 1])
def test_the_csv_and_the_python_of_fairness_hold_what_is_drawn(last_turn, monkeypatch):
    app = visit("house_rules", view="fairness", target=30, last_turn=last_turn)
    chances = drawn(app)["points"].figure.tolist()
    csv, _ = csv_of(app, monkeypatch)
    assert csv.first_player[: len(chances)].tolist() == approx(chances)
    assert run_its_python(app)[0]["table"].first_player.tolist() == approx(chances)


@pytest.mark.parametrize(
    ("other", "pick", "verdict"),
    [
        ({"other_target": 1}, "a", "You guessed A, which takes 11.35 turns more."),  # 12.545 less 6/5
        ({"other_target": 1}, "b", "You guessed B, which is right, by 11.35 turns."),
        ({}, "b", "You guessed B, and neither is quicker."),
    ],
)
def test_a_guess_at_the_quicker_game(other, pick, verdict):
    app = visit("house_rules", view="compare", other="pig", reveal=0, **other)
    assert "12.5" not in text_of(app)
    assert not app.get("vega_lite_chart")
    assert verdict in answer_of(press(app, f"guess_{pick}"))


def test_a_guess_at_the_first_players_chance():
    app = visit("house_rules", view="fairness", reveal=0)
    assert "53" not in text_of(app)
    assert not app.get("vega_lite_chart")
    control(app, "guess_box").set_value(60)
    assert "You guessed 60, which is 6.94 percentage points too high." in answer_of(press(app, "check_guess"))
