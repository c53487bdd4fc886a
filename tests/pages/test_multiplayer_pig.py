"""The Multi-player Pig page. The chances are those of tests/engine/pig/test_reference.py."""

import ast
import contextlib
import io
import re
import sys
from unittest.mock import patch

import altair as alt
import numpy as np
import pyarrow
import pytest
from pytest import approx

import engine
from engine import TooLarge, charts, pig
from engine.charts.pig_maps import RollMap

from .driver import answer_of, complaints, control, folds, follow_link, link_of, press, run, text_of, unfold
from .driver import visit as visit_a_page

EVERY_SCORE = "Your chances at every score"


def visit(**link):
    return visit_a_page("multiplayer_pig", **link)


def position_in(app):
    return tuple(control(app, name).value for name in ("score1", "score2", "total"))


def has_a_button(app, key):
    return any(button.key == key for button in app.button)


def tables_of(chart):
    return [pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.proto.datasets]


def test_the_bare_page_opens_where_holding_at_20_is_wrong():
    app = visit()
    assert "You trail 40 to 70, with 20 at stake. Roll until 28: that wins 34.20%" in answer_of(app)
    assert "the first player wins 53.06%" in answer_of(app)
    assert len(app.get("vega_lite_chart")) == 1
    assert link_of(app) == {}


@pytest.mark.parametrize("target", [1, 2, 10, 20])
def test_a_short_game_does_not_open_won(target):
    app = visit(target=target)
    score, _, total = position_in(app)
    assert score + total < target
    assert "100.00%" not in answer_of(app)
    assert not complaints(app)


@pytest.mark.parametrize(
    ("link", "position"),
    [
        ({"score1": 95}, (95, 0, 20)),
        ({"score2": 4}, (0, 4, 20)),
        ({"total": 0}, (0, 0, 0)),
        ({"score1": 0}, (0, 0, 20)),
        ({"view": "limit"}, (0, 0, 0)),
        ({"view": "many", "target": 12}, (0, 0, 0)),
    ],
)
def test_what_a_link_leaves_out_keeps_its_meaning(link, position):
    assert position_in(visit(**link)) == position


def test_the_first_change_writes_the_whole_position_and_zeros_stay():
    app = run(control(visit(), "score1").set_value(0))
    assert link_of(app) == {"score1": "0", "score2": "70", "total": "20"}
    run(control(app, "score2").set_value(0))
    assert position_in(visit(**link_of(app))) == (0, 0, 20)


def test_two_changes_in_one_message_both_count():
    app = visit()
    control(app, "score1").set_value(3)
    assert position_in(run(control(app, "total").set_value(9))) == (3, 70, 9)


def test_the_example_follows_the_target_until_it_is_changed():
    app = run(control(visit(), "target").set_value(50))
    assert (position_in(app), link_of(app)) == ((10, 30, 20), {"target": "50"})


def test_a_long_game_has_boxes():
    assert [control(visit(target=target), "score1").type for target in (200, 201)] == ["slider", "number_input"]


def test_the_position_stays_from_one_view_to_the_next():
    app = visit(target=30, score1=2)
    for view in ("many", "limit", "two"):
        assert position_in(run(control(app, "view").set_value(view))) == (2, 0, 20)
    app = visit(target=30, view="limit", score1=2)
    assert position_in(run(control(app, "view").set_value("two"))) == (2, 0, 0)


def test_the_sweep_has_a_tab_only_for_its_link():
    assert "Sweep" not in control(visit(target=8), "view").options
    assert control(visit(target=8, view="sweep", upto=3), "view").value == "sweep"


