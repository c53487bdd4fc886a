"""The rules in plain Python: which sheet is played, and the state of a player's card from turn to turn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from ..errors import InvalidInput, quoted, require_between, require_one_of
from .dice import Dice, is_five_alike, read_dice
from .sheets import ALL_BOXES, BOXES, FIVE_ALIKE_POINTS, SHEETS, UPPER, UPPER_GOAL, Sheet, possible_entries

JOKERS = ("forced", "free", "none", "highest", "travel")
MAX_YAHTZEE_BONUS = 1_000
MAX_SCORE = 20_000


@dataclass(frozen=True, kw_only=True, init=False)
class Rules:
    """The `sheet` is "yahtzee", "kniffel", "yatzy", "yacht" (as in 51 Worldwide Games) or "traditional_yacht".

    In Yahtzee, five of a kind earns `yahtzee_bonus` once the Yahtzee box holds 50, and is a joker once it holds 50
    or 0. A "forced" joker goes in its own upper box if that is open, else in any lower box at full value, else as a
    zero in an upper box. A "free" one goes anywhere, at full value only if its own upper box is filled.

    Kniffel has neither unless they are asked for. With `yahtzee_bonus=50` it is the published game, whose joker is
    "highest": once the Kniffel box holds 50, five of a kind scores the most that any open box can hold. The "travel"
    edition's joker is forced, and earns the bonus only in its own upper box. The other sheets have neither.
    """

    joker: str = "forced"
    yahtzee_bonus: int = 100
    sheet: str = "yahtzee"

    def __init__(self, *, joker: str | None = None, yahtzee_bonus: int | None = None, sheet: str = "yahtzee") -> None:
        require_one_of("sheet", sheet, SHEETS)
        printed = SHEETS[sheet]
        if yahtzee_bonus is None:
            yahtzee_bonus = 0 if printed.optional else printed.extra_bonus
        bonus = require_between("yahtzee_bonus", yahtzee_bonus, 0, MAX_YAHTZEE_BONUS)
        if joker is None:
            is_plain = not printed.jokers or (printed.optional and not bonus)
            joker = "none" if is_plain else printed.jokers[0]
        require_one_of("joker", joker, printed.jokers or JOKERS)
        if not printed.jokers and (joker != "none" or bonus):
            raise InvalidInput(f"{printed.title} has no joker and no Yahtzee bonus, so leave those out.")
        vars(self).update(joker=joker, yahtzee_bonus=bonus, sheet=sheet)

    @property
    def boxes(self) -> tuple[str, ...]:
        """The names of the sheet's boxes, in their printed order."""
        return tuple(sheet_of(self).boxes)

    @property
    def upper_bonus(self) -> int:
        """The points for 63 or more in the upper boxes."""
        return sheet_of(self).upper_bonus

    def new_card(self) -> Card:
        """The card at the start of a game."""
        return Card(self.boxes)


OFFICIAL = Rules()


@dataclass(frozen=True, init=False)
class Card:
    """All that matters of a scorecard between turns. `Card()` is a new game of Yahtzee.

    A card does not know its sheet: under other rules, `rules.new_card()` is a new game.

    `upper` is the sum of the filled upper boxes, and `yahtzee_scored` means a 50 in the Yahtzee box. `score` is all
    points so far, bonuses included. Left out, it is the least that the rest of the card implies on any sheet with an
    upper bonus. With a score of 0, results count only the points to come.
    """

    open: tuple[str, ...]
    upper: int
    yahtzee_scored: bool
    score: int
    assumes_upper_bonus: bool = field(default=False, repr=False)  # in a `score` that was left out

    def __init__(
        self,
        open: Iterable[str] | None = None,
        *,
        upper: int = 0,
        yahtzee_scored: bool = False,
        score: int | None = None,
    ) -> None:
        boxes = BOXES if open is None else _open_boxes(open)
        upper = _upper_total(upper, boxes)
        if yahtzee_scored not in (False, True):
            raise InvalidInput(f"yahtzee_scored must be True or False, not {quoted(yahtzee_scored)}.")
        if yahtzee_scored and "yahtzee" in boxes:
            raise InvalidInput("The Yahtzee box cannot both be open and hold 50.")
        if score is None:
            sheets = [sheet for sheet in SHEETS.values() if sheet.upper_bonus and sheet.boxes.keys() >= set(boxes)]
            score = least_score(upper, yahtzee_scored, min(sheet.upper_bonus for sheet in sheets))
            vars(self).update(assumes_upper_bonus=upper >= UPPER_GOAL)
        score = require_between("score", score, 0, MAX_SCORE)
        if 0 < score < upper:
            raise InvalidInput(
                f"The score counts all points so far, and the upper boxes already make {upper}, so it cannot be "
                f"{score}. Leave it out, or give 0 to count only the points to come."
            )
        vars(self).update(open=boxes, upper=upper, yahtzee_scored=bool(yahtzee_scored), score=score)

    def options(self, dice: Iterable[int] | str, rules: Rules) -> dict[str, int]:
        """The boxes in which the dice may go, in the sheet's order, and what each would hold.

        >>> Card(["twos", "full_house", "chance"]).options("44444", Rules())
        {'full_house': 25, 'chance': 20}
        """
        require_cards(rules, self)
        return self._options(read_dice(dice), rules)

    def _options(self, roll: Dice, rules: Rules) -> dict[str, int]:
        usual = {box: points for box, points in _usual_points(rules.sheet, roll) if box in self.open}
        if not (is_five_alike(roll) and self.has_joker(roll, rules)):
            return usual
        boxes = [box for box in sheet_of(rules).boxes.values() if box.name in self.open]
        if rules.joker == "highest":
            return {box.name: max(possible_entries(box)) for box in boxes}
        own_box = UPPER[roll[0] - 1]
        is_forced = rules.joker != "free"
        if own_box in self.open:
            return {own_box: usual[own_box]} if is_forced else usual
        lower = {box.name: box.joker_points or usual[box.name] for box in boxes if box.name not in UPPER}
        if is_forced and lower:
            return lower
        return usual | lower

    def after(self, box: str, dice: Iterable[int] | str, rules: Rules) -> Card:
        """The card once the dice are scored in `box`, with any bonus that this earns."""
        roll = read_dice(dice)
        require_cards(rules, self)
        title = sheet_of(rules).box(box).title
        following = self.after_checked(box, roll, rules)
        if following is None:
            cause = "the forced joker rule does not allow it" if box in self.open else "it is already filled"
            raise InvalidInput(f"These dice cannot go in {title}: {cause}.")
        return following

    def after_checked(self, box: str, roll: Dice, rules: Rules) -> Card | None:
        """For a roll and rules that have been checked. None if the roll may not go in this box."""
        points = self._options(roll, rules).get(box)
        if points is None:
            return None
        upper = self.upper + points if box in UPPER else self.upper
        score = self.score + points
        if self.upper < UPPER_GOAL <= upper:
            score += rules.upper_bonus
        if is_five_alike(roll) and self.earns_bonus(roll, rules):
            score += rules.yahtzee_bonus
        following = object.__new__(Card)  # play may lead past the limits on input, so its checks are skipped
        vars(following).update(
            open=tuple(other for other in self.open if other != box),
            upper=upper,
            yahtzee_scored=self.yahtzee_scored or (box == "yahtzee" and points > 0),
            score=score,
        )
        return following

    def has_joker(self, dice: Iterable[int] | str, rules: Rules) -> bool:
        """Whether the dice are a joker: five alike, with the Yahtzee box already filled. "Highest" needs a 50 there."""
        is_filled = self.yahtzee_scored if rules.joker == "highest" else "yahtzee" not in self.open
        return rules.joker != "none" and is_filled and is_five_alike(read_dice(dice))

    def earns_bonus(self, dice: Iterable[int] | str, rules: Rules = OFFICIAL) -> bool:
        """Whether scoring the dice earns the Yahtzee bonus, under rules that have one."""
        if not self.yahtzee_scored:
            return False
        roll = read_dice(dice)
        return is_five_alike(roll) and (rules.joker != "travel" or UPPER[roll[0] - 1] in self.open)


