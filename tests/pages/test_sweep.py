"""The sweep of House Rules, and the links that open it on two other pages."""

import re

import pytest
from pytest import approx

from .driver import answer_of, complaints, control, link_of, press, run, text_of, unfold, visit
from .shared_python import csv_of, drawn, run_its_python


def sweep(**link):
    return visit("house_rules", view="sweep", **link)


def table_of(app):
    return unfold(app, "As a table").dataframe[0].value


def test_a_sweep_of_targets_has_the_published_chances():
    """To 10, 20 and 30 from OpenSpiel 2.0.2; to 100 from Neller and Presser (2004)."""
    chances = table_of(sweep()).set_index("target").first_player
    assert chances[[10, 20, 30, 100]].tolist() == approx([70.94243, 61.55585, 56.79147, 53.05927], abs=1e-5)


@pytest.mark.parametrize(
    ("page", "figure"), [("threshold_averages", "the best threshold"), ("multiplayer_pig", "the first player's chance")]
)
def test_a_link_to_another_page_keeps_its_defaults_and_leads_to_the_same_sweep_at_home(page, figure):
    app = visit(page, view="sweep", sides=4)
    assert f"As the target goes from 1 to 100, {figure} goes" in answer_of(app)
    home = next(each.proto for each in app.get("page_link") if each.proto.label == "Open it in House Rules")
    link = dict(part.split("=") for part in home.query_string.split("&"))
    assert answer_of(visit("house_rules", **link)) == answer_of(app)


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({"plot": "threshold", "minimum_bank": 25}, "the best threshold starts and ends at 25"),
        ({"vary": "minimum_bank", "upto": 10}, "barely moves from 53.06%"),
        ({"vary": "minimum_bank", "upto": 2}, "stays at 53.06%"),
    ],
)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = sweep(**link)
    assert sentence in answer_of(app)
    assert not complaints(app)


def test_a_sweep_past_the_budget_is_shown_in_part():
    assert re.search(
        r"From [56] on, there is too much to solve here", text_of(sweep(vary="players", upto=6, target=40))
    )


@pytest.mark.parametrize(
    ("vary", "settings"),
    [
        ("target", "d8, bank at least 3"),
        ("sides", "bust on 1, to 10, bank at least 3"),
        ("bust", "otherwise as d8, to 10, bank at least 3"),
        ("minimum_bank", "d8, to 10"),
    ],
)
def test_a_sweep_does_not_give_the_varied_rule_as_fixed(vary, settings):
    app = sweep(vary=vary, plot="threshold", upto=4, sides=8, target=10, minimum_bank=3)
    assert unfold(app, "Share").code[0].value.endswith(f'", "{settings}", "Exact")')


@pytest.mark.parametrize(
    ("link", "solved", "reason"),
    [
        ({"vary": "sides", "bust": "1,2"}, [3, 4], "when the number of sides is 2: this die cannot score"),
        ({"vary": "sides", "bust": "4", "last_turn": 1}, [4], "is 2: this die cannot bust.* none at 3 either"),
        ({"vary": "players", "last_turn": 1}, [2], "is 3: a game for 3 players cannot honour the last-turn rule"),
    ],
)
def test_a_sweep_leaves_out_only_the_points_that_have_no_answer(link, solved, reason):
    app = sweep(upto=4, target=10, **link)
    assert table_of(app).iloc[:, 0].tolist() == solved
    assert re.search(reason, answer_of(app))
    assert "too much to solve" not in answer_of(app)


def test_a_sweep_with_no_answer_at_all_names_the_cause():
    assert "cannot score" in complaints(sweep(vary="sides", bust="1,2", upto=2))
    assert "not solved with a last turn" in complaints(sweep(plot="gain", last_turn=1))


def test_the_end_of_a_sweep_stays_when_another_rule_is_varied():
    app = sweep(target=8, upto=12)
    assert link_of(run(control(app, "vary").set_value("sides")))["upto"] == "12"
    assert link_of(run(control(app, "vary").set_value("head_start")))["upto"] == "7"


@pytest.mark.parametrize(
    "link",
    [
        {"plot": "turns", "upto": 20},
        {"vary": "sides", "plot": "threshold", "bust": "1,2", "upto": 5, "target": 20},
        {"vary": "head_start", "plot": "length", "target": 20},
    ],
)
def test_the_csv_and_the_python_hold_what_is_drawn(link, monkeypatch):
    app = sweep(**link)
    figures = drawn(app)["points"].figure.tolist()
    csv, _ = csv_of(app, monkeypatch)
    assert csv.iloc[:, 1:].to_numpy().T.ravel().tolist() == approx(figures)
    names, _, _ = run_its_python(app)
    assert names["table"].to_numpy().T.ravel().tolist() == approx(figures)


@pytest.mark.parametrize(
    ("plot", "guess", "verdict"),
    [
        ("first", 50, "You guessed 50, which is 3.06 percentage points too low."),
        ("threshold", 25, "You guessed 25, which is 5 points too high."),
        ("turns", 10, "You guessed 10, which is 2.64 turns too low."),
    ],
)
def test_a_guess_is_about_the_last_point(plot, guess, verdict):
    app = sweep(plot=plot, reveal=0)
    assert "When the target is 100, what is" in answer_of(app)
    assert not re.search(r"\d\.\d|20", answer_of(app))
    assert not app.get("vega_lite_chart")
    control(app, "guess_box").set_value(guess)
    assert verdict in answer_of(press(app, "check_guess"))
