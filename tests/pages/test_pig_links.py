"""On the Pig pages, what a visitor typed stays when another control moves, or becomes the nearest that still fits."""

import re

import pytest

from .driver import complaints, control, follow_link, link_of, run, text_of, visit

# A page's own parameters under a target of 30, and those that change when the target falls to 12.
SETTINGS = [
    ("sample_paths", "threshold=25 games=5 game=4 seed=3 kept=hold-15", "threshold=12"),
    ("histogram", "threshold=9 finish=roll-on games=50 seed=3 within=1 kept=hold-25", ""),
    ("histogram", "threshold=25", "threshold=12"),
    ("threshold_averages", "threshold=7 highest=25 finish=roll-on kept=hold-15", "highest=12"),
    ("threshold_averages", "view=sweep vary=sides plot=turns upto=4", ""),
    ("optimal_strategy", "throws=6 made=4 points=19 fractions=1", ""),
    ("optimal_strategy", "aim=deadline turns=3 kept=fewest", ""),
    ("multiplayer_pig", "score1=7 score2=25 total=9 fractions=1", "score2=11"),
    ("multiplayer_pig", "last_turn=1 seat=second score1=20 score2=33 total=25", "score1=11"),
    ("multiplayer_pig", "view=limit turns=3 unfinished=leader score1=4 total=28", "total=12"),
    ("multiplayer_pig", "view=many score1=3 score2=15 score3=11 total=2", "score2=11"),
    ("multiplayer_pig", "view=sweep vary=head_start plot=length upto=20", "upto=11"),
    ("house_rules", "dice=3 faces=4 doubles=force sums=7", ""),
    ("house_rules", "view=compare other=piglet other_target=15 other_minimum=2", ""),
    ("tournament", "strategies=own,hold-25 seat=as_second score1=2 score2=20 title=Mine race=28", "score2=11 race=12"),
    ("tournament", "view=table players=3 seat2=hold-5 score3=29", "score3=11"),
    ("check", "statistic=win_rate result=55% games=100 threshold=8 second=25", "second=12"),
]


def address(settings):
    return dict(setting.split("=") for setting in settings.split())


def change_elsewhere(app, page, name, value):
    """Change a rule on another page, and come back by the menu."""
    follow_link(app, "histogram" if page == "sample_paths" else "sample_paths")
    run(control(app, name).set_value(value))
    return follow_link(app, page)


@pytest.mark.parametrize(("page", "typed", "fitted"), SETTINGS)
def test_settings_wait_while_a_rule_is_changed_on_another_page(page, typed, fitted):
    app = change_elsewhere(visit(page, target=30, **address(typed)), page, "target", 12)
    expected = visit(page, target=12, **address(typed) | address(fitted))
    assert not complaints(app)
    assert not complaints(expected)
    assert text_of(app) == text_of(expected)
    assert address(typed).keys() <= link_of(app).keys()
    for name, value in address(fitted).items():
        assert control(app, name).value == int(value)


def test_a_preset_keeps_a_typed_target_and_the_faces_wait_for_plain_pig():
    link = {"target": "30", "sides": "8", "bust": "1,8"}
    app = visit("histogram", **link)
    assert re.search("Piglet: .* Play to 30", text_of(run(control(app, "die").set_value("piglet"))))
    assert link_of(run(control(app, "die").set_value("pig"))) == link


@pytest.mark.parametrize("link", [{}, {"target": 10}])
def test_a_presets_own_target_stays_out_of_the_link(link):
    app = run(control(visit("histogram", **link), "die").set_value("piglet"))
    assert link_of(app) == {"die": "piglet"}
    assert control(app, "target").value == 10


def test_ones_own_die_can_be_chosen_again_after_a_preset():
    app = run(control(visit("histogram", die="1b0_3a4"), "die").set_value("big-pig"))
    assert link_of(run(control(app, "die").set_value("custom"))) == {"die": "1b0_3a4"}


@pytest.mark.parametrize(("busts", "fitted"), [("2,3", "2,3"), ("2,6", "2"), ("5,6", "4"), ("", "")])
def test_bust_faces_stay_on_a_smaller_die_or_become_its_highest(busts, fitted):
    app = run(control(visit("histogram", target=20, bust=busts), "sides").set_value(4))
    assert link_of(app)["bust"] == fitted
