import itertools
import json
import random
from contextlib import suppress
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InvalidInput
from engine.lab import COLUMNS, Row, read_table, write_table
from tests.engine.solver.test_discount import RACECAR
from tests.engine.solver.test_table import FORMAT_2, JACKPOT
from tests.pages.driver import (
    answer_of,
    complaints,
    control,
    folds,
    follow_link,
    link_of,
    press,
    run,
    tap,
    text_of,
    visit,
)
from ui.game_lab import sharing, shelf, solved

FORMAT_1 = "1.eNqLjlZKVNJRSs7Iz0xOBTIMgbi4JL8ASCUBsVKsDhYF6fkgEZg0SF1JalFuZl5iDkgMhgz1jcHyyTjkjUxVlWJjAWBQH-Q"
ROWS = (
    Row("a", "choice", "1", "stop", "b"),
    Row("a", "choice", "1", "go", "c"),
    Row("b", "terminal", payoffs="1/3"),
    Row("c", "terminal", payoffs="25%"),
)


def drawing(app):
    return app.get("graphviz_chart")[0].proto.spec


def upload(app, text):
    return run(app.file_uploader[0].set_value(("game.csv", text.encode(), "text/csv")))


def edit(app, **changes):
    """Send the editor's changes as the browser does. AppTest has no handle for it."""
    states = app._tree.get_widget_states()
    value = json.dumps({"edited_rows": {}, "added_rows": [], "deleted_rows": []} | changes)
    states.widgets.add(id=app.dataframe[0].proto.id, string_value=value)
    assert not app._run(states).exception
    return app


def chain(length):
    dice = random.Random(1)
    names = [f"{dice.getrandbits(64):x}" for _ in range(length)]
    rewards = [Row(name, "reward", "", "", after, "1") for name, after in itertools.pairwise(names)]
    return (*rewards, Row(names[-1], "terminal", payoffs="0"))


@pytest.mark.parametrize(
    ("example", "finding"),
    [
        ("one_player", "is worth 5."),
        ("two_players", "−0.5 to player 1 and 0.5 to player 2. Player 1's best first move is safe."),
        ("piglet", "4/7 to player 1 and 3/7 to player 2"),  # Neller and Presser
        ("three_players", "4 to player 1, 1 to player 2 and 1 to player 3. Player 1's best first move is take."),
    ],
)
def test_examples(example, finding):
    app = visit("game_lab", example=example)
    assert finding in text_of(app)
    assert not complaints(app)


def test_a_stored_link_keeps_its_meaning():
    assert sharing.unpack(FORMAT_1) == ROWS
    app = visit("game_lab", table=FORMAT_1)
    assert "“a” is worth 1/3. The best first move is stop." in text_of(app)
    assert next(line for line in drawing(app).splitlines() if "penwidth" in line).startswith('n0 -> n1 [label=" stop"')


def test_stepping_solves_one_position_at_a_time():
    app = visit("game_lab", table=FORMAT_1, view="steps")
    unknown = [drawing(app).count("= ?"), *(drawing(tap(app, "next")).count("= ?") for _ in range(2))]
    assert unknown == [2, 1, 0]
    assert "“stop” is worth 1/3, “go” is worth 0.25" in text_of(app)
    assert link_of(tap(app, "next", "next", "back"))["step"] == "2"
    assert "The table (4 rows)" in [fold.label for fold in app.expander]


def test_a_cycle_is_solved_together():
    text = text_of(visit("game_lab", example="piglet", view="steps", step=18))
    assert "0.5 × (5/7, 2/7) + 0.5 × (3/7, 4/7) = (4/7, 3/7). This is in a cycle of 6 positions" in text


def test_stepping_into_a_cycle_shows_where_its_value_comes_from():
    """With 1 point against 0, the mover in Piglet wins 4/5 of games (Neller and Presser)."""
    app = visit("game_lab", example="piglet", view="steps", step=4)
    seen = "".join(text_of(tap(app, "next")) for _ in range(9))
    for step in ("Copy the anchor", "Guess the copy's value", "Back up the component", "Take Newton's step"):
        assert step in seen
    assert "“A turn 1-0” is worth 0.8" in seen or "“B turn 1-0” is worth 0.6" in seen


def test_a_cycle_that_no_anchor_cuts_says_so():
    rows = [Row(name, "chance", "", "1/3", after) for name in "abc" for after in "abcz" if after != name]
    app = visit("game_lab", table=sharing.pack((*rows, Row("z", "terminal", payoffs="1"))), view="steps", step=2)
    assert "cannot be shown by cutting it at one anchor" in text_of(app)


