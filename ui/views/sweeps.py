"""What is said of a sweep, in which one setting is varied and a figure is solved at each of its values."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.charts.common import every_few
from ui import words

_SAME_FIGURE = 1e-9  # two that differ by less than this share differ only by rounding
_VALUES_NAMED = 3


class Swept(NamedTuple):
    """A row for each value that was solved, and the reason for each that has no answer."""

    table: pd.DataFrame
    refusals: Mapping[float, str]


def evenly_spread(lowest: int, highest: int, most: int) -> range:
    """At most so many values, ending on the highest.

    >>> evenly_spread(1, 20, 100), evenly_spread(1, 1000, 100)
    (range(1, 21), range(10, 1001, 10))
    """
    step = every_few(highest - lowest + 1, most)
    first = lowest + (highest - lowest) % step
    return range(first, highest + 1, step)


def finding(line: "pd.Series[float]", varied: str, plotted: str, written: Callable[[float], str]) -> str:
    """`line` has the figure at each value. The two nouns are for the middle of a sentence.

    >>> finding(pd.Series({1: 3.0, 2: 1.0, 3: 2.0}), "the target", "the mean", "{:g}".format)
    'As the target goes from 1 to 3, the mean goes from **3** to **2** (exact). It is lowest at 2, with 1.'
    """

    def shown(value: float) -> str:
        return written(line.loc[value])

    def places_of(figure: float) -> list[float]:
        return line.index[np.isclose(line, figure, rtol=_SAME_FIGURE, atol=0)].tolist()

    first, last = line.index[0], line.index[-1]
    if first == last:
        return f"When {varied} is {first:,}, {plotted} is **{shown(first)}** (exact)."
    lowest, highest = places_of(line.min()), places_of(line.max())
    if len(lowest) == len(line):
        change = f"stays at **{shown(first)}**"
    elif shown(lowest[0]) == shown(highest[0]):
        change = f"barely moves from **{shown(first)}**"
    elif shown(first) == shown(last):
        change = f"starts and ends at **{shown(first)}**"
    else:
        change = f"goes from **{shown(first)}** to **{shown(last)}**"
    sentence = f"As {varied} goes from {first:,} to {last:,}, {plotted} {change} (exact)."
    for word, places in (("lowest", lowest), ("highest", highest)):
        if shown(places[0]) not in (shown(first), shown(last)):
            sentence += f" It is {word} at {_some_of(places)}, with {shown(places[0])}."
    return sentence


def left_out(swept: Swept, varied: str, values: Sequence[float], most_named: int = _VALUES_NAMED) -> list[str]:
    """A sentence on the values that have no answer, and one on those for which there was no time."""
    sentences = []
    if refused := sorted(swept.refusals):
        cause = _cause(swept.refusals[refused[0]])
        sentences.append(f"There is no answer when {varied} is {refused[0]:,}: {cause}.")
        if len(refused) > 1:
            sentences.append(f"There is none at {_some_of(refused[1:], most_named)} either.")
    if untried := [value for value in values if value not in swept.table.index and value not in swept.refusals]:
        sentences.append(f"From {untried[0]:,} on, there is too much to solve here.")
    return sentences


def _some_of(values: Sequence[float], most_named: int = _VALUES_NAMED) -> str:
    """
    >>> _some_of([2, 3]), _some_of([2, 3, 5, 7])
    ('2 and 3', '2 and 3 higher values')
    """
    if len(values) > most_named:
        return f"{values[0]:,} and {len(values) - 1} higher values"
    return words.listing([f"{value:,}" for value in values])


def _cause(refusal: str) -> str:
    """A refusal's first sentence, to go inside another. The advice that follows it is for a single game."""
    sentence = refusal.partition(". ")[0].removesuffix(".")
    return words.plain(sentence[:1].lower() + sentence[1:])
