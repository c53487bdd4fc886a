"""The Check My Answer page."""

from pytest import approx

from engine import pig

from .driver import answer_of, complaints, control, follow_link, link_of, press, run, text_of, unfold, visit
from .shared_python import csv_of, drawn, run_its_python

SHARES = "Score\tShare\n0\t0.62\n20\t0.10\n21\t0.09\n22\t0.07\n23\t0.05\n24\t0.04\n25\t0.02"


def paste(app, text):
    return run(control(app, "pasted").set_value(text))


def test_the_page_opens_with_no_verdict_and_its_example_says_that_it_is_one():
    app = visit("check")
    assert "fit" not in answer_of(app)
    assert "This example does not fit the exact answer, 12.6368" in (text := text_of(press(app, "example")))
    assert "keeps rolling past the target (13.3170)" in text
    run(control(app, "statistic").set_value("turn_score"))
    assert "fit" not in answer_of(app)
    assert "makes one more throw before holding" in text_of(press(app, "example"))


def test_a_mean_with_no_count_is_asked_about():
    assert "How many games" in text_of(visit("check", result="Mean of 1e30 games: 12.71"))
    app = visit("check", result="12.71")
    assert "How many games" in text_of(app)
    assert "fit" not in answer_of(app)
    assert "Your result fits" in text_of(run(control(app, "games").set_value(500)))
    assert link_of(app) == {"result": "12.71", "games": "500"}


def test_the_second_player_follows_the_first_and_the_verdict_says_what_it_assumed():
    app = visit("check", statistic="win_rate", result="53%", games=1000, target=80)
    run(control(app, "threshold").set_value(25))
    assert "1,000 games (d6, to 80), and that the first player holds at 25 and the second at 25" in text_of(app)
    run(control(app, "second").set_value(20))
    assert "holds at 25 and the second at 20" in text_of(app)


def test_another_threshold_is_named_and_can_be_checked():
    app = visit("check", result="12.9631", games=100_000)
    assert "holds at another threshold" in text_of(app)
    assert "Your result fits" in text_of(press(app, "rehold"))
    assert link_of(app)["threshold"] == "18"


def test_a_stated_threshold_that_is_not_the_sidebars_is_asked_about():
    app = paste(visit("check", source="raw"), "Hold at? 17\n12\n9\n15")
    assert "Line 1 speaks of a threshold of 17, and the sidebar has 20" in text_of(app)
    assert "Your result" not in text_of(app)
    assert "it holds at 20" in text_of(press(app, "overrule"))
    assert "it holds at 17" in text_of(press(press(app, "ask_again"), "adopt"))


def test_a_threshold_or_target_in_the_means_line_is_asked_about():
    app = visit("check", result="Hold at 17: 13.07 turns in 100000 games")
    assert "a threshold of 17, and the sidebar has 20" in text_of(app)
    assert "Your result" not in text_of(app)
    assert "Your result fits" in text_of(press(app, "adopt"))
    app = visit("check", result="Mean turns to reach 50 in 100000 games: 6.9")
    assert "a target of 50" in text_of(app)
    assert "does not fit" in text_of(press(app, "overrule"))


def test_a_mean_is_read_from_its_line_with_its_games():
    app = visit("check", games=50)
    run(control(app, "result").set_value("Mean turns over 2,000 games: 12.6391"))
    assert "read as 12.6391" in text_of(app)
    assert "Your result fits" in text_of(app)
    assert control(app, "games").value == 2000
    assert "games" not in link_of(app)


def test_a_typed_number_of_games_outlives_a_correction_of_the_mean():
    app = visit("check", result="Mean turns over 2,000 games: 12.6391", games=50)
    run(control(app, "result").set_value("Mean turns over 2,000 games: 12.6392"))
    assert "This assumes 50 games" in text_of(app)


def test_the_example_is_of_as_many_games_as_were_typed():
    app = press(visit("check", games=5000), "example")
    assert link_of(app) == {"games": "5000", "result": "Example: 13.32 in 5,000 games"}
    assert "This example does not fit" in text_of(app)
    run(control(app, "statistic").set_value("turn_score"))
    assert link_of(app) == {"games": "5000", "statistic": "turn_score"}


def test_a_stated_setting_that_is_the_default_stays_out_of_the_link():
    app = visit("check", result="Hold at 20: 12.64 turns in 1000 games", threshold=17)
    assert "threshold" not in link_of(press(app, "adopt"))


def test_the_games_behind_some_shares_outlive_a_correction_and_other_results():
    app = paste(visit("check", source="raw", statistic="turn_score"), SHARES)
    run(control(app, "shares_of").set_value(1_000_000))
    assert "This assumes 3 turns" in text_of(paste(app, "0, 22, 0"))
    assert "Turns played" not in [box.label for box in app.number_input]
    assert "This assumes 1,000,000 turns" in text_of(paste(app, SHARES + "\n"))


