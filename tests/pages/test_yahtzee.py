"""The Yahtzee page."""

import re
from itertools import count
from urllib.parse import parse_qsl

import pytest

from engine import yahtzee
from ui.table import own_dice
from ui.yahtzee import solved
from ui.yahtzee.notation import GAME

from . import driver
from .driver import answer_of, complaints, folds, follow_link, link_of, pads, press, run, tap, text_of, unfold, visit

# Sixes and Chance are open, with 50 in the upper section and 180 in all.
ENDGAME = (
    "ones:3,twos:8,threes:12,fours:12,fives:15,three_of_a_kind:20,four_of_a_kind:15,full_house:25,small_straight:30,"
    "large_straight:40,yahtzee:0"
)
LAST_BOX = f"{ENDGAME},sixes:18"
FULL = f"{LAST_BOX},chance:20"
FOLD_OF = {
    "card": "Edit your card",
    "dice": "Type the dice",
    "rerolls": "Type the dice",
    "bonus": "Bonus and joker",
    "joker": "Bonus and joker",
}


def control(app, name):
    """The control of this name, once any fold that holds it is open."""
    label = FOLD_OF.get(name.partition("_")[0])
    if label and dict(folds(app))[label] not in getattr(app, "opened", ()):
        unfold(app, label)
    return driver.control(app, name)


def dice(faces):
    return [f"die {face}" for face in faces]


def record_of(app):
    return GAME.parse(link_of(app)["game"])


def on_table(app):
    return "".join(str(face) for key in pads(app)["Your dice"] for face in key["dice"])


def lifted(app):
    return [key["dice"][0] for key in pads(app)["Your dice"] if key["look"] == "lifted"]


def scorecard(app):
    """What each box and line of the card holds. Offers for the dice are left out."""
    keys = pads(app)["Scorecard"]
    titles = {tuple(key["cell"]): key["label"] for key in keys if "points" not in key["look"]}
    return {titles[tuple(key["cell"])]: int(key["label"]) for key in keys if key["name"].startswith(("holds", "is"))}


def test_the_first_visit_gives_advice():
    app = visit("yahtzee", unfolded=["Why this move?", "Every move"])
    assert "Keep 6 6: the exact expected final score is 253.94" in text_of(app)
    assert (len(app.dataframe[0].value), link_of(app), complaints(app)) == (36, {}, "")
    assert lifted(app) == [6, 6]
    assert "by 2.19 expected points: +0.57 from the upper bonus, +0.47 from Yahtzee bonuses and +1.15" in text_of(app)


def test_the_example_roll_is_marked_until_the_player_has_dice_of_their_own():
    app = visit("yahtzee")
    assert ("Example roll 1 of 3" in text_of(app), "Tap in your own five dice" in text_of(app)) == (True, True)
    assert "Example" not in text_of(tap(app, *dice("66421")))
    assert "Example" not in text_of(visit("yahtzee", dice="66421"))
    assert "Example" not in text_of(visit("yahtzee", view="coach"))


def test_the_leading_moves_are_in_sight_with_their_costs():
    moves = yahtzee.solve().advise(yahtzee.Card(), "66421", 2)
    rows = re.findall(r"\| (.*) \| (.*) \|", answer_of(visit("yahtzee")))[1:]
    assert rows == [("Keep 6 6", "best"), *((str(move), f"{move.cost:.3g}") for move in moves[1:5])]


@pytest.mark.parametrize("view", ["advisor", "coach", "win", "duel"])
def test_another_roll_solves_nothing_again_and_draws_nothing_that_is_folded(view, monkeypatch):
    app = visit("yahtzee", view=view, card=ENDGAME, opponent=ENDGAME, judge=1, dice="66421")
    tap(app, "lift 3", "play")
    monkeypatch.setattr(yahtzee.Turn, "__init__", None)
    assert len(on_table(tap(app, *dice("12345")[: 5 - len(on_table(app))]))) == 5
    assert [len(app.get(kind)) for kind in ("vega_lite_chart", "dataframe", "text_input", "selectbox")] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("link", "fold"),
    [
        ({}, "Every move"),
        ({"view": "score"}, "More figures, and the table"),
        ({"view": "win", "card": ENDGAME}, "Every move"),
        ({"view": "win", "card": ENDGAME}, "The whole turn"),
        ({"view": "duel", "card": FULL, "opponent": FULL}, "Why only endgames?"),
        ({"view": "coach", "card": FULL, "moves": "23456-2-chance"}, "Every decision"),
    ],
)
def test_each_chart_has_a_share(link, fold):
    app = visit("yahtzee", unfolded=[fold, "Share"], **link)
    assert (len(app.get("vega_lite_chart")), complaints(app)) == (1, "")
    assert "Download CSV" in [button.label for button in app.get("download_button")]
    if fold.startswith("Every"):
        assert app.dataframe[0].value.columns[1].lower() == "cost", "where a phone shows it"


