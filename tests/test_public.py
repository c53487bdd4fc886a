"""What a released manual shows, and programs, links and files rely on. Add to these; never change or remove one.

The released examples are in stored/examples.md, and run as doctests.
"""

import ast
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from engine import farkle, pig
from tests import manual
from tests.command import answer
from tests.pages.driver import complaints, tap, text_of, unfold, visit
from ui import navigation
from ui.game_lab import sharing
from ui.state import link

STORED = Path(__file__).parent / "stored"
PIG = "die target sides bust minimum_bank safe_first_throw"
SWEEP = "view=sweep&upto=3"
SMALL_FARKLE = "rules=v1-simple-target.500"
PARAMETERS = {  # each page's, and links that between them bring every control on screen
    "home": ("turn reveal guess", [""]),
    "sample_paths": (f"{PIG} reveal guess kept threshold games seed game", [""]),
    "histogram": (f"{PIG} reveal guess kept threshold finish games seed within", [""]),
    "threshold_averages": (
        f"{PIG} reveal guess kept threshold finish highest simulate seed view vary plot upto",
        ["", "simulate=1&highest=2", SWEEP],
    ),
    "optimal_strategy": (
        f"{PIG} reveal guess kept aim throws turns fractions made points score",
        ["", "aim=fewest", "aim=deadline"],
    ),
    "multiplayer_pig": (
        f"{PIG} reveal guess kept last_turn view score1 score2 score3 total seat turns unfinished players "
        "fractions vary plot upto",
        ["target=10", "last_turn=1", "view=limit", "view=many&target=10", SWEEP],
    ),
    "house_rules": (
        f"{PIG} last_turn view other other_target other_last_turn other_minimum other_safe "
        "dice faces any_one all_ones doubles sums on_sum reveal guess vary plot upto",
        ["", "view=compare", SWEEP],
    ),
    "tournament": (
        f"{PIG} last_turn view strategies strategy seat players games seed title base per race "
        "title2 base2 per2 race2 score1 score2 score3 score4 seat1 seat2 seat3 seat4 reveal guess",
        ["", "view=one", "view=one&strategy=own2", "view=table&seat1=keep-pace"],
    ),
    "play": (
        f"{PIG} last_turn mode opponent seat seed hint moves base per race players name1 name2 reveal",
        ["opponent=own", "mode=real", "mode=solo"],
    ),
    "check": (
        f"{PIG} reveal last_turn source statistic result games threshold second finish example against",
        ["statistic=win_rate", "source=table&example=1&target=30"],
    ),
    "classroom": (
        f"{PIG} view code teacher pupil aim rounds games same_dice sheet theory names",
        ["aim=points", "view=sheet"],
    ),
    "coino": (
        "reveal guess coins games left points seed target view whole",
        ["target=300", "view=choices", "view=simulation"],
    ),
    "yahtzee": (
        "aim bonus card dice joker mover opponent rerolls score target view sheet source seed moves lifted judge game",
        ["", "view=coach&source=app", *(f"view={view}&card={{endgame}}" for view in ("score", "win", "duel"))],
    ),
    "cant_stop": (
        "click columns dice games guess markers playouts progress seed shortest sides step values view game "
        "app_dice thrown dice_seed throws",
        ["app_dice=1", "view=odds", "view=newton", "view=strategies&games=10"],
    ),
    "backgammon": ("checkers cube mover opponent play position roll turn view", ["", "view=cycle&checkers=2"]),
    "game_lab": (
        "reveal guess example focus step table view edited table3 discount",
        ["", "view=steps", "table={long_game}"],
    ),
    "method": ("lesson step", [""]),
    "designer": (
        "game target ending hog.sides hog.most_dice bag bag.draw bag.strikes bag.put_back bag.repeat_busts view "
        "threshold paths follow games seed score1 score2 seat vary upto plot moves starts dice hint",
        [
            "game=bag&target=5",
            *(f"target=5&ending=equal_turns&view={view}" for view in ("histogram", "race", "sweep", "play")),
        ],
    ),
    "farkle": (
        "view rules other players names scores aim game dice points opponent",
        [SMALL_FARKLE, f"{SMALL_FARKLE}&view=bank", f"{SMALL_FARKLE}&view=compare&other=v1-tavern-target.500"],
    ),
}
ENDGAME = "ones:3,twos:8,threes:12,fours:12,fives:15,three_of_a_kind:20,four_of_a_kind:15,"
ENDGAME += "full_house:25,small_straight:30,large_straight:40,yahtzee:0"
LONG_GAME = sharing.pack(
    (*((f"{at}", "reward", "", "", f"{at + 1}", "1") for at in range(50)), ("50", "terminal", "", "", "", "0"))
)
LINKS = {
    "histogram?die=1b0_1w0_2a5&target=5&threshold=5": "2.00 turns",
    "histogram?sides=2&bust=2&target=1": "2.00 turns",
    "play?mode=real&target=10&moves=0e849056-1.h.5.5.h": "Player 2 wins, 12 to 2",
    "coino?coins=3&target=5": "28.52%",
    f"yahtzee?view=win&target=230&card={ENDGAME}": "58.38%",
    "yahtzee?game=yahtzee.forced_100_0__2__2~6.6.4.2.1": "253.94",
    "cant_stop?sides=3&shortest=1": "1.480",
    "cant_stop?game=3-1-2___~1.1.3.3.p2-6.s.1.1.1.1.p.1.2.1.2.p3-3.1.2.1.1.a3.s": "The game is won in 3 turns",
    "backgammon?mover=6x2+5+3x2+1&opponent=5x2+4x2+3+2&view=cube&cube=mover": "+0.5093",
    "game_lab?table=1.eNqLjlZKVNJRSs7Iz0xOBTIMgbi4JL8ASCUBsVKsDhYF6fkgEZg0SF1Jal"
    "FuZl5iDkgMhgz1jcHyyTjkjUxVlWJjAWBQH-Q": "“a” is worth 1/3",
    "multiplayer_pig?minimum_bank=25&v=2": "the first player wins 52.63%",
    "histogram?die=1h0_1a2_1a3_1a4_1a5_1a6&kept=hold-15~hold-25.sides-8&v=2": "Hold at 20: 10.38 turns",
    "farkle?rules=v1-classic-target.1500&names=Ann,Bob": "56.0%",
    "farkle?game=v1-classic-target.1500~0.0~s1500.t155234.r1.t22346&names=Ann,Bob": "Ann wins with 1,500",
    "farkle?view=dice&rules=v2-tavern-dice.10_1_1_1_1_1.fairx5": "765.5 points",
    "farkle?game=v2-zilch-target.500~0.0~_m500-300-0-2-0.s0&names=Ann,Bob": "A third bust: Ann loses 500",
    "farkle?game=v2-tavern-target.500-dice.10_1_1_1_1_1.fairx5~0.0~t123461.b1-6.o100-12345.t12341": "Keep 1 (die #5)",
    "play?target=2&seed=0&moves=65c30ce3-2.u.h": "A throw was taken back in turn 1",
    "home?turn=6666h": "Holding at 24 cost nothing",
    "histogram?guess=10": "2.64 turns too low",
    "multiplayer_pig?score1=0": "level at 0, with 20 at stake",
    "play?mode=solo&target=10&moves=target-10~0~0.5.5.h": "2 turns",
    "classroom?view=sheet&sheet=Ann,20,11%0ABo,25,14&theory=1": "The class averaged 12.50 turns",
    "designer?game=bag&bag=v1~One.1.0.1~Heads.1.1.0&bag.put_back=1&bag.strikes=1&target=2": "57.14%",
}
FOLDS = {f"yahtzee?view=win&target=230&card={ENDGAME}": ["The whole turn"]}  # where a link's figure is folded


