"""The parameters of the Yahtzee page, but for the game's record (notation.py) and those of a single view."""

from functools import partial

from engine import InvalidInput, yahtzee
from engine.errors import quoted
from engine.yahtzee import Rules
from ui.state.parameters import Flag, OneOf, Parsed, Text, Whole


def _read_places(text: str) -> tuple[int, ...]:
    if not set(text) <= set("12345"):
        raise InvalidInput(f"It lists the places of the dice to keep, from 1 to 5, not {quoted(text)}.")
    return tuple(place for place in range(5) if str(place + 1) in text)


# The rules and the position in which a game starts. The first action puts them into its record.
SHEET = OneOf("sheet", "yahtzee", {name: sheet.full_title for name, sheet in yahtzee.SHEETS.items()})
JOKER = OneOf(
    "joker",
    "forced",
    {
        "forced": "Forced",
        "free": "Free choice",
        "none": "No joker",
        "highest": "Highest score",
        "travel": "Travel edition",
    },
)
BONUS = Whole("bonus", 100, low=0, high=yahtzee.MAX_YAHTZEE_BONUS)
CARDS = (Text("card", ""), Text("opponent", ""))  # by seat
REROLLS = OneOf("rerolls", "2", {"2": "2 rerolls left", "1": "1 left", "0": "None left"})
LIFTED = Parsed[tuple[int, ...] | None]("lifted", None, read=_read_places)
MOVER = OneOf("mover", "you", {"you": "Your turn", "them": "Their turn"})  # by seat

DICE = Parsed[str | None]("dice", None, read=str)
"""A link that leaves it out shows an example roll. Beside a record, it is text that could not be read as dice."""

# Links that were made before `game` tell the story in these two.
MOVES = Text("moves", "")
UNDONE = Flag("undone", False)

RULES = (SHEET, JOKER, BONUS)
POSITION = (*CARDS, REROLLS, LIFTED, MOVER, MOVES, UNDONE)

SOURCE = OneOf("source", "real", {"real": "Real dice", "app": "The app's dice"})
JUDGE = Flag("judge", False)
SCORE = Whole("score", 250, low=0, high=yahtzee.MAX_SCORE)


def bonus_on(sheet: str) -> Whole:
    """A link that leaves out the bonus or the joker means what `Rules` does."""
    return BONUS.but(default=Rules(sheet=sheet).yahtzee_bonus)


def joker_on(sheet: str, bonus: int) -> OneOf:
    """The usual joker can depend on the bonus."""
    labels = {joker: JOKER.options[joker] for joker in yahtzee.SHEETS[sheet].jokers}
    return JOKER.but(default=Rules(sheet=sheet, yahtzee_bonus=bonus).joker, options=labels)


def entries_of(seat: int, rules: Rules) -> Parsed[dict[str, int]]:
    """What a link writes on a card, whether or not dice could make it."""
    return Parsed(CARDS[seat].name, {}, read=partial(yahtzee.read_entries, rules=rules), write=yahtzee.write_entries)
