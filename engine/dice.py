"""The throws of several fair dice, without regard to order."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import factorial, prod


def throws(dice: int, sides: int = 6) -> dict[tuple[int, ...], int]:
    """Each sorted throw, with the number of ways it comes up out of `sides ** dice`.

    >>> throws(2, sides=2)
    {(1, 1): 1, (1, 2): 2, (2, 2): 1}
    """
    return {
        faces: factorial(dice) // prod(map(factorial, Counter(faces).values()))
        for faces in combinations_with_replacement(range(1, sides + 1), dice)
    }


def sums_of(dice: int, faces: Sequence[int]) -> Counter[int]:
    """Each sum of so many dice with these faces, with the number of ways it comes up.

    >>> dict(sums_of(2, [1, 2]))
    {2: 1, 3: 2, 4: 1}
    """
    ways = Counter({0: 1})
    for _ in range(dice):
        before = ways
        ways = Counter()
        for total, count in before.items():
            for face in faces:
                ways[total + face] += count
    return ways
