"""The Optimal Strategy page, for each of its four aims."""

import json
import re
from fractions import Fraction
from functools import cache

import altair as alt
import pyarrow
import pytest

from engine import charts, pig
from tests.pictures.drawing import draw

from .driver import answer_of, complaints, control, folds, link_of, press, run, text_of, unfold, visit
from .shared_python import run_its_python

AIMS = ["turn", "fewest", "deadline", "points"]


def page(**link):
    return visit("optimal_strategy", **link)


def said(app):
    return answer_of(app).replace("\u200b", "")


def drawn(app):
    """The main chart's specification, and its tables by name."""
    chart = app.get("vega_lite_chart")[0].proto
    return chart.spec, {each.name: pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.datasets}


@cache
def worth(holds_at, throws_left, total=0):
    """One turn with an ordinary die, by trying every throw."""
    if total >= holds_at or not throws_left:
        return Fraction(total)
    return sum(worth(holds_at, throws_left - 1, total + face) for face in range(2, 7)) / 6


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({}, "Hold at 20: the turn is worth 8.14 points"),
        ({}, "Why 20?"),
        ({"throws": 3}, "Make 3 throws"),
        ({"fractions": 1}, "492303203/60466176"),
        ({"points": 22}, "With 22 after 4 throws, hold: worth 22, against 21.67 for rolling"),  # 5/6 of 22 + 4
        ({"points": 0}, "you must roll: worth 8.14"),
        ({"made": 10, "points": 30}, "no throws are left: hold."),
        ({"minimum_bank": 25, "points": 22}, "you must roll"),
        ({"die": "1b2"}, "There is no choice to make"),
        ({"aim": "fewest"}, "12.545 turns"),
        ({"aim": "fewest", "score": 99}, "from 99 takes 1.200 turns on average (exact). On this turn, go for the"),
        ({"aim": "fewest", "target": 1}, "takes 1.200 turns"),
        ({"die": "1b2", "target": 8, "aim": "fewest"}, "there is no choice to make"),
        ({"die": "1b2", "target": 8, "aim": "fewest", "score": 2}, "there is no choice to make"),
        ({"aim": "deadline", "turns": 1}, "is 1.02% (exact). On the first turn, go for the target"),
        ({"die": "1b2", "target": 8, "aim": "deadline", "turns": 3}, "0.00% (exact). No play helps."),
        ({"aim": "points"}, "40.71 points"),
        ({"die": "skunk"}, "5 turns is 36.29 points"),
    ],
)
def test_a_sentence_is_true_under_the_rules_in_force(link, sentence):
    app = page(**link)
    assert sentence in said(app)
    assert not complaints(app)


@pytest.mark.parametrize("aim", AIMS)
def test_each_aim_has_one_slider_one_chart_compare_and_share(aim):
    app = page(aim=aim)
    assert len([*app.main.slider, *app.main.select_slider]) == 1
    assert len(app.get("vega_lite_chart")) == 1
    labels = [label for label, _ in folds(app)]
    assert labels[:2] == ["Compare", "Share"]
    assert said(app).count("exact") == 1
    assert not re.search(r"(?i)\b(continue|stops?)\b", text_of(unfold(app, *labels)) + drawn(app)[0])


def test_the_slider_moves_the_outline_and_keeps_the_drawing():
    app = page()
    before, _ = drawn(app)
    for total, throws in ((11, 2), (20, 4), (40, 7)):
        after, tables = drawn(run(control(app, "points").set_value(total)))
        assert after == before
        assert tables["here"].to_numpy().tolist() == [[throws, total]]
        assert tables["cells"].points.max() == max(total, 25)
        assert link_of(app) == {"points": str(total)}


def test_the_slider_lets_go_of_a_tapped_cell():
    app = run(control(page(made=9, points=19), "points").set_value(5))
    assert link_of(app) == {"points": "5"}
    assert f"With 5 after 1 throw, roll: worth {float(worth(20, 9, 5)):.2f}, against 5" in said(app)


def test_a_huge_one_turn_table_is_still_drawn():
    app = page(sides=100)
    assert len(drawn(app)[1]["cells"]) <= 2 * 11
    assert "like ones are joined" in text_of(app)


