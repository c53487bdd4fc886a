import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, TooLarge, cant_stop
from engine.cant_stop import Game, Play, Position, Rules, Stop, Throw
from engine.record import Correction, Record
from tests.engine.cant_stop.positions import boards, positions
from ui import meanwhile
from ui.cant_stop import edits
from ui.cant_stop.examples import EXAMPLES
from ui.cant_stop.notation import GAME
from ui.hosting import cached
from ui.table import own_dice

from .driver import answer_of, complaints, control, folds, link_of, pads, press, run, tap, text_of, unfold, visit

SMALL = {"sides": "3", "shortest": "1"}
LATE_GAME = "2:1 3:3 4:5 5:7 6:11 7:10 8:11 9:7 10:5 11:4 12:2"
VIEWS = ["advisor", "odds", "newton", "strategies"]


def advisor(**link):
    """With its options unfolded."""
    return visit("cant_stop", unfolded=["The options"], **link)


def table(app):
    """The view's own, which may be folded."""
    holders = [label for label, _ in folds(app) if label in ("The options", "Every step", "As a table")]
    return unfold(app, *holders).dataframe[0].value


def test_the_real_board_gets_a_labelled_heuristic_with_error_bars():
    app = visit("cant_stop", markers="6:2 7:1 8:1", playouts=10)
    text = text_of(app)
    assert "The heuristic's advice: Roll." in text
    assert "Bust risk: 8%" in text
    assert "Simulated: 10 games, seed 1, 95% interval" in text
    assert "The Rule of 28 counts 12 and says roll." in text
    assert (app.dataframe[0].value["± (95%)"] > 0).all()


def test_a_stored_link_keeps_its_meaning():
    app = advisor(sides=3, shortest=2, step=2, progress="4:2", markers="3:1 5:2", dice="1 1 2 3")
    solution = cant_stop.solve(cant_stop.Rules(3, 2))
    moves = solution.advise(Position({4: 2}, {3: 1, 5: 2}), (1, 1, 2, 3))
    assert app.dataframe[0].value["Turns (exact)"].tolist()[:-1] == [move.value for move in moves]
    assert f"Best play: Play {' and '.join(map(str, moves[0].columns))}" in text_of(app)
    assert not complaints(app)


def test_a_late_game_is_exact_unless_the_heuristic_is_asked_for():
    app = advisor(progress=LATE_GAME)
    assert "Best play finishes in" in text_of(app)
    assert "turns to go (estimated)" in text_of(run(control(app, "values").set_value("heuristic")))


def test_a_slow_exact_answer_is_offered(monkeypatch):
    monkeypatch.setattr("ui.cant_stop.planners.QUICK_SECONDS", 0)
    app = advisor(progress=LATE_GAME)
    assert "turns to go (estimated)" in text_of(app)
    assert "Best play finishes in" in text_of(run(app.button(key="solve_exactly").click()))


def test_an_exact_answer_out_of_reach_is_refused_and_the_heuristic_answers():
    app = visit("cant_stop", values="exact", playouts=10)
    assert "Too many positions can follow" in complaints(app)
    assert "turns to go (estimated)" in text_of(app)


def dice(faces):
    return [f"die {face}" for face in faces]


def looks(app, title):
    return {key["tap"]: key["look"] for key in pads(app)[title] if key["tap"]}


def record_of(app):
    return GAME.read_from(link_of(app))


def box(app, name):
    if not app.text_input:
        unfold(app, "Type the position")
    return control(app, name)


def boxes(app):
    """The progress, the markers and the dice, as the Advisor shows them."""
    return tuple(box(app, name).value for name in ("progress", "markers", "dice"))


def reload(app):
    return visit("cant_stop", **link_of(app))


def type_in(app, name, text):
    return run(box(app, name).set_value(text))


def slide(app, name, value):
    return run(control(app, name).set_value(value))


def toasts(app):
    return " ".join(toast.value for toast in app.toast)


