"""The Check My Answer page."""

from engine import pig

from .driver import complaints, control, follow_link, link_of, press, run, text_of, visit

SHARES = "Score\tShare\n0\t0.62\n20\t0.10\n21\t0.09\n22\t0.07\n23\t0.05\n24\t0.04\n25\t0.02"


def paste(app, text):
    return run(control(app, "pasted").set_value(text))


def test_the_example_names_its_slip():
    assert "does not fit the exact answer, 12.6368" in (text := text_of(visit("check")))
    assert "keeps rolling past the target (13.3170)" in text


def test_a_mean_is_read_from_its_line_with_its_games():
    app = visit("check", games=50)
    run(control(app, "result").set_value("Mean turns over 2,000 games: 12.6391"))
    assert "read as 12.6391" in text_of(app)
    assert "Your result fits" in text_of(app)
    assert control(app, "games").value == 2000
    assert "games" not in link_of(app)


def test_what_was_read_comes_before_the_verdict_and_survives_other_tabs_and_pages():
    turns = pig.simulate(pig.HoldAt(20), games=3000).turns - 1
    pasted = "seed = 42\n" + "\n".join(f"Game {game} took {each} turns" for game, each in enumerate(turns, 1))
    app = paste(visit("check", source="raw"), pasted)
    assert text_of(app).index("Read 3,000 results from lines 2 to 3,001") < text_of(app).index("one turn too few")
    assert app.dataframe[0].value.to_numpy().tolist() == [[1, "seed = 42", 1]]
    run(control(app, "source").set_value("mean"))
    run(control(app, "source").set_value("raw"))
    follow_link(follow_link(app, "coino"), "check")
    assert control(app, "pasted").value == pasted
    assert "one turn too few" in text_of(app)


def test_an_unclear_table_gets_no_verdict_until_a_column_is_picked():
    app = paste(visit("check", source="raw"), "a,b\n12,104\n9,101\n14,100")
    assert "Line 2: the table has several columns" in complaints(app)
    assert "Your result" not in text_of(app)
    run(control(app, "pick").set_value("“a”"))
    assert "12, 9, 14." in text_of(app)
    assert "Your result fits" in text_of(app)


def test_shares_ask_for_the_games_and_allow_for_rounding():
    app = paste(visit("check", source="raw", statistic="turn_score"), SHARES)
    assert "Say how many games" in complaints(app)
    run(control(app, "shares_of").set_value(1_000_000))
    assert "Your result fits" in text_of(app)


def test_another_statistic_is_offered_where_the_labels_name_one():
    app = paste(visit("check", source="raw"), "Die: 1\nTurn total: 0\n" * 5 + "Die: 6\nTurn total: 22")
    assert "nothing here is labelled as the turns of a game" in complaints(app)
    assert "0, 0, 0, 0, 0, 22." in text_of(press(app, "rather"))


def test_a_long_paste_leaves_the_box_and_a_new_one_takes_over():
    app = paste(visit("check", source="raw"), "12\n13\n" * 50_000)
    assert ("Read 100,000 results" in text_of(app), control(app, "pasted").value) == (True, "")
    assert "Read 2 results" in text_of(paste(app, "12 9"))
    assert "Read 100,000 results" in text_of(run(control(app, "checked").set_value("file")))


def test_guessing_first_judges_without_giving_the_number_away():
    assert control(visit("check", reveal=0, statistic="turn_score"), "result").value == ""
    app = visit("check", reveal=0, result="13.3")
    assert "keeps rolling past the target" in text_of(app)
    assert not any(figure in text_of(app) for figure in ("12.6", "13.31"))
    assert not app.dataframe
    assert not app.get("vega_lite_chart")
    assert "12.6368" in text_of(press(app, "show_answer"))