def test_editing_an_example_leaves_your_own_table_alone():
    app = edit(visit("game_lab", table=FORMAT_1, example="one_player"), edited_rows={"9": {"payoffs": "-9"}})
    assert "is worth 4." in text_of(app)
    assert "is worth 4." in text_of(visit("game_lab", **link_of(app)))
    assert "is worth 1/3" in text_of(run(control(app, "example").select("own")))


def choose(app, name):
    return run(control(app, "example").select(name))


def rename_the_start(app, name):
    """A new first row that ends the game at once."""
    return edit(app, edited_rows={"0": dict(zip(COLUMNS, Row(name, "terminal", payoffs="1"), strict=True))})


def start_of(app):
    return app.dataframe[0].value.position[1]


def test_no_edit_of_an_example_replaces_another_table():
    app = visit("game_lab", table=FORMAT_1)
    for count, example in enumerate(["one_player", "piglet", "one_player"]):
        rename_the_start(choose(app, example), f"edit {count}")
    app = visit("game_lab", **link_of(app))
    starts = [start_of(choose(app, name)) for name in ("own", "edited", "own3", "own4", "one_player")]
    assert starts == ["a", "edit 0", "edit 1", "edit 2", "first throw"]


def test_a_new_table_or_a_file_replaces_only_the_table_on_the_screen():
    app = upload(visit("game_lab", table=FORMAT_1, example="piglet"), FORMAT_2)
    assert "Type a row" in text_of(press(choose(app, "piglet"), "new_table"))
    assert [start_of(choose(app, name)) for name in ("own", "edited")] == ["a", "throw"]


def test_a_full_shelf_says_how_to_make_room():
    names = ["table", "edited", *(f"table{count}" for count in range(3, shelf.MOST_TABLES + 1))]
    app = visit("game_lab", example="piglet", **dict.fromkeys(names, FORMAT_1))
    assert "no room for another" in complaints(rename_the_start(app, "mine"))
    press(choose(app, "own5"), "new_table")
    assert link_of(rename_the_start(choose(app, "piglet"), "mine"))["example"] == "own5"


def test_tables_that_fit_the_link_one_by_one_do_not_overfill_it_together():
    app = visit("game_lab")
    for _ in range(5):
        upload(choose(app, "piglet"), write_table(chain(120)))
    assert "too long to travel" in text_of(app)
    assert 4_000 < len(urlencode(link_of(app))) < 7_500


def test_editing_one_long_table_never_forgets_another(monkeypatch):
    monkeypatch.setattr(shelf, "_MOST_KEPT", 1)
    app = upload(visit("game_lab"), write_table(chain(500)))
    upload(choose(app, "piglet"), write_table(chain(400)))
    edit(app, edited_rows={"0": {"payoffs": "2"}})
    assert "is worth 499" in text_of(choose(app, "own"))


def test_a_discount_belongs_to_its_table():
    app = visit("game_lab", table=FORMAT_1, discount="0.75")
    assert "With best play, “first throw” is worth 5." in text_of(choose(app, "one_player"))
    run(control(app, "discount").set_value("0.5"))
    assert "a discount of 0.75, “a” is worth 0.25" in text_of(choose(app, "own"))
    assert "a discount of 0.5, “first throw”" in text_of(choose(visit("game_lab", **link_of(app)), "one_player"))


def test_an_edited_example_takes_its_discount_along():
    app = edit(visit("game_lab", discount="0.5"), edited_rows={"9": {"payoffs": "-9"}})
    assert "a discount of 0.5" in text_of(app)
    assert "With best play, “first throw” is worth 5." in text_of(choose(app, "one_player"))


def test_a_discount_that_arrives_with_the_choice_of_another_table_is_the_first_ones():
    app = visit("game_lab", table=FORMAT_1)
    control(app, "discount").set_value("0.75")
    assert "With best play, “first throw” is worth 5." in text_of(choose(app, "one_player"))
    assert "a discount of 0.75" in text_of(choose(app, "own"))


def test_undo_takes_back_a_discount_before_the_edit_that_came_first():
    app = edit(visit("game_lab", table=FORMAT_1), edited_rows={"3": {"payoffs": "7"}})
    run(control(app, "discount").set_value("0.5"))
    assert "With best play, “a” is worth 7" in text_of(press(app, "undo"))