SENTENCES = [
    ({"score1": 22, "total": 0}, "69.41%"),
    ({"view": "limit", "score1": 40, "score2": 65, "turns": 7}, "E[40, 65, 7] = 0.378131"),
    ({"view": "many", "target": 30}, "42.74%"),
    ({"view": "card", "minimum_bank": 25}, "reaches the target and you have at least 25 to bank"),
    ({"view": "card", "die": "1b0_1f2_3a3", "target": 12}, "you must roll whatever your total"),
    ({"target": 12, "bust": "", "total": 12}, "Roll or hold: either move wins 100.00%"),
    ({"guess": "hold"}, "You chose Hold, which costs 1.55 percentage points"),
    ({"guess": "roll"}, "You chose Roll, which costs nothing"),
    ({"total": 0, "guess": 21}, "You chose to hold at 21, which costs nothing"),
    ({"total": 0, "guess": 10}, "You chose to hold at 10, which costs 1.03 percentage points"),
    ({"view": "card", "target": 20, "guess": 40}, "You guessed 40, which is 10.00 percentage points too low"),
]


@pytest.mark.parametrize(("link", "sentence"), SENTENCES)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = visit(**link)
    assert sentence in answer_of(app)
    assert not complaints(app)


def test_advice_names_the_total_to_aim_for_and_the_pocket_beyond_it():
    """Neller and Presser (2004) draw such pockets. This one is from an independent value iteration."""
    before, between, inside = (text_of(visit(score1=41, score2=49, total=total)) for total in (10, 24, 27))
    assert re.search(r"Roll until 22: .* total of 27\b.* rolling is best again", before, re.DOTALL)
    assert re.search(r"Hold: .* total of 27\b", between, re.DOTALL)
    assert "Roll until 28" in inside


@pytest.mark.parametrize("view", ["two", "many", "limit", "card"])
def test_a_guess_is_taken_with_all_answers_hidden(view):
    app = visit(view=view, target=30, reveal=0)
    assert not re.search(r"\d\.\d|%|until", text_of(app))
    assert not app.get("vega_lite_chart")
    assert not folds(app)
    if view == "two":
        press(app, "guess_hold")
    else:
        control(app, "guess_box").set_value(5)
        press(app, "check_guess")
    assert re.search(r"You (chose|guessed) .*\d\.\d\d percentage points", answer_of(app))
    assert "reveal" not in link_of(app)


def test_a_guess_is_dropped_at_another_position():
    app = press(visit(reveal=0), "guess_hold")
    assert "You chose" not in answer_of(run(control(app, "total").set_value(21)))
    assert "guess" not in link_of(app)


def test_the_puzzle_is_posed_and_then_explained():
    app = press(visit(guess="roll"), "puzzle")
    assert link_of(app) == {"score1": "41", "score2": "49", "total": "27", "reveal": "0"}
    assert "On 22 to 26, it is best to hold. Would you roll or hold?" in answer_of(app)
    assert not app.get("vega_lite_chart")
    press(app, "guess_hold")
    assert "You chose Hold, which costs 0.02 percentage points" in answer_of(app)
    assert "add 6.99 percentage points to your chance, where the last 5 added 5.31" in answer_of(app)
    assert not has_a_button(app, "puzzle")


@pytest.mark.parametrize("rule", [{"target": 99}, {"sides": 8}, {"last_turn": 1}, {"minimum_bank": 25}])
def test_other_rules_have_no_puzzle(rule):
    assert not has_a_button(visit(**rule), "puzzle")
    assert "Why" not in answer_of(visit(score1=41, score2=49, total=27, **rule))


def test_the_puzzles_explanation_is_true():
    """The gain and the risk of a throw are worked out here from the opponent's chances alone."""
    race = pig.solve_race()
    assert [total for total in range(22, 31) if race.should_roll((41, 49), total)] == [27]
    goes_for_the_target = [score + race.hold_at((score, 49)) == 100 for score in range(41, 100)]
    assert goes_for_the_target == [score >= 69 for score in range(41, 100)]

    held = np.array([1 - race.chances((49, 41 + total))[0] for total in range(35)])
    gain = {total: (held[total + 2 : total + 7] - held[total]).sum() / 6 for total in (26, 27, 28)}
    risk = {total: (held[total] - held[0]) / 6 for total in gain}
    assert [gain[total] > risk[total] for total in gain] == [False, True, False]
    assert gain[27] == approx(risk[27], rel=0.01)
    assert gain[26] < 0.95 * gain[27]
    assert gain[27] < gain[28] < 1.02 * gain[27]
    assert risk[28] > risk[27]


