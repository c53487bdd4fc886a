"""The Farkle page. Targets are low, so that each solve is quick."""

import re

import pytest

from engine import farkle
from ui import meanwhile
from ui.hosting import cached

from .driver import answer_of, complaints, control, link_of, pads, press, run, tap, text_of, visit

SHORT = "v1-classic-target.1500"


def scores(app):
    return [metric.value for metric in app.metric]


def test_a_throw_is_ranked_with_each_moves_cost():
    app = tap(visit("farkle", rules="v1-simple-target.2000", scores="500 550"), *"112346", "r11", *"5526")
    moves = farkle.solve_race(farkle.Rules(2_000)).advise((500, 550), 200, "5526")
    assert "Keep 5 and roll 3 dice. That makes 250." in text_of(app)
    assert f"Chance of winning: {moves[0].value:.1%} (exact)" in text_of(app)
    keys = pads(app)["Moves"]
    assert [key["tap"] for key in keys] == [move.action[0] + "".join(map(str, move.keep)) for move in moves]
    assert keys[1]["label"].endswith(f"−{moves[1].cost:.1%}")


def test_a_whole_game_and_its_review():
    app = visit("farkle", rules=SHORT, names="Ann, *Bob*")
    assert "Farkle! *Bob*: tap in 6 dice." in text_of(tap(app, *"223346"))
    assert "Last turn, 1,500 behind. Ann" in text_of(tap(app, *"123456", "b123456"))
    text = text_of(tap(app, "+1000", "+500", "+50", "bank"))
    assert "Ann wins with 1,550." in text
    parts = [float(metric.value) for metric in app.metric[3:]]
    assert (parts[0], sum(parts)) == (56.0, pytest.approx(100))
    assert text_of(visit("farkle", **link_of(app))) == text


@pytest.mark.parametrize("last_turn", [["1", "bust"], ["+500", "+100", "+50", "bust"], ["+500", "+100", "bank"]])
def test_undo_takes_back_one_tap_even_after_a_reload(last_turn):
    app, links = visit("farkle", rules=SHORT), []
    for each in [*"523461", "r123456", *last_turn, "+50", "+100"]:
        links.append(link_of(app))
        tap(app, each)
    for link in reversed(links):
        app = tap(visit("farkle", **link_of(app)), "undo")
        assert link_of(app) == link


def test_the_last_game_comes_back_with_its_own_names():
    app = tap(visit("farkle", rules=SHORT, names="Ann,Bob"), "+500", "bank", "new")
    run(control(app, "names").set_value("Cy,Di"))
    assert "Ann banked 500" in text_of(tap(app, "resume"))


def test_a_refused_correction_floats_and_so_moves_no_key():
    app = run(control(visit("farkle", rules=SHORT), "correct1").set_value(525))
    assert ("multiple of 50" in app.toast[0].value, len(app.error)) == (True, 0)


def test_everyone_who_is_named_has_a_seat_or_is_told_why_not():
    app = visit("farkle", rules=SHORT, players=2, scores="500 0")
    run(control(app, "names").set_value("Ann, Bob, Cy"))
    assert [(metric.label, metric.value) for metric in app.metric[:3]] == [("Ann", "500"), ("Bob", "0"), ("Cy", "0")]
    run(control(app, "players").set_value(2))
    assert "Cy has no seat, as the game is for 2 players." in text_of(app)
    assert link_of(app) == {"rules": SHORT, "players": "2", "names": "Ann, Bob, Cy", "scores": "500 0 0"}
    assert scores(run(control(app, "players").set_value(4))) == ["500", "0", "0", "0", "0"]
    assert len(scores(visit("farkle", rules=SHORT, names="Ann,Bob,Cy"))) == 4


def test_a_familys_rules_stay_on_offer_when_a_preset_or_a_copy_replaces_them():
    ours, theirs = "v1-simple-target.500", "v1-simple-target.600"
    app = visit("farkle", view="compare", rules=ours, other=theirs)
    app = visit("farkle", **link_of(press(app, "pin")) | {"view": "rules"})
    run(control(app, "rules").set_value("tavern"))
    assert control(app, "rules").options[-2:] == ["Simple to 500", "Simple to 600"]
    assert link_of(run(control(app, "rules").set_value(theirs)))["rules"] == theirs


@pytest.mark.parametrize(
    ("taps", "message"),
    [
        ([*"1552346"], "has its 6 dice already"),
        ([*"155234", "r2"], "2 cannot be kept"),
        (["+100", "bank"], "too little to bank"),
        (["+100", "1"], "Bank the 100 points"),
    ],
)
def test_a_tap_that_cannot_be_used_is_explained_and_changes_nothing(taps, message):
    app = tap(visit("farkle", rules=SHORT), *taps[:-1])
    before = link_of(app)
    assert message in tap(app, taps[-1]).toast[0].value
    assert link_of(app) == before