def test_new_table_loading_and_editing_can_each_be_undone():
    app = edit(visit("game_lab", table=FORMAT_1), edited_rows={"3": {"payoffs": "7"}})
    assert "Type a row for each move" in text_of(press(app, "new_table"))
    assert "is worth 7" in text_of(upload(app, FORMAT_2))
    assert link_of(app)["table"].startswith("3.")
    assert "Type a row" in text_of(press(app, "undo"))
    assert "“a” is worth 7" in text_of(press(app, "undo"))
    assert "“a” is worth 1/3" in text_of(press(app, "undo"))


def test_the_editor_shows_its_edits_after_a_visit_to_another_page():
    app = edit(visit("game_lab", table=FORMAT_1), edited_rows={"3": {"payoffs": "7"}})
    app = run(follow_link(follow_link(app, "coino"), "game_lab"))
    assert app.dataframe[0].value.payoffs[4] == "7"
    assert "is worth 7" in text_of(app)


@pytest.mark.parametrize(
    ("answer", "finding"), [("pairs", "1 to player 1 and 0 to player 2"), ("point", "is worth 1.")]
)
def test_unclear_commas_are_asked_about(answer, finding):
    rows = (*ROWS[:2], Row("b", "terminal", payoffs="1,0"), Row("c", "terminal", payoffs="0,1"))
    app = visit("game_lab", table=sharing.pack(rows))
    assert "two players' payoffs, or one player's decimal" in complaints(app)
    assert finding in text_of(press(app, answer))


@pytest.mark.parametrize("seconds_for_fractions", [3, 1e-9])
def test_a_fair_bet_is_worth_0_in_fractions_or_without(seconds_for_fractions, monkeypatch):
    monkeypatch.setattr(solved, "_FRACTION_SECONDS", seconds_for_fractions)
    name = f"bet {seconds_for_fractions}"
    bet = (Row(name, "chance", "", "1/6", "end", "5"), Row("", "", "", "5/6", "end", "-1"))
    text = text_of(visit("game_lab", table=sharing.pack((*bet, Row("end", "terminal", payoffs="0")))))
    assert "is worth 0." in text
    assert ("in floating point" in text.partition("Rounded boxes")[0]) == (seconds_for_fractions < 1)


def test_best_play_beside_random_play():
    """At random, half the throws (worth 4 on average) are kept, and half are swapped for 4 less a fee of 0.5."""
    app = visit("game_lab", view="random", unfolded=["Expected visits"])
    assert "Best play is worth 5, and playing at random 3.75: skill adds 1.25" in text_of(app)
    visits = app.dataframe[0].value.set_index("position")
    assert visits.loc["pay a fee"].tolist() == pytest.approx([2 / 3, 1 / 2])
    assert "At random: 3.7" in text_of(app)
    luck = sharing.pack(tuple(read_table(FORMAT_2).values()))
    assert "Nobody has a choice" in text_of(visit("game_lab", view="random", table=luck))
    assert "player 1's best reply" in text_of(visit("game_lab", view="random", example="piglet"))


def test_random_play_that_never_ends_is_explained():
    rows = (*ROWS[:3], Row("c", "reward", "", "", "c", "-1"))
    assert "no finite value" in text_of(visit("game_lab", view="random", table=sharing.pack(rows)))


@pytest.mark.parametrize("view", ["solved", "steps", "random"])
def test_guessing_first(view):
    app = visit("game_lab", example="piglet", view=view, reveal=0)
    assert "4/7" not in text_of(app) + drawing(app)
    assert "penwidth" not in drawing(app)
    assert len(app.dataframe) == 1
    assert "reveal" not in link_of(press(app, "show_answer"))


def test_a_guess_at_the_first_move_is_shown_with_its_cost_until_the_table_changes():
    """Stopping is worth 1/3, and going on 1/4."""
    app = press(visit("game_lab", table=FORMAT_1, reveal=0), "guess_2")
    assert "The best first move is stop. You guessed go, which costs 1/12." in text_of(app)
    assert "You guessed" not in text_of(edit(app, edited_rows={"3": {"payoffs": "7"}}))
    assert "You guessed stop, which is right." in text_of(visit("game_lab", table=FORMAT_1, guess=1, view="random"))


@pytest.mark.parametrize(("guess", "verdict"), [(4.9, "0.1 too low"), (5.0, "right"), (8.0, "3 too high")])
def test_a_game_that_opens_with_chance_takes_a_guess_at_its_worth(guess, verdict):
    app = visit("game_lab", reveal=0)
    app.number_input(key="guess_box").set_value(guess)
    assert f"which is {verdict}." in text_of(press(app, "check_guess"))


