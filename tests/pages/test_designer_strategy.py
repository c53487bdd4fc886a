"""The Designer's card. What the page says is held to the library, whose card has tests of its own."""

import re

from engine import designs, push_luck
from engine.push_luck import Rules

from .driver import complaints, control, run, text_of, visit


def tables(app):
    """The text of each cell, row by row, of each card on the screen."""
    cards = [node.proto.body for node in app.get("html") if 'class="card"' in node.proto.body]
    return [
        [re.findall(r">([^<]+)</t[hd]>", row) for row in card.replace("<wbr>", "").split("<tr>")[1:]] for card in cards
    ]


def test_the_card_its_loss_and_the_reply_to_an_opponent():
    rules = Rules(designs.TwoSixes(), 50)
    card = push_luck.strategy_card(rules)
    app = visit("designer", view="strategy", game="two_sixes", target=50)
    _, bands, *rows = tables(app)[0]
    assert bands[0] == f"0–{card.bands[0][-1]}"
    assert rows == [[label, *cells] for label, cells in card.cells.items()]
    assert f"needs {card.expected_turns:.2f} turns on average" in text_of(app)
    assert "leaves to the best play" not in text_of(app)
    assert len(app.get("vega_lite_chart")) == 1

    level = tables(app)[1]
    run(control(app, "score2").set_value(45))
    reply = card.against(push_luck.solve_race(rules), (0, 45))
    assert tables(app)[1][1:] == [[label, cell] for label, cell in reply.cells.items()] != level[1:]


def test_hog_names_its_moves_and_has_no_chart_of_holds():
    app = visit("designer", view="strategy", target=2)
    assert tables(app)[0][2] == ["Dice to throw", "throw 1"]  # one die is the likeliest to show no 1
    assert "as few as optimal play" in text_of(app)
    assert not app.get("vega_lite_chart")


def test_a_game_without_choices_says_so():
    app = visit("designer", view="strategy", target=10, **{"hog.most_dice": 1})
    assert "This game has no choices." in text_of(app)
    assert not tables(app)
    assert not complaints(app)