def test_a_cell_shows_its_arithmetic():
    """One throw from 19 is worth (21 + 22 + 23 + 24 + 25) / 6, since each of those totals holds."""
    app = page(made=4, points=19)
    assert "roll: worth 1/6 × (0 + 21 + 22 + 23 + 24 + 25) = 115/6 (19.17), against 19 for holding" in said(app)
    assert "| +2 | 1/6 | 21 |" in text_of(unfold(app, "The arithmetic of this cell")).replace("\u200b", "")


def test_outcomes_that_are_not_equally_likely_each_show_their_chance():
    assert "1/3 × 0 + 2/3 × 10 = 20/3" in said(page(die="1b0_2a5", throws=2, made=1, points=5))


def test_the_folded_table_has_every_cell():
    table = page(throws=5, unfolded=["As a table"]).dataframe[0].value
    assert table.points.max() == 30
    assert table.value.tolist() == pytest.approx([worth(20, 5 - row.throws, row.points) for row in table.itertuples()])


def test_a_cell_that_other_rules_lack_becomes_the_nearest():
    """Four throws of a d4 make at most 16, and three make at most 12."""
    app = run(control(page(made=4, points=19), "sides").set_value(4))
    assert "With 16 after 4 throws" in text_of(app)
    assert not complaints(app)
    run(control(app, "throws").set_value(3))
    assert link_of(app) == {"sides": "4", "throws": "3", "made": "3", "points": "12"}


def test_a_link_to_no_cell_is_explained():
    assert "its “points” is 12 instead of 99" in complaints(page(made=2, points=99))
    assert "its “points” is 60 instead of 99" in complaints(page(points=99))
    assert "No throws lead to the cell" in complaints(page(made=2))
    assert "points" in complaints(page(points="many"))


def test_a_kept_boundary_stays_while_the_rules_change():
    """With a d4, three faces gain 9 points between them and one loses the total, so it pays to roll below 9."""
    app = press(page(unfolded=["Compare"]), "keep")
    assert link_of(app) == {"kept": "turn-10"}
    run(control(app, "sides").set_value(4))
    lines = drawn(app)[1]["lines"]
    assert lines.groupby("scenario").x.max().to_dict() == {"d6": 19.5, "d4": 8.5}


def test_other_strategies_are_drawn_with_their_worth():
    app = page(kept="hold-15~throws-4")
    table = app.dataframe[0].value
    assert table.first_turn_is_worth.tolist() == pytest.approx([worth(15, 99), worth(99, 4), worth(20, 10)])
    lines = drawn(app)[1]["lines"].set_index("scenario")
    assert set(lines.x["to 100, hold at 15"]) == {14.5}
    assert set(lines.y["to 100, hold after 4 throws"]) == {3.5}


@pytest.mark.parametrize("aim", AIMS)
def test_guess_first_hides_the_answer_and_then_prices_the_guess(aim):
    app = page(aim=aim, reveal=0)
    assert not re.search(r"\d\.\d|\b(19|20|22)\b", text_of(app))
    assert not app.get("vega_lite_chart")
    assert not folds(app)
    control(app, "guess_box").set_value(12)
    assert re.search(r"\(exact\).*You guessed 12, .* costs \d+\.\d", said(press(app, "check_guess")))


@pytest.mark.parametrize(("guess", "throws"), [(12, 10), (30, 10), (30, 5), (10, 3)])
def test_a_guess_at_one_turn_is_held_to_the_same_limit_on_throws(guess, throws):
    guessed, best = float(worth(guess, throws)), float(worth(20, throws))
    assert f"which costs {best - guessed:.2f} points" in said(page(guess=guess, throws=throws))


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({"guess": 20}, "which is right"),
        ({"guess": 21}, "which is just as good"),  # rolling with 20 neither gains nor loses
        ({"aim": "points", "guess": 21}, "which is just as good"),
        ({"aim": "points", "guess": 19}, f"costs {float(worth(20, 99) - worth(19, 99)):.2f} points"),
        ({"aim": "points", "guess": 27}, f"costs {float(worth(20, 99) - worth(27, 99)):.2f} points"),
        ({"aim": "fewest", "score": 96, "guess": 4}, "which is right"),
        ({"aim": "fewest", "score": 97, "guess": 2}, "costs 0.17 turns"),  # 2.2 less (1 + 1.241 / 6), one time in six
        ({"aim": "fewest", "target": 2, "guess": 1}, "which is just as good"),  # no throw leaves a total of 1
    ],
)
def test_what_a_guess_costs(link, sentence):
    assert sentence in said(page(**link))