def test_a_stored_link_keeps_its_meaning():
    """The chance is from an independent solver."""
    app = visit("yahtzee", view="win", card=ENDGAME, target=230, dice="6 6 4 2 1", rerolls=1, joker="forced")
    unfold(app, "The whole turn")
    assert "reaches 230 with an exact chance of 58.38%" in text_of(app)
    assert control(app, "card_twos").value == "8"


def test_a_game_is_followed_to_its_end_with_one_tap_for_each_die():
    app = tap(visit("yahtzee", card=ENDGAME), *dice("16264"))
    assert (on_table(app), lifted(app)) == ("16264", [6, 6]), "the example roll is replaced"
    app = tap(app, *dice("65"))
    assert (on_table(app), control(app, "rerolls").value, lifted(app)) == ("6665", "1", [6, 6])
    assert "the other 1 of 5 dice" in text_of(app)
    app = tap(app, "box sixes", "erase", *dice("66"), "box ones", "box sixes")
    assert (control(app, "card_sixes").value, on_table(app)) == ("30", "")

    app = tap(run(control(app, "dice").set_value("1 2 3 4 5")), "box chance")
    assert "The game is over, with 260 points. That is 236.62 expected" in text_of(app)
    assert "245 points" in text_of(tap(app, "undo"))


def test_the_player_may_keep_other_dice_than_those_advised():
    app = tap(visit("yahtzee", dice="66421"), "lift 3")
    assert (lifted(app), "The dice that you lifted cost 2.19" in text_of(app)) == ([6, 6, 4], True)
    assert on_table(tap(app, "play")) == "664"


def test_the_scorecard_adds_up_and_names_a_joker():
    app = visit("yahtzee", card="fours:16,fives:20,sixes:30,yahtzee:50", dice="44444")
    assert "Joker · 100 bonus" in text_of(app)
    assert "A forced joker. It may go in any open lower box at its full value" in text_of(app)
    lines = scorecard(tap(app, "box ones", "box large_straight"))
    assert (lines["Bonus (66 of 63)"], lines["Yahtzee bonus"], lines["Large Straight"]) == (35, 100, 40)
    assert lines.pop("Total") == sum(lines.values()) == 291


def test_nothing_replaces_a_game_without_a_way_back():
    game = {"card": ENDGAME, "dice": "123", "rerolls": "1", "joker": "free"}
    app = visit("yahtzee", **game)
    for replace in (
        lambda: tap(app, "new"),
        lambda: tap(app, "example"),
        lambda: run(control(app, "sheet").set_value("yacht")),
    ):
        assert scorecard(replace())["Total"] != 180
        reloaded = visit("yahtzee", **link_of(app))
        assert (complaints(reloaded), link_of(tap(reloaded, "undo"))) == ("", game)
        assert (complaints(app), link_of(tap(app, "undo"))) == ("", game)
    assert link_of(follow_link(follow_link(app, "coino"), "yahtzee")) == game


def test_the_apps_dice_depend_on_the_seed_alone():
    app = tap(visit("yahtzee", source="app", seed=4), "roll")
    first, kept = on_table(app), yahtzee.as_digits(lifted(app))
    assert first == yahtzee.as_digits(yahtzee.throw(4, 0, 2))
    assert on_table(tap(app, "roll")) == (kept + yahtzee.as_digits(yahtzee.throw(4, 0, 1)))[:5]
    assert on_table(tap(app, "new", "roll")) == yahtzee.as_digits(yahtzee.throw(5, 0, 2)) != first


