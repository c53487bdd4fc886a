"""Yahtzee at the table: on a phone, in a hurry, through a slow network."""

import random

import pytest
from playwright.sync_api import expect

from engine import yahtzee
from ui.yahtzee.notation import GAME

ELEVEN_BOXES = (
    "ones:3,twos:8,threes:12,fours:12,fives:15,sixes:18,three_of_a_kind:20,four_of_a_kind:15,full_house:25,"
    "large_straight:40,yahtzee:0"
)

# Each text of a pad against the key that lies under it.
CONTRASTS = """(pad) => {
    const brush = document.createElement("canvas").getContext("2d");
    const paint = (colour, opacity = 1) => {
        Object.assign(brush, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
        const [red, green, blue] = [...brush.getImageData(0, 0, 1, 1).data]
            .map((level) => level / 255)
            .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const keys = [...pad.children];
    return keys.map((key) => {
        const box = keys.find((other) => other.style.gridArea === key.style.gridArea);
        const { color, opacity } = getComputedStyle(key);
        paint(getComputedStyle(document.querySelector(".stApp")).backgroundColor);
        const [behind, text] = [paint(getComputedStyle(box).backgroundColor), paint(color, opacity)];
        return Math.max(behind / text, text / behind);
    });
}"""


def turn_in(tab):
    """The first player's card, dice and rerolls, as the link has them once the server has caught up."""
    tab.settle()
    player = GAME.parse(tab.link["game"]).now.players[0]
    return str(player.scorecard), yahtzee.as_digits(player.dice), player.rerolls


def test_quick_taps_enter_every_die_in_order(visit):
    tab = visit("yahtzee")
    tab.tap("1", "2", "3", "4", "5", gap_ms=0)
    assert turn_in(tab) == ("", "12345", 2)
    tab.tap("Large Straight", "6", "6", "1", "Remove the last die", "4", "2", "1", "6", "Undo", "3", gap_ms=120)
    assert turn_in(tab) == ("large_straight:40", "663", 1)


def test_a_double_tap_spends_one_roll(visit):
    tab = visit("yahtzee?source=app&seed=4", phone=True)
    tab.tap("Roll", "Roll", gap_ms=0)
    assert turn_in(tab) == ("", yahtzee.as_digits(yahtzee.throw(4, 0, 2)), 2)
    tab.page.wait_for_timeout(500)
    tab.tap("Play this move", "Play this move", gap_ms=0)
    assert turn_in(tab)[2] == 1


def test_undo_works_after_a_reload(visit):
    tab = visit("yahtzee?dice=")
    tab.tap(*"12345", "Large Straight", "6")
    assert turn_in(tab) == ("large_straight:40", "6", 2)
    tab.page.reload()
    tab.settle()
    tab.tap("Undo", "Undo")
    assert turn_in(tab) == ("", "12345", 2)

    tab.tap("New game")
    tab.shows("Roll, and tap the five dice")
    tab.page.reload()
    tab.settle()
    tab.tap("Undo")
    assert turn_in(tab) == ("", "12345", 2)


def test_no_key_moves_and_the_verdict_is_whole_on_a_phone(visit):
    """The coach has the longest verdicts: one that judges a move, and the one that ends the game."""
    tab = visit(f"yahtzee?view=coach&judge=1&card={ELEVEN_BOXES}", phone=True)
    verdict = tab.page.locator(".st-key-yahtzee_verdict")

    def places():
        tab.settle()
        assert verdict.evaluate("box => box.scrollHeight <= box.clientHeight"), verdict.inner_text()
        top = tab.button("Undo").bounding_box()["y"]
        boxes = [tab.button(name).bounding_box() for name in ("6", "Chance", "Keep these", "New game", "Example")]
        return [(round(box["x"]), round(box["y"] - top)) for box in boxes]

    first = places()
    for taps in ([*"66665", "Small Straight", *"12345"], ["Chance"], ["New game"]):
        tab.tap(*taps)
        assert places() == first


