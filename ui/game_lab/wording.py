"""Values, moves and steps of the backward induction, in words. Names go through `words.plain`."""

import math
from decimal import Decimal
from fractions import Fraction

from engine import game
from engine.lab import Arrow, Values

from .. import words
from .solved import Scene

_LISTED = 8  # moves or outcomes in one explanation
_SHORT = 10_000  # a fraction whose denominator is below this is shown as one


def number(value: float | Fraction) -> str:
    """A short decimal or a short fraction, which is exact. Anything else is rounded, and marked with ≈.

    >>> [number(value) for value in (Fraction(4, 7), Fraction(1, 8), -3, Fraction(1, 3**10), 0.123456, -math.inf)]
    ['4/7', '0.125', '−3', '≈1.694e−05', '≈0.1235', '−∞']
    """
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    rounded = float(value) + 0.0  # which turns −0 into 0
    text = f"{rounded:.4g}"
    if 100 <= abs(rounded) < 1e12:
        text = f"{rounded:.2f}".rstrip("0").rstrip(".")
    if Fraction(Decimal(text)) != value:
        is_short = isinstance(value, Fraction) and value.denominator < _SHORT and abs(value.numerator) < 100 * _SHORT
        text = str(value) if is_short else f"≈{text}"
    return text.replace("-", "−")


def payoffs(values: Values, one_number: bool = False) -> str:
    return number(values[0]) if one_number or len(values) == 1 else f"({', '.join(map(number, values))})"


def named(name: object) -> str:
    return f"“{words.plain(name)}”"


def headline(scene: Scene) -> str:
    table = scene.table
    values = [f"**{number(value)}**" for value in scene.values[table.start]]
    if table.players > 1:
        values = [f"{value} to player {player}" for player, value in enumerate(values, start=1)]
    discount = f" and a discount of {number(table.discount)}" if table.discount < 1 else ""
    sentence = f"With best play{discount}, {named(table.start)} is worth {words.listing(values)}."
    if isinstance(node := table.node(table.start), game.Choice):
        best = [f"**{words.plain(move)}**" for move in scene.best[table.start]]
        whose = "The" if table.players == 1 else f"Player {node.player + 1}'s"
        sentence += f" {whose} best first move is {best[0]}"
        sentence += f", tied with {words.listing(best[1:_LISTED])}." if best[1:] else "."
    return sentence


def explanation(scene: Scene, position: str) -> str:
    """How one position's value follows from its successors', as a sentence."""
    node = scene.table.node(position)
    name = named(position)
    value = f"**{payoffs(scene.values[position], scene.one_number)}**"
    if isinstance(node, game.Terminal):
        return f"{name} ends the game, so it is worth its payoff: {value}."
    if isinstance(node, game.Reward):
        return (
            f"{name} pays on the way to {named(scene.table.arrows(position)[0].next)}: {arithmetic(scene, position)}."
        )
    if isinstance(node, game.Chance):
        return f"At {name} luck decides, so take the weighted mean: {arithmetic(scene, position)}."
    if scene.table.players == 1:
        mover = "you choose"
    elif scene.one_number:
        mover = ("Max chooses the highest", "Min chooses the lowest")[node.player]
    else:
        mover = f"player {node.player + 1} chooses, looking only at their own payoff"
    offers = [f"{named(move)} is worth {worth}" for move, worth in _offers(scene, position, node.player)]
    taken = named(scene.best[position][0])
    return f"At {name} {mover}: {_shortened(offers, ', ')}. Taking {taken} makes it worth {value}."


def arithmetic(scene: Scene, position: str) -> str:
    """The same as an equation, for any position but a terminal one."""
    node = scene.table.node(position)
    arrows = scene.table.arrows(position)
    if isinstance(node, game.Choice):
        offers = [f"{words.plain(move)}: {worth}" for move, worth in _offers(scene, position, node.player)]
        is_min = scene.one_number and node.player == 1
        terms = f"{'min' if is_min else 'max'}({_shortened(offers, ', ')})"
        if scene.table.players > 1 and not scene.one_number:
            terms += f" for player {node.player + 1}"
    elif isinstance(node, game.Chance):
        terms = _shortened([f"{number(arrow.chance)} × {_factor(scene, arrow)}" for arrow in arrows], " + ")
    else:
        terms = _sum(scene, arrows[0])
    return f"{terms} = **{payoffs(scene.values[position], scene.one_number)}**".replace("= **≈", "≈ **")


def bracketed(text: str) -> str:
    return f"({text})" if text.lstrip("≈").startswith("−") else text


def _offers(scene: Scene, position: str, mover: int) -> list[tuple[str, str]]:
    """Each move, the one taken first, with the number that the mover looks at."""
    player = 0 if scene.one_number else mover
    offers = []
    for arrow in sorted(scene.table.arrows(position), key=lambda arrow: arrow.move != scene.best[position][0]):
        worth = number(scene.values[arrow.next][player])
        if arrow.payoffs or arrow.discount < 1:
            paid = f"{number(arrow.payoffs[player])} + " if arrow.payoffs else ""
            worth = f"{paid}{_discounted(arrow, worth)} = {number(arrow.worth(scene.values)[player])}"
        offers.append((arrow.move, worth))
    return offers


def _sum(scene: Scene, arrow: Arrow) -> str:
    after = _discounted(arrow, payoffs(scene.values[arrow.next], scene.one_number))
    return f"{payoffs(arrow.payoffs, scene.one_number)} + {after}" if arrow.payoffs else after


def _discounted(arrow: Arrow, value: str) -> str:
    return f"{number(arrow.discount)} × {bracketed(value)}" if arrow.discount < 1 else bracketed(value)


def _factor(scene: Scene, arrow: Arrow) -> str:
    return f"({_sum(scene, arrow)})" if arrow.payoffs else _sum(scene, arrow)


def _shortened(parts: list[str], joiner: str) -> str:
    return joiner.join(parts if len(parts) <= _LISTED else [*parts[: _LISTED - 1], "…"])
