"""The Play page."""

import pytest

from .driver import complaints, control, follow_link, link_of, pads, run, tap, text_of, visit


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def finished(**parameters):
    app = visit("play", target=40, **parameters)
    while "Review" not in text_of(app):
        tap(app, "roll", "roll", "hold")
    return app


@pytest.mark.parametrize("seat", ["first", "second"])
def test_a_game_against_the_computer_ends_in_a_review(seat):
    app = finished(seat=seat, hint=1)
    assert "Luck of the dice" in text_of(app)
    assert text_of(visit("play", **link_of(app))) == text_of(app)
    assert "Review" not in text_of(tap(app, "undo"))


@pytest.mark.parametrize("seat", ["first", "second"])
def test_a_new_game_throws_the_dice_of_its_own_seed(seat):
    restarted, fresh = tap(visit("play", seat=seat), "new", "roll"), tap(visit("play", seat=seat, seed=2), "roll")
    assert (link_of(restarted), text_of(restarted)) == (link_of(fresh), text_of(fresh))


def test_real_dice_are_entered_and_a_mistake_is_priced():
    app = tap(visit("play", mode="real", target=10), "1", "hold", "5", "5", "hold")
    assert "Player 2 wins, 12 to 2" in text_of(app)
    assert app.dataframe[0].value[["player", "played", "better"]].values.tolist() == [["Player 1", "hold", "roll"]]
    assert "other rules" in complaints(visit("play", **link_of(app) | {"target": 50}))


@pytest.mark.parametrize("seat", ["first", "second"])
def test_another_opponent_or_seed_leaves_the_moves_already_played(seat):
    app = visit("play", seat=seat, seed=1)
    if seat == "first":
        tap(app, "roll", "hold", "roll", "hold", "roll", "hold")
    before = scores(app)
    assert before["Computer"] != "0"
    run(control(app, "opponent").set_value("hold-1"))
    run(control(app, "seed").set_value(9))
    assert scores(app) == before == scores(visit("play", **link_of(app)))


@pytest.mark.parametrize(("name", "value"), [("seat", "second"), ("mode", "real"), ("target", 50), (None, None)])
def test_whatever_replaces_a_game_leaves_a_way_back(name, value):
    app = finished()
    address, ending = link_of(app), text_of(app)
    run(control(app, name).set_value(value)) if name else tap(app, "new")
    assert "Review" not in text_of(app)
    assert not complaints(app)
    assert pads(app)["Moves"][-1]["label"] == "Back to the last game"
    tap(app, "resume")
    assert (link_of(app), text_of(app)) == (address, ending)


def test_a_game_waits_while_the_rules_are_changed_on_another_page():
    app = tap(visit("play", mode="real"), "3", "4")
    run(control(follow_link(app, "histogram"), "target").set_value(30))
    follow_link(app, "play")
    assert (link_of(app), complaints(app)) == ({"target": "30", "mode": "real"}, "")
    assert scores(tap(app, "resume"))["This turn"] == "9"


def test_six_named_players_get_labelled_advice_and_their_names_stay_text():
    app = visit("play", mode="real", players=6, name1="**Ann**", name2="Bo", name3="Bo")
    assert list(scores(app))[:4] == [r"\*\*Ann\*\*", "Bo", "Bo (3)", "Player 4"]
    tap(app, "5", "hold", "0", "3")
    assert "Bo (3): Roll" in text_of(app)
    assert "pproximate" in text_of(app)
    assert not complaints(app)


def test_two_dice_are_entered_by_their_sum():
    keys = pads(visit("play", mode="real", die="two-dice"))["The throw"]
    assert {key["shortcut"]: key["label"] for key in keys}.items() >= {"1": "Bust", "10": "+10", "4": "+4"}.items()
