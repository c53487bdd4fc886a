"""The Designer's headline and its charts.

Hog's figures are from an independent solver, by value iteration. The small bags are worked by hand.
"""

import re
from dataclasses import replace

import pytest

from engine import designs, push_luck
from ui.hosting import cached

from .driver import answer_of, complaints, control, link_of, run, text_of, unfold, visit
from .shared_python import check_every_program, csv_of, drawn, run_its_python

SURE = {"game": "bag", "bag": "v1~Gem.1.5.0"}  # a turn always scores 5, and there is nothing to choose
# A fair coin that scores 10 or busts. To 20 it is Piglet to 2, which Neller and Presser solve by hand.
COIN = {"game": "bag", "bag": "v1~Heads.1.10.0~Tails.1.0.1", "bag.strikes": 1, "bag.put_back": 1, "target": 20}
WIPES = {"game": "two_sixes", "target": 40}

FAULTY = """
from dataclasses import dataclass
from rollorhold.push_luck import Add, Bank, Bust, Chance, Rules

@dataclass(frozen=True)
class Shares:
    ways: int = 0
    luck: float = 0.25
    start = "throw"

    def node(self, state):
        match state:
            case "throw": return Chance([(self.luck, "win"), (1 - self.luck, "lose")])
            case "win": return Add(12 // self.ways, "bank")
            case "bank": return Bank()
        return Bust()

rules = Rules(Shares(), target=12)
"""


@pytest.fixture
def own_game(tmp_path, monkeypatch):
    file = tmp_path / "shares.py"
    file.write_text(FAULTY)
    monkeypatch.setenv(designs.GAME_VARIABLE, str(file))


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({}, "Optimal play needs 13.04 turns on average. Going first is an edge: it wins 53.07%. Skill wins"),
        ({"target": 30, "ending": "equal_turns"}, "Going first is a handicap: it wins 45.40%"),
        (COIN, "needs 4.00 turns on average. Going first is an edge: it wins 57.14%"),
        (SURE, "it wins 100.00%. Skill counts for nothing: it wins 50.00% against random play (all exact)."),
        (SURE | {"ending": "equal_turns"}, "Going first is no edge: it wins 50.00%"),
        (SURE, "every game took 6 turns (simulated, seed 1)"),
        (WIPES | {"paths": 50, "threshold": 20}, "A line falls where the score was wiped."),
        (COIN | {"target": 30, "threshold": 30}, "The exact mean is 8.00."),
        (COIN | {"target": 30, "threshold": 30, "view": "histogram"}, "With a threshold of 30: 8.00 turns"),
        (SURE | {"view": "thresholds"}, "Every threshold takes 6.00 turns"),
        (SURE | {"view": "thresholds"}, "The best threshold loses nothing to optimal play."),
        (COIN | {"target": 30, "view": "thresholds"}, "A threshold of 10: 6.00 turns on average (exact). No other is"),
        (COIN | {"target": 30, "view": "thresholds", "threshold": 30}, "The best is 1 to 20, with 6.00."),
        (COIN | {"view": "race", "score1": 10}, "On your turn at 10 to 0, you win 80.00% (exact)."),
        (COIN | {"view": "race", "target": 1}, "you win 66.67% (exact). No head start makes the game fairer."),
        (
            COIN | {"view": "race", "ending": "final_round", "score2": 20},  # three heads win, and two tie
            "On your last turn at 0 to 20, you win 12.50% (exact, a tie counting half).",
        ),
        (COIN | {"view": "sweep", "upto": 20}, "from 2 to 20, the first player's chance goes from 66.67% to 57.14%"),
        (
            COIN | {"view": "sweep", "vary": "put_back", "plot": "points"},
            "the most that a turn can average stays at 5.00",
        ),
    ],
)
def test_a_sentence_is_true_of_the_game_on_show(link, sentence):
    app = visit("designer", **link)
    assert sentence in answer_of(app)
    assert len(app.get("vega_lite_chart")) == 1
    assert not complaints(app)


def test_the_best_threshold_loses_the_gap_that_is_drawn():
    app = visit("designer", view="thresholds")
    lost = float(re.search(r"loses (\S+) turns to optimal play", answer_of(app))[1])
    assert drawn(app)["curve"].expected_turns.min() - 13.0389055 == pytest.approx(lost, abs=0.005)


def test_with_equal_turns_the_seat_matters_and_the_head_start_is_the_first_players():
    app = visit("designer", view="race", target=30, ending="equal_turns")
    assert "you win 45.40%" in answer_of(app)
    points, chance = re.search(r"(\d+) for the first player: the first then wins (\S+%)", answer_of(app)).groups()
    assert f"you win {chance}" in answer_of(run(control(app, "score1").set_value(int(points))))
    as_first = drawn(app)["cells"].win_probability
    assert (drawn(run(control(app, "seat").set_value("second")))["cells"].win_probability >= as_first).all()
    assert not drawn(app)["cells"].win_probability.equals(as_first)