def test_a_game_keeps_its_rules_and_players():
    app = tap(visit("farkle", rules=SHORT), "+500", "bank")
    run(control(app, "players").set_value(3))
    run(control(app, "rules").set_value("tavern"))
    assert scores(app) == ["500", "0", "0"]
    assert "keeps the rules and players that it began with" in text_of(app)
    assert "(approximate)" in text_of(tap(app, "new"))
    assert len(scores(app)) == 4


def advised_keys(app):
    """The keys and dice that are marked as good or bad."""
    keys = [key for pad in ("Moves", "The throw") for key in pads(app)[pad]]
    return [key["name"] for key in keys if "·" in key["label"] or {"primary", "lifted"} & set(key["look"].split())]


@pytest.mark.parametrize("aim", ["win", "turns", "points"])
def test_there_is_no_verdict_until_the_game_is_solved_and_the_score_is_kept(aim, monkeypatch):
    monkeypatch.setattr(cached, "is_ready", lambda *_: False)
    monkeypatch.setattr(meanwhile, "solve_and_redraw", lambda *_: None)
    app = visit("farkle", game=f"{SHORT}~0.0~t666123", aim=aim)
    assert "Player 1: tap the move that you make.\nNo advice until the game is solved." in answer_of(app)
    assert advised_keys(app) == []
    assert [key["tap"] for key in pads(app)["Moves"]] == ["r1666", "b1666", "r666", "b666", "r1"]
    assert scores(tap(app, "b1666")) == ["700", "0", "0"]


@pytest.mark.parametrize("is_remembered", [True, False])
def test_a_last_turn_is_not_told_to_bank_a_losing_score(is_remembered, monkeypatch):
    """The most points come from banking 700, which leaves the player 300 behind at the end of the game."""
    if not is_remembered:
        monkeypatch.setattr(cached, "is_ready", lambda *_: False)
    app = visit("farkle", game=f"{SHORT}~1000.1000~s1000.t666123")
    assert re.search(r"Keep [\d ]+ and roll", text_of(app))
    assert advised_keys(app)


def test_a_game_that_is_too_large_to_solve_has_no_verdict_and_keeps_its_score():
    app = tap(visit("farkle", rules="v1-classic-target.50000"), *"123456")
    assert "can be solved up to a target of" in complaints(app)
    assert "tap the move that you make.\nNo advice: this game cannot be solved here." in answer_of(app)
    assert advised_keys(app) == []
    assert scores(tap(app, "b123456")) == ["1,500", "0", "0"]


def test_starting_scores_that_come_too_late_are_said_not_to_count():
    app = tap(visit("farkle", rules=SHORT, scores="500 0"), "bust")
    assert "keeps the scores" not in text_of(app)
    assert "keeps the scores that it began with" in text_of(run(control(app, "scores").set_value("500 1000")))


def test_the_other_aims():
    assert "averages 564 points (exact)" in text_of(visit("farkle", rules="tavern", aim="points"))
    assert "with this one: 7.82 (exact)" in text_of(visit("farkle", rules="tavern", players=1))


def test_the_card_the_odds_and_a_comparison():
    card = farkle.strategy_card(farkle.PRESETS["tavern"].rules)
    chance = sum(farkle.card_chances(card)) / 2
    assert f"perfect opponent: {chance:.2%}" in text_of(visit("farkle", rules="tavern", view="bank"))
    odds = text_of(visit("farkle", rules="tavern", view="odds"))
    assert all(figure in odds for figure in ("55.71%", "564.44", "7.82"))
    both = visit("farkle", rules="tavern", other=SHORT, view="compare")
    assert "55.71% under A, and 56.03% under B" in text_of(both)


def test_the_editor_writes_the_link_and_refuses_odd_points():
    app = visit("farkle", view="rules")
    run(control(app, "triples1").set_value(1_000))
    assert link_of(app)["rules"] == "v1-classic-triples.1000.200.300.400.500.600"
    assert "“Three pairs” must be a multiple of 50" in complaints(run(control(app, "three_pairs").set_value(1_510)))
    assert control(app, "three_pairs").value == 1_500


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"game": f"{SHORT}~0.0~t15"}, "number left is 6"),
        ({"game": f"{SHORT}~0.0~t155239"}, "from 1 to 6"),
        ({"game": "nonsense"}, "not the record of a game"),
        ({"dice": "1234561"}, "from 1 to 6 dice"),
        ({"scores": "100"}, "Give 2 starting scores"),
        ({"scores": "100 125"}, "multiple of 50"),
        ({"view": "rules", "rules": "v1-simple-target.99000"}, "from 50 to 50,000"),
    ],
)
def test_a_bad_link_is_explained(link, cause):
    assert cause in complaints(visit("farkle", **{"rules": SHORT, **link}))