def test_taps_play_a_game():
    app = tap(visit("cant_stop", **SMALL), *dice("1133"))
    assert link_of(app) == SMALL | {"game": "3-1-2___~1.1.3.3"}
    assert looks(app, "The throw") == {"play 4 4": "primary", "play 2 6": ""}
    assert boxes(tap(app, "play 2 6", "play 4 4")) == ("", "2:1 6:1", "")
    assert boxes(tap(app, "stop", "stop")) == ("2:1 6:1", "", "")
    assert "Bust." in text_of(tap(app, *dice("1111"), "stop"))
    assert boxes(tap(app, "next", "next")) == ("2:1 6:1", "", "")
    assert "Play 3, then stop and win." in text_of(tap(app, *dice("1212"), "play 3 3", *dice("1211")))
    assert "The game is won in 3 turns" in text_of(tap(app, "stop", *dice("12")))
    assert link_of(app) == SMALL | {"game": "3-1-2___~1.1.3.3.p2-6.s.1.1.1.1.p.1.2.1.2.p3-3.1.2.1.1.a3.s"}
    assert boxes(tap(app, "new")) == ("", "", "")
    assert control(app, "sides").value == 3


def test_going_on_from_a_whole_throw_makes_the_advised_play_and_one_undo_takes_back_both():
    advised = cant_stop.Heuristic(settle=True).advise(Position(), (1, 3, 4, 6))[0].position
    markers = cant_stop.write_heights(advised.markers)
    app = tap(visit("cant_stop"), *dice("13462"))
    assert boxes(app) == ("", markers, "2")
    assert "Tap 3 more dice." in text_of(app)
    app = reload(app)
    assert boxes(tap(app, "undo")) == ("", "", "1 3 4 6")
    assert boxes(tap(app, "stop")) == (markers, "", "")
    assert boxes(tap(app, "undo", "undo")) == ("", "", "1 3 4")
    busted = tap(visit("cant_stop", progress="7:2", markers="6:1 7:3 8:1"), *dice("11115"))
    assert boxes(busted) == ("7:2", "", "5")


def test_a_solution_serves_the_rest_of_its_game(monkeypatch):
    app = visit("cant_stop", progress=LATE_GAME)
    monkeypatch.setattr("engine.cant_stop.solver.solve_table", None)
    assert "(exact)" in text_of(tap(app, "cell 3 4"))
    assert "3:4" in boxes(app)[0]


def test_a_released_link_is_the_start_of_the_record():
    link = SMALL | {"progress": "4:2", "markers": "3:1", "dice": "1123", "thrown": "app", "app_dice": "1"}
    app = visit("cant_stop", unfolded=["Type the position"], **link, dice_seed=7, throws=5)
    assert "The app threw 1 1 2 3." in text_of(app)
    record = record_of(tap(app, "throw"))
    assert record.start == Game(Rules(3, 1), Position({4: 2}, {3: 1}), (1, 1, 2, 3))
    assert record.now.dice == cant_stop.throw(Rules(3, 1), 7, 5)
    assert not link_of(app).keys() & {"progress", "markers", "dice"}
    assert "The app threw 1 1 2 3." in text_of(tap(app, "undo"))
    assert boxes(tap(app, "undo", "new", "undo")) == ("4:2", "3:1", "1123")


def test_a_released_link_with_half_a_throw_plays_on():
    assert boxes(tap(visit("cant_stop", **SMALL, dice="11"), *dice("33"), "play 4 4")) == ("", "4:2", "")


def test_the_apps_dice_are_named_and_never_replace_the_visitors():
    app = visit("cant_stop", dice="3344")
    assert "throw" not in looks(app, "Dice")
    run(control(app, "app_dice").set_value(True))
    assert link_of(tap(app, "throw"))["dice"] == "3344"
    assert "The app threw" not in text_of(app)
    _, _, thrown = boxes(tap(app, "play 7 7", "throw"))
    assert f"The app threw {thrown}." in text_of(app)
    assert f"The app threw {thrown}." in text_of(tap(app, "cell 2 1"))
    assert "The app threw" not in text_of(type_in(app, "dice", "4321"))


def test_each_visit_has_its_own_dice_and_a_reload_or_undo_throws_them_again(monkeypatch):
    monkeypatch.setattr(own_dice, "draw", count(100).__next__)

    def throws(app):
        return [record_of(tap(app, "throw")).now.dice for _ in range(3)]

    def under_seed_100(first):
        return [cant_stop.throw(Rules(), 100, earlier) for earlier in range(first, first + 3)]

    app, other = visit("cant_stop", app_dice=1), visit("cant_stop", app_dice=1)
    assert link_of(app) == {"app_dice": "1"}
    assert under_seed_100(0) == throws(app) != throws(other)
    reloaded = reload(app)
    assert under_seed_100(3) == throws(app) == throws(reloaded) == throws(tap(app, "undo", "undo", "undo"))
    assert throws(tap(app, "new")) == under_seed_100(6)
    assert throws(tap(app, "undo", "undo", "undo", "resume")) == under_seed_100(6)