def test_a_paste_and_a_file_each_keep_their_answers():
    app = paste(visit("check", source="raw"), "a,b\n12,104\n9,101\n14,100")
    run(control(app, "answer").set_value("a"))
    run(control(app, "results_file").set_value(("more.csv", b"c,d\n7,11\n8,13\n6,10", "text/csv")))
    run(control(app, "answer").set_value("d"))
    assert "12, 9, 14." in text_of(run(control(app, "checked").set_value("paste")))
    assert "11, 13, 10." in text_of(run(control(app, "checked").set_value("file")))
    assert "12, 9, 14." in text_of(press(app, "close_file"))


def test_what_was_read_comes_before_the_verdict_and_survives_other_tabs_and_pages():
    turns = pig.simulate(pig.HoldAt(20), games=3000).results - 1
    pasted = "seed = 42\n" + "\n".join(f"Game {game} took {each} turns" for game, each in enumerate(turns, 1))
    app = paste(visit("check", source="raw"), pasted)
    assert answer_of(app).index("Read 3,000 results from lines 2 to 3,001") < answer_of(app).index("one turn too few")
    run(control(app, "source").set_value("mean"))
    run(control(app, "source").set_value("raw"))
    follow_link(follow_link(app, "coino"), "check")
    assert control(app, "pasted").value == pasted
    assert "one turn too few" in text_of(app)


def test_an_unclear_table_gets_no_verdict_until_a_column_is_picked():
    app = paste(visit("check", source="raw"), "a,b\n12,104\n9,101\n14,100")
    assert "Line 2: which numbers are the turns of each game?" in text_of(app)
    assert "Your result" not in text_of(app)
    run(control(app, "answer").set_value("a"))
    assert "12, 9, 14." in text_of(app)
    assert "Your result fits" in text_of(app)
    assert "104, 101, 100." in text_of(run(control(app, "pick").set_value("b")))


def test_questions_follow_one_another():
    app = paste(visit("check", source="raw"), "Games: 7\ntime\n12\n9\n14\n11\n10\n56")
    for answer in ("time", "time; without 56", "time; without 56; all 5"):
        assert "Your result" not in text_of(app)
        run(control(app, "answer").set_value(answer))
    assert "This assumes 5 games" in text_of(app)


def test_shares_ask_for_the_games_and_allow_for_rounding():
    app = paste(visit("check", source="raw", statistic="turn_score"), SHARES)
    assert "Say how many games" in text_of(app)
    run(control(app, "shares_of").set_value(1_000_000))
    assert "Your result fits" in text_of(app)


def test_results_of_another_statistic_are_refused_and_read_once_it_is_chosen():
    app = paste(visit("check", source="raw"), "Die: 1\nTurn total: 0\n" * 5 + "Die: 6\nTurn total: 22")
    assert "no line has the turns of each game" in complaints(app)
    assert "0, 0, 0, 0, 0, 22." in text_of(run(control(app, "statistic").set_value("turn_score")))


def test_a_long_paste_leaves_the_box_and_a_new_one_takes_over():
    app = paste(visit("check", source="raw"), "12\n13\n" * 50_000)
    assert ("Read 100,000 results" in text_of(app), control(app, "pasted").value) == (True, "")
    assert "Read 2 results" in text_of(paste(app, "12 9"))
    assert "Read 100,000 results" in text_of(run(control(app, "checked").set_value("file")))


def test_guessing_first_judges_without_giving_the_number_away():
    assert control(visit("check", reveal=0, statistic="turn_score"), "result").value == ""
    app = visit("check", reveal=0, result="13.3", games=10**6)
    assert "keeps rolling past the target" in text_of(app)
    assert not any(figure in text_of(app) for figure in ("12.6", "13.31"))
    assert not app.dataframe
    assert not app.get("vega_lite_chart")
    assert "12.6368" in text_of(press(app, "show_answer"))


def test_what_the_evidence_cannot_tell_is_folded():
    app = visit("check", result="12.7", games=100)
    assert "too little evidence" in answer_of(app)
    assert "games would tell" not in text_of(app)
    assert "games would tell" in text_of(unfold(app, "What this cannot tell"))


def test_the_csv_and_the_python_hold_what_is_drawn(monkeypatch):
    link = {"statistic": "win_rate", "result": "55.0%", "games": 1000, "threshold": 8, "second": 12}
    app = visit("check", target=30, finish="roll-on", **link)
    rows = drawn(app)["rows"].set_index("program")
    csv, _ = csv_of(app, monkeypatch)
    assert (csv.yours_from[0], csv.yours_to[0]) == approx((0.5495, 0.5505))
    for table in (csv, run_its_python(app)[0]["table"]):
        assert table.set_index("program").p_value[rows.index].tolist() == approx(rows.p_value.tolist())


def test_the_line_of_rules_names_no_last_turn_for_one_player():
    assert "Play to 100." in text_of(visit("check", last_turn=1))
