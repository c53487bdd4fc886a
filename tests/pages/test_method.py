import re

import pytest

from tests.pages.driver import complaints, link_of, tap, text_of, visit
from ui.method.lessons import LESSONS


@pytest.fixture(scope="module")
def lessons():
    """The words of each step, by lesson, as Next leads through them from the first to the last."""
    app, seen, addresses = visit("method"), {}, []
    while link_of(app) not in addresses:
        addresses.append(link_of(app))
        lesson = link_of(app).get("lesson", "induction")
        assert not complaints(app)
        assert app.get("graphviz_chart") or app.get("vega_lite_chart") or lesson == "sources"
        seen.setdefault(lesson, []).append(text_of(app))
        tap(app, "next")
    return seen


def test_next_leads_through_every_lesson(lessons):
    assert list(lessons) == list(LESSONS)


@pytest.mark.parametrize(
    ("lesson", "step", "words"),
    [
        ("induction", -1, "1/3 × 3.5 + 1/3 × 3.5 + 1/3 × 8 = 5"),
        ("minimax", -1, "Max chooses the highest: “safe” is worth −0.5, “bold” is worth −0.75"),
        ("anchors", 1, "it keeps 50 of 200 positions"),  # 10 scores with 1 to 5 coins, and as many flips as coins
        ("anchors", 2, "252 + 210 + 252 + 210 + 252 = 1,176"),  # multisets of five dice, and of fewer
        ("limit", -1, "of 0.5455, the chance with no limit"),
        ("piglet", 4, "At x = 4/15, “hold” gives way to “flip”"),  # holding is worth 3/5, and flipping 1/2 + 3x/8
        ("piglet", -1, "is worth 4/7"),  # Neller and Presser
        ("cant_stop", 4, "At x = −64/7, “stop” gives way to “roll”"),  # stopping is worth −8/7, and rolling x/8
        ("cant_stop", -1, "is worth −128/103"),  # a turn fails with chance 25/128
        ("three", 0, " = 1."),
        ("three", 1, "the replies go round"),
        ("backgammon", 0, "after 4 turns"),
    ],
)
def test_the_arithmetic(lessons, lesson, step, words):
    assert words in lessons[lesson][step]


def test_each_tables_entry_is_the_best_of_the_plans_listed(lessons):
    for text in lessons["limit"][1:]:
        assert f"best of these: {max(re.findall(r'≈ (0[.][0-9]+)', text))}" in text


def test_the_replies_all_gain_and_those_who_randomise_are_indifferent(lessons):
    gains = re.findall(r"gains (-?0\.\d+)", lessons["three"][1])
    assert len(gains) == 4
    assert min(map(float, gains)) > 0
    worths = re.findall(r"Rolling is worth (0\.\d+), and holding (0\.\d+)", lessons["three"][2])
    assert [rolling == holding for rolling, holding in worths] == [True, True]


def test_a_step_has_its_own_link_and_back_crosses_into_the_lesson_before(lessons):
    assert text_of(visit("method", lesson="piglet", step=5)) == lessons["piglet"][4]
    assert text_of(tap(visit("method", lesson="minimax"), "back")) == lessons["induction"][-1]
    assert link_of(tap(visit("method"), "back", "next")) == {"step": "2"}


@pytest.mark.parametrize("link", [{"lesson": "x"}, {"step": 99}, {"step": "two"}])
def test_a_bad_link_is_explained_and_next_still_works(link):
    app = visit("method", **link)
    assert complaints(app)
    assert link_of(tap(app, "next")) == {"step": "2"}