def test_share_has_the_values_only_once_they_are_shown():
    for reveal, labels in ((0, ["Download DOT"]), (1, ["Download CSV", "Download DOT"])):
        app = visit("game_lab", reveal=reveal, unfolded=["Share"])
        assert [button.proto.label for button in app.get("download_button")] == ["Save CSV", *labels]
        assert ("Every position's value" in dict(folds(app))) == bool(reveal)


@pytest.mark.parametrize("view", ["solved", "steps", "random"])
def test_the_answer_comes_first(view):
    assert "is worth 5" in answer_of(visit("game_lab", view=view)).splitlines()[0]


def test_an_edit_travels_in_the_link():
    app = edit(visit("game_lab"), edited_rows={"9": {"payoffs": "-9"}})
    assert "is worth 4." in text_of(app)
    added = [{"position": "first throw", "move_or_probability": "1/2", "next_position": "win 1"}]
    assert "sum to 1.5" in complaints(edit(visit("game_lab"), added_rows=added))
    assert "is worth 4." in text_of(visit("game_lab", **link_of(app)))


def test_the_table_survives_a_mistake_and_a_look_at_an_example():
    app = edit(visit("game_lab", table=FORMAT_1), deleted_rows=[2], edited_rows={"4": {"position": "d", "kind": None}})
    assert "Row 1: no row defines the position 'b'" in complaints(app)
    assert "Row 4: the kind must be" in complaints(app)
    assert "4/7" in text_of(run(control(app, "example").select("piglet")))
    assert run(control(app, "example").select("own")).dataframe[0].value.position.tolist()[:4] == [
        "a",
        "a",
        "c",
        "d",
    ]


def test_a_file_replaces_the_table_only_if_it_is_sound_or_wanted():
    app = upload(visit("game_lab"), write_table(ROWS).replace(",", ";"))
    assert sharing.unpack(link_of(app)["table"]) == ROWS
    assert "The file is empty" in complaints(upload(app, " "))
    assert "Line 5: 'lots' is not a number" in complaints(upload(app, write_table(ROWS).replace("25%", "lots")))
    assert "is worth 1/3" in text_of(app)
    assert "Row 4: 'lots' is not a number" in complaints(run(app.button(key="load_anyway").click()))


def test_the_largest_table_works_without_the_link_and_a_larger_is_refused():
    app = upload(visit("game_lab"), write_table(chain(sharing.MAX_ROWS)))
    assert "is worth 1999" in text_of(app)
    assert "too long to travel" in text_of(app)
    assert len(link_of(app)["table"]) < 20
    assert drawing(run(control(app, "focus").select("1999"))).count("fillcolor") == 2
    assert "2,000 rows" in complaints(upload(app, write_table(chain(sharing.MAX_ROWS + 1))))
    assert "is worth 1999" in text_of(follow_link(follow_link(app, "coino"), "game_lab"))
    assert "Load it from its CSV file" in complaints(visit("game_lab", **link_of(app)))
    assert "is worth 1999" in text_of(press(press(app, "new_table"), "undo"))


def test_names_stay_text():
    name = '"];x[URL="y \\N &lt; **b**'
    app = visit("game_lab", table=sharing.pack((Row(name, "terminal", payoffs="1"), Row("spare", "end", payoffs="2"))))
    assert r'tooltip="\"];x[URL=\"y \\N &amp;lt; **b**: 1"' in drawing(app)
    assert any(r"\*\*b\*\*" in item.value for item in app.markdown)
    assert "cannot reach “spare”" in text_of(app)


def test_an_unbounded_game_is_explained():
    app = visit("game_lab", table=sharing.pack((Row("a", "reward", "", "", "a", "1"),)))
    assert "unbounded" in complaints(app)
    assert app.dataframe[0].value.position[1] == "a"


@pytest.mark.parametrize(
    "link",
    [
        {"table": FORMAT_1[:-3]},
        {"table": "4.x"},
        {"view": "steps", "cut": 1},
        {"table": ""},
        {"example": "own"},
        {"view": "steps", "step": 99},
    ],
)
def test_a_bad_link_is_explained_and_still_answered(link):
    app = visit("game_lab", **link)
    assert complaints(app)
    assert "is worth 5." in text_of(app)


