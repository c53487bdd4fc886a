"""Playing a Designer's game. What the page shows is held to the library's game under the same seed and moves."""

from engine import designs, push_luck
from engine.push_luck import Game, Rules
from engine.record import Record

from .driver import complaints, control, link_of, pads, run, tap, text_of, visit

HOG = Rules(designs.Hog(), 30)
ALL_BUT_HOPELESS = {"game": "bag", "target": 9, "bag": "v1~Gem.1.1.0~Trap.1000.0.1", "bag.strikes": 1}


def play(**parameters):
    return visit("designer", **{"view": "play", "target": 30, "dice": 3} | parameters)


def keys(app, title="Moves"):
    return [key["label"] for key in pads(app)[title]]


def events_of(app):
    words = link_of(app)["moves"].rpartition("~")[2].split(".")
    return [None if word == "t" else int(word) for word in words if word not in ("u", "")]


def shows(app, game, person=0):
    lines = text_of(app).splitlines()
    return f"You: {game.scores[person]}" in lines and f"Computer: {game.scores[1 - person]}" in lines


def test_a_whole_game_with_its_review_and_a_reload():
    """An independent solver gives the first player 0.55756 in Hog to 30."""
    app = play()
    assert keys(app) == [f"throw {dice}" for dice in range(1, 11)]
    assert "moves" not in link_of(app)
    tap(app, *["move throw 2"] * 30)

    judge = push_luck.ByTheRace(push_luck.solve_race(HOG))
    record = Record(Game(HOG, seed=3))
    while not record.now.result:
        record = record.after(*judge.turn_of(record.now)) if record.now.mover else record.after(1)
    assert events_of(app) == list(record.events)
    assert shows(app, record.now)
    assert not complaints(app)
    assert ("You win" if record.now.result[0] else "The computer wins") in text_of(app)
    assert "You: at the start: 55.8" in text_of(app)
    assert "The opponent's mistakes: +0.0" in text_of(app)
    assert "Own mistakes: -" in text_of(app)
    assert text_of(visit("designer", **link_of(app))) == text_of(app)


def test_a_stored_link_keeps_its_meaning():
    app = play(target=100, moves="94809703-3~4.5.5.4")
    assert shows(app, Record(Game(Rules(designs.Hog()), 3), (4, 5, 5, 4)).now)
    assert "Computer: 31" in text_of(app)


def test_the_computer_may_start_and_a_throw_stands_after_undo():
    app = play(game="two_sixes", starts="computer", hint=1)
    assert keys(app) == ["Let the computer play"]
    tap(app, "move roll", "begin")
    opening = events_of(app)
    tap(app, "begin")
    told = pads(app)["The latest turns"]
    assert shows(app, Record(Game(Rules(designs.TwoSixes(), 30), 3), events_of(app)).now, person=1)
    assert keys(app) == ["hold", "roll"]
    assert "Best is “roll”" in text_of(app)
    tap(app, "undo", "undo")
    assert events_of(app) == opening
    assert pads(tap(app, "begin"))["The latest turns"] == told

    run(control(app, "starts").set_value("you"))
    assert keys(app) == ["Begin your turn"]
    assert "moves" not in link_of(app)
    assert pads(tap(app, "undo"))["The latest turns"] == told


def test_a_game_under_other_rules_is_kept_and_comes_back_with_them():
    app = tap(play(), "move throw 1", "move throw 1")
    before, moves = text_of(app), link_of(app)["moves"]
    for name, value in [("target", 31), ("ending", "final_round"), ("hog.sides", 8), ("game", "two_sixes")]:
        run(control(app, name).set_value(value))
        assert "a game under other rules" in text_of(app)
        assert shows(app, Game(HOG))
        assert link_of(app)["moves"] == moves
        assert text_of(tap(app, "resume")) == before

    run(control(app, "target").set_value(31))
    tap(app, "move throw 3")
    assert events_of(app)[0] == 2
    assert "other rules" not in text_of(app)
    tap(app, "undo", "resume")
    assert text_of(app) == before
    assert not complaints(app)


def test_a_standoff_of_busts_ends_at_the_links_limit():
    app = tap(play(**ALL_BUT_HOPELESS), "begin", "begin", "begin")
    assert events_of(app) == [None] * 6
    assert keys(app, "The latest turns") == ["You", "Drew Trap · Bust", "Computer", "Drew Trap · Bust"]

    start = link_of(app)["moves"].partition("~")[0]
    long_game = Record(Game(Rules(designs.Bag([designs.Token("Gem", 1, 1), designs.Token("Trap", 1000, 0, 1)]), 9), 3))
    while len(long_game.events) < 3_000:
        long_game = long_game.after(0 if long_game.now.moves else None)
    words = ".".join("t" if event is None else "0" for event in long_game.events)
    app = tap(play(**ALL_BUT_HOPELESS, moves=f"{start}~{words}"), "begin")
    assert "at most 3,000 moves" in complaints(app)
    assert len(events_of(app)) == 3_000


def test_a_bad_record_and_a_race_that_is_too_large_are_explained():
    assert "The place of a move must be from 0 to 9" in complaints(play(target=100, moves="94809703-3~4.77"))
    app = play(target=6_000, **{"hog.most_dice": 2})
    assert "can be solved up to a target of" in complaints(app)
    assert not pads(app)
