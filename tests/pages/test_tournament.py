"""The Tournament page."""

from .driver import control, link_of, run, text_of, visit


def test_a_head_start_is_named_and_stays_from_one_view_to_the_next():
    app = visit("tournament", target=30, score2=10, strategies="optimal,hold-10")
    assert "start on 0 and 10" in text_of(app)
    run(control(app, "view").set_value("table"))
    assert "start on 0, 10, 0 and 0" in text_of(app)
    run(control(app, "view").set_value("one"))
    run(control(app, "view").set_value("all"))
    assert link_of(app)["score2"] == "10"
    assert "start on 0 and 10" in text_of(app)


def test_a_mistake_is_listed_beside_the_better_move():
    table = visit("tournament", view="one", target=30, strategy="hold-5").dataframe[0].value
    assert set(zip(table.played, table.better, strict=True)) == {("hold", "roll")}


def test_several_named_strategies_of_ones_own():
    own = {"title": "*Bold*", "base": 15, "title2": "Optimal", "base2": 1, "per2": 0, "race2": 30}
    app = visit("tournament", target=30, strategies="own,own2", **own)
    assert r"**\*Bold\*** does best" in "".join(item.value for item in app.markdown)
    assert "Optimal (your own 2) does worst" in text_of(app)
