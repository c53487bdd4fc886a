"""The Play page."""

import re
from itertools import count

import pytest
import streamlit as st

from engine import TooLarge, pig
from ui import meanwhile
from ui.hosting import cached
from ui.table import own_dice

from .driver import answer_of, complaints, control, follow_link, link_of, pads, press, run, tap, text_of, unfold, visit


def scores(app):
    return {metric.label: metric.value for metric in app.metric}


def drawn(app):
    """The faces in each row of throws, by the words that a screen reader is given for it."""
    return {key["name"]: key["dice"] for key in pads(app)["The latest turns"] if "throws" in key["look"]}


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
    app = visit("play", mode="real", moves="pig~0.0~5.h.3", unfolded=["Correct a score or the turn"])
    for score in (7, 8, 9):
        run(control(app, "correct1").set_value(score))
    assert link_of(app)["moves"] == "pig~0.0~5.h.3._9-0-1"
    assert link_of(run(control(app, "correct1").set_value(6)))["moves"] == "pig~0.0~5.h.3"
    run(control(app, "on_turn").set_value("0"))
    assert scores(tap(app, "hold")) == {"Player 1": "10", "Player 2": "0", "This turn": "0"}


def test_the_longest_game_keeps_its_keys_with_the_computer_on_move():
    app = visit("play", seat="second", seed=1, moves="pig~0.0~" + ".".join("0" * 3_000))
    assert [row.partition(":")[0] for row in drawn(app)] == ["Computer", "You"]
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
    games = [link_of(tap(app, *["roll"] * 6))["moves"] for app in (one, reloaded, other)]
    assert games[0] == games[1] != games[2]


@pytest.mark.usefixtures("seeds_from_100")
def test_a_computer_that_is_given_the_first_move_makes_it():
    app = run(control(visit("play"), "seat").set_value("second"))
    assert next(iter(drawn(app))).startswith("Computer: ")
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


@pytest.mark.parametrize(
    ("moves", "rows"),
    [
        ("pig~0.0~", {"A die, not yet thrown": [5]}),
        ("pig~0.0~1.h.3.5.h.2.0", {"Player 1: +3, Bust": [3, 1], "Player 2: +4, +6, held 10": [4, 6]}),
        ("pig~0.0~3._0-0-1", {"Player 2: +4": [4]}),
        ("safe_first_throw-1~0.0~0.1", {"Player 1: Bust (thrown again), +2": [1, 2]}),
        ("sides-8.bust-3~0.0~7.1.0", {"Player 1: +8, +1, Bust": [8, 1, 3]}),
        ("bust-1,2~0.0~1.0", {"Player 1: +3, Bust": []}),
    ],
)
def test_the_latest_turns_are_drawn_as_faces_where_those_are_known(moves, rows):
    assert drawn(visit("play", mode="real", moves=moves)) == rows


def test_the_story_is_folded_until_it_is_wanted_or_the_game_ends():
    app = tap(visit("play", mode="real", target=10), "1", "hold")
    assert not app.get("vega_lite_chart")
    assert not app.dataframe
    unfold(app, "The game so far", "Every move")
    assert len(app.get("vega_lite_chart")) == 1
    assert app.dataframe[0].value.what.tolist() == ["+2", "held 2"]
    ended = visit("play", **link_of(tap(app, "5", "5", "hold")))
    assert len(ended.get("vega_lite_chart")) == 1
    assert ended.dataframe[0].value.columns[0] == "cost"


def test_a_solo_game_is_placed_among_the_games_of_best_play():
    """Any first throw but a 1 reaches 2, so a game takes more than two turns once in 36."""
    app = visit("play", mode="solo", target=2, moves="target-2~0~0.3.h", unfolded=["Every move"])
    assert "2 turns: quicker than 3% of games of best play (exact)." in text_of(app)
    figures = {"Best play": "1.20", "Luck of the dice": "+0.80", "Own mistakes": "+0.00"}
    assert scores(app) == {"Turn": "2", "Score": "4", "This turn": "0"} | figures
    assert drawn(app) == {"Turn 1: Bust": [1], "Turn 2: +4, held 4": [4]}
    assert app.dataframe[0].value.luck.tolist() == pytest.approx([1, -0.2, 0])
    assert len(app.get("vega_lite_chart")) == 1


