"""Lemke's method for the linear complementarity problem, and the equilibrium of yes-or-no decisions that it gives.

Given an n-by-n matrix M and a vector q, the problem LCP(q, M) is to find vectors z and w with

    w = q + M z,    z >= 0,    w >= 0,    and z[i] = 0 or w[i] = 0 for each i.
"""

import numpy as np

from ....numerics.arrays import Floats

_PIVOT_TOLERANCE = 1e-11
_PIVOTS_PER_ROW = 100


def lemke(matrix: Floats, q: Floats, covering: Floats) -> Floats | None:
    """A solution z of LCP(q, matrix), or None if the path ends on a ray, or rounding loses it.

    Add an artificial variable z0, so that w = q + M z + z0 * covering. For a large z0, z = 0 is a solution. Each pivot
    brings in the complement of the variable that has just left the basis, until z0 leaves it.

    >>> lemke(np.array([[2.0, 1.0], [1.0, 2.0]]), np.array([-5.0, -4.0]), np.ones(2)).round(9).tolist()
    [2.0, 1.0]
    """
    n = len(q)
    if q.min() >= 0:
        return np.zeros(n)
    artificial = 2 * n
    tableau = np.column_stack([np.eye(n), -matrix, -covering, q])  # the columns are w, z, z0 and the right-hand side
    basis = list(range(n))
    entering = artificial
    row = int(np.argmin(np.divide(q, covering, out=np.zeros(n), where=covering > 0)))
    for _ in range(_PIVOTS_PER_ROW * n):
        tableau[row] /= tableau[row, entering]
        factors = tableau[:, entering].copy()
        factors[row] = 0  # clear the entering column from every row but the pivot's
        tableau -= np.outer(factors, tableau[row])
        leaving = basis[row]
        basis[row] = entering
        if leaving == artificial:
            w_and_z = np.zeros(2 * n)
            w_and_z[basis] = tableau[:, -1]
            return w_and_z[n:]
        entering = (leaving + n) % (2 * n)  # z[i] for w[i], and w[i] for z[i]
        blocking = np.flatnonzero(tableau[:, entering] > _PIVOT_TOLERANCE)
        if not blocking.size:
            break
        row = int(blocking[np.argmin(tableau[blocking, -1] / tableau[blocking, entering])])  # the minimum ratio test
    return None


def linear_equilibrium(weights: Floats, advantages: Floats, slopes: Floats) -> Floats:
    """Each decision's chance of a yes, where the advantages of a yes are linear in those chances.

    That is p in [0, 1] such that, with A = advantages + slopes @ (p - weights), p = 1 where A > 0 and p = 0 where
    A < 0. With x the distance of p from the corner nearest to `weights`, and y the multipliers of the bounds x <= 1,
    this is an LCP in z = (x, y).

    >>> pennies = np.array([[0.0, 2.0], [-2.0, 0.0]])
    >>> linear_equilibrium(np.zeros(2), np.array([-1.0, 0.5]), pennies).round(9).tolist()
    [0.25, 0.5]
    """
    n = len(weights)
    corner = np.round(weights)
    signs = 1 - 2 * corner  # p = corner + signs * x
    gains = signs * (advantages + slopes @ (corner - weights))  # of raising each x from 0
    jacobian = signs[:, None] * slopes * signs  # of those gains in x
    scales = np.abs(gains) + np.abs(jacobian).sum(axis=1) + 1e-300  # of the rows, and never quite 0

    identity = np.eye(n)
    matrix = np.block([[-jacobian / scales[:, None], identity], [-identity, np.zeros((n, n))]])
    q = np.concatenate([-gains / scales, np.ones(n)])
    covering = np.concatenate([1 + np.random.default_rng(0).random(n), np.zeros(n)])  # uneven, to avoid degenerate ties
    z = lemke(matrix, q, covering)
    if z is None:  # step towards the best replies instead
        best_replies = np.where(advantages > 0, 1.0, 0.0)
        return (weights + best_replies) / 2
    return np.asarray((corner + signs * z[:n]).clip(0, 1))
