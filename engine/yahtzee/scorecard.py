"""A scorecard as it stands on paper, box by box, and as one line of text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..errors import InvalidInput, quoted, require_between
from ..reading.spreadsheet import column_name, located
from ..reading.text import decode, parse_whole
from .dice import read_dice
from .rules import OFFICIAL, Card, Rules, has_extras, require_cards, sheet_of
from .sheets import ALL_BOXES, UPPER, UPPER_GOAL, Box, possible_entries

EXTRA = "extra_yahtzees"
_ENTRY = re.compile(r"\s*([^:=]*?)\s*[:=]\s*(.*?)\s*")
_LONGEST_ENTRY, _LONGEST_TEXT = 200, 5_000
_OTHER_NAMES = {
    "aces": "ones",
    "pair": "one_pair",
    "1_pair": "one_pair",
    "two_pair": "two_pairs",
    "2_pairs": "two_pairs",
    "3_of_a_kind": "three_of_a_kind",
    "4_of_a_kind": "four_of_a_kind",
    "little_straight": "small_straight",
    "big_straight": "large_straight",
    "choice": "chance",
    "kniffel": "yahtzee",
    "yatzy": "yahtzee",
    "yacht": "yahtzee",
}


@dataclass(frozen=True, init=False)
class Scorecard:
    """What is written in each filled box, and how many `extra_yahtzees` have earned the Yahtzee bonus.

    An entry that no dice could make on the sheet of the `rules` is refused.

    >>> Scorecard.parse("Sixes: 24, full house: 25").card(Rules()).score
    49
    """

    entries: tuple[tuple[str, int], ...]
    extra_yahtzees: int

    def __init__(
        self,
        entries: Mapping[str, int] | Iterable[tuple[str, int]] = (),
        *,
        extra_yahtzees: int = 0,
        rules: Rules = OFFICIAL,
    ) -> None:
        try:
            written = dict(entries)
        except (TypeError, ValueError):
            raise InvalidInput(f'Give the entries like {{"sixes": 24}}, not {quoted(entries)}.') from None
        _require_possible(written, extra_yahtzees, rules)
        in_order = tuple((box, int(written[box])) for box in ALL_BOXES if box in written)
        vars(self).update(entries=in_order, extra_yahtzees=int(extra_yahtzees))

    @classmethod
    def parse(cls, text: str, rules: Rules = OFFICIAL) -> Scorecard:
        """Read entries such as `sixes:24,full_house:25`, with any case, spacing and order."""
        return scorecard_of(read_entries(text, rules), rules)

    def __str__(self) -> str:
        return write_entries(self.written())

    def written(self) -> dict[str, int]:
        """The number in each filled box, and in the line for extra Yahtzees if there are any."""
        written = dict(self.entries)
        if self.extra_yahtzees:
            written[EXTRA] = self.extra_yahtzees
        return written

    def card(self, rules: Rules = OFFICIAL) -> Card:
        """What matters of it for the rest of the game."""
        written = dict(self.entries)
        _require_possible(written, self.extra_yahtzees, rules)
        upper = sum(written.get(box, 0) for box in UPPER)
        bonuses = rules.yahtzee_bonus * self.extra_yahtzees
        if upper >= UPPER_GOAL:
            bonuses += rules.upper_bonus
        return Card(
            [box for box in rules.boxes if box not in written],
            upper=upper,
            yahtzee_scored=bool(written.get("yahtzee")),
            score=sum(written.values()) + bonuses,
        )

    def after(self, box: str, dice: Iterable[int] | str, rules: Rules = OFFICIAL) -> Scorecard:
        """The scorecard once the dice are written in `box`."""
        card, roll = self.card(rules), read_dice(dice)
        card.after(box, roll, rules)  # refuses a box that the rules do not allow
        entry = box, card.options(roll, rules)[box]
        extra_yahtzees = self.extra_yahtzees
        if has_extras(rules) and card.earns_bonus(roll, rules):
            extra_yahtzees += 1
        return Scorecard([*self.entries, entry], extra_yahtzees=extra_yahtzees, rules=rules)


def scorecard_of(written: Mapping[str, int], rules: Rules) -> Scorecard:
    """The scorecard that has these numbers in its boxes and in its line for extra Yahtzees."""
    entries = {name: points for name, points in written.items() if name != EXTRA}
    return Scorecard(entries, extra_yahtzees=written.get(EXTRA, 0), rules=rules)


def read_entries(text: str, rules: Rules) -> dict[str, int]:
    """The numbers that a line gives to the boxes and to `extra_yahtzees`, whether or not dice could make them."""
    require_cards(rules)
    if len(text) > _LONGEST_TEXT:
        raise InvalidInput(f"{quoted(text)} is too long for a scorecard. Write its boxes like sixes:24.")
    written: dict[str, int] = {}
    for part in filter(str.strip, re.split(r"[,;\n]", decode(text))):
        entry = _ENTRY.fullmatch(part) if len(part) <= _LONGEST_ENTRY else None
        if not entry:
            raise InvalidInput(f"{quoted(part.strip())} is not a box and its points. Write them like sixes:24.")
        label, points = entry.groups()
        if column_name(label) == EXTRA:
            name, title = EXTRA, "Extra Yahtzees"
        else:
            name = read_box(label, rules)
            title = sheet_of(rules).box(name).title
        if name in written:
            raise InvalidInput(f"{title} is filled in twice.")
        if points:
            with located(title):
                written[name] = require_between("The entry", parse_whole(points), 0, 999)
    return written


def write_entries(written: Mapping[str, int]) -> str:
    return ",".join(f"{name}:{written[name]}" for name in (*ALL_BOXES, EXTRA) if name in written)


def read_box(text: str, rules: Rules) -> str:
    """A box's name as people write it.

    >>> read_box("3 of a Kind", Rules()), read_box("Choice", Rules(sheet="yacht"))
    ('three_of_a_kind', 'chance')
    """
    name = column_name(text)
    return sheet_of(rules).box(_OTHER_NAMES.get(name, name)).name


def _require_possible(written: Mapping[str, int], extra_yahtzees: int, rules: Rules) -> None:
    require_cards(rules)
    sheet = sheet_of(rules)
    for name, entry in written.items():
        box = sheet.box(name)
        if isinstance(entry, bool) or entry not in possible_entries(box):
            raise InvalidInput(f"{box.title} cannot hold {quoted(entry)}. It takes {_listed(possible_entries(box))}.")
    extra = require_between("The number of extra Yahtzees", extra_yahtzees, 0, len(sheet.boxes) - 1)
    if not extra:
        return
    if not has_extras(rules):
        when = " Play it with its bonus to count them." if sheet.optional else ""
        raise InvalidInput(f"The {sheet.title} sheet has no box for extra Yahtzees.{when}")
    if not written.get("yahtzee"):
        raise InvalidInput(f"Extra {sheet.title}s earn a bonus only when the {sheet.title} box holds 50.")
    others = [name for name in written if name != "yahtzee"]
    room = len([name for name in others if written[name] in _from_an_extra(sheet.box(name), rules)])
    if extra > room:
        raise InvalidInput(
            f"Each of the extra {sheet.title}s fills a box, and the filled boxes allow {room} at most, not {extra}."
        )


def _from_an_extra(box: Box, rules: Rules) -> set[int]:
    """What a five alike that earns the bonus can leave in a box."""
    if rules.joker == "highest":
        return {max(possible_entries(box))}
    if rules.joker == "travel":
        return {max(possible_entries(box))} if box.name in UPPER else set()
    return {box.points((face,) * 5) for face in range(1, 7)} | {box.joker_points}


def _listed(entries: tuple[int, ...]) -> str:
    """
    >>> _listed((0, 25)), _listed((0, 5, 6, 7, 8, 9, 10, 12))
    ('0 or 25', '0, 5 to 10 or 12')
    """
    if len(entries) <= 6:
        parts = list(map(str, entries))
    else:
        firsts = [entry for entry in entries if entry - 1 not in entries]
        lasts = [entry for entry in entries if entry + 1 not in entries]
        runs = zip(firsts, lasts, strict=True)
        parts = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    if len(parts) == 1:
        return parts[0]
    return f"{', '.join(parts[:-1])} or {parts[-1]}"
