"""The Play page."""

from itertools import count

import pytest
import streamlit as st

from engine import TooLarge, pig
from ui import meanwhile
from ui.hosting import cached
from ui.table import own_dice

from .driver import answer_of, complaints, control, follow_link, link_of, pads, run, tap, text_of, visit


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def finished(**parameters):
    app = visit("play", target=40, seed=1, **parameters)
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
    restarted, fresh = (
        tap(visit("play", seat=seat, seed=1), "new", "roll"),
        tap(visit("play", seat=seat, seed=2), "roll"),
    )
    assert link_of(restarted)["seed"] == "2"
    assert text_of(restarted) == text_of(fresh)


def test_real_dice_are_entered_and_a_mistake_is_priced():
    app = tap(visit("play", mode="real", target=10), "1", "hold", "5", "5", "hold")
    assert "Player 2 wins, 12 to 2" in text_of(app)
    assert app.dataframe[0].value[["player", "played", "best"]].values.tolist() == [["Player 1", "hold", "roll"]]


def test_a_released_link_keeps_its_game_when_the_rules_are_changed():
    released = {"mode": "real", "target": 10, "moves": "0e849056-3.h.2"}
    assert "other rules" in complaints(visit("play", **released | {"target": 50}))
    app = visit("play", **released)
    assert link_of(app)["moves"] == released["moves"], "arriving adds nothing to the browser's history"
    run(control(app, "target").set_value(50))
    assert (link_of(app)["moves"], complaints(app)) == ("target-10~0.0~3.h.2", "")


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


def test_another_seat_starts_a_new_game_and_leaves_a_way_back():
    app = finished()
    address, ending = link_of(app), text_of(app)
    run(control(app, "seat").set_value("second"))
    assert "Review" not in text_of(app)
    assert pads(app)["Moves"][-1]["label"] == "Back to the last game"
    app = tap(visit("play", **link_of(app)), "resume")
    assert (link_of(app), text_of(app)) == (address, ending)


def test_each_mode_keeps_its_own_game_and_its_own_last_game():
    app = tap(visit("play", seed=1), "roll", "hold")
    first = scores(app)
    second = scores(tap(app, "new", "roll"))
    run(control(app, "mode").set_value("real"))
    assert scores(tap(app, "resume", "5", "new", "3"))["This turn"] == "4"
    app = run(control(visit("play", **link_of(app)), "mode").set_value("computer"))
    assert scores(app) == second
    assert scores(tap(app, "undo", "resume")) == first
    assert scores(run(control(app, "mode").set_value("real")))["This turn"] == "4"


def test_a_game_keeps_its_rules_and_players_when_they_are_changed_here_or_on_another_page():
    app = tap(visit("play", mode="real", target=30), "3", "4")
    run(control(app, "players").set_value("3"))
    run(control(follow_link(app, "histogram"), "target").set_value(5))
    follow_link(app, "play")
    assert (scores(app), complaints(app)) == ({"Player 1": "0", "Player 2": "0", "This turn": "9"}, "")
    assert "keeps the rules and players" in text_of(app)
    assert "Review" not in text_of(tap(app, "hold"))
    assert "Player 1 wins, 6 to 0" in text_of(tap(app, "new", "5", "hold"))
    assert "Player 3" in scores(app)


