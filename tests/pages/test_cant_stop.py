from itertools import count

import pytest

from engine import TooLarge, cant_stop
from engine.cant_stop import Position
from ui import meanwhile
from ui.cant_stop.board import tapped
from ui.hosting import cached
from ui.table import own_dice

from .driver import complaints, control, link_of, pads, run, tap, text_of, visit

LATE_GAME = "2:1 3:3 4:5 5:7 6:11 7:10 8:11 9:7 10:5 11:4 12:2"
VIEWS = ["advisor", "odds", "newton", "strategies"]


def test_the_real_board_gets_a_labelled_heuristic_with_error_bars():
    app = visit("cant_stop", markers="6:2 7:1 8:1", playouts=10)
    text = text_of(app)
    assert "The heuristic's advice: Roll." in text
    assert "Next throw busts: 8.0%" in text
    assert "Simulated: 10 games, seed 1, 95% interval" in text
    assert "The Rule of 28 counts 12 and says roll." in text
    assert (app.dataframe[0].value["± (95%)"] > 0).all()


def test_a_stored_link_keeps_its_meaning():
    app = visit("cant_stop", sides=3, shortest=2, step=2, progress="4:2", markers="3:1 5:2", dice="1 1 2 3")
    solution = cant_stop.solve(cant_stop.Rules(3, 2))
    moves = solution.advise(Position({4: 2}, {3: 1, 5: 2}), (1, 1, 2, 3))
    assert app.dataframe[0].value["Turns (exact)"].tolist()[:-1] == [move.expected_turns for move in moves]
    assert f"Best play: Play {' and '.join(map(str, moves[0].columns))}" in text_of(app)
    assert not complaints(app)


def test_a_late_game_is_exact_unless_the_heuristic_is_asked_for():
    app = visit("cant_stop", progress=LATE_GAME)
    assert "Best play finishes in" in text_of(app)
    assert "Heuristic estimate" in text_of(run(control(app, "values").set_value("heuristic")))


def test_a_slow_exact_answer_is_offered(monkeypatch):
    monkeypatch.setattr("ui.cant_stop.inputs.QUICK_SECONDS", 0)
    app = visit("cant_stop", progress=LATE_GAME)
    assert "Heuristic estimate" in text_of(app)
    assert "Best play finishes in" in text_of(run(app.button(key="solve_exactly").click()))


def test_an_exact_answer_out_of_reach_is_refused_and_the_heuristic_answers():
    app = visit("cant_stop", values="exact", playouts=10)
    assert "Too many positions can follow" in complaints(app)
    assert "Heuristic estimate" in text_of(app)


def dice(faces):
    return [f"die {face}" for face in faces]


def looks(app, title):
    return {key["tap"]: key["look"] for key in pads(app)[title] if key["tap"]}


def test_taps_play_a_game():
    small = {"sides": "3", "shortest": "1"}
    app = tap(visit("cant_stop", **small), *dice("1133"))
    assert link_of(app) == small | {"dice": "1 1 3 3"}
    assert looks(app, "The throw") == {"play 4 4": "primary", "play 2 6": ""}
    assert link_of(tap(app, "play 2 6", "play 4 4")) == small | {"markers": "2:1 6:1"}
    assert link_of(tap(app, "stop", "stop")) == small | {"progress": "2:1 6:1"}
    assert "Bust." in text_of(tap(app, *dice("1111")))
    assert link_of(tap(app, "next")) == small | {"progress": "2:1 6:1"}
    assert "Play 3, then stop and win." in text_of(tap(app, *dice("1212"), "play 3 3", *dice("1211")))
    assert "The game is won" in text_of(tap(app, "stop", *dice("12")))
    assert link_of(tap(app, "new")) == small


def test_going_on_from_a_whole_throw_makes_the_advised_play_and_can_be_undone():
    advised = cant_stop.Heuristic(settle=True).advise(Position(), (1, 3, 4, 6))[0].position
    app = tap(visit("cant_stop"), *dice("13462"))
    assert link_of(app) == {"markers": cant_stop.write_heights(advised.markers), "dice": "2"}
    assert "Tap 3 more dice." in text_of(app)
    assert link_of(tap(app, "undo", "stop")) == {"progress": cant_stop.write_heights(advised.markers)}
    busted = tap(visit("cant_stop", progress="7:2", markers="6:1 7:3 8:1"), *dice("11115"))
    assert link_of(busted) == {"progress": "7:2", "dice": "5"}


def test_a_solution_serves_the_rest_of_its_game(monkeypatch):
    app = visit("cant_stop", progress=LATE_GAME)
    monkeypatch.setattr("engine.cant_stop.solver.solve_table", None)
    assert "(exact)" in text_of(tap(app, "cell 3 4"))
    assert link_of(app)["progress"] != LATE_GAME


def test_the_apps_dice_are_named_and_never_replace_the_visitors():
    app = visit("cant_stop", dice="3344")
    assert "throw" not in looks(app, "Dice")
    run(control(app, "app_dice").set_value(True))
    assert link_of(tap(app, "throw"))["dice"] == "3344"
    assert "The app threw" not in text_of(app)
    thrown = link_of(tap(app, "play 7 7", "throw"))["dice"]
    assert f"The app threw {thrown}." in text_of(app)
    assert "The app threw" not in text_of(run(control(app, "dice").set_value("1234")))