def test_an_oversized_table_gets_labelled_advice_and_the_largest_exact_target():
    app = visit(view="many", players=6, unfolded=["The chances as bars"])
    assert re.search(r"Roll until \d+: .* Approximate, .* 0.2 of a percentage point", text_of(app), re.DOTALL)
    assert not complaints(app)
    assert not [chart for chart in app.get("vega_lite_chart") if "exact" in chart.proto.spec.lower()]
    assert re.fullmatch(r"Play to \d+ instead", control(app, "solve_smaller").label)


def test_a_smaller_target_keeps_the_die_and_the_scores():
    app = visit(view="many", players=6, sides=8, score2=5)
    with patch("ui.pig.many_players.solve_and_check", side_effect=TooLarge("The solve is not under test.")):
        press(app, "solve_smaller")
    assert link_of(app).keys() == {"view", "players", "sides", "score2", "target"}
    assert link_of(app)["score2"] == "5"


def test_a_smaller_target_is_not_offered_at_the_cost_of_the_scores():
    app = visit(view="many", players=6, score1=3, score2=60)
    assert control(app, "solve_smaller").disabled
    assert "Every score must be below that" in control(app, "solve_smaller").help
    assert not control(run(control(app, "score2").set_value(4)), "solve_smaller").disabled

    control(app, "score2").set_value(60)  # in the same message as the press
    press(app, "solve_smaller")
    assert "Every score must be below that" in complaints(app)
    assert (link_of(app)["score2"], link_of(app).get("target")) == ("60", None)


def test_the_seat_waits_while_there_is_no_last_turn():
    app = visit(target=12, last_turn=1, seat="second")
    run(control(app, "last_turn").set_value(False))
    run(control(follow_link(app, "histogram"), "sides").set_value(4))
    follow_link(app, "multiplayer_pig")
    assert control(run(control(app, "last_turn").set_value(True)), "seat").value == "second"


def test_fractions():
    """Piglet's are from Neller and Presser (2004)."""
    assert re.search(r"exactly 4/7.* \(exactly 2/5\)", text_of(visit(die="piglet", target=2, score2=1)))


def test_the_card_says_win_only_where_the_target_may_be_banked():
    grid = next(each for each in visit(view="card", minimum_bank=25).get("html") if "<td" in each.proto.body)
    last_row = grid.proto.body.rpartition("<tr>")[2]
    assert re.findall(r"<td[^>]*>(\w+)<", last_row) == ["25"] * 10


def test_the_maps_of_a_long_game_stay_small():
    sizes = [chart.proto.ByteSize() for chart in visit(target=400, unfolded=[EVERY_SCORE]).get("vega_lite_chart")]
    assert len(sizes) == 2
    assert max(sizes) < 400_000


def test_a_slider_changes_only_the_tables_of_both_charts():
    app = visit(unfolded=[EVERY_SCORE])
    before = app.get("vega_lite_chart")
    for name in ("score1", "score2", "total"):
        run(control(app, name).set_value(33))
    for old, new in zip(before, app.get("vega_lite_chart"), strict=True):
        assert old.proto.spec == new.proto.spec
        assert old.proto.datasets != new.proto.datasets