def follow(address):
    page, _, query = address.partition("?")
    return visit(page, **dict(parse_qsl(query)))


def test_the_public_names():
    """A released name stays, and takes the call that the manual showed, with the same defaults."""
    broken = {}
    for line, package, node in manual.pinned():
        name = manual.look_up(package, manual.dotted(node))
        if not name:
            broken[line] = "there is no such name"
        elif isinstance(node, ast.Call) and (misfit := manual.misfit(node, name, package, gives_defaults=True)):
            broken[line] = misfit
    assert broken == {}


def test_the_pages():
    files = {file.stem for file in navigation.PAGES_FOLDER.glob("*.py")}
    assert files == set(navigation.ENTRIES) >= set(PARAMETERS)


@pytest.mark.parametrize("page", PARAMETERS)
def test_each_pages_parameters(page, monkeypatch):
    expected, queries = PARAMETERS[page]
    read, text = set(), link.text
    monkeypatch.setattr(link, "text", lambda name: read.add(name) or text(name))
    for query in queries:
        follow(f"{page}?{query.format(endgame=ENDGAME, long_game=LONG_GAME)}")
    assert read >= set(expected.split())


@pytest.mark.parametrize("address", LINKS)
def test_stored_links(address):
    app = unfold(follow(address), *FOLDS.get(address, ()))
    assert LINKS[address] in text_of(app)
    assert not complaints(app)


