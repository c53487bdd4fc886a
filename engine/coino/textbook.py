"""Coino as a textbook solves it, in plain Python. Read this before solver.py.

V[c, n] is the best chance of winning with c coins left and n points still needed:

    V[c, 0] = 1, and otherwise V[0, n] = 0
    V[c, n] = the highest, over the k = 1 ... c coins to flip, of the mean over their heads and tails of
              V[c, n - heads]    if there are more heads than tails, which score
              V[c - tails, n]    if not, since the tails are lost

>>> backward_induction(coins=5, target=10)[5, 10]
0.19970703125
"""

from math import comb

Chances = dict[tuple[int, int], float]


def backward_induction(coins: int, target: int) -> Chances:
    """V[c, n]. Every flip lowers c or n, so start from the smallest of each, and all that a flip needs is known."""
    V: Chances = {}
    for n in range(target + 1):
        for c in range(coins + 1):
            if n == 0:
                V[c, n] = 1.0
            elif c == 0:
                V[c, n] = 0.0
            else:
                V[c, n] = max(flip(V, c, n, k) for k in range(1, c + 1))
    return V


def flip(V: Chances, c: int, n: int, k: int) -> float:
    """The chance of winning for a player who flips k of their c coins, and then plays on at their best."""
    chance_of_winning = 0.0
    for heads in range(k + 1):
        tails = k - heads
        chance = comb(k, heads) / 2**k
        if heads > tails:
            chance_of_winning += chance * V[c, max(n - heads, 0)]
        else:
            chance_of_winning += chance * V[c - tails, n]
    return chance_of_winning