def test_only_a_throw_of_the_apps_is_marked_when_it_is_taken_back():
    app = tap(visit("cant_stop", **SMALL, dice_seed=1), *dice("1133"), "undo", "die 3", "play 4 4")
    assert record_of(app).taken_back == set()
    assert record_of(tap(app, "throw", "undo")).taken_back == {5}


def test_going_back_in_the_browser_from_a_throw_of_the_apps_is_marked_too():
    app = visit("cant_stop", **SMALL, markers="4:1", dice_seed=1)
    earlier = link_of(app)
    tap(app, "throw").query_params.clear()
    app.query_params.update(earlier)
    assert record_of(tap(run(app), "stop")).taken_back == {0}


def test_the_page_and_its_advice_say_that_the_game_is_solitaire():
    text = text_of(visit("cant_stop", markers="6:2 7:1 8:1"))
    assert "Solitaire: finish three columns" in text
    assert "Solitaire: Roll." in text


def test_there_is_no_verdict_while_a_position_is_being_solved(monkeypatch):
    monkeypatch.setattr(cached, "is_ready", lambda *_: False)
    monkeypatch.setattr(meanwhile, "solve_and_redraw", lambda *_: None)
    app = visit("cant_stop", progress=LATE_GAME, dice="1346")
    assert "No advice until the game is solved." in text_of(app)
    assert looks(app, "The throw") == {}
    assert "The options" not in dict(folds(app))


def test_a_solve_that_is_refused_leaves_the_heuristic_and_says_so(monkeypatch):
    def refuse(*_, **__):
        raise TooLarge("There is too little memory.")

    monkeypatch.setattr(cant_stop, "solve", refuse)
    app = visit("cant_stop", progress=LATE_GAME, values="exact")
    assert "Too many positions can follow" in complaints(app)
    assert "turns to go (estimated)" in text_of(app)


@pytest.mark.parametrize("values", ["auto", "heuristic"])
def test_it_says_when_stopping_wins(values):
    app = visit("cant_stop", progress=LATE_GAME, markers="3:5", values=values)
    assert "Stop and win.\n" in text_of(app)
    assert looks(app, "The turn")["stop"] == "primary"


@pytest.mark.parametrize("progress", ["", "6:5 7:4", LATE_GAME])
def test_a_board_has_one_figure_in_the_advisor_and_in_newton(progress):
    in_newton = re.search(r"this anchor: (\d+\.\d+)", text_of(visit("cant_stop", view="newton", progress=progress)))
    assert f"{float(in_newton[1]):.3f} turns to go" in text_of(visit("cant_stop", progress=progress))


def test_the_advisor_simulates_only_on_request():
    app = advisor(progress="6:10 7:12 8:10", markers="6:11")
    assert "Simulated:" not in text_of(app)
    assert "Simulated: 10 games" in text_of(run(app.button(key="simulate").click()))
    assert "Simulated:" not in text_of(tap(app, "die 3"))


def in_mid_game(**link):
    return tap(visit("cant_stop", values="heuristic", **link), *dice("2245"), "play 4 9", "stop", *dice("3446"))


def test_new_game_is_undone_after_a_reload_or_by_its_own_key():
    app = in_mid_game()
    game = link_of(app)
    assert list(looks(app, "Game")) == ["new"]
    assert boxes(tap(app, "new", "new")) == ("", "", "")
    assert link_of(tap(reload(app), "undo")) == game
    assert list(looks(tap(app, "die 1", "undo", "undo"), "Game")) == ["new", "resume"]
    assert boxes(app) == ("", "", ""), "one Undo too many does not enter the last game"
    assert link_of(tap(app, "resume")) == game


def test_the_examples_keep_the_game_for_undo():
    app = in_mid_game()
    game = link_of(unfold(app, "The options"))
    for name, opening in {"Late game": "Best play:", "Middle game": "advice:", "Small board": "Best play:"}.items():
        assert record_of(press(app, name)) == Record(EXAMPLES[name])
        assert opening in text_of(slide(app, "values", "auto"))
        assert not complaints(app)
    assert link_of(tap(reload(app), "undo")) == game
    assert link_of(tap(app, "stop", "undo", "resume")) == game