def test_a_stored_link_goes_on_with_the_same_dice():
    app = tap(follow("cant_stop?app_dice=1&dice_seed=7&throws=2&v=2"), "throw")
    assert "The app threw 1 2 2 2." in text_of(app)


def test_homes_turn_goes_on_under_its_seed():
    assert "You have 12." in text_of(tap(follow("home?turn=35&seed=1"), "roll"))


def test_stored_files():
    die = pig.Die([pig.Outcome(1, 1, pig.Effect.BUST), pig.Outcome(1, 0, pig.Effect.WIPE), pig.Outcome(2, 5)])
    assert pig.Rules.load(STORED / "rules-1.toml") == pig.Rules(50, die, last_turn=True)
    assert pig.Die.load(STORED / "die-1.csv") == die
    start = answer("solve", STORED / "game-1.csv", "--position", "decide")
    assert [(move["move"], move["value_1"]) for move in start["table"]] == [("gamble", 4), ("keep", 3)]


def test_stored_files_in_format_2():
    die = pig.Die([pig.Outcome(1, 0, pig.Effect.HALVE), pig.Outcome(4, 3), pig.Outcome(1, 6, pig.Effect.FORCE)])
    assert pig.Rules.load(STORED / "rules-2.toml") == pig.Rules(50, die, minimum_bank=10, safe_first_throw=True)
    assert pig.Die.load(STORED / "die-2.csv") == die
    start = answer("solve", STORED / "game-2.csv", "--position", "decide")
    assert [(move["move"], move["value_1"]) for move in start["table"]] == [("gamble", 4), ("keep", 3)]


def test_stored_farkle_rules():
    scoring = farkle.Scoring(more="double", straight=1500)
    assert farkle.Rules.load(STORED / "farkle-1.toml") == farkle.Rules(5000, scoring, entry=500, final_round=True)

    scoring = farkle.Scoring(
        more="double", straight=1500, short_straights=(500, 750), alike=(1500, 0, 5000), nothing=500
    )
    dice = [(10, 1, 1, 1, 1, 1), (28.6, 4.8) * 3, *[(1,) * 6] * 4]
    second = farkle.Rules(4000, scoring, dice=dice, other_dice=[5], must_throw_hot_dice=True, bust_penalty=1000)
    link = "v2-tavern-dice.10_1_1_1_1_1.28p6_4p8_28p6_4p8_28p6_4p8.fairx4-must_throw_hot_dice.true-bust_penalty.1000"
    link += "-alike.1500.0.5000-nothing.500-dice2.fairx5"
    assert farkle.Rules.load(STORED / "farkle-2.toml") == farkle.rules_from_link(link) == second


def test_seeded_games():
    assert pig.simulate(pig.HoldAt(20), games=4, seed=1).turns.tolist() == [11, 7, 20, 10]
    assert pig.replay(pig.HoldAt(20), game=1, seed=1).points.tolist()[-3:] == [4, 6, 5]
    assert pig.Game().roll(1).roll(1).roll(1).events == (2, 4, 3)
    assert [share.mean for share in pig.simulate_match([pig.KeepPace()] * 3, games=100, seed=1)] == [0.31, 0.35, 0.34]
