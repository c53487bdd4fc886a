"""Choosing a game in the Designer. The page's answers are held to the library's, for rules written out here."""

import sys
from pathlib import Path
from unittest.mock import patch

import pytest

import engine
from engine import designs, push_luck
from engine.designs import Bag, Token
from engine.push_luck import Rules
from tests.engine.designs.own_pig import PIG

from .driver import complaints, control, link_of, press, run, text_of, unfold, visit
from .test_game_lab import edit

STORED = (Path(__file__).parents[1] / "stored" / "bag-1.toml").read_bytes()
SMALL_BAG = "v1~Gem.2.3.0~Trap.2.0.1"


def is_about(app, rules):
    turns = push_luck.solve_solitaire(rules).expected_turns
    return designs.in_words(rules) in text_of(app) and f"{turns:.2f} turns" in text_of(app)


def choose(app, name, value):
    return run(control(app, name).set_value(value))


def shared_rules(app):
    """The rules in the Python that Share shows."""
    program, names = unfold(app, "Share").code[0].value, {}
    lines = program.splitlines()
    end = next(place for place, line in enumerate(lines) if line.startswith("rules = push_luck"))
    with patch.dict(sys.modules, rollorhold=engine):
        exec("\n".join(lines[: end + 1]), names)
    return names["rules"]


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    file = tmp_path / "my_game.py"
    fields = "sides: int = 6\n    view: float = 0.5\n    target: int = 3\n    game: bool = True"
    file.write_text(PIG.replace("sides: int = 6", fields).replace("(frozen=True)", "") + "rules = Rules(Pig(), 12)")
    monkeypatch.setenv(designs.GAME_VARIABLE, str(file))
    monkeypatch.chdir(tmp_path)
    return file


def test_a_games_settings_leave_with_it_and_come_back():
    app = choose(visit("designer", target=20, ending="final_round"), "hog.sides", 4)
    hog = link_of(app)
    assert hog == {"target": "20", "ending": "final_round", "hog.sides": "4"}
    assert is_about(app, Rules(designs.Hog(sides=4), 20, "final_round"))
    assert link_of(choose(app, "game", "bag")) == {"game": "bag"}
    assert is_about(app, designs.GAMES["bag"].rules)
    assert link_of(choose(app, "game", "hog")) == hog
    assert shared_rules(app) == Rules(designs.Hog(sides=4), 20, "final_round")


def test_a_link_cannot_name_a_file_or_another_games_number(own_file, monkeypatch):
    monkeypatch.delenv(designs.GAME_VARIABLE)
    app = visit("designer", game=own_file, target=10, **{"two_sixes.sides": 3, "hog.most_dice": 99})
    assert "“game” was not used" in complaints(app)
    assert "“Most dice” runs from 1 to 30" in complaints(app)
    assert is_about(app, Rules(designs.Hog(most_dice=30), 10))


def test_the_file_on_the_page_runs_as_it_is_shown(tmp_path):
    app = visit("designer", game="two_sixes", target=15, unfolded=["This game as a file"], **{"two_sixes.sides": 4})
    (tmp_path / "my_game.py").write_text(app.code[-1].value)
    assert is_about(app, designs.load(tmp_path / "my_game.py").rules)


def test_the_owners_game_comes_first_and_its_fields_clash_with_nothing(own_file):
    app = visit("designer")
    for name, value in {"own.sides": 4, "own.view": 0.25, "own.turn_target": 5, "own.game": False}.items():
        choose(app, name, value)
    assert link_of(app) == {"own.sides": "4", "own.view": "0.25", "own.turn_target": "5", "own.game": "0"}
    rules = designs.with_numbers(
        designs.load(own_file).rules, {"sides": 4, "view": 0.25, "turn_target": 5, "game": False}
    )
    assert is_about(app, rules)
    assert shared_rules(app) == rules
    assert complaints(app) == ""


def test_a_mistake_saved_in_the_owners_file_leaves_the_other_games(own_file):
    app = visit("designer", target=9)
    own_file.write_text("class Pig")
    assert "my_game.py: Line 1: this is not valid Python" in complaints(run(app))
    assert is_about(choose(app, "game", "bag"), designs.GAMES["bag"].rules)


def test_a_half_typed_row_waits_and_a_file_can_be_undone():
    app = edit(visit("designer", game="bag", bag=SMALL_BAG, target=6), edited_rows={"3": {"name": "*Orb*"}})
    assert "Row 4, count: A number is missing" in complaints(app)
    assert control(app, "unsaved_bag").disabled
    assert is_about(app, Rules(Bag([Token("Gem", 2, 3), Token("Trap", 2, 0, 1)], strikes=2), 6))

    run(app.file_uploader[0].set_value(("bag.toml", STORED, "text/plain")))
    assert is_about(app, designs.bag_from_toml(STORED))
    assert is_about(visit("designer", **link_of(app)), designs.bag_from_toml(STORED))
    assert link_of(press(app, "undo_bag")) == {"game": "bag", "bag": SMALL_BAG, "target": "6"}
    assert app.dataframe[0].value["name"].tolist()[:4] == ["Gem", "Trap", "", "*Orb*"]

    edit(app, edited_rows={"3": {"count": "1", "points": "9"}})
    assert link_of(app)["bag"] == f"{SMALL_BAG}~*Orb*.1.9.0"
    assert shared_rules(app).turn.tokens[-1] == Token("*Orb*", 1, 9)


def test_a_file_that_is_refused_changes_nothing():
    app = visit("designer", game="bag", bag=SMALL_BAG, target=6)
    run(app.file_uploader[0].set_value(("my_game.py", PIG.encode(), "text/plain")))
    assert "my_game.py was not opened" in complaints(app)
    assert link_of(app) == {"game": "bag", "bag": SMALL_BAG, "target": "6"}


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"bag": "v1~a.999.1.0~b.999.2.0"}, "1,000,000 different hands"),
        ({"bag": "v1~a.1.1.0", "bag.put_back": 1}, "could score without limit"),
    ],
)
def test_a_bag_that_cannot_be_solved_can_still_be_edited(link, cause):
    app = visit("designer", game="bag", target=6, **link)
    assert cause in complaints(app)
    assert "This bag cannot be solved" in text_of(app)
    edit(app, edited_rows={"1": {"name": "b", "count": "1", "strikes": "2"}, "0": {"count": "3"}})
    assert complaints(app) == ""


def test_with_a_turn_for_each_player_the_headline_does_not_blame_the_seat(own_file):
    own_file.write_text(PIG + "rules = Rules(Pig(4), 10, second_turn=Pig(8))")
    chance = push_luck.solve_race(designs.load(own_file).rules).chances()[0]
    text = text_of(visit("designer"))
    assert f"The first player wins {chance:.2%}" in text
    assert "Going first" not in text