def test_the_coach_hides_the_advice_and_then_reviews_the_game():
    app = tap(visit("yahtzee", view="coach", card=ENDGAME), *dice("66421"))
    assert (lifted(app), "Keep" in text_of(app), "expected" in text_of(app).split("Every position")[0]) == ([], 0, 0)
    app = tap(app, "lift 5", *dice("2345"), "box chance", *dice("66612"), "box sixes")
    start, luck, cost, mean = (float(metric.value) for metric in app.metric)
    assert (start, start + luck + cost, mean) == (236.62, pytest.approx(248), pytest.approx(-cost / 3, abs=0.01))

    costliest = re.search(
        r"Turn 12, roll 1: 1 2 4 6 6. “Keep 6 6” beats your “Keep 1”.*?\(yahtzee\?(.*?)\)", text_of(app)
    )
    again = visit("yahtzee", **dict(parse_qsl(costliest[1])))
    assert "Keep" not in text_of(again)
    assert "“Keep 6 6” was the best move" in text_of(tap(again, "lift 4", "lift 5", "play"))


def test_each_visit_has_dice_of_its_own_which_its_link_keeps(monkeypatch):
    monkeypatch.setattr(own_dice, "draw", count(70).__next__)
    for seed in (70, 71):
        app = tap(visit("yahtzee", view="coach", source="app"), "roll")
        assert (link_of(app)["seed"], on_table(app)) == (str(seed), yahtzee.as_digits(yahtzee.throw(seed, 0, 2)))
    begun = {"view": "coach", "card": "sixes:12", "moves": "12466-2-sixes", "dice": ""}
    assert on_table(tap(visit("yahtzee", source="app", **begun), "roll")) == yahtzee.as_digits(
        yahtzee.throw(1, 2, 2)
    ), "a link with moves and no seed has seed 1"
    assert link_of(run(control(visit("yahtzee", **begun), "source").set_value("app")))["seed"] == "72"


@pytest.mark.parametrize(
    ("before_the_last_box", "is_named"),
    [
        (["roll", "roll", "box sixes"], False),
        (["roll", "box chance", "undo", "lift 1", "undo", "box sixes"], False),
        (["roll", "new", "roll", "undo", "resume", "box sixes"], False),
        (["roll", "roll", "undo", "box sixes"], True),
        (["roll", "box chance", "roll", "undo", "undo", "box sixes"], True),
    ],
)
def test_the_review_says_when_a_throw_was_taken_back(before_the_last_box, is_named):
    app = tap(visit("yahtzee", view="coach", source="app", seed=4, card=ENDGAME), *before_the_last_box)
    reloaded = tap(visit("yahtzee", **link_of(app)), "roll", "box chance")
    assert "The game is over" in text_of(reloaded)
    assert ("A throw was taken back" in text_of(reloaded)) == is_named
    assert not record_of(tap(reloaded, "new", "roll")).taken_back


def test_a_link_to_kniffel_keeps_its_meaning_and_offers_the_published_game():
    app = visit("yahtzee", sheet="kniffel", dice="")
    assert ("score is 245.87" in text_of(app), "earns no bonus here" in text_of(app)) == (True, True)
    assert "score is 250.77" in text_of(press(app, "published"))
    assert "score is 248.32" in text_of(run(control(app, "joker").set_value("travel")))


def test_a_further_kniffel_is_scored_and_reviewed():
    card = ENDGAME.replace("yahtzee:0", "yahtzee:50") + ",chance:20"
    app = visit("yahtzee", sheet="kniffel", bonus=50, view="coach", card=card, dice="11111")
    assert "Joker · 50 bonus" in text_of(app)
    lines = scorecard(tap(app, "box sixes"))
    assert (lines["Sixes"], lines["Bonus (80 of 63)"], lines["Kniffel bonus"], lines["Total"]) == (30, 35, 50, 365)
    assert "You made no mistake" in text_of(visit("yahtzee", **link_of(app)))