def test_an_example_on_an_empty_board_survives_the_slider_and_can_be_undone():
    app = press(visit("cant_stop"), "Small board")
    assert boxes(slide(slide(app, "sides", 3), "sides", 4)) == ("", "", "1 2 3 4")
    assert link_of(tap(app, "undo")) == {}


def test_a_smaller_board_takes_off_what_no_longer_fits_and_undo_brings_it_back():
    app = slide(visit("cant_stop", progress="4:2 9:3", markers="7:9", dice="1346", values="heuristic"), "sides", 4)
    assert boxes(app) == ("4:2", "7:4", "")
    assert complaints(app) == ""
    app = reload(app)
    assert boxes(tap(app, "undo")) == ("4:2 9:3", "7:9", "1 3 4 6")
    assert control(app, "sides").value == 6


def test_moving_the_sliders_back_restores_the_game():
    app = in_mid_game()
    game = link_of(app)
    slide(slide(app, "sides", 3), "shortest", 1)
    app = reload(app)
    assert boxes(slide(app, "sides", 5)) == ("4:1 9:1", "", "")
    assert link_of(slide(slide(app, "shortest", 3), "sides", 6)) == game


def test_an_empty_board_needs_only_its_sizes():
    assert link_of(slide(visit("cant_stop", view="odds"), "sides", 4)) == {"view": "odds", "sides": "4"}


def test_a_correction_erases_no_move_and_undo_takes_back_only_the_last():
    app = in_mid_game()
    moves = record_of(app).events
    type_in(tap(app, "cell 2 1"), "markers", "5=2")
    assert record_of(app).events[:-2] == moves
    assert boxes(app) == ("2:1 4:1 9:1", "5=2", "3 4 4 6")
    app = reload(app)
    assert boxes(tap(app, "undo")) == ("2:1 4:1 9:1", "", "3 4 4 6")
    assert record_of(tap(app, "undo")).events == moves


def test_typed_dice_are_a_throw_unless_they_replace_one():
    app = type_in(visit("cant_stop", **SMALL), "dice", "⚀⚀⚂⚂")
    assert record_of(app).events == (Throw((1, 1, 3, 3)),)
    assert isinstance(record_of(type_in(app, "dice", "1122")).events[-1], Correction)
    assert boxes(tap(app, "undo"))[2] == "1 1 3 3"
    assert link_of(tap(app, "undo")) == SMALL


@pytest.mark.parametrize(("name", "slip"), [("progress", "4:1 9;"), ("markers", "4:1"), ("dice", "34467")])
def test_a_slip_stays_in_its_box_whatever_else_moves(name, slip):
    app = in_mid_game()
    game = link_of(app)
    assert complaints(type_in(app, name, slip))
    assert link_of(tap(app, "die 1", "stop", "cell 2 1")) == game | {name: slip}
    assert toasts(app)
    slide(slide(app, "step", 1), "step", 2)
    assert control(app, name).value == control(reload(app), name).value == slip
    assert link_of(tap(app, "undo")) == game


def test_typed_progress_waits_for_the_marker_that_it_passes():
    app = type_in(visit("cant_stop", view="newton", **SMALL, markers="3:1 4:2"), "progress", "4:3")
    assert not complaints(app)
    assert "The marker in column 4 is at 2" in complaints(slide(app, "view", "advisor"))
    assert boxes(app) == ("4:3", "3:1 4:2", "")
    assert record_of(type_in(app, "markers", "3:1")).now.position == Position({4: 3}, {3: 1})
    assert not complaints(app)


def test_the_other_views_see_the_present_position():
    link = link_of(tap(visit("cant_stop", **SMALL), *dice("1133"), "play 2 6", "stop", *dice("1222"), "play 3 4"))
    solution = cant_stop.solve(Rules(3, 1))
    anchor, now = Position({2: 1, 6: 1}), Position({2: 1, 6: 1}, {3: 1, 4: 1})
    assert "A throw advances in 3 or 4 " in text_of(visit("cant_stop", view="odds", **link))
    assert f"anchor: {solution.value(anchor):.6f}" in text_of(visit("cant_stop", view="newton", **link))
    assert f"Optimal play takes {solution.value(now):.4f}" in text_of(
        visit("cant_stop", view="strategies", games=10, **link)
    )


