"""Compile Pig's kernels before a visitor needs them."""

from collections.abc import Iterator
from dataclasses import replace

from .core.odds import odds_of, scratch_for
from .core.rules_of_thumb import HoldAt, KeepPace
from .matches.audit import audit
from .matches.match import match
from .matches.simulate_match import simulate_match
from .race.cycle import new_cycle
from .race.equilibria.mixed import equilibrium
from .race.solver import solve_race
from .race.table import locate, new_table
from .rules import Rules
from .solo.replay import replay
from .solo.simulation import simulate
from .solo.solitaire import solve_solitaire
from .solo.turns_to_target import turns_to_target


def warm_up() -> Iterator[None]:
    """Make a tiny call of each kind, the likeliest first. Rules with twists have kernels of their own."""
    for rules in (Rules(4), Rules(4, minimum_bank=2)):
        long_game = replace(rules, target=1_000)  # a short one needs fewer kernels
        turns_to_target(HoldAt(3), long_game)
        yield
        simulate(HoldAt(3), long_game, games=250)
        yield
        replay(HoldAt(3), rules)
        yield
        solve_race(rules).advise((0, 0), 2)
        yield
        solve_solitaire(rules)
        yield
        match([KeepPace(), HoldAt(3)], rules).chances()
        yield
        audit(HoldAt(3), rules)
        yield
        solve_race(rules, 3)
        yield
        solve_race(Rules(4, last_turn=True, minimum_bank=rules.minimum_bank))
        yield
        simulate_match([KeepPace()] * 3, rules, games=1)
        yield
        _randomise(rules)
        yield


def _randomise(rules: Rules) -> None:
    """Only large games need players to randomise, so call that solver directly."""
    cycle = new_cycle(3)
    locate(cycle, rules.target)
    equilibrium(rules, new_table(rules, 3), cycle, scratch_for(odds_of(rules), rules.target))
