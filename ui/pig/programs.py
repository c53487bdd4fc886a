"""The Python that Share shows for a Pig chart."""

from collections.abc import Mapping
from textwrap import dedent

from engine import pig
from ui.share import Heading
from ui.views.programs import literal, titling

from . import dice
from .scenarios import Scenario


def whole(setting: pig.Rules | Mapping[str, Scenario], code: str, heading: Heading | None = None) -> str:
    """A program around `code`, which finds `rules` defined, or else `scenarios`. A heading goes on its `chart`."""
    lines = ["from rollorhold import charts, pig" if heading else "from rollorhold import pig", ""]
    if isinstance(setting, pig.Rules):
        lines.append(f"rules = {rules_in_python(setting)}")
    else:
        lines += _scenarios_in_python(setting)
    lines += dedent(code).strip().splitlines()
    if heading:
        lines.append(titling(heading))
    return "\n".join(lines)


def rules_in_python(rules: pig.Rules) -> str:
    """
    >>> rules_in_python(pig.Rules(50, pig.Die.fair(8), safe_first_throw=True))
    'pig.Rules(50, pig.Die.fair(8), safe_first_throw=True)'
    """
    arguments = [str(rules.target)]
    if rules.die != pig.Rules().die:
        arguments.append(_die_in_python(rules.die))
    if rules.last_turn:
        arguments.append("last_turn=True")
    if rules.minimum_bank:
        arguments.append(f"minimum_bank={rules.minimum_bank}")
    if rules.safe_first_throw:
        arguments.append("safe_first_throw=True")
    return f"pig.Rules({', '.join(arguments)})"


def _scenarios_in_python(scenarios: Mapping[str, Scenario]) -> list[str]:
    lines = ["scenarios = {}"]
    for name, scenario in scenarios.items():
        against = f", {scenario.opponents}, {scenario.seat}" if scenario.opponents else ""
        lines.append(f"rules = {rules_in_python(scenario.rules)}")
        lines.append(f"scenarios[{literal(name)}] = {scenario.python}, rules{against}")
    return [*lines, ""]


def _die_in_python(die: pig.Die) -> str:
    if preset := dice.preset_of(die):
        return f'pig.PRESETS["{preset}"].rules.die'
    if faces := dice.faces_of(die):
        sides, busts = faces
        return f"pig.Die.fair({sides})" if busts == [1] else f"pig.Die.fair({sides}, bust={busts})"
    rows = die.frame().itertuples(index=False)
    outcomes = [f"pig.Outcome({weight}, {points}, pig.Effect.{effect.upper()})" for weight, points, effect in rows]
    return f"pig.Die([{', '.join(outcomes)}])"
