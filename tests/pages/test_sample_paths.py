"""The Sample Paths page. Exact means are from the independent solver behind tests/engine/pig/test_reference.py."""

import re

import pytest

from engine import charts, pig
from engine.charts.pig_solo import throws_plot
from ui.views.paths import chart_table

from .driver import answer_of, complaints, control, folds, link_of, press, run, text_of, visit
from .shared_python import check_every_program, tables_of

KEPT = "hold-15~past-25.sides-8~fewest~pace~throws-3.safe_first_throw-1"


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({}, "Holding at 20, these 10 games took from 7 to 20 turns (simulated, seed 1). The exact mean is 12.64."),
        ({"games": 1}, "this game took 11 turns"),
        ({"die": "1b2", "target": 8}, "every game took 4 turns"),
        ({"minimum_bank": 25, "threshold": 20}, "Holding at 25,"),
        ({"games": 4, "target": 20, "minimum_bank": 25}, "Fastest: games 2 and 4. Slowest: game 3."),
    ],
)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = visit("sample_paths", **link)
    assert sentence in answer_of(app)
    assert not complaints(app)


def test_only_the_main_chart_is_made_until_a_fold_is_opened():
    app = visit("sample_paths")
    assert (len(app.get("vega_lite_chart")), len(app.dataframe)) == (1, 0)
    app = visit("sample_paths", unfolded=["Throw by throw", "As a table"], game=2)
    throws, games = (table.value for table in app.dataframe)
    assert throws.turn.nunique() == games.turns[1] == 7
    assert f"These games took {games.turns.mean():.2f} ± " in text_of(app)


@pytest.mark.parametrize("threshold", [1, 21, 70])
def test_the_slider_changes_the_data_and_not_the_drawings(threshold):
    app = visit("sample_paths", unfolded=["Throw by throw"])
    before = [(chart.proto.spec, tables_of(chart)[0]) for chart in app.get("vega_lite_chart")]
    run(control(app, "threshold").set_value(threshold))
    for chart, (spec, table) in zip(app.get("vega_lite_chart"), before, strict=True):
        assert chart.proto.spec == spec
        assert not tables_of(chart)[0].equals(table)


def test_new_games_moves_the_seed_on():
    app = visit("sample_paths")
    before = tables_of(app.get("vega_lite_chart")[0])[0]
    press(app, "new_games")
    assert link_of(app) == {"seed": "2"}
    assert not tables_of(app.get("vega_lite_chart")[0])[0].equals(before)


def test_the_followed_game_is_the_nearest_of_fewer():
    app = visit("sample_paths", game=8)
    assert link_of(run(control(app, "games").set_value(9)))["game"] == "8"
    assert link_of(run(control(app, "games").set_value(3)))["game"] == "3"


@pytest.mark.parametrize("link", [{"game": 2, "seed": 7}, {"kept": KEPT}])
def test_the_python_in_share_draws_the_same_charts(link):
    check_every_program(visit("sample_paths", unfolded=["Throw by throw", "Share"], **link))


def test_the_csv_has_the_released_games_turn_by_turn():
    """Under seed 1, the first games take 11 and 7 turns (tests/test_public.py)."""
    paths = pig.score_paths(pig.HoldAt(20), games=2)
    csv = chart_table(paths, 100, pig.score_quantiles(pig.HoldAt(20), pig.Rules(), 11, charts.LEVELS))
    assert csv.groupby("game").turn.apply(list).to_dict() == {1: list(range(12)), 2: list(range(8))}
    points, percentiles = tables_of(visit("sample_paths", games=2).get("vega_lite_chart")[0])
    assert points[["game", "turn", "score"]].equals(csv[["game", "turn", "score"]])
    assert percentiles.p50.tolist() == csv.exact_percentile_50[:12].tolist()


def test_a_bust_that_scores_is_not_drawn_as_lost():
    bars = throws_plot(pig.replay(pig.HoldAt(20), pig.PRESETS["bust-scores-1"].rules)).tables["bars"]
    assert set(bars.fate[bars.ends_turn]) == {"Banked"}
    assert "Lost" in set(bars.fate)


@pytest.mark.parametrize("link", [{}, {"kept": KEPT}, {"target": 1000, "threshold": 1000}])
def test_a_guess_comes_before_anything_that_would_give_the_mean_away(link):
    app = visit("sample_paths", reveal=0, **link)
    assert "how many turns does a game take on average?" in answer_of(app)
    assert not re.search(r"\d\.\d", text_of(app) + complaints(app))
    assert not app.get("vega_lite_chart")
    assert not folds(app)


def test_a_guess_stands_beside_the_answer_until_the_question_changes():
    app = visit("sample_paths", reveal=0)
    control(app, "guess_box").set_value(10.0)
    assert "You guessed 10, which is 2.64 turns too low." in answer_of(press(app, "check_guess"))
    assert "You guessed" not in answer_of(run(control(app, "threshold").set_value(25)))
