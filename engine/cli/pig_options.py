"""The options that the subcommands of `rollorhold pig` share."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from ..errors import require_one_of
from ..reading.text import read_file
from .output import Answer, prints_answer, takes_budget

PRESET_NAMES = (
    "pig, piglet, two-dice, big-pig, bust-on-6, bust-scores-1, skunk, pass-the-pigs"  # --help imports no game
)
takes_roll_on = click.option("--roll-on", is_flag=True, help="Roll to the threshold even when less would win.")


def takes_rules(subcommand: Callable[..., Answer]) -> Callable[..., None]:
    """Give a subcommand the options that state the rules, and pass it `rules`."""

    @click.option("--rules", "file", metavar="FILE", help="A rules file (TOML) or an outcome table (CSV).")
    @click.option("--preset", metavar="NAME", help=f"One of {PRESET_NAMES}.")
    @click.option("--target", type=int, help="The score to reach.  [default: 100, or as in the rules]")
    @click.option("--die", metavar="TEXT", help="Outcomes as in a link: weight, effect and points, as in 1h0_1f2_4a3.")
    @click.option("--minimum-bank", type=int, help="Nobody may hold on a lower turn total.")
    @click.option("--safe-first-throw/--risky-first-throw", default=None, help="Throw a failed first throw again.")
    @click.option("--last-turn/--no-last-turn", default=None, help="The second of two players gets a turn to answer.")
    @functools.wraps(subcommand)
    def run(file: str | None, preset: str | None, die: str | None, **options: Any) -> Answer:
        from ..pig import PRESETS, die_from_link, rules_from_file

        if file and preset:
            raise click.UsageError("Choose one of --rules and --preset.")
        preset = preset or "pig"
        require_one_of("--preset", preset, PRESETS)
        rules = PRESETS[preset].rules
        if file:
            rules = rules_from_file(file, read_file(file), rules)
        changes = {name: options.pop(name) for name in ("target", "minimum_bank", "safe_first_throw", "last_turn")}
        changes["die"] = None if die is None else die_from_link(die)
        rules = replace(rules, **{name: value for name, value in changes.items() if value is not None})
        answer = subcommand(rules=rules, **options)
        if PRESETS[preset].turns and subcommand.__name__ != "points":
            note = (
                f"SKUNK has no target. This is Two-Dice Pig to {rules.target}; for SKUNK, see `rollorhold pig points`."
            )
            click.echo(f"rollorhold: {note}", err=True)
            return replace(answer, facts={"note": note} | answer.facts)
        return answer

    return prints_answer(takes_budget()(run))
