"""A Designer's game on a phone, through a slow network."""

from playwright.sync_api import expect


def test_the_table_fits_a_phone_and_keeps_still_through_a_double_tap_and_back(visit):
    tab = visit("designer?view=play&game=two_sixes&target=20&dice=4&hint=1", phone=True)
    moves = tab.page.get_by_role("group", name="Moves")
    tab.shows("With the best play")
    places = moves.bounding_box(), tab.button("Undo").bounding_box()

    tab.double_tap("Begin your turn")
    tab.shows("Best is")
    tab.settle()
    assert tab.link["moves"].endswith("-4~t")
    assert (moves.bounding_box(), tab.button("Undo").bounding_box()) == places
    expect(tab.main.get_by_text("Best is")).to_be_in_viewport(ratio=1)

    tab.tap("hold")
    tab.shows("Banked")
    assert (moves.bounding_box(), tab.button("Undo").bounding_box()) == places
    tab.page.go_back()
    tab.shows("Best is")
    assert tab.link["moves"].endswith("-4~t")