@pytest.mark.parametrize("link", ["yahtzee", "yahtzee?sheet=yatzy", f"yahtzee?view=win&card={ELEVEN_BOXES}"])
def test_the_verdict_and_the_keys_are_on_a_phones_first_screen(visit, link):
    tab = visit(link, phone=True)
    for part in (tab.button("Play this move"), tab.button("Chance"), tab.main.locator(".st-key-yahtzee_verdict")):
        expect(part).to_be_in_viewport(ratio=1)
    if "view" not in link:
        expect(tab.main.locator(".st-key-yahtzee_choices .stSelectbox")).to_be_in_viewport(ratio=1)

    tab.page.set_viewport_size({"width": 320, "height": 664})
    for part in (tab.main.get_by_text("Two players", exact=True).first, tab.button("Undo")):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_scorecard_can_be_read_in_both_themes(visit):
    """WCAG AA asks for a contrast of 4.5. A joker leaves some boxes filled, some barred, some on offer and one best."""
    tab = visit("yahtzee?card=fours:16,yahtzee:50&dice=44444&rerolls=0")
    tab.shows("A forced joker")
    for scheme in ("light", "dark"):
        tab.use_theme(scheme)
        contrasts = tab.page.get_by_role("group", name="Scorecard").evaluate(CONTRASTS)
        assert len(contrasts) > 13
        assert min(contrasts) >= 4.5, scheme


def test_open_folds_follow_the_game(visit):
    tab = visit("yahtzee?dice=66421")
    tab.main.get_by_text("Every move", exact=True).click()
    expect(tab.main.locator(".stVegaLiteChart")).to_contain_text("Keep 6 6")
    tab.main.get_by_text("Edit your card").click()
    sixes = tab.main.get_by_role("combobox", name="Sixes")
    expect(sixes).to_have_value("Open")
    tab.tap("Sixes", *"55521")
    expect(tab.main.locator(".stVegaLiteChart")).to_contain_text("Keep 5 5 5")
    expect(sixes).to_have_value("12")


def test_typing_and_then_pressing_plays_what_was_typed(visit):
    tab = visit("yahtzee?dice=66621&rerolls=0")
    tab.main.get_by_text("Type the dice").click()
    tab.type("Dice", "12345", enter=False)
    tab.button("Play this move").click()
    assert turn_in(tab)[0] == "large_straight:40"
    tab.page.go_back()
    tab.page.go_forward()
    assert turn_in(tab)[0] == "large_straight:40"


def test_advice_for_points_is_not_left_on_show_while_another_aim_is_solved(visit):
    card = "ones:3,twos:6,threes:12"
    tab = visit(f"yahtzee?card={card}&opponent={card}&dice=66421")
    for_points, kept = tab.main.get_by_text("Points lost", exact=True), tab.page.locator(".key.lifted .die").first
    expect(for_points).to_be_visible()
    tab.main.get_by_text("Two players", exact=True).first.click()
    expect(tab.main).to_contain_text("Solving for the best chance")
    assert (for_points.is_visible(), kept.evaluate("die => getComputedStyle(die).translate")) == (False, "0px")


def test_a_whole_game_on_a_phone_takes_one_tap_for_each_die_and_each_box(visit):
    tab = visit("yahtzee?dice=", phone=True)
    rules, chance = yahtzee.Rules(), random.Random(3)
    titles = {box.name: box.title for box in yahtzee.sheet_of(rules).boxes.values()}
    places = {}
    for name in (*"123456", *titles.values()):
        expect(tab.button(name)).to_be_in_viewport(ratio=1)
        box = tab.button(name).bounding_box()
        places[name] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    expect(tab.page.locator(".st-key-yahtzee_verdict")).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_text("Total", exact=True)).to_be_in_viewport(ratio=1)

    solution, game, thrown = yahtzee.solve(rules), yahtzee.Game(rules), 0
    tab.page.evaluate("window.touches = 0; document.addEventListener('touchend', () => window.touches++, true)")
    while (card := game.scorecard.card(rules)).open:
        keep = ()
        for rerolls in (2, 1, 0):
            faces = [chance.randint(1, 6) for _ in range(5 - len(keep))]
            for face in faces:
                tab.page.touchscreen.tap(*places[str(face)])
            thrown += len(faces)
            move = solution.advise(card, (*keep, *faces), rerolls)[0]
            game = game.after((*keep, *faces), rerolls, move.choice)
            if move.box:
                break
            keep = move.keep
        if len(card.open) % 4 == 1:  # now and then, the player looks up
            tab.shows(f"{move}: the exact expected final score is {move.value:.2f}")
        tab.page.touchscreen.tap(*places[titles[move.box]])

    tab.shows(f"The game is over, with {card.score} points")
    tab.shows("You made no mistake")
    recorded = yahtzee.review_record(GAME.parse(tab.link["game"]), lambda rules: solution)
    assert (turn_in(tab)[0], recorded.verdicts) == (str(game.scorecard), yahtzee.review(game, solution).verdicts)
    assert tab.page.evaluate("window.touches") == thrown + 13