def test_a_solo_mistake_is_priced_in_turns():
    """To roll with the game won risks a sixth of a new game, which takes 1.2 turns."""
    link = {"mode": "solo", "target": 2, "hint": 1}
    advice = "Hold: this game then takes 1.00 turns on average (exact). Rolling now would add 0.20."
    assert advice in text_of(visit("play", **link, moves="target-2~0~3"))
    app = visit("play", **link, moves="target-2~0~3.3.h")
    assert (scores(app)["Own mistakes"], scores(app)["Luck of the dice"]) == ("+0.20", "-0.40")
    assert app.dataframe[0].value.iloc[0, :3].tolist() == [pytest.approx(0.2), "roll", "hold"]


@pytest.mark.parametrize("rules", [{}, {"die": "two-dice", "last_turn": 1}, {"minimum_bank": 9, "safe_first_throw": 1}])
def test_a_solo_game_lives_in_its_link_and_has_undo_and_new_game(rules):
    app = visit("play", mode="solo", target=20, seed=1, hint=1, **rules)
    while "Review" not in text_of(app):
        tap(app, "roll", "roll", "roll", "hold")
    ending = text_of(app)
    assert (text_of(visit("play", **link_of(app))), complaints(app)) == (ending, "")
    assert "keeps the rules" not in ending
    assert (scores(tap(app, "new"))["Turn"], link_of(app)["seed"]) == ("1", "2")
    assert text_of(tap(visit("play", **link_of(app)), "undo")) == ending
    assert "Review" not in text_of(tap(app, "undo", "undo"))


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("pig~0.0~3", "one score"), ("pig~90~3", "of 0"), ("pig~0~_9-0", "no corrections"), ("3.h", "not the record")],
)
def test_a_bad_solo_game_in_a_link_is_explained(moves, cause):
    assert cause in complaints(visit("play", mode="solo", moves=moves))


def test_three_games_wait_for_each_other_in_any_order_and_a_released_link_keeps_its_two():
    games = {"computer": "pig~0.0~1", "real": "pig~0.0~2", "solo": "pig~0~3"}
    app = visit("play", mode="real", seed=1, moves=games["real"], other_mode=f"moves={games['computer']}")
    run(control(app, "mode").set_value("solo"))
    app = visit("play", **link_of(app), moves=games["solo"])
    for mode in ("computer", "real", "solo", "real", "computer", "solo"):
        run(control(app, "mode").set_value(mode))
        assert (link_of(app)["moves"], complaints(app)) == (games[mode], "")


@pytest.mark.parametrize(
    ("mode", "moves"),
    [
        ("computer", "pig~0.0~1"),
        ("real", "pig~0.0~1.h"),
        ("real", "target-2~0.0~1.1.h"),
        ("solo", "pig~0~1"),
        ("solo", "target-2~0~1.1.h"),
    ],
)
def test_a_class_that_is_guessing_gets_no_advice_and_no_chance_until_it_asks(mode, moves):
    app = visit("play", mode=mode, moves=moves, hint=1, reveal=0)
    assert not re.search(r"\d\.\d|%|until", text_of(app))
    assert not app.get("vega_lite_chart")
    assert "Every move" not in [fold.label for fold in app.expander]
    assert re.search(r"\d\.\d", text_of(press(app, "show_answer")))


@pytest.mark.parametrize("mode", ["computer", "solo", "real"])
def test_the_line_of_rules_names_a_last_turn_only_where_somebody_can_answer(mode):
    text = text_of(visit("play", mode=mode, last_turn=1, target=12))
    assert ("Play to 12." if mode == "solo" else "Play to 12, with a last turn to answer.") in text
