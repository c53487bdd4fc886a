"""Two-player Pig as a textbook solves it, in plain Python. Start reading here.

P[x, y, t] is the chance of winning for the player on move, who has x points and a turn total of t, against y:

    P[x, y, t] = 1 if x + t reaches the target, and otherwise the larger of
    hold = 1 - P[y, x + t, 0]    (not before the first throw), and
    roll = (1 - P[y, x, 0] + P[x, y, t + 2] + ... + P[x, y, t + 6]) / 6.

>>> round(value_iteration(10)[0, 0, 0], 10), round(newton(10)[0, 0], 10)
(0.7094243226, 0.7094243226)
"""

from itertools import product

Chances = dict[tuple[int, ...], float]


def value_iteration(target: int, sides: int = 6) -> Chances:
    """P[x, y, t]. Busts make the recurrence circular, so apply it over and over until nothing moves."""
    P: Chances = {(x, y, t): 0.5 for x, y in product(range(target), repeat=2) for t in range(target - x)}
    change = 1.0
    while change > 1e-14:
        change = 0.0
        for x, y, t in reversed(P):
            roll = (1 - P[y, x, 0] + sum(P.get((x, y, t + face), 1) for face in range(2, sides + 1))) / sides
            best = max(roll, 1 - P[y, x + t, 0]) if t else roll
            change = max(change, abs(best - P[x, y, t]))
            P[x, y, t] = best
    return P


def newton(target: int, sides: int = 6) -> Chances:
    """P[x, y] at the start of each turn. Holding leads to higher scores, so solve those first.

    That leaves only the cycle between P[x, y] and P[y, x]. While the plans stay the same each is a straight line in
    the other, so guess both, find the best plans, move to where their lines cross, and repeat.
    """
    P: Chances = {}
    for x in reversed(range(target)):
        for y in reversed(range(x, target)):
            P[x, y] = P[y, x] = 0.5
            change = 1.0
            while change > 1e-14:
                a, b = best_turn(P, x, y, target, sides)  # P[x, y] = a + b * (1 - P[y, x])
                c, d = best_turn(P, y, x, target, sides)  # P[y, x] = c + d * (1 - P[x, y])
                ours = (a + b * (1 - c - d)) / (1 - b * d)
                theirs = c + d * (1 - ours)
                change = abs(ours - P[x, y]) + abs(theirs - P[y, x])
                P[x, y], P[y, x] = ours, theirs
    return P


def best_turn(P: Chances, x: int, y: int, target: int, sides: int) -> tuple[float, float]:
    """The best plan's chance of banking points and going on to win, and its chance of a bust."""
    wins, busts = [1.0] * (target + sides), [0.0] * (target + sides)  # by turn total
    for t in reversed(range(target - x)):
        wins[t] = sum(wins[t + 2 : t + sides + 1]) / sides
        busts[t] = (1 + sum(busts[t + 2 : t + sides + 1])) / sides
        if t and 1 - P[y, x + t] >= wins[t] + busts[t] * (1 - P[y, x]):
            wins[t], busts[t] = 1 - P[y, x + t], 0.0
    return wins[0], busts[0]
