"""The figures of a `Summary`, for many sets of rules at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ...budget import DEFAULT_BUDGET, Budget, Progress
from ...errors import InvalidInput, require_between, require_one_of
from ..rules import Rules
from .families import Work
from .summary import SUMMARY_FIELDS
from .variations import OnRefusal, Setup, pass_on

if TYPE_CHECKING:
    import pandas as pd

MAX_SETUPS = 10_000


FIELDS = (*SUMMARY_FIELDS, "game_turns")


def sweep(
    games: Mapping[Any, Rules | Setup],
    *,
    fields: Iterable[str] | None = None,
    in_part: bool = False,
    on_refusal: OnRefusal | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """A row for each of the `games`, indexed by its name, with the fields of `summarise`.

    Only the given `fields` are worked out. They may include "game_turns": the turns that two optimal players take
    between them. That is missing for more players, as is `optimal_against_threshold`, also under the last-turn rule.
    With `in_part`, a sweep that is past the budget gives as many of its first rows as fit. Given `on_refusal`, a game
    that cannot be solved is left out, unless they all would be.

    >>> sweep({"short": Rules(30), "usual": Rules(100)}).first_player.round(4).to_dict()
    {'short': 0.5679, 'usual': 0.5306}
    """
    import pandas as pd

    if not isinstance(games, Mapping):
        raise InvalidInput('Give each set of rules a name, as in {"short": Rules(50), "long": Rules(200)}.')
    require_between("The number of games to sweep", len(games), 1, MAX_SETUPS)
    wanted = (
        SUMMARY_FIELDS if fields is None else (fields,) if isinstance(fields, str) else tuple(dict.fromkeys(fields))
    )
    for name in wanted:
        require_one_of("A field", name, FIELDS)
    setups = [game if isinstance(game, Setup) else Setup(game) for game in games.values()]
    work = Work(wanted, goes_on=on_refusal is not None, while_estimating=progress)

    def most() -> int:
        return budget.largest(lambda count: work.cost(setups[:count]), len(setups) + 1)

    def way_out() -> str:
        return f"The first {most():,} would fit." if most() else "Lower the target."

    setups = setups[: max(most(), 1)] if in_part else setups
    budget.require(f"A sweep of {len(setups):,} game{'s' * (len(setups) > 1)}", work.cost(setups), way_out)
    rows = work.rows(setups, budget, progress)

    tried = dict(zip(games, setups, strict=False))
    solved = {name: rows[setup] for name, setup in tried.items() if setup in rows}
    refusals = {name: work.refusals[setup] for name, setup in tried.items() if setup not in rows}
    pass_on(refusals, on_refusal if solved else None)
    names = pd.Index(list(solved), name="game", tupleize_cols=False)
    table = pd.DataFrame(list(solved.values()), index=names, columns=list(wanted))
    return table.astype({name: float for name in wanted if name != "best_threshold"})