@pytest.mark.parametrize(
    ("sheet", "expected", "box"),
    [
        ("kniffel", "250.77", "Kniffel bonus"),
        ("yatzy", "248.44", "One Pair"),
        ("yacht", "191.77", "Choice"),
        ("traditional_yacht", "166.96", "Big Straight"),
    ],
)
def test_other_sheets_in_every_view(sheet, expected, box):
    app = run(control(visit("yahtzee"), "sheet").set_value(sheet))
    assert {"Yacht (51 Worldwide Games)", "Yacht (traditional)"} < set(control(app, "sheet").options)
    assert f"expected final score is {expected}" in text_of(app)
    assert box in [key["label"] for key in pads(app)["Scorecard"]]
    app = tap(app, "example")
    for view, answer in {"score": "the best play ends on", "win": "an exact chance", "duel": "an exact chance"}.items():
        app = run(control(app, "view").set_value(view))
        assert (answer in text_of(app), complaints(app)) == (True, "")


@pytest.mark.parametrize(
    ("box", "points", "cause"), [("twos", 7, "Twos cannot"), ("full_house", 20, "Full House cannot")]
)
def test_an_impossible_entry_is_named_and_kept(box, points, cause):
    app = tap(visit("yahtzee", card=f"ones:3,{box}:{points}"), "box chance")
    assert cause in complaints(app)
    assert link_of(app)["card"] == f"ones:3,{box}:{points}"
    app = run(control(app, f"card_{box}").set_value("Open"))
    assert (link_of(app)["card"], complaints(app)) == ("ones:3", "")


def test_final_scores():
    assert "ends on 236.62 on average" in text_of(visit("yahtzee", view="score", card=ENDGAME))
    finished = text_of(visit("yahtzee", view="score", card=FULL, unfolded=["More figures, and the table"]))
    assert "Standard deviation: 59.61" in finished
    assert f"253 is higher than {yahtzee.score_distribution().cdf(252):.2%}" in finished


def test_the_score_view_plays_no_dice_that_it_does_not_show():
    app = tap(visit("yahtzee", view="score", card=ENDGAME, dice="66421"), "box sixes")
    assert (link_of(app)["card"], scorecard(app)["Total"]) == (ENDGAME, 180)


def test_an_old_score_does_not_rate_a_finished_card():
    app = tap(visit("yahtzee", card=LAST_BOX, score=300, dice="66421"), "box chance")
    assert "A score of 252 is higher" in text_of(run(control(app, "view").set_value("score")))
    assert "Your 253 is higher" in text_of(visit("yahtzee", view="score", card=FULL, score=300))


def test_playing_to_win_shows_where_it_departs():
    app = visit("yahtzee", view="win", card=ENDGAME, target=250, rerolls=1, unfolded=["The whole turn"])
    first = app.dataframe[0].value.iloc[0]
    text = text_of(run(control(app, "dice").set_value(first.Dice)))
    assert f"The most points come from “{first['For points']}”" in text
    assert f"Playing to win gains {first.Gain:.3g} percentage points" in text


def test_beating_the_optimal_player():
    chance = yahtzee.solve_beat(card=yahtzee.Scorecard.parse(ENDGAME).card()).win_probability
    assert f"an exact chance of {chance:.2%}" in text_of(
        visit("yahtzee", view="win", aim="beat", card=ENDGAME, dice="")
    )


@pytest.mark.parametrize("view", ["win", "duel"])
def test_a_new_card_waits_for_a_click_and_offers_an_example(view):
    app = visit("yahtzee", view=view, aim="beat")
    assert ("takes about a minute to solve" in text_of(app), complaints(app)) == (True, "")
    assert "for an exact chance" in text_of(press(app, "try_example"))


def test_a_long_solve_serves_later_turns_and_later_visitors(monkeypatch):
    """Three open boxes stand for an early card."""
    monkeypatch.setattr(solved, "_QUICK_BOXES", 1)
    early = {"view": "win", "target": 261, "card": ENDGAME.replace("ones:3,", "")}
    app = visit("yahtzee", **early)
    assert "exact chance" not in text_of(app)
    solution = text_of(unfold(press(app, "solve_opening"), "The whole turn"))
    assert (
        "reaches 261 with an exact chance"
        in solution
        == text_of(visit("yahtzee", unfolded=["The whole turn"], **early))
    )
    assert "reaches 261 with an exact chance" in text_of(tap(app, "box ones"))


def test_a_card_that_is_too_early_is_explored_only_once(monkeypatch):
    app = visit("yahtzee", view="win", aim="beat", bonus=1000)
    monkeypatch.setattr("engine.yahtzee.reach._explore", None)
    assert re.search(r"13 open boxes would .* About \d+ open boxes would fit", complaints(tap(app, "die 1")))


