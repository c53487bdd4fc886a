"""A turn without code: draw tokens from a bag for as long as you dare.

A draw of several tokens is made one token at a time, with no choice in between. That gives the same chances as drawing
them together, since no later token can undo a bust.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import InvalidInput, TooLarge, quoted, require_between
from ..push_luck import Add, Bank, Bust, Chance, Choice, Node

MAX_TOKENS = 30  # rows of the table
MAX_NAME = 30
MAX_COUNT = 1_000
MAX_POINTS = 10_000
MAX_DRAW = 10
MAX_STRIKES = 10
MAX_HANDS = 20_000  # each has a state for every token that may come next, and all are explored in Python


@dataclass(frozen=True)
class Token:
    """The bag has `count` of these. Each puts its `points` at stake, and brings its `strikes`."""

    name: str
    count: int = 1
    points: int = 0
    strikes: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise InvalidInput("A token needs a name.")
        name = " ".join(self.name.split())
        if len(name) > MAX_NAME:
            raise InvalidInput(f"A name can have at most {MAX_NAME} characters, and {quoted(name)} has {len(name):,}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InvalidInput(f"The name {quoted(name)} has a character that cannot be shown.")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "count", require_between("The count", self.count, 0, MAX_COUNT))
        object.__setattr__(self, "points", require_between("The points", self.points, 0, MAX_POINTS))
        object.__setattr__(self, "strikes", require_between("The strikes", self.strikes, 0, MAX_STRIKES))


class _Kind(NamedTuple):
    """Tokens that act alike. A turn can take `sets` of them without a repeat, and the bag has `copies` of each set."""

    name: str
    points: int
    strikes: int
    sets: int
    copies: int


class Hand(NamedTuple):
    """How many of each kind a turn has `taken`, its `strikes`, and how many tokens of this draw are `to_come`."""

    taken: tuple[int, ...]
    strikes: int
    to_come: int


@dataclass(frozen=True)
class Bag:
    """A turn starts with a full bag and a draw. After each draw, the player banks or draws again.

    draw           So many tokens at a time. If fewer are left, the draw is of those. An empty bag banks the turn.
    strikes        The turn busts once its tokens have so many strikes in all.
    put_back       Each token goes back before the next is taken, even within a draw, so tokens act as a die's faces.
    repeat_busts   The turn also busts on a second token of one name, even within a draw.

    If tokens are put back and nothing can bust, a turn is worth an unbounded amount, and the solvers refuse it.

    >>> print(Bag([Token("Gem", count=5, points=2), Token("Trap", count=3, strikes=1)], draw=2, strikes=2))
    Draw 2 at a time from a bag of 8, as often as you dare. You bust on 2 strikes.
    """

    tokens: Sequence[Token]
    draw: int = field(default=1, metadata={"low": 1, "high": MAX_DRAW, "label": "Drawn at a time"})
    strikes: int = field(default=1, metadata={"low": 1, "high": MAX_STRIKES, "label": "Strikes that bust"})
    put_back: bool = field(default=False, metadata={"label": "Put each token back"})
    repeat_busts: bool = field(default=False, metadata={"label": "A repeat busts"})

    def __post_init__(self) -> None:
        object.__setattr__(self, "tokens", checked_tokens(self.tokens))
        object.__setattr__(self, "draw", require_between("The number drawn at a time", self.draw, 1, MAX_DRAW))
        object.__setattr__(self, "strikes", require_between("The strikes that bust", self.strikes, 1, MAX_STRIKES))
        for name in ("put_back", "repeat_busts"):
            switch = getattr(self, name)
            if switch not in (True, False):
                raise InvalidInput(f"{name} must be true or false, not {quoted(switch)}.")
            object.__setattr__(self, name, bool(switch))
        if self.hands > MAX_HANDS:
            raise TooLarge(
                f"A turn could hold {self.hands:,} different hands from this bag, and the limit is {MAX_HANDS:,}. "
                "Try fewer kinds of token, or give more of them the same points."
            )

    @property
    def start(self) -> tuple[str, Hand]:
        nothing = (0,) * len(self._kinds) if self._remembers else ()
        return "draw", Hand(nothing, strikes=0, to_come=self.draw)

    def node(self, state: Any) -> Node:
        match state:
            case "draw", hand:
                return self._next_token(hand)
            case "token", place, hand:
                return Add(self._kinds[place].points, self._going_on(hand))
            case "choose", hand:
                return Choice(0, {"bank": "bank", "draw": ("draw", hand._replace(to_come=self.draw))})
            case "bank":
                return Bank()
            case _:
                return Bust()

    def describe(self, state: Any) -> str:
        match state:
            case ("token", place, _) | ("strike", place):
                return f"Drew {self._kinds[place].name}"
            case "repeat":
                return "Drew a repeat"
            case "choose", hand if self._remembers:
                held = [f"{taken} × {kind.name}" for kind, taken in zip(self._kinds, hand.taken, strict=True) if taken]
                return f"{self.situation(state)}; drawn: {', '.join(held)}"
            case "choose", _:
                return self.situation(state)
            case _:
                return ""

    def situation(self, state: Any) -> str:
        _, hand = state
        return _strikes(hand.strikes)

    def __str__(self) -> str:
        drawing = f"Draw {self.draw} at a time from a bag of {self._size:,}"
        if self.put_back:
            drawing += ", putting each back"
        busts = []
        if any(kind.strikes for kind in self._kinds):
            busts.append(_strikes(self.strikes))
        if self.repeat_busts:
            busts.append("a repeat")
        busting = f"You bust on {' or '.join(busts)}." if busts else "Nothing busts."
        return f"{drawing}, as often as you dare. {busting}"

    @property
    def hands(self) -> int:
        """How many hands a turn can hold without a bust. They are counted by their strikes, and never listed."""
        if not self._remembers:
            return self.strikes
        with_strikes = Counter({0: 1})
        for kind in self._kinds:
            before, with_strikes = with_strikes, Counter()
            for strikes, hands in before.items():
                if kind.strikes == 0:
                    with_strikes[strikes] += hands * (kind.sets + 1)
                    continue
                for total in range(strikes, self.strikes, kind.strikes)[: kind.sets + 1]:
                    with_strikes[total] += hands
        return with_strikes.total()

    def require_a_game(self) -> None:
        """Refuse the commonest bags that the solvers would, in words that need no knowledge of states."""
        if not any(kind.points for kind in self._kinds):
            raise InvalidInput("No turn can score. Give points to a token that does not bust.")
        if not self._can_survive_a_draw():
            raise InvalidInput(f"Every draw of {self.draw} busts. Draw fewer at a time.")
        if not self._remembers and not any(kind.strikes for kind in self._kinds):
            raise InvalidInput(
                "Tokens go back and nothing busts, so a turn could score without limit. "
                "Give a token a strike, or let a repeat bust."
            )

    def _can_survive_a_draw(self) -> bool:
        """The luckiest first draw is of the tokens with the fewest strikes, and has no repeat."""
        wanted = self.draw if self.put_back else min(self.draw, self._size)
        strikes = []
        for kind in self._kinds:
            strikes += [kind.strikes] * (kind.sets if self._remembers else wanted)
        return len(strikes) >= wanted and sum(sorted(strikes)[:wanted]) < self.strikes

    def _next_token(self, hand: Hand) -> Chance:
        in_bag = self._in_bag(hand)
        repeats = in_bag
        outcomes: list[tuple[float, Any]] = []
        for place, kind in enumerate(self._kinds):
            taken = hand.taken[place] if self._remembers else 0
            if fresh := (kind.sets - taken) * kind.copies:
                outcomes.append((fresh / in_bag, self._after(place, hand)))
                repeats -= fresh
        if repeats:
            outcomes.append((repeats / in_bag, "repeat"))
        return Chance(outcomes)

    def _after(self, place: int, hand: Hand) -> Any:
        strikes = hand.strikes + self._kinds[place].strikes
        if strikes >= self.strikes:
            return "strike", place
        taken = list(hand.taken)
        if self._remembers:
            taken[place] += 1
        return "token", place, Hand(tuple(taken), strikes, hand.to_come - 1)

    def _going_on(self, hand: Hand) -> Any:
        if self._in_bag(hand) == 0:
            return "bank"
        return ("draw", hand) if hand.to_come else ("choose", hand)

    def _in_bag(self, hand: Hand) -> int:
        return self._size if self.put_back else self._size - sum(hand.taken)

    @property
    def _remembers(self) -> bool:
        """Whether it matters which tokens have been drawn, apart from their strikes."""
        return self.repeat_busts or not self.put_back

    @cached_property
    def _size(self) -> int:
        return sum(token.count for token in self.tokens)

    @cached_property
    def _kinds(self) -> list[_Kind]:
        alike = defaultdict(list)
        for token in self.tokens:
            if token.count:
                alike[self._effect(token)].append(token)
        kinds = []
        for (points, strikes, copies), tokens in alike.items():
            name = " or ".join(token.name for token in tokens)
            sets = sum(token.count for token in tokens) // copies
            kinds.append(_Kind(name, points, strikes, sets, copies))
        return kinds

    def _effect(self, token: Token) -> tuple[int, int, int]:
        """All that sets a token apart: its points, its strikes, and the size of the set in which a second busts."""
        if token.strikes >= self.strikes:  # it busts at once, whatever else is true of it
            return 0, self.strikes, 1
        return token.points, token.strikes, token.count if self.repeat_busts else 1


def checked_tokens(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """The tokens, if they can fill a bag."""
    if not isinstance(tokens, list | tuple) or not all(isinstance(token, Token) for token in tokens):
        raise InvalidInput(f"A bag takes a list of Token(name, count, points, strikes), not {quoted(tokens)}.")
    if len(tokens) > MAX_TOKENS:
        raise TooLarge(f"A bag's table can have at most {MAX_TOKENS} rows, and this has {len(tokens):,}.")
    if not any(token.count for token in tokens):
        raise InvalidInput("The bag is empty. Give a token a count of 1 or more.")
    for name, rows in Counter(token.name for token in tokens).items():
        if rows > 1:
            raise InvalidInput(f"{rows} rows are called {quoted(name)}. Give each a name of its own.")
    return tuple(tokens)


def _strikes(amount: int) -> str:
    return "1 strike" if amount == 1 else f"{amount} strikes"
