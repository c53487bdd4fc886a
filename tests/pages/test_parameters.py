"""Declared link parameters, and how they follow the visitor."""

import pytest

from tests.command import python
from ui import navigation

from .driver import complaints, control, follow_link, link_of, run, visit


def test_the_rules_follow_from_home_on_a_server_that_has_shown_no_other_page():
    python("""
from tests.pages.driver import follow_link, link_of, visit
assert link_of(follow_link(visit("home", target=20, sides=8), "check")) == {"target": "20", "sides": "8"}
""")


@pytest.mark.parametrize("page", sorted(navigation.PIG_PAGES - {"home"}))
def test_a_bad_value_is_explained_once(page):
    assert complaints(visit(page, target="ten", sides=3, minimum_bank=-1)).count("“target”") == 1


def test_a_value_that_no_longer_fits_is_explained_only_in_a_link_from_outside():
    app = follow_link(visit("histogram", threshold=50), "sample_paths")
    run(control(app, "target").set_value(30))
    follow_link(app, "histogram")
    assert (control(app, "threshold").value, complaints(app)) == (30, "")
    assert "so 30 is used instead of 50" in complaints(visit("histogram", **link_of(app)))


@pytest.mark.parametrize(("version", "is_newer"), [("1", False), ("2", False), ("9", True)])
def test_every_format_of_link_is_read_and_none_is_marked(version, is_newer):
    app = visit("histogram", v=version, target=30)
    assert ("newer than this app's" in complaints(app)) == is_newer
    assert link_of(run(control(app, "threshold").set_value(9))) == {"target": "30", "threshold": "9"}