@pytest.mark.parametrize(("rules", "opponent"), [(pig.Rules(), 49), (pig.Rules(), 70), (pig.Rules(450), 400)])
def test_the_shapes_of_a_map_paint_each_position_with_its_move(rules, opponent):
    race = pig.solve_race(rules)
    plan = RollMap.of(race, (opponent,))
    shapes = plan.shapes(plan.top)
    painted = {}
    for shape in shapes[shapes.score < rules.target].itertuples():  # later ones lie over earlier ones
        for score in range(shape.score, shape.score_last + 1, plan.every):
            painted |= {(score, total): shape.move for total in range(shape.turn_total, shape.turn_total_last + 1)}
    rolls = race.roll_map((opponent,))
    assert painted == {
        (score, total): "Roll" if rolls[score, total] else "Hold"
        for score in range(0, rules.target, plan.every)
        for total in range(min(rules.target - score, plan.top + 1))
    }


def test_a_rule_added_to_a_map_shares_its_axis():
    chart = charts.roll_map(pig.solve_race(), (49,), here=(41, 27))
    ruled = chart + alt.Chart().mark_rule().encode(y=alt.datum(20))
    scales = ruled.to_dict(format="vega")["scales"]
    (upwards,) = (scale for scale in scales if scale["name"].endswith("y"))
    assert upwards["type"] == "linear"


def numbers_in(rows):
    return tuple(sorted(round(cell, 9) for row in rows for cell in row.values() if not isinstance(cell, str)))


SNIPPETS = [
    {},
    {"target": 30, "score1": 5, "score2": 33, "total": 9, "last_turn": 1, "seat": "second"},
    {"target": 30, "kept": "race-3.target-20.against-4,9~pace.against-50~leader-5.against-7"},
    {"view": "limit", "target": 30, "unfinished": "leader", "score2": 11, "turns": 3},
    {"view": "many", "target": 20, "score3": 12, "total": 6},
    {"view": "many", "players": 5, "score4": 50, "total": 6},
    {"view": "card", "target": 40},
]


def executed(code, monkeypatch):
    """What a program prints, and the value of its last line."""
    *statements, last = ast.parse(code).body
    monkeypatch.setitem(sys.modules, "rollorhold", engine)
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "share", "exec"), names)
    return printed.getvalue(), eval(compile(ast.Expression(last.value), "share", "eval"), names)


def assert_same_data(ours, on_the_page):
    theirs = {numbers_in(table.to_dict("records")) for table in tables_of(on_the_page)}
    assert {numbers_in(rows) for rows in ours.to_dict()["datasets"].values()} == theirs


@pytest.mark.parametrize("link", SNIPPETS)
def test_the_python_in_share_gives_the_pages_numbers_and_picture(link, monkeypatch):
    app = visit(unfolded=["Share"], **link)
    assert not complaints(app)
    printed, result = executed(app.code[0].value, monkeypatch)
    shown = " ".join([text_of(app), *(table.value.to_string() for table in app.dataframe)])
    figures = re.findall(r"\d+(?:[./]\d+)?%?", printed)
    assert figures
    assert [figure for figure in figures if figure not in shown] == []
    if link.get("view") == "card":
        assert result.shape == (4, 4)
    else:
        assert_same_data(result, app.get("vega_lite_chart")[0])


def test_the_python_under_the_heatmap_draws_it(monkeypatch):
    app = unfold(visit(target=20), EVERY_SCORE, "Share")
    _, result = executed(app.code[1].value, monkeypatch)
    assert_same_data(result, app.get("vega_lite_chart")[1])


@pytest.mark.parametrize("link", [{"total": 0}, {"total": 3, "minimum_bank": 5}])
def test_with_a_last_turn_and_no_choice_the_chance_is_asked_for(link):
    app = visit(last_turn=1, target=12, reveal=0, **link)
    assert "what is your chance of winning?" in answer_of(app)
    control(app, "guess_box").set_value(100.0)
    chance, gap = re.search(r"([\d.]+)%.*which is ([\d.]+) perc", answer_of(press(app, "check_guess"))).groups()
    assert float(chance) + float(gap) == pytest.approx(100)
    assert "roll or hold?" in answer_of(visit(last_turn=1, target=12, reveal=0, total=6))