def test_taps_on_the_board_add_up():
    app = tap(visit("cant_stop"), "cell 6 3", "cell 7 4", "cell 2 3", "piece", "cell 7 6", "cell 9 1", "cell 2 9")
    assert boxes(app) == ("2:3 6:3 7:4", "7:6 9:1", "")
    cells = looks(app, "The board")
    assert [cells[f"cell 7 {height}"] for height in (4, 5, 6, 7)] == ["kept", "marked", "marked", "empty"]
    assert (cells["cell 2 1"], len(cells)) == ("finished", 83)


@pytest.mark.parametrize(
    ("piece", "cell", "reason"),
    [
        ("marker", "cell 7 3", "above the progress kept, which is at 4 in column 7"),
        ("marker", "cell 10 2", "All three markers are on the board"),
        ("progress", "cell 7 6", "below the marker, which is at 6 in column 7"),
        ("progress", "cell 3 5", "there can be no markers"),
    ],
)
def test_a_tap_that_would_move_another_piece_is_refused(piece, cell, reason):
    link = {"progress": "2:3 7:4 12:3", "markers": "4:1 7:6 9:1", "click": piece, "values": "heuristic"}
    app = tap(visit("cant_stop", **link), cell)
    assert reason in toasts(app)
    assert link_of(app) == link


@given(st.data())
def test_a_tap_changes_only_the_piece_that_was_tapped(data):
    rules = data.draw(boards)
    game = Game(rules, data.draw(positions(rules)), dice=(1, 2))
    column = data.draw(st.sampled_from(rules.columns))
    height = data.draw(st.integers(1, rules.length(column)))
    for piece, edit in {"progress": edits.with_progress, "markers": edits.with_marker}.items():
        pieces = {"progress": dict(game.position.progress), "markers": dict(game.position.markers)}
        if pieces[piece].pop(column, None) != height:
            pieces[piece][column] = height
        try:
            wanted = replace(game, position=Position(**pieces))
        except InvalidInput:
            with pytest.raises(InvalidInput):
                edit(game, column, height)
        else:
            assert edit(game, column, height) == wanted


def test_keys_that_end_a_throw_or_a_turn_count_once_and_new_game_keeps_to_its_own_pad():
    links = [{"dice": "1133", "app_dice": 1}, {"progress": "2:1", "dice": "1111"}, {"dice": "11"}]
    links.append({"progress": "2:1 3:3 6:1"})
    once = {}
    for link in links:
        drawn = pads(visit("cant_stop", **SMALL, **link))
        keys = [key for title in ("The throw", "Dice", "The turn") for key in drawn[title] if key["tap"]]
        once |= {key["tap"].split()[0]: key["once"] for key in keys}
        shortcuts = [key["shortcut"] for key in keys + drawn["Game"] if key["shortcut"]]
        assert len(shortcuts) == len(set(shortcuts))
    assert {name for name in once if once[name]} == {"play", "throw", "stop", "next"}
    assert {name for name in once if not once[name]} == {"die", "undo", "piece"}


@pytest.mark.parametrize("seed", range(3))
def test_random_taps_corrections_undos_and_reloads_agree_with_the_record(seed):
    """The page is held to a plain stack of games, one for each thing that the visitor did."""
    chance, rules = random.Random(seed), Rules(3, 2)
    solution = cant_stop.solve(rules)
    app = visit("cant_stop", sides=3, shortest=2, dice_seed=seed)
    stack, corrections = [Game(rules)], set()

    def going_on(game):
        if not game.has_whole_throw:
            return game
        return game.after(Play(() if game.is_bust else solution.choose(game.position, game.dice)))

    def legal_moves(game):
        if game.is_over:
            return {}
        moves = {f"die {face}": going_on(game).after(Throw((face,))) for face in (1, 2, 3)}
        moves |= {f"play {' '.join(map(str, columns))}": game.after(Play(columns)) for columns in game.plays}
        if game.is_bust:
            moves["next"] = game.after(Play(()))
        elif going_on(game).position.markers:
            moves["stop"] = going_on(game).after(Stop())
        return moves

    def one_tap():
        game, kind = stack[-1], chance.choices(["move", "undo", "cell"], [8, 2, 1])[0]
        if kind == "move" and (moves := legal_moves(game)):
            name = chance.choice(list(moves))
            stack.append(moves[name])
            return name
        if kind == "cell":
            column, height = chance.choice(rules.columns), chance.randint(1, 2)
            with suppress(InvalidInput):
                correct(edits.with_progress(game, column, height))
            return f"cell {column} {height}"
        if len(stack) > 1:
            corrections.discard(len(stack))
            stack.pop()
        return "undo"

    def correct(game):
        if len(stack) in corrections and game == stack[-2]:  # set straight back
            corrections.remove(len(stack))
            stack.pop()
        elif game != stack[-1]:
            stack.append(game)
            corrections.add(len(stack))

    for _ in range(12):
        tap(app, *[one_tap() for _ in range(chance.randint(1, 10))])
        if chance.random() < 0.3:
            correct(replace(stack[-1], position=stack[-1].position.busted()))
            type_in(app, "markers", "")
        if chance.random() < 0.4:
            app = reload(app)
        progress, markers, faces = boxes(app)
        assert (Position.parse(progress, markers), faces.split()) == (stack[-1].position, [*map(str, stack[-1].dice)])
        assert (record_of(app) or Record(stack[0])).now == stack[-1]
    assert record_of(tap(app, *["undo"] * (len(stack) - 1))) is None


