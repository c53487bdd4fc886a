import pickle

import pandas as pd
import pyarrow
import pytest

from engine import coino
from engine.charts import coino as charts
from tests.pages.driver import complaints, control, link_of, press, run, text_of, visit
from ui import live


def test_the_default_game():
    assert "flip 5. Your exact chance of winning is 19.97%" in text_of(visit("coino"))


def test_controls_change_the_answer_and_the_link():
    app = run(visit("coino").slider(key="left").set_value(3))
    app = run(control(app, "points").set_value(5))
    assert "28.52%" in text_of(app)
    assert link_of(app) == {"left": "3", "points": "5"}
    assert "5 of 20 points" in text_of(run(control(app, "target").set_value(20)))


def test_a_stored_link():
    app = visit("coino", coins=5, target=10, view="choices", left=3, points=7, unfolded=["As a table"])
    assert "With 3 coins and 7 of 10 points, flip 1 or 3" in text_of(app)
    assert app.dataframe[0].value.is_best.tolist() == [True, True, False]


def test_the_simulation_is_seeded():
    app = visit("coino", view="simulation", games=10_000, seed=1)
    assert "won 2,027 of 10,000 simulated games (seed 1)" in text_of(app)
    assert "The exact chance is inside" in text_of(app)
    assert "2,027" not in text_of(run(control(app, "seed").set_value(2)))


@pytest.mark.parametrize("view", ["map", "choices", "simulation"])
@pytest.mark.parametrize(("coins", "target"), [(1, 1), (1, 2000), (200, 1), (200, 2000)])
def test_extremes(view, coins, target):
    app = visit("coino", view=view, coins=coins, target=target, games=10)
    assert not complaints(app)
    assert len(app.get("vega_lite_chart")) == 1
    assert (coins, target) != (1, 2000) or "1 in 1.1 × 10⁶⁰²" in text_of(app)


@pytest.mark.parametrize(
    "link", [{"left": 1, "points": 999, "whole": 1}, {"view": "simulation", "games": 10**6, "seed": 2**53 - 1}]
)
def test_the_other_ends_of_the_controls(link):
    assert not complaints(visit("coino", coins=6, target=1000, **link))


@pytest.mark.parametrize("link", [{"coins": "many"}, {"left": 6}, {"points": -1}, {"view": "x"}])
def test_a_bad_link_is_explained_and_still_answered(link):
    app = visit("coino", **link)
    assert complaints(app)
    assert "19.97%" in text_of(app)


def test_a_size_out_of_range_becomes_the_nearest():
    assert "2,000 is used instead" in complaints(visit("coino", target=10**9))


def test_a_merged_map_says_what_the_cells_say():
    positions = coino.solve(30, 60).frame().query("points >= 10")
    boxes = charts.FlipMap.of(positions).cells
    drawn = [
        (box.coins, points, box.flip, box.best_choices)
        for box in boxes.itertuples()
        for points in range(box.points, box.points_last + 1)
    ]
    assert drawn == list(positions[["coins", "points", "flip", "best_choices"]].itertuples(index=False, name=None))
    assert len(boxes) < len(positions) / 3


def drawn(app):
    """The tables behind the chart's layers."""
    datasets = app.get("vega_lite_chart")[0].proto.datasets
    return [pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in datasets]


def test_a_cropped_map_lists_what_it_draws_and_marks_no_other_position():
    app = visit("coino", coins=3, target=300, unfolded=["As a table"])
    table, boxes = app.dataframe[0].value, pd.concat(each for each in drawn(app) if len(each))
    cells = {(box.coins, points) for box in boxes.itertuples() for points in range(box.points, box.points_last + 1)}
    assert set(zip(table.coins, table.points, strict=True)) == cells
    assert table.points.min() > 0
    assert boxes.flip.notna().all()  # a marker has a place, and no advice
    assert "Your position lies to the left of this map" in text_of(app)
    assert pd.concat(drawn(visit("coino", coins=3, target=300, points=299))).flip.isna().any()


def test_the_choices_table_has_the_bars():
    app = visit("coino", view="choices", unfolded=["As a table"])
    columns = ["flip", "win_probability"]
    assert app.dataframe[0].value[columns].equals(drawn(app)[0][columns])


def test_the_simulations_table_has_both_lines():
    app = visit("coino", view="simulation", games=100, unfolded=["As a table"])
    table, columns = app.dataframe[0].value, ["share_won", "low", "high"]
    simulated = next(each for each in drawn(app) if "games" in each)
    assert table[columns].to_numpy() == pytest.approx(100 * simulated[columns].to_numpy())
    assert set(table.exact) == {19.970703125}


def test_the_simulation_starts_from_the_chosen_position():
    text = text_of(visit("coino", view="simulation", left=3, points=5, games=1000))
    assert "3 coins and 5 of 10 points, your exact chance of winning is 28.52%" in text
    assert f"Best play won {coino.simulate(coino.solve(3, 5), games=1000).results.sum()} of" in text


def test_fewer_coins_take_the_position_with_them():
    app = run(control(visit("coino", left=4, points=8), "coins").set_value(2))
    assert not complaints(run(control(app, "target").set_value(5)))
    assert "With 2 coins and 4 of 5 points" in text_of(app)


@pytest.mark.parametrize("view", ["map", "choices", "simulation"])
def test_guessing_first(view):
    app = visit("coino", view=view, reveal=0)
    assert "19.97" not in text_of(app)
    assert not app.get("vega_lite_chart")
    assert "19.97" in text_of(press(app, "show_answer"))


def guessing(guess, **link):
    app = visit("coino", reveal=0, **link)
    app.number_input(key="guess_box").set_value(guess)
    return press(app, "check_guess")


def test_a_guess_is_shown_with_its_cost_until_the_position_changes():
    """With 2 coins and 1 point to go, flipping both wins 1/4 + 1/2 × 1/2, and flipping one 1/2 + 1/2 × 1/2."""
    app = guessing(2, view="choices", left=2, points=9)
    assert "flip 1. Your exact chance of winning is 75.00%. You guessed 2, which keeps 66.7%" in text_of(app)
    assert drawn(app)[0].verdict.tolist() == ["Best", "Your guess"]
    assert "You guessed" not in text_of(run(control(app, "left").set_value(1)))
    assert not complaints(app)
    assert "You guessed 5, which is right." in text_of(guessing(5))


def test_the_simulation_takes_a_guess_at_the_chance():
    assert "You guessed 50, which is 30.03 percentage points too high" in text_of(guessing(50.0, view="simulation"))


def test_no_table_is_made_while_it_is_folded():
    assert not visit("coino", coins=200, target=2000).dataframe


def test_the_live_part_keeps_no_solution_alive(monkeypatch):
    kept = []
    monkeypatch.setattr(live, "part", lambda draw, *arguments: kept.append(pickle.dumps(arguments)))
    visit("coino", coins=50, target=500)
    [arguments] = kept
    assert len(arguments) < 1_000
