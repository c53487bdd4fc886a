"""The game table, as people type and save it."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import game
from engine.errors import REFUSALS, InvalidInput, TooLarge
from engine.lab import Mistakes, Row, UnclearCommas, UnclearPoints, build_game, read_table, write_table
from tests.mangle import in_markdown

FORMAT_1 = """\
position,kind,player,move_or_probability,next_position,payoffs,format
decide,choice,2,stop,small,,1
decide,choice,2,go,fee,,1
fee,reward,,,flip,0.5 -0.5,1
flip,chance,,1/4,large,,1
flip,chance,,3/4,small,,1
small,terminal,,,,'-1 1,1
large,terminal,,,,'-9 9,1
"""
MEANING = {
    "decide": game.Choice(1, {"stop": "small", "go": "fee"}),
    "fee": game.Reward((0.5, -0.5), "flip"),
    "flip": game.Chance(((0.25, "large"), (0.75, "small"))),
    "small": game.Terminal((-1, 1)),
    "large": game.Terminal((-9, 9)),
}


def read(text):
    return build_game(read_table(text))


def test_format_1_keeps_its_meaning():
    assert (read(FORMAT_1).nodes, read(FORMAT_1).players) == (MEANING, 2)
    assert game.solve(read(FORMAT_1)).value("decide") == (-2.5, 2.5)
    assert write_table(read_table(FORMAT_1).values()) == FORMAT_1.replace(",1\n", ",3\n")


@pytest.mark.parametrize(
    "text",
    [
        FORMAT_1.replace(",", ";").replace("1/4", "0,25").replace("0.5", "0,5"),
        FORMAT_1.replace(",", "\t").encode("utf-16"),
        ("\ufeff" + FORMAT_1.replace("\n", "\r\n\r\n,,,\r\n")).encode(),
        "My game\n" + FORMAT_1.replace("next_position,payoffs", "Next Position,PAYOFFS OR REWARDS"),
        FORMAT_1.replace("move_or_probability,next_position", "Move/Probability,Next"),
        FORMAT_1.replace("1/4", "25%").replace("3/4", " 75 % "),
        FORMAT_1.replace("decide,choice,2,go", ",,,go").replace("choice,2", "Decision,Player 2"),
        FORMAT_1.replace("'-1 1", '"(−1, 1)"').replace("'-9 9", '"-9,9"').replace("0.5 -0.5", "1/2; -50%"),
        FORMAT_1.replace("terminal,,,", "terminal,-,N/A,-"),
        in_markdown(FORMAT_1),
        f"Here is the game:\n\n{in_markdown(FORMAT_1).replace('decide', '`decide`')}\nIt starts at the top, as usual.",
    ],
)
def test_other_spellings_mean_the_same(text):
    assert read(text).nodes == MEANING


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("3/4", "0.74", "Line 5: the probabilities of 'flip' sum to 0.99, not 1. A fraction"),
        ("3/4", "04-Mar", "Line 6: .* into a date"),
        ("3/4", "75", "Line 6: a probability must be from 0 to 1"),
        ("3/4", "", "Line 6: the probability is missing"),
        ("go,fee", "go,Fee", "Line 3: no row defines the position 'Fee'. Did you mean 'fee'"),
        ("go,fee", "go,", "Line 3: the next position is missing"),
        ("go,fee", "stop,fee", "Line 3: .* already has a move called 'stop'"),
        ("go,fee,", "go,fee,1", "Line 3: this game needs 2 payoffs"),
        ("flip,chance,,1/4", "flip,chance,1,1/4", "Line 5: a chance row takes no player"),
        ("2,go", "1,go", "Line 3: player 2 moves at this position"),
        ("2,go", "0,go", "Line 3: the player must be from 1"),
        ("2,go", "3,go", "Line 3: there is no player 3"),
        ("2,stop", ",stop", "Line 2: the player is missing"),
        ("fee,reward", "fee,toll", "Line 4: the kind must be"),
        ("flip,chance,,3/4", "flip,choice,,3/4", "Line 6: 'flip' is a chance position already"),
        ("large,terminal", "small,terminal", "Line 8: a terminal position has one row"),
        ("'-9 9", "9", "Line 8: this game needs 2 payoffs"),
        ("'-9 9", "9 nan", "Line 8: 'nan' is not a number"),
        ("'-9 9", "1 000", "Line 8: .* one number or several"),
        ("'-9 9", "(9)", "Line 8: in accounts"),
        ("9 9,1", "9 9,4", "Line 8: the file is in format '4'"),
        ("3/4", "46085", "Line 6: .* into a date"),
        ("next_position,payoffs", "to,gain", "The header should be"),
    ],
)
def test_a_mistake_is_reported_by_its_line(old, new, mistake):
    with pytest.raises(InvalidInput, match=mistake):
        read(FORMAT_1.replace(old, new))


def test_mistakes_come_together_and_in_order():
    with pytest.raises(Mistakes) as caught:
        build_game({f"Row {number}": Row(f"p{number}", "terminal", payoffs="x") for number in range(1, 14)})
    assert [mistake.split(":")[0] for mistake in caught.value.args[:10]] == [f"Row {n}" for n in range(1, 11)]
    assert caught.value.args[10] == "Further rows with mistakes: 3."


def test_names_survive_saving_and_are_never_formulas():
    rows = [Row(name, "terminal", payoffs="1") for name in ("=1+1", "@cmd", 'a "b", c', "#1", "é→字")]
    assert list(read_table(write_table(rows)).values()) == rows
    assert "\n'=1+1," in write_table(rows)


@given(st.lists(st.tuples(st.integers(0, len(FORMAT_1)), st.integers(0, 6), st.text(',;"\n -/%0129ex\0é', max_size=4))))
def test_mangled_text_gives_a_value_or_a_refusal(edits):
    text = FORMAT_1
    for place, cut, insert in edits[:3]:
        text = text[:place] + insert + text[place + cut :]
    with suppress(*REFUSALS):
        table = read(text)
        assert len(game.solve(table).value(table.start)) == table.players


FORMAT_2 = """\
position,kind,player,move_or_probability,next_position,payoffs,format
throw,chance,,1/6,end,1,2
,,,1/6,end,2,2
,,,1/6,end,3,2
,,,1/6,throw,4,2
,,,1/6,throw,5,2
,,,1/6,throw,6,2
end,terminal,,,,0,2
"""


def test_an_outcome_may_pay():
    """Each throw pays 3.5 on average, and there are 2 throws on average."""
    table = read(FORMAT_2)
    solution = game.solve(table, exact=True)
    assert solution.value("throw") == (7,)
    assert table.results(solution).position.tolist() == ["throw", "end"]
    assert write_table(read_table(FORMAT_2).values()) == FORMAT_2.replace(",2\n", ",3\n")


def test_a_move_may_pay():
    solution = game.solve(read(FORMAT_1.replace("stop,small,", "stop,small,-2 2")))
    assert (solution.best("decide"), solution.value("decide")) == ("stop", (-3, 3))


def ends(*payoffs, player="1"):
    moves = [Row("pick", "choice", player, f"to {end}", f"{end}") for end in range(len(payoffs))]
    rows = [*moves, *(Row(f"{end}", "terminal", payoffs=paid) for end, paid in enumerate(payoffs))]
    return game.solve(build_game({f"Row {number}": row for number, row in enumerate(rows, start=1)})).value("pick")


@pytest.mark.parametrize("payoffs", [("1,0", "0,1"), ("1,0", "0,1", "0"), ("2,5",), ("(-1,1)", "(3,0)")])
def test_commas_that_could_mean_either_are_asked_about(payoffs):
    with pytest.raises(UnclearCommas, match="two players' payoffs, or one player's decimal"):
        ends(*payoffs)


def test_commas_that_the_rest_of_the_table_explains():
    assert ends("1,0", "0,1", player="2") == (0, 1)
    assert ends("1,0", "0,1", "0.5,0.5") == (1, 0)
    assert ends("2,5", "1") == ends("2,5", "0,05") == (2.5,)


def test_oversized_input_is_refused_or_read_without_a_long_search():
    assert ends(f"1{' ' * 500_000}0") == (1, 0)
    with pytest.raises(TooLarge, match="rows"):
        read("position,kind\n" + "a,b\n" * 1_000_000)


JACKPOT = """\
position;kind;move;next;payoffs
pick;choice;safe;small;
pick;choice;jackpot;large;
small;terminal;;;{}
large;terminal;;;{}
"""


@pytest.mark.parametrize(
    "text",
    [
        JACKPOT.format("900,50", "1.500"),
        JACKPOT.format("900,50", "1.234").replace(";", "\t"),
        JACKPOT.format("900", "1.234"),
        JACKPOT.format("900", "-1.500").replace(";", ","),
        JACKPOT.format("0,5 0", "2 1.500").replace(";", "\t"),
        JACKPOT.format("900,50;1", "1.500;1").replace("payoffs", "payoffs;format"),
    ],
)
def test_a_point_that_may_mark_thousands_is_asked_about(text):
    with pytest.raises(UnclearPoints, match=r"Line 5: the point in '-?1\.\d+' could mark thousands or decimals"):
        read(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (JACKPOT.format("0.5", "1.500"), 1.5),
        (JACKPOT.format("1", "1.125").replace(";", ","), 1.125),
        (JACKPOT.format("1.000", "1.500").replace(";", ","), 1.5),
        (JACKPOT.format("900,50", "1.500,00"), 1500),
    ],
)
def test_a_point_that_the_rest_of_the_table_explains(text, value):
    assert game.solve(read(text)).value("pick") == (value,)


def test_a_point_is_a_decimal_in_a_file_of_format_1_and_stays_a_question_when_it_is_saved():
    rows = read_table(JACKPOT.format("0,25", "1.500")).values()
    with pytest.raises(UnclearPoints):
        read(write_table(rows))
    assert game.solve(read(write_table(rows).replace(",3\n", ",1\n"))).value("pick") == (1.5,)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("small", "large", "value"),
    [
        ("0,25", "1.500", (1.5,)),
        ("1", "2.000", (2,)),
        ("0,25", "1.125", (1.125,)),
        ("1", "2,5", (2.5,)),
        ("0,5 0", "1.500 2.250", (1.5, 2.25)),
    ],
)
def test_a_table_in_an_earlier_format_means_the_same_when_it_is_saved_again(version, small, large, value):
    rows = [Row("pick", "choice", "1", end, end) for end in ("small", "large")]
    rows += [Row("small", "terminal", payoffs=small), Row("large", "terminal", payoffs=large)]
    earlier = write_table(rows).replace(",3\n", f",{version}\n")
    saved = write_table(read_table(earlier).values())
    assert saved.endswith(",3\n")
    assert game.solve(read(earlier)).value("pick") == game.solve(read(saved)).value("pick") == value


def test_a_position_that_a_capital_has_split_in_two_is_asked_about_unless_the_lab_saved_it():
    text = JACKPOT.format(1, 2).replace("pick", "Pick", 1)
    with pytest.raises(Mistakes, match=r"Line 3: play cannot reach 'pick'\. Is it the same as 'Pick'"):
        read(text)
    assert game.solve(read(write_table(read_table(text).values()))).value("Pick") == (1,)
    assert game.solve(read(JACKPOT.format(1, 2).replace("small", "A").replace("large", "a"))).value("pick") == (2,)