@given(st.integers(0, len(FORMAT_1)), st.integers(0, 5), st.text(max_size=3))
def test_a_mangled_link_is_refused_or_unchanged(place, cut, insert):
    with suppress(InvalidInput):
        assert sharing.unpack(FORMAT_1[:place] + insert + FORMAT_1[place + cut :]) == ROWS


def test_a_textbooks_table_points_to_the_discount_which_travels_in_the_link():
    app = upload(visit("game_lab"), RACECAR)
    assert "give a Discount" in complaints(app)
    assert "a discount of 0.9, “cool” is worth 15.5." in text_of(press(app, "try_discount"))
    assert "above 0 and at most 1" in complaints(run(control(app, "discount").set_value("2")))
    run(control(app, "discount").set_value("0,5"))
    assert "“cool” is worth 3.5. The best first move is fast." in text_of(visit("game_lab", **link_of(app)))
    assert "“cool” is worth 3.5" in text_of(upload(app, RACECAR))
    assert "With best play, “a” is worth 1/3" in text_of(upload(app, write_table(ROWS)))
    assert "“cool” is worth 3.5" in text_of(press(app, "undo"))
    assert "a discount of 0.75, “a” is worth 0.25" in text_of(upload(app, write_table(ROWS, 0.75)))


def test_the_other_views_show_the_discount():
    """At random, cool = 1.5 + (3 cool + warm) / 8 and warm = -4.5 + (cool + warm) / 8."""
    link = {"table": sharing.pack(tuple(read_table(RACECAR).values())), "discount": "0.5"}
    app = visit("game_lab", view="steps", **link)
    seen = "".join(text_of(tap(app, "next")) for _ in range(4))
    assert "“slow” is worth 1 + 0.5 × 3.5 = 2.75" in seen
    assert "0.5 × (2 + 0.5 × 3.5) + 0.5 × (2 + 0.5 × 2.5) = 3.5" in seen
    assert "worth 3.5, and playing at random 24/17" in text_of(visit("game_lab", view="random", **link))


def test_a_table_that_is_pasted_with_its_header_is_read_as_a_file():
    lines = RACECAR.replace("reward", "reward,discount").replace("-10", "-10,0.5").splitlines()
    cells = {str(place): dict(zip(COLUMNS, line.split(","), strict=False)) for place, line in enumerate(lines)}
    assert "“cool” is worth 3.5" in text_of(edit(visit("game_lab", table=sharing.pack(())), edited_rows=cells))
    whole_lines = {str(place): {"position": line} for place, line in enumerate(lines)}  # as a paste with commas arrives
    app = edit(visit("game_lab", table=sharing.pack(())), edited_rows=whole_lines)
    assert "“cool” is worth 3.5" in text_of(app)
    assert "Discount 0.5" in app.get("graphviz_chart")[0].proto.spec


@pytest.mark.parametrize(("answer", "finding"), [("thousands", "worth 1500. "), ("decimals", "worth 900.5. ")])
def test_an_unclear_point_is_asked_about_in_a_file_and_in_the_grid(answer, finding):
    text = JACKPOT.format("900,50", "1.500")
    app = upload(visit("game_lab"), text)
    assert "Line 5: the point in '1.500' could mark thousands or decimals" in complaints(app)
    assert finding in text_of(press(app, f"load_{answer}"))
    app = visit("game_lab", table=sharing.pack(tuple(read_table(text).values())))
    assert "Row 4: the point in '1.500'" in complaints(app)
    assert finding in text_of(press(app, answer))


def test_a_point_is_a_decimal_in_a_link_of_format_1():
    packed = sharing.pack(tuple(read_table(JACKPOT.format("0,25", "1.500")).values()))
    app = visit("game_lab", table=packed.replace("3.", "1.", 1))
    assert "“pick” is worth 1.5. " in text_of(app)
    saved_again = link_of(edit(app, edited_rows={"0": {"move_or_probability": "careful"}}))
    assert saved_again["table"].startswith("3.")
    assert "“pick” is worth 1.5. " in text_of(visit("game_lab", **saved_again))


def test_skill_is_measured_for_the_player_who_has_the_choice():
    rows = (
        Row("forced", "choice", "1", "only", "pick"),
        *(Row("pick", "choice", "2", end, end) for end in ("win", "lose")),
        Row("win", "terminal", payoffs="0 1"),
        Row("lose", "terminal", payoffs="1 0"),
    )
    text = text_of(visit("game_lab", view="random", table=sharing.pack(rows)))
    assert "player 2's best reply is worth 1, and playing at random 0.5: skill adds 0.5. With" in text