def test_two_players_take_turns():
    app = visit(
        "yahtzee",
        view="duel",
        card=LAST_BOX,
        opponent=LAST_BOX,
        rerolls=0,
        unfolded=["Why only endgames?", "The whole turn"],
    )
    assert "536,448" in text_of(app)
    app = tap(app, "play")
    assert "They move, with 233 points against 252" in text_of(app)
    app = tap(app, *dice("66666"), "box chance")
    assert "They win by 11" in text_of(app)


def test_two_players_get_no_advice_for_an_impossible_turn():
    app = visit("yahtzee", view="duel", card=LAST_BOX, opponent=ENDGAME, mover="you", unfolded=["The whole turn"])
    assert ("it is their turn" in complaints(app), "They move, with 180" in text_of(app)) == (True, True)
    app = visit("yahtzee", view="duel", card=ENDGAME, opponent=FULL)
    assert ("Your card is 2 turns behind" in text_of(app), lifted(app)) == (True, [])


def test_past_the_limit_two_players_get_a_labelled_approximation():
    card = "ones:3,twos:6,full_house:25,small_straight:30,large_straight:40,four_of_a_kind:0,yahtzee:50"
    app = visit("yahtzee", view="duel", card=card, opponent=card)
    assert ("No exact answer here" in text_of(app), "an approximate chance" in text_of(app)) == (True, True)
    unfold(app, "The whole turn")
    assert "Approximation: from the start of this turn, you win about 5" in text_of(app)


@pytest.mark.parametrize("view", ["advisor", "coach", "score", "win", "duel"])
@pytest.mark.parametrize(
    "extremes",
    [
        {"joker": "none", "bonus": 0, "target": 0, "score": 0, "rerolls": 0, "card": LAST_BOX, "opponent": FULL},
        {"joker": "free", "bonus": 1000, "target": 20000, "score": 20000, "card": ENDGAME, "opponent": ENDGAME},
        {"card": FULL, "opponent": FULL, "dice": ""},
    ],
)
def test_extremes(view, extremes):
    app = visit("yahtzee", view=view, **extremes)
    assert complaints(app) == ""
    verdicts = r"score is \d|ends on \d|chance of (over )?\d|over, with \d|Your \d+ is|It is a tie|tap the five dice"
    assert re.search(verdicts, text_of(app))


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"card": "sevens:7"}, "sevens"),
        ({"card": "[x](y):1"}, "'[x](y)'"),
        ({"card": "ones:-4"}, "Ones"),
        ({"card": "extra_yahtzees:2"}, "holds 50"),
        ({"card": "one_pair:12"}, "no One Pair"),
        ({"sheet": "yacht", "joker": "free"}, "Yacht has no joker"),
        ({"moves": "66421-2-sixes"}, "do not lead to this scorecard"),
        ({"game": "sixes"}, "not the record of a game"),
        ({"game": "poker.forced_100_0__2__2~"}, "poker"),
        ({"game": "yahtzee.forced_100~"}, "not a position"),
        ({"game": "yahtzee.forced_100_0_7_2__2~"}, "Ones cannot hold 7"),
        ({"game": "yahtzee.forced_100_0__2k66__2~"}, "A keep spends a reroll"),
        ({"game": "yahtzee.forced_100_0__2__2~666.sixes"}, "five dice, not 3"),
        ({"game": "yahtzee.forced_100_0__2__2~66666.6"}, "five dice, not 6"),
        ({"game": "yahtzee.forced_100_0__2__2~66666.two_pairs"}, "no Two Pairs"),
        ({"game": "yahtzee.forced_100_0__2__2~x"}, "not a move"),
        ({"game": "yahtzee.forced_100_0__2__2~6", "card": "ones:3"}, "“card” was not used"),
        ({"lifted": "9"}, "from 1 to 5"),
        ({"dice": "66427"}, "1 to 6"),
        ({"dice": "123456"}, "five dice"),
        ({"rerolls": "9"}, "rerolls"),
        ({"view": "x", "joker": "x"}, "joker"),
        ({"view": "duel", "opponent": "twos:7"}, "Their card: Twos"),
    ],
)
def test_bad_links_are_explained(parameters, cause):
    assert cause in complaints(visit("yahtzee", **parameters))