def test_a_score_that_cannot_be_made_is_explained():
    app = visit("designer", **COIN | {"target": 30}, view="race", score1=15)
    assert "Scores go up in 10s here, so 10 is used instead of 15." in complaints(app)
    assert "at 10 to 0" in answer_of(app)


def test_a_threshold_goes_with_the_visitor_from_the_curve_to_the_histogram():
    app = run(control(visit("designer", view="thresholds"), "threshold").set_value(12))
    turns = re.search(r"A threshold of 12: (\S+) turns", answer_of(app))[1]
    assert f"With a threshold of 12: {turns} turns" in answer_of(run(control(app, "view").set_value("histogram")))
    assert link_of(run(control(app, "threshold").set_value(0))) == {"view": "histogram"}


def test_another_game_does_not_inherit_this_ones_totals():
    app = visit("designer", threshold=12, score1=5, upto=90, seed=3)
    assert link_of(run(control(app, "game").set_value("bag"))) == {"game": "bag", "seed": "3"}


def test_a_sweep_names_the_values_that_it_leaves_out():
    """Of two tokens that are not put back, a draw of two or more always busts."""
    app = visit("designer", **COIN | {"bag.put_back": 0}, view="sweep", vary="draw", plot="turns")
    assert "There is no answer when “Drawn at a time” is 3: every draw of 3 busts." in answer_of(app)
    assert "There is none at 5, 7, 9 and 10 either." in answer_of(app)
    assert drawn(app)["points"].setting.tolist() == [1]


def test_past_the_races_budget_one_players_figures_and_views_remain(monkeypatch):
    monkeypatch.setattr(cached, "BUDGET", replace(cached.BUDGET, seconds=1))
    app = visit("designer", target=601)
    fitting = re.search(r"turns on average \(exact\)\. .* up to a target of (\d+)\.", answer_of(app))
    assert int(fitting[1]) < 601
    assert "these 10 games took" in answer_of(app)
    assert not complaints(app)
    assert f"up to a target of {fitting[1]}" in complaints(run(control(app, "view").set_value("race")))

    app = visit("designer", target=10, view="sweep", upto=1_000)
    assert "it is too large for a sweep" in answer_of(app)
    assert 100 <= drawn(app)["points"].setting.max() < int(fitting[1])


@pytest.mark.parametrize("view", ["paths", "play"])
def test_a_fault_in_the_owners_node_is_one_message_beside_the_slider_that_mends_it(own_game, view):
    app = visit("designer", view=view)
    [message] = app.error
    assert "'win'" in message.value
    assert not complaints(run(control(app, "own.ways").set_value(1)))


def test_a_chance_is_swept_across_its_slider(own_game):
    """One lucky throw wins, so a game takes 1 / luck turns."""
    app = visit("designer", view="sweep", vary="luck", plot="turns", **{"own.ways": 1})
    points = drawn(app)["points"]
    assert points.setting.tolist() == [0.2, 0.25, 0.4, 0.6, 0.8, 1]
    assert (points.setting * points.figure).tolist() == pytest.approx([1] * 6)
    assert "There is no answer when “Luck” is 0.0" in answer_of(app)


def test_an_unbounded_bag_keeps_its_table_and_its_switch():
    app = visit("designer", **SURE, **{"bag.put_back": 1})
    assert "without limit" in complaints(app)
    assert "6.00 turns" in answer_of(run(control(app, "bag.put_back").set_value(False)))


@pytest.mark.parametrize(
    ("link", "unfolded"),
    [
        (WIPES | {"threshold": 12, "follow": 2}, []),
        (COIN | {"view": "histogram"}, ["What one turn scores"]),
        ({"view": "thresholds", "target": 30, "hog.sides": 4}, []),
        ({"view": "race", "target": 20, "ending": "equal_turns", "seat": "second", "score2": 25}, []),
    ],
)
def test_shares_python_prints_what_is_said_and_draws_what_is_drawn(link, unfolded):
    check_every_program(visit("designer", unfolded=[*unfolded, "Share"], **link))


def test_a_sweeps_python_and_csv_have_its_points(monkeypatch):
    app = visit("designer", view="sweep", vary="most_dice", plot="skill", target=20)
    names, _, _ = run_its_python(app)
    table, name = csv_of(app, monkeypatch)
    assert names["table"].skill.tolist() == drawn(app)["points"].figure.tolist() == pytest.approx(table.skill.tolist())
    assert (table.most_dice[0], table.skill[0]) == (1, pytest.approx(0.5)), "one die leaves no choice"
    assert name.endswith("hog-to-20-sides-6")


def test_nothing_is_computed_for_a_fold_or_another_view(monkeypatch):
    for name in ("threshold_averages", "sweep", "simulate", "strategy_card", "hold_at", "solve_turn"):
        monkeypatch.delattr(push_luck, name)
    app = visit("designer", target=21)
    assert (len(app.get("vega_lite_chart")), len(app.dataframe)) == (1, 0)
    assert "Newton" not in text_of(app)
    assert "Newton" in text_of(unfold(app, "How this is computed"))
