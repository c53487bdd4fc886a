"""A seeded random walk over each page's controls. After every step, the address alone must give the same page."""

import os
import random
from functools import partial

import pytest

from ui import navigation
from ui.table import own_dice

from .driver import complaints, link_of, pads, run, tap, text_of, visit

STEPS, SEED = int(os.environ.get("WALK_STEPS", 10)), os.environ.get("WALK_SEED", "1")
LARGEST = 30  # numbers stay small, so that the solves are quick
TEXTS = ["", "12345", "3 3 4 4", "6:2 7:3", "5 2", "12.64", "Ann"]
SLOW = {"Hypergammon, 3 checkers", "Always exact", "Zombie Dice", "Seven cards"}


def moves(app, chance):
    """Everything that a visitor could do next: a name for each, and the function that does it."""

    def change(widget, value):
        return f"{widget.key} = {value!r}", lambda: run(widget.set_value(value))

    for widget in (*app.number_input, *app.slider):
        low, high = int(widget.min), int(widget.max)
        yield change(widget, chance.randrange(low, min(high, low + LARGEST * int(widget.step)) + 1, int(widget.step)))
    for widget in app.select_slider:
        numbers = [label.replace(",", "") for label in widget.options[:6] if label[0].isdigit()]
        yield change(widget, int(chance.choice(numbers)))
    for widget in (*app.radio, *app.selectbox, *app.get("button_group"), *app.multiselect):
        labels = [label for label in widget.options if label not in SLOW]
        words = words_of(app, widget)
        if words and widget.type == "multiselect":
            yield change(widget, [words[label] for label in chance.sample(labels, min(3, len(labels) - 1))])
        elif words:
            yield change(widget, words[chance.choice(labels)])
    yield from (change(widget, not widget.value) for widget in app.toggle)
    yield from (change(widget, chance.choice(TEXTS)) for widget in app.text_input)
    for button in app.button:
        if not button.disabled and not button.key.startswith("solve_"):  # those start a long solve
            yield f"press {button.label}", lambda button=button: run(button.click())
    for keys in pads(app).values():
        if taps := [key["tap"] for key in keys if key["tap"]]:
            chosen = chance.choices(taps, k=chance.randint(1, 5))
            yield from [(f"tap {chosen}", lambda chosen=chosen: tap(app, *chosen))] * 3


def words_of(app, widget):
    """The value behind each of a choice's labels."""
    now = app.session_state["_visit"]
    binding = now.kept[f"widgets on {now.page}"].bindings.get((widget.key or "").partition("~")[0])
    options = binding and (binding.options[-1] if isinstance(binding.options, tuple) else binding.options)
    return dict(zip(widget.options, options, strict=True)) if isinstance(options, dict) else None


def link_warnings(app):
    return [warning.value for warning in app.warning if warning.icon == ":material/link:"]


@pytest.mark.parametrize("page", navigation.ENTRIES)
def test_a_fresh_visitor_to_the_address_sees_the_same_after_every_step(page, monkeypatch):
    monkeypatch.setattr(own_dice, "draw", partial(random.Random(SEED).randrange, 1_000))
    chance, app, taken = random.Random(f"{page} {SEED}"), visit(page), []
    for _ in range(STEPS):
        if not (possible := list(moves(app, chance))):
            break
        name, move = chance.choice(possible)
        taken.append(name)
        move()
        fresh = visit(page, **link_of(app))
        assert link_warnings(app) == link_warnings(fresh) == [], taken
        assert text_of(fresh) == text_of(app), taken
        assert set(complaints(fresh).splitlines()) <= set(complaints(app).splitlines()), taken
        assert link_of(fresh) == link_of(app), taken
    assert len(taken) == STEPS or page == "home"
