"""Tables that are opened in Check My Answer and in the Tournament."""

from unittest.mock import patch

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from engine import pig
from tests.engine.pig import homework

from .driver import answer_of, complaints, control, follow_link, link_of, press, run, tap, text_of, unfold, visit

POLICY = pig.solve_race(pig.Rules(20)).policy().to_csv()


def holding_at(total, target=20):
    return f"score,0-{target - 1}\n0-{target - 1},{total}"


def file(name, text):
    return name, text.encode(), "text/csv"


def opened(app, *files):
    uploader = app.file_uploader[0]
    return run(uploader.set_value(list(files) if uploader.proto.multiple_files else files[0]))


def test_a_table_is_marked_under_the_rules_in_force_and_its_upload_is_freed():
    app = visit("check", source="table", target=20)
    with patch.object(MemoryUploadedFileManager, "remove_file") as freeing:
        opened(app, file("mine.csv", POLICY))
    assert freeing.call_count == 1
    assert "Right. The values are right. Every move is a best one" in answer_of(app)
    assert "Wrong recurrence" in answer_of(run(control(app, "safe_first_throw").set_value(True)))
    assert "those from 20 to 29 are missing" in complaints(run(control(app, "target").set_value(30)))
    assert "Open what your solver wrote" in text_of(press(app, "close_table"))


def test_wrong_moves_are_shown_against_each_score_and_hidden_by_a_link_that_hides_answers():
    app = press(visit("check", source="table", target=30, reveal=0), "example_table")
    assert "Wrong moves." in answer_of(app)
    assert "worst" not in text_of(app)
    assert not app.get("vega_lite_chart")
    press(app, "show_answer")
    wrong = pig.mark(pig.read_table(holding_at(20, 30)), pig.Rules(30)).frame()
    run(control(app, "against").set_value(3))
    assert f"This map has {(wrong.opponent == 3).sum()} wrong moves" in text_of(app)
    assert text_of(visit("check", **link_of(app))) == text_of(app), "the example is in the link"
    assert len(unfold(app, "Every wrong cell").dataframe[0].value) == len(wrong)


def test_an_early_stop_is_drawn():
    early = homework.table_of_values(homework.all_at_once(20, sweeps=10), 20).to_csv()
    app = opened(visit("check", source="table", target=20), file("early.csv", early))
    assert "Stopped early." in answer_of(app)
    assert app.get("vega_lite_chart")


def test_a_class_plays_a_league_without_the_entries_that_fail(recwarn):
    files = [
        file("*Ann*.csv", POLICY),
        file("policy.csv", holding_at(5)),
        file("policy.csv", holding_at(5)),
        file("Bo.csv", holding_at(5, target=10)),
        file("Cy.txt", "I did not finish"),
    ]
    app = unfold(opened(visit("tournament", target=20), *files), "Standings")
    assert "*Ann* and Optimal tie for best" in answer_of(app)
    assert "Bo: The table's scores stop at 9" in complaints(app)
    assert not any("Bo" in str(warning.message) for warning in recwarn), "no name goes to the server's log"
    assert "Cy: A table needs a header" in complaints(app)
    standings = app.dataframe[0].value
    assert list(zip(standings.place, standings.name, strict=True)) == [
        (1, "*Ann*"),
        (1, "Optimal"),
        (3, "policy"),
        (3, "policy (2)"),
    ]
    assert link_of(app) == {"target": "20"}
    run(control(app, "opened_tables").set_value(["policy"]))
    assert "Optimal does best" in answer_of(app)
    assert not complaints(app)


def test_an_opened_table_is_a_strategy_in_the_other_views_and_in_play():
    app = opened(visit("tournament", target=20, view="one", strategy="hold-5"), file("Ann.csv", holding_at(5)))
    built_in = answer_of(app).split("\n")[0]
    assert built_in.replace("Hold at 5", "Ann") in answer_of(run(control(app, "strategy").set_value("table-1")))
    run(control(follow_link(app, "play"), "opponent").set_value("table-1"))
    for _ in range(3):
        tap(app, "roll", "hold")
    assert not complaints(app)
    assert link_of(app)["opponent"] == "table-1"
