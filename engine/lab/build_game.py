"""Turn a table's rows into a game, or into a list of its mistakes."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

from ..errors import InvalidInput, quoted
from ..game import Chance, Choice, Node, Reward, Terminal
from ..reading import doubts
from ..solver.explore import SUM_TOLERANCE
from . import cells
from .cells import BLANKS
from .discounted import discounted
from .rows import FileRows, Row, count_players, has_unclear_points
from .table_game import Paid, TableGame

MAX_MISTAKES = 10
_MOST_SCALED = 100  # outcomes: adding many unlike fractions is slow, and the solver scales them in any case
_NOBODY = 0  # a table counts its players from 1
_UNUSED = {
    "choice": (),
    "chance": ("player",),
    "reward": ("player", "move_or_probability"),
    "terminal": ("player", "move_or_probability", "next_position"),
}


class Mistakes(InvalidInput):
    """Each of `args` is one mistake, and starts with its row."""

    def __str__(self) -> str:
        return " ".join(self.args)


class UnclearCommas(Mistakes):
    """Payoffs such as 1,0 could be two players' numbers, or one player's decimal."""


class UnclearPoints(Mistakes):
    """The point in a payoff such as 1.500 could mark thousands, or decimals."""


@dataclass
class _Position:
    """The rows of one position, gathered."""

    place: str
    kind: str = ""
    rows: dict[str, Row] = field(default_factory=dict)


def build_game(rows: Mapping[str, Row], discount: Fraction | float | str | None = None) -> TableGame:
    """`rows` holds each row under its place, such as "Row 4". A blank position continues the row above.

    A payoff is multiplied by the `discount` once for each step that comes before it. By default, that is the discount
    in the file that `read_table` read, or else 1.
    """
    if discount is None and isinstance(rows, FileRows):
        discount = rows.discount
    if discount is None:
        discount = 1
    return discounted(_Builder(rows).game(), cells.parse_discount(discount))


class _Builder:
    def __init__(self, rows: Mapping[str, Row]) -> None:
        tidied = {place: _tidy(row) for place, row in rows.items()}
        self.rows = {place: row for place, row in tidied.items() if any(row)}
        self.has_semicolons = isinstance(rows, FileRows) and rows.has_semicolons
        self.is_from_elsewhere = isinstance(rows, FileRows) and not rows.has_format
        self.mistakes: dict[str, str] = {}
        self.positions: dict[str, _Position] = {}

    def game(self) -> TableGame:
        if not self.rows:
            raise Mistakes("The table is empty. Its first row is the start of the game.")
        self._gather()
        players = count_players(self.rows.values())
        if players == 1:
            self._ask_about_commas()
        self._ask_about_points(players)
        nodes = {name: self._node(position, players) for name, position in self.positions.items() if position.kind}
        table = TableGame(players, nodes)
        if self.is_from_elsewhere and not self.mistakes:
            self._ask_about_twins(table)
        if self.mistakes:
            raise Mistakes(*self._first_mistakes())
        return table

    def _first_mistakes(self) -> list[str]:
        listed = [f"{place}: {self.mistakes[place]}" for place in self.rows if place in self.mistakes]
        if len(listed) <= MAX_MISTAKES:
            return listed
        return [*listed[:MAX_MISTAKES], f"Further rows with mistakes: {len(listed) - MAX_MISTAKES:,}."]

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        """Note the row's first mistake, and carry on."""
        try:
            yield
        except InvalidInput as error:
            self.mistakes.setdefault(place, str(error))

    def _gather(self) -> None:
        name = ""
        for place, row in self.rows.items():
            with self._at(place):
                name = row.position or name
                if not name:
                    raise InvalidInput("the position needs a name.")
                position = self.positions.setdefault(name, _Position(place))
                position.rows[place] = row
                kind = cells.kind(row.kind or position.kind)
                if position.kind not in ("", kind):
                    raise InvalidInput(f"{quoted(name)} is a {position.kind} position already, not a {kind}.")
                position.kind = kind
                if kind in ("reward", "terminal") and len(position.rows) > 1:
                    raise InvalidInput(
                        f"a {kind} position has one row, and {quoted(name)} has it on {position.place.lower()}."
                    )
                _refuse_unused_cells(row, kind)

    def _ask_about_commas(self) -> None:
        """A comma marks decimals, unless every payoff could be a pair, or two mirror each other like 1,0 and 0,1."""
        paid = {place: row.payoffs for place, row in self.rows.items() if row.payoffs.lower() not in BLANKS}
        pairs = {place: pair for place, text in paid.items() if (pair := cells.as_pair(text))}
        unequal = {pair for pair in pairs.values() if pair[0] != pair[1]}
        if pairs and (len(pairs) == len(paid) or any(pair[::-1] in unequal for pair in unequal)):
            place, (first, second) = next(iter(pairs.items()))
            raise UnclearCommas(
                f"{place}: {quoted(paid[place])} could be two players' payoffs, or one player's decimal. "
                f"Write {first} {second} with a space, or {first}.{second} with a point, and the others likewise."
            )

    def _ask_about_points(self, players: int) -> None:
        if has_unclear_points(self.rows.values(), has_semicolons=self.has_semicolons):
            questions = (
                f"{place}: {doubts.question_about(number)}"
                for place, row in self.rows.items()
                for number in cells.split_payoffs(row.payoffs, players)
                if doubts.may_mark_thousands(number)
            )
            raise UnclearPoints(*islice(questions, MAX_MISTAKES))

    def _ask_about_twins(self, table: TableGame) -> None:
        """A position that play cannot reach, with a name like another's, probably holds some of that one's moves."""
        if len({cells.likeness(name) for name in table.nodes}) == len(table.nodes):
            return
        reached = table.reached()
        spellings = {cells.likeness(name): name for name in reached}
        for name, position in self.positions.items():
            if name not in reached and (twin := spellings.get(cells.likeness(name))):
                self.mistakes[position.place] = (
                    f"play cannot reach {quoted(name)}. Is it the same as {quoted(twin)}? "
                    "Spell them alike, or rename one."
                )

    def _node(self, position: _Position, players: int) -> Node:
        """With a mistake noted, the node is not used, so it may be incomplete."""
        if position.kind == "choice":
            return self._choice(position, players)
        if position.kind == "chance":
            return self._chance(position, players)
        row = position.rows[position.place]
        with self._at(position.place):
            payoffs = cells.payoffs(row.payoffs, players)
            return Terminal(payoffs) if position.kind == "terminal" else Reward(payoffs, self._next(row))
        return Terminal(())

    def _choice(self, position: _Position, players: int) -> Choice:
        moves: dict[str, str | Paid] = {}
        mover = 1 if players == 1 else _NOBODY
        for place, row in position.rows.items():
            with self._at(place):
                player = cells.player(row.player) if row.player else mover
                if player == _NOBODY:
                    raise InvalidInput(f"the player is missing. The payoffs are for {_players(players)}.")
                if player > players:
                    raise InvalidInput(f"there is no player {player}. The payoffs are for {_players(players)}.")
                if mover not in (_NOBODY, player):
                    raise InvalidInput(f"player {mover} moves at this position, so player {player} cannot.")
                mover = player
                move = row.move_or_probability or row.next_position
                if move in moves:
                    raise InvalidInput(f"this position already has a move called {quoted(move)}.")
                moves[move] = self._after(row, players)
        return Choice(mover - 1, moves)

    def _chance(self, position: _Position, players: int) -> Chance:
        chances: list[Fraction] = []
        outcomes: list[tuple[Any, str | Paid]] = []
        for place, row in position.rows.items():
            with self._at(place):
                chances.append(cells.probability(row.move_or_probability))
                outcomes.append((chances[-1], self._after(row, players)))
        total = sum(map(float, chances))
        with self._at(position.place):
            if len(chances) == len(position.rows) and abs(total - 1) > SUM_TOLERANCE:
                hint = " A fraction such as 1/3 is exact." if abs(total - 1) < 0.025 else ""
                name = quoted(position.rows[position.place].position)
                raise InvalidInput(f"the probabilities of {name} sum to {total:.12g}, not 1.{hint}")
        exact_total = sum(chances) if len(chances) <= _MOST_SCALED else 1
        return Chance(tuple((chance / (exact_total or 1), after) for chance, after in outcomes))

    def _after(self, row: Row, players: int) -> str | Paid:
        """Where a move or an outcome leads, by way of its own payoffs if it has any."""
        name = self._next(row)
        return name if row.payoffs.lower() in BLANKS else Paid(cells.payoffs(row.payoffs, players), name)

    def _next(self, row: Row) -> str:
        if (name := row.next_position) in self.positions:
            return name
        if not name:
            raise InvalidInput("the next position is missing.")
        hint = ""
        if len(self.mistakes) < MAX_MISTAKES and len(self.positions) <= 1_000:  # the search is slow
            spellings = {known[:60].lower(): known for known in self.positions}
            for close in difflib.get_close_matches(name[:60].lower(), spellings, n=1, cutoff=0.75):
                hint = f" Did you mean {quoted(spellings[close])}?"
        raise InvalidInput(f"no row defines the position {quoted(name)}.{hint}")


def _tidy(row: Row) -> Row:
    return Row(*map(cells.name, row))._replace(payoffs=row.payoffs.strip())


def _refuse_unused_cells(row: Row, kind: str) -> None:
    """A cell that would be ignored is more likely a misunderstanding."""
    for column in _UNUSED[kind]:
        if (text := getattr(row, column)).lower() not in BLANKS:
            raise InvalidInput(f"a {kind} row takes no {column.replace('_', ' ')}, and this has {quoted(text)}.")


def _players(count: int) -> str:
    return "one player" if count == 1 else f"players 1 to {count}"
