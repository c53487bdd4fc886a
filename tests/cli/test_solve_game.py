"""`--game`, for `solve` and `app`. Pig's values are from Neller and Presser (2004), and the rest from the library."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from pytest import approx

from engine import designs, push_luck
from tests.command import answer, command, python, refusal
from tests.engine.designs.own_pig import PIG

ROOT = Path(__file__).parents[2]
BAG = ROOT / "tests" / "stored" / "bag-1.toml"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my_game.py").write_text(PIG)
    return tmp_path / "my_game.py"


def test_the_summary(file):
    file.write_text(PIG + "print('this is no part of the JSON')")
    facts = answer("solve", "--game", file)
    assert (facts["game"], facts["target"], facts["method"]) == ("Pig", 100, "exact")
    assert [facts[name] for name in ("turn_score", "optimal_turns", "first_player")] == approx(
        [8.1418, 12.5452, 0.5306], abs=1e-4
    )


def test_a_bags_file_with_every_option():
    facts = answer(
        "solve", "--game", BAG, "--target", 9, "--ending", "first", "--set", "draw=1", "--set", "put_back=yes"
    )
    bag = replace(designs.load(BAG).rules.turn, draw=1, put_back=True)
    summary = push_luck.summarise(push_luck.Rules(bag, 9))
    for name in ("turn_score", "optimal_turns", "first_player", "head_start", "skill"):
        assert facts[name] == approx(getattr(summary, name))


def test_one_aim_as_csv(file):
    header, row = command("solve", "--game", file, "--aim", "points", "--set", "sides=2", "--csv").out.splitlines()
    assert header == "game,rules,target,ending,method,turn_score"
    assert row == "Pig,Sides: 2. The first to 100 wins.,100,first,exact,1.0"


def test_a_race_past_the_budget_leaves_the_rest(file):
    large = ("solve", "--game", file, "--target", 1_000, "--minutes", 0.02)
    facts = answer(*large)
    assert facts["optimal_turns"] == approx(1_000 / 8.1418, rel=0.01)
    assert "first_player" not in facts
    assert "budget" in facts["left_out"]
    assert "budget" in refusal(*large, "--aim", "win")


def test_refusals(file):
    assert "Give one game" in refusal("solve")
    assert "Give one game" in refusal("solve", "game.csv", "--game", file)
    assert "write: rollorhold solve --game" in refusal("solve", file)
    assert "--target is for --game" in refusal("solve", "game.csv", "--target", 0)
    assert "--exact is for a table" in refusal("solve", "--game", file, "--exact")
    assert "ends in .py" in refusal("solve", "--game", BAG.with_name("game-1.csv"))
    assert "NAME=VALUE" in refusal("solve", "--game", file, "--set", "sides")
    assert "one of sides, not 'dice'" in refusal("solve", "--game", file, "--set", "dice=2")
    assert "--set sides: '2.5' is not a whole number" in refusal("solve", "--game", file, "--set", "sides=2.5")


@pytest.fixture
def started(monkeypatch):
    """The game that each start of the server was given."""
    games = []
    monkeypatch.setenv(designs.GAME_VARIABLE, "")
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: games.append(os.environ[designs.GAME_VARIABLE]))
    return games


def test_the_app_starts_only_with_a_sound_file(file, started, monkeypatch):
    monkeypatch.chdir(file.parent)
    assert "Designer" in command("app", "--game", file.name, "--server.port", 8080).out
    assert "Cannot read missing.py" in refusal("app", "--game", "missing.py")
    file.write_text(PIG.replace("1 / self", "2 / self"))
    assert "State 'throw': the chances sum to 2" in refusal("app", "--game", file.name)
    assert started == [str(file)]


@pytest.mark.parametrize(("running", "imported"), [("engine", "rollorhold"), ("rollorhold", "engine")])
def test_with_both_names_installed_the_file_gets_the_package_that_is_running(file, running, imported):
    shutil.copytree(ROOT / "engine", file.parent / "rollorhold")
    file.write_text(PIG.replace("rollorhold", imported))
    script = f"""
import sys, {imported}.cli
from {running} import designs, push_luck
print(type(designs.load({str(file)!r}).rules.turn.node("bank")) is push_luck.Bank)
print(sys.modules["{imported}.push_luck"] is push_luck)
"""
    assert python(script, PYTHONPATH=str(file.parent)).split() == ["True", "True"]
