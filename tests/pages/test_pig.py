"""The Pig pages, through AppTest."""

import re

import pytest

from .driver import answer_of, complaints, control, follow_link, link_of, run, text_of, unfold, visit

PAGES = ["sample_paths", "histogram", "threshold_averages", "optimal_strategy", "multiplayer_pig"]
PAGES += ["house_rules", "tournament", "play", "check"]
VIEWS = [
    ("sample_paths", {}, "took from 7 to 20 turns"),
    ("histogram", {}, "Hold at 20: 12.64 turns"),
    ("histogram", {"finish": "roll-on"}, "Hold at 20: 13.32 turns"),
    (
        "threshold_averages",
        {},
        "Hold at 20: 12.64 turns on average (exact). That is the best. Anything from 15 to 28",
    ),
    ("threshold_averages", {"finish": "roll-on", "simulate": 1, "highest": 30}, "Hold at 19: 13.02 turns"),
    ("optimal_strategy", {}, "Hold at 20: the turn is worth 8.14 points"),
    ("optimal_strategy", {"aim": "fewest"}, "12.545 turns"),
    ("optimal_strategy", {"aim": "deadline", "turns": 1}, "is 1.02% (exact). On the first turn, go for the target"),
    ("optimal_strategy", {"aim": "points"}, "40.71 points"),
    ("multiplayer_pig", {"score1": 22, "total": 0}, "69.41%"),
    ("multiplayer_pig", {"view": "limit", "score1": 40, "score2": 65, "turns": 7}, "E[40, 65, 7] = 0.378131"),
    ("multiplayer_pig", {"view": "many", "target": 30}, "42.74%"),
    ("tournament", {}, "Optimal does best"),
    ("tournament", {"view": "one"}, "46.01% against optimal play, and 44.51% against the best response"),
    (
        "tournament",
        {"view": "table", "players": 3, "seat1": "hold-20", "seat2": "hold-20", "seat3": "hold-20"},
        "37.29% of games (exact)",
    ),
    (
        "tournament",
        {"view": "table", "players": 10, "seat1": "optimal", "games": 1000},
        "Simulated: 1,000 games, seed 1",
    ),
    ("play", {}, "53.1%"),
]
TOO_LARGE = "more memory than this app has|take too long for this app|too long to simulate|never ends"
EACH_VIEW = pytest.mark.parametrize(("page", "link"), [view[:2] for view in VIEWS])


@pytest.mark.parametrize(("page", "link", "finding"), VIEWS)
def test_each_view_gives_its_finding(page, link, finding):
    app = visit(page, **link)
    assert finding in text_of(app)
    assert not complaints(app)
    if page != "play":
        assert app.get("vega_lite_chart")
        assert not app.code
        assert not app.dataframe or link  # nothing that is folded is sent
        unfold(app, "Share", "How this is computed")
        assert app.get("download_button")
        assert app.code


@EACH_VIEW
@pytest.mark.parametrize(
    "rules",
    [
        {"target": 1},
        {"target": 20, "bust": ""},
        {"die": "two-dice", "target": 24, "last_turn": 1},
        {"die": "1b2", "target": 9},
        {"die": "piglet"},
    ],
    ids=["target 1", "cannot bust", "wipes and a last turn", "only busts", "coin"],
)
def test_each_view_answers_for_odd_rules(page, link, rules):
    app = visit(page, **link | rules)
    if rules.get("last_turn") and (page == "tournament" or link.get("view") in ("limit", "many")):
        assert "last-turn rule" in complaints(app)
    elif rules.get("bust") == "" and link.get("aim") == "points":
        assert "cannot bust" in complaints(app)
    else:
        assert re.search("exact|simulated", answer_of(app).lower())
        assert not app.error


@pytest.mark.parametrize("page", PAGES)
def test_a_die_that_cannot_score_is_explained(page):
    assert "would never end" in complaints(visit(page, sides=2, bust="1,2"))


def test_a_hand_edited_link_is_explained():
    app = visit("histogram", threshold=500, games="lots", die="1b0_1x5", seed="1,000", v=3)
    for complaint in ("100 is used instead of 500", "'lots' is not a number", "Outcome 2", "format '3'"):
        assert complaint in complaints(app)
    assert "Hold at 100: 98.07 turns" in text_of(app)
    assert "seed 1000" in text_of(app)


def test_controls_write_the_link_and_rules_follow_the_visitor():
    app = visit("histogram")
    run(control(app, "threshold").set_value(25))
    assert "12.69 turns" in text_of(app)
    run(control(app, "die").set_value("two-dice"))
    assert link_of(app) == {"threshold": "25", "die": "two-dice"}
    follow_link(app, "multiplayer_pig")
    assert link_of(app) == {"die": "two-dice"}
    assert "51.96%" in text_of(app)


def test_an_astronomical_game_gets_its_mean_and_no_simulation():
    app = visit("histogram", target=1000, threshold=1000)
    assert "4.06e+19 turns" in text_of(app)
    assert "too long to simulate" in complaints(app)


@pytest.mark.parametrize("page", PAGES)
def test_a_race_is_never_passed_off_as_skunk(page):
    assert "This is not SKUNK" in text_of(visit(page, die="skunk", target=20, aim="fewest"))


@EACH_VIEW
def test_every_control_answers_or_refuses_at_both_extremes(page, link):
    app = visit(page, **link)
    ranges = {control.key: (control.min, control.max) for control in (*app.slider, *app.number_input)}
    ranges |= {control.key: (control.options[0], control.options[-1]) for control in app.select_slider}
    if link:  # the slowest rules are tried once for each page
        del ranges["sides"], ranges["minimum_bank"]
    for name, extremes in ranges.items():
        for extreme in extremes:
            app = visit(page, **link | {name: extreme})
            assert re.search("exact|simulated|approximate", answer_of(app).lower()) or app.error, (name, extreme)
            assert all(re.search(TOO_LARGE, error.value) for error in app.error), (name, extreme, complaints(app))
            assert "The link's" not in complaints(app), (name, extreme)
