"""Numbers and users' text, made ready for the screen."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from engine.errors import for_visitor
from engine.estimate import Estimate


def plain(text: object) -> str:
    r"""Escape text so that Markdown shows it as typed: no lists, links, images, LaTeX, emoji codes or redrawn arrows.

    >>> print(plain("1. Ann"), plain("- *Bo*"))
    1\. Ann \- \*Bo\*
    """
    escaped = re.sub(r"([\\`*_\[\]<>$~|#&!])", r"\\\1", " ".join(for_visitor(text).split()))
    escaped = re.sub(r"^(?=[-+=:])", r"\\", escaped)  # these begin a list, a rule, an underline or a directive
    escaped = re.sub(r"^(\d+)(?=[.)]( |$))", r"\1\\", escaped)  # and these a numbered list
    escaped = re.sub(r"(?<=[-<>~])(?=\\?[->=])", "\u2060", escaped)  # a backslash does not keep -> or >= as it is
    return re.sub(r"(:(?=[\w/+-])|@|(?<=www)(?=\.))", "\\1\u2060", escaped, flags=re.IGNORECASE)


def number(value: float, decimals: int = 2) -> str:
    """
    >>> number(12.6367), number(4.2e19), number(math.inf)
    ('12.64', '4.20e+19', '∞')
    """
    if math.isinf(value):
        return "∞"
    return f"{value:,.{decimals}f}" if abs(value) < 1e9 else f"{value:.2e}"


def percent(chance: float, decimals: int = 2) -> str:
    """A chance that never rounds to impossible or certain unless it is.

    >>> percent(0.53059), percent(3e-9), percent(0.9999999), percent(1.0)
    ('53.06%', '3e-07%', 'over 99.99%', '100.00%')
    """
    smallest = 10 ** -(decimals + 2)
    if 0 < chance < smallest / 2:
        return f"{100 * chance:.2g}%"
    if 1e-14 < 1 - chance < smallest / 2:
        return f"over {1 - smallest:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def cost(amount: float) -> str:
    """A cost, which never rounds to nothing.

    >>> cost(1.234), cost(0.004), cost(0.00012)
    ('1.23', '0.004', '0.00012')
    """
    return number(amount) if amount >= 0.005 else f"{amount:.2g}"


def percentage_points(difference: float) -> str:
    """The cost of having one chance in place of another.

    >>> percentage_points(0.01547), percentage_points(0.0000217)
    ('1.55 percentage points', '0.0022 percentage points')
    """
    return f"{cost(100 * difference)} percentage points"


def is_short(fraction: Fraction) -> bool:
    """Whether a fraction says more at a glance than its decimals do."""
    return fraction.denominator == 1 or len(str(fraction)) <= 7


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(items: Sequence[object], joiner: str = "and") -> str:
    """
    >>> listing([1, 2, 3])
    '1, 2 and 3'
    """
    return f" {joiner} ".join(filter(None, [", ".join(map(str, items[:-1])), *map(str, items[-1:])]))


def with_margin(estimate: Estimate, *, as_percent: bool = False) -> str:
    """A simulated figure with its 95% interval."""
    show = percent if as_percent else number
    if math.isinf(estimate.margin):
        return f"{show(estimate.mean)} (one game gives no interval)"
    return f"{show(estimate.mean)} ± {show(estimate.margin)}"


def simulated(estimate: Estimate) -> str:
    """The note that goes with a simulated figure."""
    return f"Simulated: {count(estimate.games, 'game')}, seed {estimate.seed}, 95% interval"
