"""The Tournament page."""

import re

import pytest
from pytest import approx

from ui.pig import guesses

from .driver import answer_of, complaints, control, link_of, press, run, text_of, visit
from .shared_python import csv_of, drawn, run_its_python

FIELD = {"strategies": "optimal,hold-5,hold-20,hold-25"}
THREE_ALIKE = {"view": "table", "players": 3, "seat1": "hold-20", "seat2": "hold-20", "seat3": "hold-20"}


def test_a_head_start_is_named_and_stays_from_one_view_to_the_next():
    app = visit("tournament", target=30, score2=10, strategies="optimal,hold-10")
    assert "start on 0 and 10" in text_of(app)
    run(control(app, "view").set_value("table"))
    assert "start on 0, 10, 0 and 0" in text_of(app)
    run(control(app, "view").set_value("one"))
    run(control(app, "view").set_value("all"))
    assert link_of(app)["score2"] == "10"
    assert "start on 0 and 10" in text_of(app)


def test_a_mistake_is_listed_beside_the_better_move():
    table = visit("tournament", unfolded=["As a table"], view="one", target=30, strategy="hold-5").dataframe[0].value
    assert set(zip(table.played, table.better, strict=True)) == {("hold", "roll")}


def test_several_named_strategies_of_ones_own():
    own = {"title": "*Bold*", "base": 15, "title2": "Optimal", "base2": 1, "per2": 0, "race2": 30}
    app = visit("tournament", target=30, strategies="own,own2", **own)
    assert r"**\*Bold\*** does best" in "".join(item.value for item in app.markdown)
    assert "Optimal (your own 2) does worst" in text_of(app)


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({"view": "one", "minimum_bank": 25, "target": 30}, "Hold at 25 in place of 20 wins"),
        # To 1, every strategy holds on its first points. With no bust, whoever goes for the target first wins.
        ({"target": 1}, "These strategies all tie: each wins 50.00%"),
        ({"target": 12, "bust": "", **FIELD}, "Optimal, Hold at 20 and Hold at 25 tie for best"),
        ({"target": 12, "bust": "", **FIELD}, "Hold at 5 does worst, with 0.00%"),
        ({"target": 20, "strategies": "optimal,hold-1,hold-2"}, "Hold at 1 and Hold at 2 tie for worst"),
        ({"view": "one", "target": 20, "strategy": "optimal"}, "It makes no mistakes"),
    ],
)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = visit("tournament", **link)
    assert sentence in answer_of(app)
    assert not complaints(app)


def test_a_simulated_table_names_no_best_seat_that_it_cannot_tell_from_the_next():
    seats = {f"seat{seat}": "keep-pace" for seat in range(1, 11)}
    assert "too close to call" in answer_of(visit("tournament", view="table", players=10, games=1000, **seats))


@pytest.mark.parametrize("view", ["all", "one", "table"])
def test_a_slider_sends_new_tables_for_the_same_drawing_and_nothing_that_is_folded(view):
    app = visit("tournament", view=view, strategies="own,hold-20", strategy="own", seat1="own", players=2)
    [before], [table] = app.get("vega_lite_chart"), drawn(app).values()
    spec = before.proto.spec
    [after] = run(control(app, "base").set_value(23)).get("vega_lite_chart")
    assert after.proto.spec == spec
    assert not table.equals(*drawn(app).values())
    assert not app.dataframe
    assert text_of(app).lower().count("exact") == 1


def test_the_csv_and_the_python_of_a_round_robin_hold_what_is_drawn(monkeypatch):
    own = {"title": 'A "b" \\ {c}', "base": 7, "per": 2}
    names = "optimal,keep-pace,fewest-turns,own,hold-10,throws-2"
    app = visit("tournament", target=20, strategies=names, score2=4, **own)
    cells = drawn(app)["cells"]
    for table in (csv_of(app, monkeypatch)[0], run_its_python(app)[0]["table"]):
        assert table.strategy.tolist() == cells.strategy.tolist()
        assert table.averaged.tolist() == approx(cells.averaged.tolist())


def test_the_csv_and_the_python_of_the_mistakes_hold_what_is_drawn(monkeypatch):
    app = visit("tournament", view="one", target=20, strategy="hold-4")
    costs = drawn(app)["bars"].cost_per_game.tolist()
    assert csv_of(app, monkeypatch)[0].cost_per_game.tolist() == approx(costs)
    names, printed, _ = run_its_python(app)
    assert names["table"].cost_per_game.tolist() == approx(costs)
    assert printed.split() == re.findall(r"[\d.]+%", answer_of(app))[:2]


@pytest.mark.parametrize("link", [{"target": 20, "score3": 5}, {"players": 10, "seat1": "keep-pace", "games": 1000}])
def test_the_csv_and_the_python_of_a_table_hold_what_is_drawn(link, monkeypatch):
    app = visit("tournament", view="table", **link)
    chances = drawn(app)["bars"].chance.tolist()
    assert csv_of(app, monkeypatch)[0].chance.tolist() == approx(chances)
    assert list(run_its_python(app)[0]["chances"]) == approx(chances)


def guessing(**link):
    app = visit("tournament", reveal=0, **link)
    assert not re.search(r"\d\.\d", text_of(app))
    assert not app.get("vega_lite_chart")
    return app


def test_a_guess_at_the_best_strategy_is_priced():
    """Optimal play beats holding at 20 in 53.99% of games."""
    link = {"strategies": "optimal,hold-20"}
    wrong = answer_of(press(guessing(**link), "guess_hold-20"))
    assert re.search(r"You guessed Hold at 20, which wins 46.01%, or 7.9[789] percentage points less", wrong)
    assert "You guessed Optimal, which gives up nothing" in answer_of(press(guessing(**link), "guess_optimal"))


def test_a_guess_at_one_strategys_chance():
    app = guessing(view="one")
    control(app, "guess_box").set_value(40)
    assert "You guessed 40, which is 6.01 percentage points too low" in answer_of(press(app, "check_guess"))


def test_a_guess_at_the_best_seat_stands_only_for_that_table():
    app = press(guessing(**THREE_ALIKE), "guess_3")
    assert re.search(r"winning 37.29% .* You guessed seat 3, which wins 2\d.\d\d%", answer_of(app))
    assert "You guessed" not in answer_of(run(control(app, "players").set_value(2)))
    assert not complaints(app)


def test_a_pick_that_gives_up_a_little_is_not_said_to_give_up_nothing():
    assert "or 0.002 percentage points less" in guesses.beside_the_best("seat 2", 0.49999, 0.50001)
    assert "gives up nothing" in guesses.beside_the_best("seat 2", 0.5, 0.5 + 1e-15)