def figures(app):
    return {metric.label: float(metric.value) for metric in app.metric}


def test_the_review_adds_up_to_the_turns_and_says_what_it_covers():
    app = tap(visit("cant_stop", **SMALL, dice_seed=1), *dice("1133"), "play 2 6", "throw", "undo", "stop")
    tap(app, "cell 3 2", *dice("1111"), "next", *dice("1211"), "stop")
    shown = figures(app)
    assert (shown.pop("Turns taken"), shown["Expected at the start"]) == (3, 1.48)
    assert sum(shown.values()) == pytest.approx(3, abs=0.02)
    assert shown["Mistakes"] > 0 > shown["Corrections"]
    text = text_of(app)
    assert "judged by the best play (exact)" in text
    assert "The review covers turns 1 to 3. It takes 1 correction in turn 2" in text
    assert "A throw was taken back in turn 1" in text
    mistakes = app.dataframe[0].value
    assert "cost" in mistakes.columns[:2], "where a phone shows it"
    assert ("play 2 and 6", "play 4 and 4") in zip(mistakes.played, mistakes.best, strict=True)
    assert text_of(reload(app)) == text


def test_setting_the_board_up_is_no_correction():
    app = tap(visit("cant_stop", **SMALL), "cell 2 1", "cell 6 1", "cell 3 2", *dice("1211"), "stop")
    expected = cant_stop.solve(Rules(3, 1)).value(Position({2: 1, 3: 2, 6: 1}))
    assert figures(app)["Expected at the start"] == round(expected, 2)
    assert "Corrections" not in figures(app)


@pytest.mark.parametrize(("values", "judge"), [("auto", "near the end by the best play"), ("heuristic", "heuristic")])
def test_a_game_that_follows_the_advice_has_no_mistake_and_its_review_is_estimated(values, judge, monkeypatch):
    monkeypatch.setattr("ui.cant_stop.planners.QUICK_SECONDS", cant_stop.solve_seconds(Rules(4, 2)) / 1.5)
    app = visit("cant_stop", sides=4, shortest=2, values=values, dice_seed=3, app_dice=1)
    while "The game is won" not in text_of(app):
        tap(app, "stop" if looks(app, "The turn")["stop"] == "primary" else "throw")
    assert f"{judge} (estimated)" in text_of(app)
    assert "It finds no mistake" in text_of(app)


def test_a_board_that_was_only_set_to_a_win_has_no_review():
    app = tap(visit("cant_stop", **SMALL, progress="2:1 6:1"), "cell 3 3")
    assert "The game is won." in text_of(app)
    assert not app.metric


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("nonsense", "not the record of a game"),
        ("6-3-2~", "not a position"),
        ("6-3___~", "not the size of a board"),
        ("6-50-2___~", "must be from 1 to 5"),
        ("6-3-2_7x14__~", "Column 7 ends at 13"),
        ("6-3-2___~s", "no stopping without a marker"),
        ("6-3-2___~1346.p2", "does not allow"),
        ("6-3-2___~1346.1", "must be played"),
        ("6-3-2___~t", "at least one die"),
        ("6-3-2___~x", "is not a move"),
    ],
)
def test_a_bad_record_is_explained(game, cause):
    assert cause in complaints(visit("cant_stop", game=game, **SMALL))


