"""How the Designer's answers are computed. Each view adds a paragraph of its own."""

from ui import layout

_RECURRENCE = r"""
The turn is explored once, without the scores. With $V(s, t)$ the worth of its state $s$ at turn total $t$, and $s'$
a state that can come next, each kind of node has its own rule:

$$
V(s, t) = \begin{cases}
\sum p(s')\, V(s', t) & \text{Chance} \\
\max V(s', t) & \text{Choice} \\
V(s', t + \text{points}) & \text{Add} \\
\text{bank}(t) & \text{Bank} \\
\text{bust} & \text{Bust}
\end{cases}
$$

Only the stakes, $\text{bank}$ and $\text{bust}$, depend on the aim. At your score $x$, against $y$:

| Aim | $\text{bank}(t)$ | $\text{bust}$ |
|---|---|---|
| Most points in a turn | $t$ | $0$ |
| Fewest turns, $E(x) = 1 - V(\text{start}, 0)$ | $-E(x + t)$ | $-E(x)$ |
| Winning, $P(x, y) = V(\text{start}, 0)$ | $1 - P(y, x + t)$ | $1 - P(y, x)$ |

A wipe puts $0$ in place of $x$. Where steps lead back to the same state, that loop is solved as equations, and never
unrolled.

Values are stored only for the starts of turns, which are the *anchors*, from the target down. A bust leads back to an
anchor that is not yet known. For a fixed plan the equations are linear in it, so Newton's method alternates between the
best plan and those equations, as it does for Pig.

In the headline, the turns are for one player alone, and the first player's chance is for the best play by both. *Skill*
is the chance that the best reply beats a player who picks every move at random, averaged over both seats. A tie counts
as half a win.
"""


def show(about_the_view: str) -> None:
    layout.method(_RECURRENCE + about_the_view)