def test_each_visit_has_its_own_dice_and_a_reload_or_undo_throws_them_again(monkeypatch):
    monkeypatch.setattr(own_dice, "draw", count(100).__next__)

    def throws(app):
        return [link_of(tap(app, "throw"))["dice"] for _ in range(3)]

    app, other = visit("cant_stop", app_dice=1), visit("cant_stop", app_dice=1)
    assert link_of(app) == {"app_dice": "1"}
    first = throws(app)
    assert first != throws(other)
    reloaded, later = visit("cant_stop", **link_of(app)), throws(app)
    assert first != later == throws(reloaded) == throws(tap(app, "undo", "undo", "undo"))
    assert throws(tap(app, "clear")) not in (first, later)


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
    assert not app.metric


def test_a_solve_that_is_refused_leaves_the_heuristic_and_says_so(monkeypatch):
    def refuse(*_, **__):
        raise TooLarge("There is too little memory.")

    monkeypatch.setattr(cant_stop, "solve", refuse)
    app = visit("cant_stop", progress=LATE_GAME, values="exact")
    assert "Too many positions can follow" in complaints(app)
    assert "Heuristic estimate" in text_of(app)


@pytest.mark.parametrize("values", ["auto", "heuristic"])
def test_it_says_when_stopping_wins(values):
    app = visit("cant_stop", progress=LATE_GAME, markers="3:5", values=values)
    assert "Stop and win.\n" in text_of(app)
    assert looks(app, "The turn")["stop"] == "primary"


@pytest.mark.parametrize("progress", ["", "6:5 7:4", LATE_GAME])
def test_a_board_has_one_figure_in_the_advisor_and_in_newton(progress):
    advisor, newton = (visit("cant_stop", view=view, progress=progress).metric[0] for view in ("advisor", "newton"))
    assert advisor.value == f"{float(newton.value):.3f}"


def test_the_advisor_simulates_only_on_request():
    app = visit("cant_stop", progress="6:10 7:12 8:10", markers="6:11")
    assert "Simulated:" not in text_of(app)
    assert "Simulated: 10 games" in text_of(run(app.button(key="simulate").click()))
    assert "Simulated:" not in text_of(tap(app, "die 3"))


def test_clear_and_the_examples_can_be_undone():
    game = {"sides": "3", "progress": "4:2", "dice": "1 2", "values": "exact"}
    app = visit("cant_stop", **game)
    assert link_of(tap(app, "clear", "clear")) == {}
    for name, opening in {"Late game": "Best play:", "Small board": "Best play:", "Middle game": "advice:"}.items():
        assert opening in text_of(run(app.button(key=name).click()))
        assert not complaints(app)
    assert link_of(tap(app, *["undo"] * 4)) == game


def test_a_smaller_board_takes_off_what_no_longer_fits_and_undo_brings_it_back():
    game = {"progress": "4:2 9:3", "markers": "7:9", "dice": "1 3 4 6", "values": "heuristic"}
    app = run(control(visit("cant_stop", **game), "sides").set_value(4))
    assert link_of(app) == {"sides": "4", "progress": "4:2", "markers": "7:4", "values": "heuristic"}
    assert complaints(app) == ""
    assert link_of(tap(app, "undo")) == game


def test_progress_typed_in_another_view_takes_off_a_marker_that_it_passes():
    app = run(control(visit("cant_stop", view="newton", markers="6:1 7:2"), "progress").set_value("7:5"))
    assert link_of(app) == {"view": "newton", "progress": "7:5", "markers": "6:1"}


def test_taps_on_the_board_add_up():
    app = tap(visit("cant_stop"), "cell 6 3", "cell 7 4", "cell 2 3", "piece", "cell 7 6", "cell 9 1", "cell 2 9")
    assert link_of(app) == {"progress": "2:3 6:3 7:4", "markers": "7:6 9:1", "click": "marker"}
    cells = looks(app, "The board")
    assert [cells[f"cell 7 {height}"] for height in (4, 5, 6, 7)] == ["kept", "marked", "marked", "empty"]
    assert (cells["cell 2 1"], len(cells)) == ("finished", 83)


@pytest.mark.parametrize(
    ("piece", "column", "height", "progress", "markers"),
    [
        ("progress", 7, 5, "7:5", "2:1 7:6 9:1"),
        ("progress", 7, 4, "", "2:1 7:6 9:1"),
        ("progress", 7, 6, "7:6", "2:1 9:1"),
        ("marker", 7, 6, "7:4", "2:1 9:1"),
        ("marker", 7, 3, "7:2", "2:1 7:3 9:1"),
        ("marker", 10, 2, "7:4", "2:1 7:6 10:2"),
    ],
)
def test_a_tap_always_leaves_a_position(piece, column, height, progress, markers):
    edited = tapped(cant_stop.Rules(), Position.parse("7:4", "2:1 7:6 9:1"), piece, column, height)
    assert edited == Position.parse(progress, markers)


def test_a_tap_that_wins_the_game_takes_the_markers_off():
    edited = tapped(cant_stop.Rules(), Position.parse("2:3 12:3", "7:1"), "progress", 3, 5)
    assert edited == Position.parse("2:3 3:5 12:3")


def test_odds():
    app = visit("cant_stop", view="odds")
    assert "1,192 in 1,296 (91.98%). Of the 165 sets of three columns, none is safer." in text_of(app)
    assert len(app.dataframe[0].value) == 165
    assert "171 in 1,296" in text_of(run(control(app, "columns").set_value(["2"])))
    assert "Choose a column" in text_of(run(control(app, "columns").set_value([])))


@pytest.mark.parametrize("guess", [0, 30])
def test_newton(guess):
    app = visit("cant_stop", view="newton", sides=3, shortest=2, guess=guess)
    assert "Turns from this anchor: 1.722401" in text_of(app)
    steps = app.dataframe[0].value.groupby("Method").Step.max()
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
    assert len(app.dataframe[0].value)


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
        ({"sides": 3, "dice": "1346"}, "A die must be from 1 to 3"),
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
