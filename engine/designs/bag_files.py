"""A bag as people store it: a table of text, a word in a link, and a TOML file that also holds the race."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, replace
from typing import Any
from urllib.parse import unquote

from ..errors import InvalidInput, quoted
from ..push_luck import Rules
from ..reading.rules_file import apply_settings, to_toml, value_like
from ..reading.settings import Settings, read_settings
from ..reading.spreadsheet import column_name, located
from ..reading.text import parse_whole
from .bag import Bag, Token, checked_tokens

VERSION = 1
COLUMNS = ("name", "count", "points", "strikes")
_OF_THE_RACE = ("target", "ending")
_OF_THE_BAG = ("draw", "strikes", "put_back", "repeat_busts")
_LONGEST_LINK = 4_000
_ESCAPED_EMOJI = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w")  # JSON writes it as two halves, which TOML refuses


def tokens_from_rows(rows: Iterable[tuple[str, Mapping[str, str]]]) -> tuple[Token, ...]:
    """Each row is its place, such as "Row 2", and its cells. Blank points and strikes are 0.

    >>> tokens_from_rows([("Row 1", {"name": "Gem", "count": "3", "points": "1,000"})])
    (Token(name='Gem', count=3, points=1000, strikes=0),)
    """
    tokens = []
    for place, cells in rows:
        numbers = {}
        for column in COLUMNS[1:]:
            text = cells.get(column, "").strip()
            with located(f"{place}, {column}"):
                numbers[column] = parse_whole(text) if text or column == "count" else 0
        with located(place):
            tokens.append(Token(cells.get("name", ""), **numbers))
    return checked_tokens(tokens)


def tokens_to_link(tokens: Sequence[Token]) -> str:
    """The version and the rows, joined by tildes.

    >>> tokens_to_link([Token("Gem", 5, 2), Token("Trap", 3, strikes=1)])
    'v1~Gem.5.2.0~Trap.3.0.1'
    """
    rows = [".".join(map(str, astuple(token))) for token in tokens]
    escaped = [row.replace("%", "%25").replace("~", "%7E") for row in rows]
    return "~".join([f"v{VERSION}", *escaped])


def tokens_from_link(text: str) -> tuple[Token, ...]:
    if len(text) > _LONGEST_LINK:
        raise InvalidInput("This is too long to be a bag.")
    version, *parts = text.strip().split("~")
    if version.lower() != f"v{VERSION}":
        raise InvalidInput(f"This bag is in format {quoted(version)}, but this release reads v{VERSION}.")
    rows = []
    for number, part in enumerate(parts, start=1):
        cells = unquote(part).rsplit(".", len(COLUMNS) - 1)
        if len(cells) < len(COLUMNS) or not all(cells):
            raise InvalidInput(f"Row {number} of the bag is not whole. Was the link cut short?")
        rows.append((f"Row {number}", dict(zip(COLUMNS, cells, strict=True))))
    return tokens_from_rows(rows)


def bag_to_toml(rules: Rules) -> str:
    """The file for rules whose turn is a bag."""
    bag = rules.turn
    if not isinstance(bag, Bag) or rules.turns != (bag, bag):
        raise InvalidInput("A bag's file holds rules in which both players draw from the same Bag.")
    settings = {"game": "bag", "target": rules.target, "ending": rules.ending}
    settings |= {name: getattr(bag, name) for name in _OF_THE_BAG}
    settings["tokens"] = [asdict(token) for token in bag.tokens]
    text = to_toml("a bag of tokens", VERSION, settings)
    return _ESCAPED_EMOJI.sub(lambda halves: json.loads(f'"{halves[0]}"'), text)


def bag_from_toml(data: bytes | str) -> Rules:
    """A setting that the file leaves out has the default of `Bag` or of `Rules`."""
    settings = read_settings(data)
    if str(settings.values.get("game")).strip().lower() != "bag":
        raise InvalidInput('This is not a bag\'s file. Such a file has the line: game = "bag"')
    settings.require(newest=VERSION, known=("game", *_OF_THE_RACE, *_OF_THE_BAG, "tokens"))
    # How large a bag is depends on all its settings together, so each is first checked with a single token.
    trial = apply_settings(Bag([Token("any")]), settings, _OF_THE_BAG, _with_setting)
    bag = replace(trial, tokens=_tokens_in(settings))
    return apply_settings(Rules(bag), settings, _OF_THE_RACE, _with_setting)


def _with_setting(rules: Any, name: str, written: Any) -> Any:
    value = value_like(getattr(rules, name), written)
    return replace(rules, **{name: column_name(value) if name == "ending" else value})


def _tokens_in(settings: Settings) -> tuple[Token, ...]:
    tables = settings.values.get("tokens")
    place = settings.place("tokens")
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InvalidInput(f"{place}: tokens must be a list of tables, each with a name, a count, points and strikes.")
    return tokens_from_rows(settings.rows("tokens", "token", COLUMNS, "A token's setting"))
