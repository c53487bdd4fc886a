"""The text under "How this is computed"."""

from .house_rules import NOT_COVERED

TURN = r"""
With a turn total $t$ and $n$ dice to throw, a turn is worth

$$
V(t, n) = \max\Big(\text{bank}(t),\;
\sum_{\text{throws}} p \cdot \max_{\text{keeps}} V(t + \text{points}, \text{left})\Big)
$$

and a throw with no keep is worth a bust. For the most points, $\text{bank}(t) = t$ and a bust is 0. For winning, with
$P(x, y)$ the mover's chance on a score $x$ against $y$, $\text{bank}(t) = 1 - P(y, x + t)$ and a bust is $1 - P(y, x)$.
So $P(x, y)$ and $P(y, x)$ need each other, and Newton's method solves each such pair.
"""

COMPANION = f"""{TURN}
A key's cost is how much less its move is worth than the best one. Values take it that everyone plays their best
from here on.

With three or more players the advice is **approximate**. It takes the exact odds against beating each opponent alone,
and adds them up.

{NOT_COVERED}
"""

CARD = f"""{TURN}
The card banks where the play for the most points does, and its bonuses are those that then score the most. Its chance
of winning is not simulated: the game is solved again, with one player held to the card and the other making the best
reply. A last turn is taken to be played perfectly.
"""

ODDS = f"""{TURN}
The distributions follow the best plan forward through every throw, so nothing is simulated. Their charts leave out
the highest half a percent, and the downloads have it.
"""
