"""How every view of the Tournament is computed."""

METHOD = r"""
Each strategy is reduced to the distribution of each turn's result. Strategies that ignore their opponents race
independently: with $T_j$ the turns that seat $j$ needs,

$$
P(\text{seat } k \text{ wins}) = \sum_n P(T_k = n) \prod_{j < k} P(T_j > n) \prod_{j > k} P(T_j \ge n)
$$

Otherwise probability is carried forward through every set of scores, or simulated where there are too many.

*Optimal* is the two-player solution, and plays against the leader at a larger table. *Keep pace and end race* is Neller
and Presser's: go for the target once anyone has 71% of it, and otherwise hold at 21 plus an eighth of the deficit.
"""