@cache
def _usual_points(sheet: str, roll: Dice) -> tuple[tuple[str, int], ...]:
    """Each box of a sheet, with what the roll scores there if it is no joker."""
    return tuple((box.name, box.points(roll)) for box in SHEETS[sheet].boxes.values())


def sheet_of(rules: Rules) -> Sheet:
    return SHEETS[rules.sheet]


def has_extras(rules: Rules) -> bool:
    """Whether the card has a line for extra Yahtzees. It then matters whether the Yahtzee box holds 50 or 0."""
    sheet = sheet_of(rules)
    if sheet.optional:
        return rules.joker != "none" or rules.yahtzee_bonus > 0
    return bool(sheet.jokers)


def least_score(upper: int, yahtzee_scored: bool, upper_bonus: int) -> int:
    """The points that a card must have, whatever its other boxes hold."""
    score = upper
    if upper >= UPPER_GOAL:
        score += upper_bonus
    if yahtzee_scored:
        score += FIVE_ALIKE_POINTS
    return score


@cache
def upper_totals(filled: tuple[str, ...]) -> frozenset[int]:
    """Every sum that these upper boxes can make."""
    if not filled:
        return frozenset({0})
    face = UPPER.index(filled[0]) + 1
    return frozenset(total + face * count for total in upper_totals(filled[1:]) for count in range(6))


def require_cards(rules: Rules, *cards: Card) -> None:
    """Refuse anything but rules, and cards from their sheet."""
    if not isinstance(rules, Rules):
        raise InvalidInput(f"Expected a yahtzee.Rules, not {quoted(rules)}.")
    sheet = sheet_of(rules)
    for card in cards:
        if not isinstance(card, Card):
            raise InvalidInput(f"Expected a yahtzee.Card, not {quoted(card)}.")
        for name in card.open:
            if name not in sheet.boxes:
                sheet.box(name)  # refuses it by name
        if card.assumes_upper_bonus and not sheet.upper_bonus:
            raise InvalidInput(f"{sheet.full_title} has no upper bonus, so give the card's score, which assumes one.")


def card_or_new(rules: Rules, card: Card | None) -> Card:
    """A card that was passed to a public function, checked. One that was left out is a new card."""
    if card is None:
        require_cards(rules)
        return rules.new_card()
    require_cards(rules, card)
    return card


def _open_boxes(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InvalidInput(f'open must be a list of boxes, such as ["sixes", "chance"], not {quoted(names)}.')
    listed: list[str] = []
    for name in names:
        require_one_of("An open box", name, ALL_BOXES)
        if name in listed:
            title = next(sheet.boxes[name].title for sheet in SHEETS.values() if name in sheet.boxes)
            raise InvalidInput(f"{title} is listed twice among the open boxes.")
        listed.append(name)
    return tuple(box for box in ALL_BOXES if box in listed)


def _upper_total(upper: int, open_boxes: tuple[str, ...]) -> int:
    upper = require_between("upper", upper, 0, 105)
    filled = tuple(box for box in UPPER if box not in open_boxes)
    totals = upper_totals(filled)
    if upper not in totals and not UPPER_GOAL <= upper <= max(totals):  # 63 may stand for "63 or more"
        names = ", ".join(box.title() for box in filled) or "none"
        raise InvalidInput(f"The filled upper boxes ({names}) cannot add up to {upper}.")
    return upper