@pytest.mark.parametrize(
    "link",
    [
        {"fractions": 1, "made": 2, "points": 7},
        {"sides": 100},
        {"kept": "turn-5.sides-8~fewest~throws-3", "sides": 4},
        {"aim": "fewest", "score": 40},
        {"aim": "deadline", "die": "big-pig"},
        {"aim": "points", "die": "skunk"},
    ],
)
def test_the_python_in_share_gives_the_pages_numbers_and_picture(link):
    app = page(**link)
    _, printed, chart = run_its_python(app)

    tables = " ".join(table.value.to_string(float_format="{:.4f}".format) for table in app.dataframe)
    figures = re.findall(r"\d+[./]\d+%?", printed)
    assert figures
    assert [figure for figure in figures if figure not in said(app) + tables] == []
    on_the_page = {table.to_json(orient="records", double_precision=8) for table in drawn(app)[1].values()}
    assert {_numbers(rows) for rows in chart["datasets"].values()} == {
        _numbers(json.loads(rows)) for rows in on_the_page
    }


def _numbers(rows):
    return tuple(round(cell, 5) for row in rows for cell in row.values() if isinstance(cell, int | float))


def test_the_chance_with_fewer_turns_is_folded():
    app = page(aim="deadline", turns=4, unfolded=["With fewer turns"])
    [table] = [each for each in app.get("vega_lite_chart")[1].proto.datasets if each.name == "chances"]
    chances = pyarrow.ipc.open_stream(table.data.data).read_pandas().win_probability
    assert chances.tolist() == pytest.approx([pig.solve_deadline(turns=n).win_probability for n in (1, 2, 3, 4)])


@pytest.mark.parametrize(("sides", "total"), [(6, 20), (100, 200)])
def test_a_rule_at_a_turn_total_shares_the_tables_axis(sides, total):
    table = charts.turn_table(pig.solve_turn(pig.Rules(100, pig.Die.fair(sides))).frame())
    plain = draw(table, "notebook")
    ruled = draw(table + alt.Chart().mark_rule(color="red").encode(x=alt.datum(total)), "notebook")
    assert [axis.title for axis in ruled.axes] == [axis.title for axis in plain.axes]
    label = next(label for axis in ruled.axes for label in axis.labels if label.words == str(total))
    rule = next(mark for mark in ruled.marks if mark.look.get("stroke") == "red")
    assert rule.place[0] == pytest.approx(label.corners[:, 0].mean(), abs=2)


def cost_of(**link):
    return float(re.search(r"which costs ([\d.]+)", said(page(**link)))[1])


def test_a_guess_is_priced_over_its_whole_turn():
    """With one turn left, holding at 99 throws away the turns that land on exactly 99, which go on to win 5 in 6."""
    lands_on = [1.0]
    for total in range(1, 100):
        lands_on.append(sum(lands_on[total - face] for face in range(2, 7) if face <= total) / 6)
    assert cost_of(aim="deadline", turns=1, guess=99) == round(100 * lands_on[99] * 5 / 6, 2)
    assert cost_of(aim="fewest", guess=40) < cost_of(aim="fewest", guess=90) < cost_of(aim="fewest", guess=100) < 1


@pytest.mark.parametrize(
    ("link", "line"),
    [
        ({}, r"Pig: .* A 1 loses them\. There is no target\."),
        ({"aim": "points", "minimum_bank": 25}, r"Pig: .* less than 25\. There is no target\."),
        ({"die": "skunk"}, r"SKUNK: throw two dice .* There is no target\."),
        ({"die": "skunk", "aim": "fewest"}, r"Two-Dice Pig: .* Play to 100\."),
        ({"aim": "deadline", "last_turn": 1}, r"Pig: .* Play to 100\."),
    ],
)
def test_the_line_of_rules_is_true_of_the_aim(link, line):
    assert re.search(f"(?m)^{line}$", text_of(page(**link)))
