import pytest

from engine.cli import solve
from tests.command import answer, command, refusal


@pytest.fixture
def file(tmp_path):
    """The example in the command's own help."""
    path = tmp_path / "game.csv"
    path.write_text("\n".join(line.strip() for line in solve.command.help.splitlines() if line.count(",") == 5))
    return path


def test_every_position(file):
    result = answer("solve", file)
    assert (result["position"], result["value_1"], result["best_move"]) == ("decide", 5, "gamble")
    assert result["table"][2] == {
        "position": "small",
        "kind": "terminal",
        "player": None,
        "best_move": None,
        "value_1": 3,
    }
    assert command("solve", file, "--csv").out.splitlines()[1] == "decide,choice,1,gamble,5.0"


def test_one_positions_moves(file):
    moves = answer("solve", file, "--position", "decide")["table"]
    assert [(move["move"], move["value_1"], move["is_best"]) for move in moves] == [
        ("gamble", 5, True),
        ("keep", 3, False),
    ]
    assert answer("solve", file, "--position", "small") == {"position": "small", "value_1": 3}


def test_a_position_out_of_reach_is_mentioned(file):
    file.write_text(file.read_text() + "\nisland,terminal,,,,1")
    assert "'island'" in command("solve", file).err


def test_refusals(file):
    assert "Cannot read" in refusal("solve", file.with_name("missing.csv"))
    assert "'moon' cannot be reached" in refusal("solve", file, "--position", "moon")
    file.write_text(file.read_text().replace("1/2,large", "1/3,large"))
    assert "Line 4: the probabilities of 'flip' sum to 0.833" in refusal("solve", file)


def test_fractions_and_a_payoff_on_a_move(tmp_path):
    file = tmp_path / "game.csv"
    file.write_text("position,kind,move,next,payoffs\npick,choice,go,end,1/3\nend,terminal,,,1/7\n")
    assert [row["value_1"] for row in answer("solve", file, "--exact")["table"]] == ["10/21", "1/7"]
    assert answer("solve", file, "--position", "pick")["table"][0]["next_position"] == "end"
