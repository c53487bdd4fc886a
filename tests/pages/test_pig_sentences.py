"""What Pig's pages say where a twist, a tie or a tiny game makes the usual sentence false.

Figures to two places are from the independent solver behind tests/engine/pig/test_reference.py.
"""

import json
import re

import pytest

from .driver import answer_of, complaints, control, text_of, visit

FIELD = {"strategies": "optimal,hold-5,hold-20,hold-25"}
SENTENCES = [
    ("histogram", {"minimum_bank": 25, "threshold": 20}, "Hold at 25: 13.35 turns"),
    ("sample_paths", {"minimum_bank": 25, "threshold": 20}, "Holding at 25,"),
    ("tournament", {"view": "one", "minimum_bank": 25, "target": 30}, "Hold at 25 in place of 20 wins"),
    ("threshold_averages", {"minimum_bank": 25, "target": 20}, "The histogram is for holding at 25."),
    ("threshold_averages", {"minimum_bank": 25, "highest": 10}, "The histogram is for holding at 25."),
    ("multiplayer_pig", {"view": "card", "minimum_bank": 25}, "reaches the target and you have at least 25 to bank"),
    ("multiplayer_pig", {"view": "card", "die": "1b0_1f2_3a3", "target": 12}, "you must roll whatever your total"),
    ("threshold_averages", {"view": "sweep", "minimum_bank": 25}, "the best threshold starts and ends at 25"),
    ("multiplayer_pig", {"view": "sweep", "vary": "minimum_bank", "upto": 10}, "barely moves from 53.06%"),
    ("multiplayer_pig", {"view": "sweep", "vary": "minimum_bank", "upto": 2}, "stays at 53.06%"),
    # To 1, every strategy holds on its first points. With no bust, whoever goes for the target first wins.
    ("tournament", {"target": 1}, "These strategies all tie: each wins 50.00%"),
    ("tournament", {"target": 12, "bust": "", **FIELD}, "Optimal, Hold at 20 and Hold at 25 tie for best"),
    ("tournament", {"target": 12, "bust": "", **FIELD}, "Hold at 5 does worst, with 0.00%"),
    ("tournament", {"target": 20, "strategies": "optimal,hold-1,hold-2"}, "Hold at 1 and Hold at 2 tie for worst"),
    ("house_rules", {"view": "fairness", "bust": ""}, "100.00% of games (exact). No head start comes closer to even"),
    ("multiplayer_pig", {"target": 12, "bust": "", "total": 12}, "Roll or hold: either move wins 100.00%"),
    ("sample_paths", {"games": 4, "target": 20, "minimum_bank": 25}, "Fastest: games 2 and 4. Slowest: game 3."),
    ("histogram", {"games": 1}, "One simulated game took 11 (seed 1)."),
    # Every throw of this die ends the turn with 2 points.
    ("threshold_averages", {"die": "1b2", "target": 8}, "Every threshold takes 4.00 turns"),
    ("optimal_strategy", {"die": "1b2"}, "There is no choice to make"),
    ("optimal_strategy", {"die": "1b2", "target": 8, "aim": "fewest"}, "there is no choice to make"),
    ("optimal_strategy", {"die": "1b2", "target": 8, "aim": "deadline", "turns": 3}, "0.00% (exact). No play helps."),
]


@pytest.mark.parametrize(("page", "link", "sentence"), SENTENCES)
def test_a_sentence_is_true_under_the_rules_in_force(page, link, sentence):
    app = visit(page, **link)
    assert sentence in answer_of(app)
    assert not complaints(app)


def subtitle(app):
    return " ".join(json.loads(app.get("vega_lite_chart")[0].proto.spec)["title"]["subtitle"])


def test_a_threshold_below_the_minimum_is_never_named():
    app = visit("histogram", minimum_bank=25, kept="hold-15.minimum_bank-25~hold-30.minimum_bank-25")
    assert control(app, "threshold").value == 25
    assert app.dataframe[0].value.scenario.tolist() == ["hold at 25", "hold at 30"]
    assert "hold at 25" in subtitle(visit("sample_paths", minimum_bank=25, threshold=20))


def test_a_game_has_no_limit_only_if_a_turn_can_score_nothing():
    """Where a bust scores 1, a game to 100 ends within 100 turns."""
    assert "no limit" in visit("histogram").table[0].value.Exact["Most"]
    assert "no limit" not in visit("histogram", die="bust-scores-1").table[0].value.Exact["Most"]


GUESSED = [
    ("home", {}),
    ("histogram", {}),
    ("histogram", {"target": 1000, "threshold": 1000}),
    ("sample_paths", {}),
    ("sample_paths", {"kept": "hold-25~hold-1000.target-1000"}),
    ("sample_paths", {"target": 1000, "threshold": 1000}),
    *(("threshold_averages", {"view": view}) for view in ("thresholds", "sweep")),
    *(("optimal_strategy", {"aim": aim}) for aim in ("turn", "fewest", "deadline", "points")),
    *(("multiplayer_pig", {"view": view}) for view in ("two", "limit", "many", "card", "sweep")),
    *(("tournament", {"view": view}) for view in ("all", "one", "table")),
    *(("house_rules", {"view": view}) for view in ("compare", "fairness")),
]


@pytest.mark.parametrize(("page", "link"), GUESSED)
def test_a_class_that_is_guessing_is_told_no_mean_and_no_chance(page, link):
    app = visit(page, reveal=0, **link)
    bars = ["simulated", "margin"]  # of the histogram, which stays on show
    tables = [each.value.drop(columns=bars, errors="ignore").to_string() for each in (*app.dataframe, *app.table)]
    assert re.findall(r"\d\.\d+", " ".join([text_of(app), complaints(app), *tables])) == []
    assert "?" in answer_of(app) or app.error
    assert control(app, "show_answer")
    if page not in ("histogram", "sample_paths"):  # whose simulated games stay on show
        assert not app.get("vega_lite_chart")
