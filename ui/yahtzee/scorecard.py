"""The scorecard as a pad: two columns of boxes that are scored by a tap, and the lines that make it add up."""

from collections.abc import Iterator

from engine import yahtzee
from engine.yahtzee import UPPER, UPPER_GOAL
from ui.state.pad import Key, pad

from .scene import OWNERS, Scene

_CSS = """
.pad.grid { gap: 3px 6px; font-size: min(0.9rem, 4vw) }
.grid .key { min-height: 2rem; padding: 0 0.5rem; justify-content: start; white-space: nowrap }
.grid .points { justify-self: end; pointer-events: none; font-weight: 700; z-index: 1 }
.grid .points.offer { font-weight: 400 }
.grid .points.best, .grid .key.primary { color: var(--on-advised, #fff); font-weight: 700 }
.grid .key.primary { background: var(--advised, #00785a); border-color: var(--st-border-color) }
.grid .key.dim { opacity: 1; border-style: dashed; font-style: italic }
.grid .key.filled { border-color: transparent; background: var(--st-secondary-background-color); cursor: default }
.grid .key.total { border-top: 2px solid var(--st-text-color); border-radius: 0; font-weight: 700 }
"""
_ROWS_THAT_FIT = 8  # on a phone's first screen. A sheet with more has lower ones.
_LOWER_ROWS_CSS = ".grid .key { min-height: 1.75rem }"


def show(now: Scene, best_box: str | None = None) -> None:
    """An open box offers what the dice would score in it, and `best_box` stands out."""
    is_long = len(yahtzee.sheet_of(now.rules).lower) > _ROWS_THAT_FIT
    css = _CSS + _LOWER_ROWS_CSS if is_long else _CSS
    pad("Scorecard", [*_boxes(now, best_box), *_sums(now)], columns=2, css=css)


def joker_rule(now: Scene) -> str:
    """Where these dice may go, if they are a joker."""
    rules = now.rules
    if not now.awaits_move or not now.card.has_joker(now.dice, rules):
        return ""
    if rules.joker == "highest":
        return "**A joker.** It may go in any open box, and scores the most that the box can hold."
    own_box = UPPER[now.dice[0] - 1]
    title = own_box.title()
    is_forced = rules.joker != "free"
    if own_box in now.card.open and is_forced:
        where = f"must go in {title}"
    elif own_box in now.card.open:
        where = f"may go anywhere, but scores as usual while {title} is open"
    elif not is_forced:
        where = "may go anywhere, and counts in full as a Full House or a straight"
    elif set(now.card.open) <= set(UPPER):
        where = "must go in an upper box as a zero, since the lower ones are all filled"
    else:
        where = f"may go in any open lower box at its full value, since {title} is filled"
    return f"**A {'forced' if is_forced else 'free'} joker.** It {where}."


def _boxes(now: Scene, best_box: str | None) -> Iterator[Key]:
    written = now.player.scorecard.written()
    offers = now.card.options(now.dice, now.rules) if now.awaits_move else {}
    for place, box in enumerate(yahtzee.sheet_of(now.rules).boxes.values(), start=1):
        cell = (1, place) if box.name in UPPER else (2, place - len(UPPER))
        key = Key(f"box {box.name}", box.title, cell=cell, once=True)
        if box.name in written:
            yield key._replace(look="filled")
            yield _points(cell, written[box.name], "holds")
        elif box.name == best_box:
            yield key._replace(look="primary")
            yield _points(cell, offers[box.name], "would score", "best")
        elif box.name in offers:
            yield key
            yield _points(cell, offers[box.name], "would score", "offer")
        else:
            yield key._replace(look="dim" if offers else "")


def _sums(now: Scene) -> Iterator[Key]:
    """The lines under the boxes: each bonus that the sheet has, and the total."""
    rules, sheet = now.rules, yahtzee.sheet_of(now.rules)
    row = len(UPPER) + 1
    if rules.upper_bonus:
        upper_bonus = rules.upper_bonus if now.card.upper >= UPPER_GOAL else 0
        yield from _line((1, row), f"Bonus ({now.card.upper} of {UPPER_GOAL})", upper_bonus)
        row += 1
    if yahtzee.has_extras(rules):
        bonuses = rules.yahtzee_bonus * now.player.scorecard.extra_yahtzees
        yield from _line((2, len(sheet.lower) + 1), f"{sheet.title} bonus", bonuses)
    total = f"{OWNERS[now.seat]} total" if now.view.has_opponent else "Total"
    yield from _line((1, row), total, now.card.score, "total")


def _line(cell: tuple[int, int], title: str, points: int, look: str = "") -> Iterator[Key]:
    yield Key("", title, look=look, cell=cell)
    yield _points(cell, points, "is")


def _points(cell: tuple[int, int], points: int, verb: str, look: str = "") -> Key:
    """A number that lies over the right end of its box."""
    return Key("", str(points), name=f"{verb} {points}", look=f"points {look}", cell=cell)
