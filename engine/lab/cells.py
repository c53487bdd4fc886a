"""Read one cell of a game's table."""

import re
import unicodedata
from fractions import Fraction

from ..errors import InvalidInput, quoted, require_between
from ..reading import doubts
from ..reading.text import parse_number, parse_whole
from ..solver.nodes import MAX_PLAYERS
from .table_game import Values

KINDS = ("choice", "chance", "reward", "terminal")
BLANKS = {"", "-", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan"}  # as exports fill a cell that is not used
_PAIR = re.compile(r"[(\[]?([+\u2212-]?\d+),(0|[1-9]\d*)[)\]]?")
_SPACE_IN_A_NUMBER = re.compile(r"\s(?=[%/])|(?<=/)\s|(?<=\d)[\u00a0\u202f](?=\d{3}\b)")  # 25 %, 1 / 6, 1 000
_BETWEEN_NUMBERS = re.compile(r"\s*[;|]\s*|\s*,\s+|\s+")
_ONE_NUMBER_WITH_COMMAS = re.compile(r"[^,]*,\d+%?|[^,]*(?:,\d{3})+(?:\.\d*)?")  # 0,25 or 1,000,000.5
_OTHER_KINDS = {"decision": "choice", "random": "chance", "end": "terminal"}


def name(text: str) -> str:
    """Names differ by their letters, not by their spacing."""
    return " ".join(text.split())


def likeness(text: str) -> str:
    """What two names share if one may be a slip for the other, as when a spreadsheet gives it a capital."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def kind(text: str) -> str:
    word = _OTHER_KINDS.get(text.lower(), text.lower())
    if word not in KINDS:
        raise InvalidInput(
            f"the kind must be choice, chance, reward or terminal, not {quoted(text) if text else 'blank'}."
        )
    return word


def player(text: str) -> int:
    """A player's number, counted from 1 as in the table."""
    try:
        number = parse_whole(re.sub(r"^p(?:layer)?", "", text, flags=re.IGNORECASE))
    except InvalidInput:
        raise InvalidInput(f"the player must be a number such as 1 or 2, not {quoted(text)}.") from None
    return require_between("the player", number, 1, MAX_PLAYERS)


def probability(text: str) -> Fraction:
    if not text:
        raise InvalidInput("the probability is missing. Write it as 1/6, 0.25 or 25%.")
    if doubts.is_written_date(text) or doubts.fractions_behind(text):
        raise InvalidInput(f"{quoted(text)} is not a probability. Did a spreadsheet turn a fraction into a date?")
    if not 0 <= (number := parse_number(text)) <= 1:
        raise InvalidInput(f"a probability must be from 0 to 1, or 0% to 100%, not {quoted(text)}.")
    return number


def parse_discount(given: object) -> Fraction:
    """What a payoff keeps of its worth for each step that it is put off."""
    try:
        number = parse_number(str(given))
    except InvalidInput:
        number = Fraction(0)
    if not 0 < number <= 1:
        raise InvalidInput(f"The discount must be above 0 and at most 1, such as 0.9, not {quoted(str(given))}.")
    return number


def written(number: Fraction) -> str:
    """A number as a short decimal if that is exact, and otherwise as a fraction.

    >>> written(Fraction(9, 10)), written(Fraction(2, 3)), written(Fraction(-3)), written(Fraction(9, 8))
    ('0.9', '2/3', '-3', '1.1250')
    """
    decimal = f"{float(number):.12g}"
    if Fraction(decimal) != number:
        return str(number)
    return doubts.as_decimal(decimal) if doubts.may_mark_thousands(decimal) else decimal


def split_payoffs(text: str, players: int = 1) -> list[str]:
    """The numbers in a cell. A bare comma is a decimal comma, unless only a list makes sense.

    >>> split_payoffs("(1, 0,5)"), split_payoffs("1,0"), split_payoffs("1,0", players=2), split_payoffs("1,-1")
    (['1', '0,5'], ['1,0'], ['1', '0'], ['1', '-1'])
    """
    spaced = re.sub(r"\s{2,}", " ", text).strip("()[] ")  # The patterns would be slow on a long run of spaces.
    tidy = _SPACE_IN_A_NUMBER.sub("", spaced)
    parts = [part for part in _BETWEEN_NUMBERS.split(tidy) if part]
    if len(parts) == 1 and "," in tidy:
        pieces = tidy.split(",")
        if len(pieces) == players or not _ONE_NUMBER_WITH_COMMAS.fullmatch(tidy):
            return pieces
    return parts


def as_pair(text: str) -> tuple[str, str] | None:
    """The two whole numbers in a cell such as 1,0, which could also be one decimal."""
    found = _PAIR.fullmatch(text)
    return (found[1], found[2]) if found else None


def payoffs(text: str, players: int) -> Values:
    parts = split_payoffs(text, players)
    if len(parts) > 1 and any(re.fullmatch(r"0\d\d", part) for part in parts):
        raise InvalidInput(f"{quoted(text)} could be one number or several. Write thousands without a separator.")
    if len(parts) == 1 and re.match(r"\(\s*[\d.]", text):
        raise InvalidInput(f"in accounts, {quoted(text)} is negative. Write it with a minus sign, or without brackets.")
    numbers = tuple(map(parse_number, parts[: MAX_PLAYERS + 1]))
    if len(parts) != players:
        wanted = "one payoff" if players == 1 else f"{players} payoffs with spaces between them, one for each player"
        raise InvalidInput(f"this game needs {wanted}, and the row has {len(parts) or 'none'}.")
    return numbers
