"""The figures of a `Summary`, for many sets of rules at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, require_between, require_one_of
from ...frames import Frame
from ..rules import Rules
from .families import Work
from .summary import SUMMARY_FIELDS
from .variations import OnRefusal, Setup, pass_on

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
) -> Frame:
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
    wanted = _checked_fields(fields)
    setups = [game if isinstance(game, Setup) else Setup(game) for game in games.values()]
    work = Work(wanted, goes_on=on_refusal is not None, while_estimating=progress)

    def cost_of_first(count: int) -> Cost:
        return work.cost(setups[:count])

    count = len(setups)
    if in_part:
        count = max(budget.largest(cost_of_first, count + 1), 1)
    job = "A sweep of 1 game" if count == 1 else f"A sweep of {count:,} games"
    budget.require_room(job, cost_of_first, count, "The first {:,} would fit.", "Lower the target.")
    rows = work.rows(setups[:count], budget, progress)

    tried = dict(zip(games, setups[:count], strict=False))
    solved = {name: rows[setup] for name, setup in tried.items() if setup in rows}
    refusals = {name: work.refusals[setup] for name, setup in tried.items() if setup not in rows}
    pass_on(refusals, on_refusal if solved else None)
    names = pd.Index(list(solved), name="game", tupleize_cols=False)
    table = pd.DataFrame(list(solved.values()), index=names, columns=list(wanted))
    return table.astype({name: float for name in wanted if name != "best_threshold"})


def _checked_fields(fields: Iterable[str] | None) -> tuple[str, ...]:
    if fields is None:
        return SUMMARY_FIELDS
    wanted = (fields,) if isinstance(fields, str) else tuple(dict.fromkeys(fields))
    for name in wanted:
        require_one_of("A field", name, FIELDS)
    return wanted