def test_odds():
    app = visit("cant_stop", view="odds")
    assert "1,192 in 1,296 (91.98%). Of the 165 sets of three columns, none is safer." in text_of(app)
    assert len(table(app)) == 165
    assert "171 in 1,296" in text_of(run(control(app, "columns").set_value(["2"])))
    assert "Choose a column" in text_of(run(control(app, "columns").set_value([])))


@pytest.mark.parametrize("guess", [0, 30])
def test_newton(guess):
    app = visit("cant_stop", view="newton", sides=3, shortest=2, guess=guess)
    assert "Turns from this anchor: 1.722401" in text_of(app)
    steps = table(app).groupby("Method").Step.max()
    assert f"Newton's method takes {steps['newton']} steps" in text_of(app)
    assert f"Plain iteration takes {steps['plain']}." in text_of(app)


def test_strategies():
    text = text_of(visit("cant_stop", view="strategies", progress=LATE_GAME, games=10, seed=5))
    played = cant_stop.simulate(cant_stop.RuleOf28(), Position.parse(LATE_GAME), games=10, seed=5)
    assert f"The Rule of 28 takes {played.estimate.mean:.2f} ±" in text
    assert "Optimal play takes" in text


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "settings",
    [
        {"sides": 2, "shortest": 1, "step": 0, "games": 2000, "playouts": 1000, "values": "heuristic", "seed": 0},
        {"sides": 6, "shortest": 5, "step": 3, "games": 10, "playouts": 10, "seed": 2**53 - 1},
    ],
    ids=["smallest", "largest"],
)
def test_every_view_at_both_extremes(view, settings):
    app = visit("cant_stop", view=view, dice="1122", **settings)
    assert not complaints(app)
    assert len(table(app))


def test_too_many_games_are_refused_under_the_advice():
    app = visit("cant_stop", shortest=5, step=3, dice="1256", playouts=1000)
    assert "The most that fit" in complaints(app)
    assert "The heuristic's advice" in text_of(app)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"progress": "7:14"}, "Column 7 ends at 13"),
        ({"progress": "**7**"}, "is not a column and its height"),
        ({"markers": "2:1 3:1 4:1 5:1"}, "3 markers, not 4"),
        ({"sides": 3, "progress": "9:1"}, "no column 9"),
        ({"sides": 3, "dice": "1346"}, "A die shows 1 to 3"),
        ({"sides": 99, "view": "odds"}, "runs from 2 to 6"),
        ({"sides": 2, "view": "nope"}, "“view” was not used"),
        ({"view": "odds", "columns": "1,2"}, "“columns” was not used"),
        ({"view": "newton", "progress": "2:3 3:5 12:3"}, "the game is over"),
        ({"view": "strategies", "progress": "2:3 3:5 12:3"}, "the game is over"),
    ],
)
def test_a_bad_link_is_explained_and_stays_in_its_box(parameters, cause):
    app = visit("cant_stop", **parameters)
    assert cause in complaints(app)
    for name in parameters.keys() & {"progress", "markers", "dice"}:
        assert control(app, name).value == parameters[name]


def test_a_tap_draws_no_chart_and_no_table():
    app = tap(visit("cant_stop"), *dice("1346"))
    assert not app.dataframe
    assert not app.get("vega_lite_chart")


def test_the_heuristic_solves_a_turn_once_however_many_taps_it_has(monkeypatch):
    app = visit("cant_stop", progress="5:3")
    monkeypatch.setattr("engine.cant_stop.planner.lay_out", None)
    assert "Play" in text_of(tap(app, *dice("13463344")))


def test_the_sliders_follow_a_record_whose_link_has_no_sizes():
    app = visit("cant_stop", game="6-3-2_7x1__~_3-1-2___", values="heuristic")
    assert (control(app, "sides").value, len(looks(app, "Dice"))) == (3, 3)
    assert (control(tap(app, "undo"), "sides").value, len(looks(app, "Dice"))) == (6, 6)


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_says_exact_once_and_each_chart_has_its_share(view):
    app = visit("cant_stop", view=view, **SMALL, dice="1133", games=10)
    assert answer_of(app).lower().count("exact") == 1
    assert answer_of(app).count("seed") == (1 if view == "strategies" else 0)
    table(app)
    charts = len(app.get("vega_lite_chart"))
    downloads = [button.label for button in unfold(app, "Share").get("download_button")]
    assert charts == downloads.count("Download CSV") > 0