def test_the_computers_opening_turn_does_not_fix_the_rules():
    app = run(control(visit("play", seat="second", seed=1), "target").set_value(30))
    assert text_of(app) == text_of(visit("play", seat="second", seed=1, target=30))


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("pig~3.h", "not a game of Pig"),
        ("colour-3~0.0~3", "A rule must be one of"),
        ("pig~0.100~3", "from 0 to 99"),
        ("pig~0.0.0~3", "from 2 to 2"),
        ("pig~0.0~h", "starts with a throw"),
        ("pig~0.0~_5-0", "not a correction of 2 scores"),
        ("pig~0.0~" + "0." * 3_001, "at most 3,000 moves"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_game_in_a_link_is_explained(moves, cause):
    assert cause in complaints(visit("play", moves=moves))


def test_every_key_that_ends_a_turn_counts_a_double_tap_once():
    real, own = pads(visit("play", mode="real")), pads(visit("play"))
    assert [key["once"] for key in real["The throw"]] == [True, False, False, False, False, False]
    assert [key["tap"] for key in own["Moves"] if key["once"]] == ["roll", "hold", "new"]


def test_undo_leads_back_to_a_records_own_start():
    app = tap(visit("play", mode="real", moves="pig~40.50~3"), "undo")
    assert (
        scores(app) == scores(visit("play", **link_of(app))) == {"Player 1": "40", "Player 2": "50", "This turn": "0"}
    )


def test_the_steps_of_one_box_are_one_correction_and_the_turn_can_change_hands():
    app = visit("play", mode="real", moves="pig~0.0~5.h.3")
    for score in (7, 8, 9):
        run(control(app, "correct1").set_value(score))
    assert link_of(app)["moves"] == "pig~0.0~5.h.3._9-0-1"
    assert link_of(run(control(app, "correct1").set_value(6)))["moves"] == "pig~0.0~5.h.3"
    run(control(app, "on_turn").set_value("0"))
    assert scores(tap(app, "hold")) == {"Player 1": "10", "Player 2": "0", "This turn": "0"}


def test_the_longest_game_keeps_its_keys_with_the_computer_on_move():
    app = visit("play", seat="second", seed=1, moves="pig~0.0~" + ".".join("0" * 3_000))
    assert "Computer: " in text_of(app)
    assert link_of(tap(app, "new"))["restarted"] == "1"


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


@pytest.fixture
def seeds_from_100(monkeypatch):
    monkeypatch.setattr(own_dice, "draw", count(100).__next__)


def go_back(app, address):
    app.query_params.clear()
    app.query_params.update(address)
    return run(app)


def test_seeds_are_drawn_afresh():
    assert len({own_dice.draw() for _ in range(20)}) > 15


@pytest.mark.usefixtures("seeds_from_100")
@pytest.mark.parametrize("seat", ["first", "second"])
def test_each_visit_has_its_own_dice_and_its_link_keeps_them(seat):
    one, other = visit("play", seat=seat), visit("play", seat=seat)
    assert link_of(one) == {"seat": seat}, "arriving adds nothing to the browser's history"
    assert text_of(one) == text_of(other), "and so shows no throw"
    assert (link_of(tap(one, "roll"))["seed"], link_of(tap(other, "roll"))["seed"]) == ("100", "101")
    reloaded = visit("play", **link_of(one))
    games = [text_of(tap(app, *["roll"] * 6)) for app in (one, reloaded, other)]
    assert games[0] == games[1] != games[2]


@pytest.mark.usefixtures("seeds_from_100")
def test_a_computer_that_is_given_the_first_move_makes_it():
    app = run(control(visit("play"), "seat").set_value("second"))
    assert "Computer: " in text_of(app)
    assert text_of(visit("play", **link_of(app))) == text_of(app)


@pytest.mark.usefixtures("seeds_from_100")
@pytest.mark.parametrize("taps", [["roll"] * 4, ["undo", "undo", "roll"], ["new", "roll"]])
def test_a_link_with_moves_and_no_seed_has_the_dice_of_seed_1(taps):
    moves = link_of(tap(visit("play", seed=1), "roll"))["moves"]
    assert link_of(tap(visit("play", moves=moves), *taps)) == link_of(tap(visit("play", moves=moves, seed=1), *taps))


def test_a_typed_seed_of_1_is_kept_like_any_other():
    app = run(control(visit("play"), "seed").set_value(1))
    assert link_of(app) == {"seed": "1"}


def seed_that_busts_after_a_winning_throw():
    """In a game to 2, any first throw but a 1 is enough to win."""
    games = ((seed, pig.Game(pig.Rules(2)).roll(seed)) for seed in count())
    return next(seed for seed, game in games if game.turn_total and game.roll(seed).mover == 1)


def test_a_review_says_that_a_bust_was_undone_even_after_a_reload():
    settings = {"target": 2, "seed": seed_that_busts_after_a_winning_throw()}
    app = tap(visit("play", **settings), "roll", "roll", "undo")
    app = tap(visit("play", **link_of(app)), "hold")
    for page in (app, visit("play", **link_of(app))):
        assert "You win" in text_of(page)
        assert "A throw was taken back in turn 1," in text_of(page)
    assert "taken back" not in text_of(tap(visit("play", **settings), "roll", "hold", "undo", "hold"))


def test_undoing_a_whole_game_does_not_hide_that_its_throws_were_seen():
    app = tap(visit("play", target=2, seed=seed_that_busts_after_a_winning_throw()), "roll", "roll", "undo", "undo")
    assert "A throw was taken back in turn 1," in text_of(tap(visit("play", **link_of(app)), "roll", "hold"))


def test_a_review_says_that_the_back_button_took_a_bust_back():
    app = tap(visit("play", target=2, seed=seed_that_busts_after_a_winning_throw()), "roll")
    before_the_bust = link_of(app)
    go_back(tap(app, "roll"), before_the_bust)
    assert link_of(app) == before_the_bust
    assert "A throw was taken back in turn 1," in text_of(tap(app, "hold"))


def test_with_real_dice_a_review_names_undone_busts_and_not_corrected_keys():
    app = visit("play", mode="real", target=10)
    assert "taken back" not in text_of(tap(app, "4", "undo", "5", "5", "hold"))
    tap(app, "new", "5", "0", "undo", "5", "0", "undo", "hold")
    assert "Throws were taken back in turn 1," in text_of(app)


def test_no_advice_is_shown_while_the_game_is_being_solved(monkeypatch):
    app = tap(visit("play", mode="real", target=30), "3")
    assert "Roll until" in text_of(app)
    monkeypatch.setattr(cached, "is_ready", lambda *_: False)
    assert "Roll until" in text_of(tap(app, "3")), "a solution that is not remembered still gives advice"
    monkeypatch.setattr(meanwhile, "solve_and_redraw", lambda *_: st.stop())
    assert answer_of(tap(app, "3")).endswith("This turn: 12\nNo advice until the game is solved.")


def test_a_game_that_cannot_be_solved_has_no_advice_and_keeps_its_score(monkeypatch):
    def refuse(*_, **__):
        raise TooLarge("This game is too large.")

    monkeypatch.setattr(pig, "quick_race", refuse)
    app = tap(visit("play", mode="real"), "3", "hold")
    assert scores(app)["Player 1"] == "4"
    assert "No advice: this game cannot be solved here." in text_of(app)
    assert complaints(app) == "This game is too large."
