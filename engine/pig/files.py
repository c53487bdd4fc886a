"""Rules as a TOML file, and opening a file that may hold either rules or an outcome table."""

import re
from dataclasses import replace
from os import PathLike
from typing import Any

from ..errors import InvalidInput
from ..reading.rules_file import apply_settings, save_toml, to_toml, value_like
from ..reading.settings import Settings, read_settings
from ..reading.text import read_file, require_size
from .outcome_table import COLUMNS, VERSION, die_from_csv, die_from_rows
from .rules import Die, Rules

_TOML_SETTING = re.compile(rb"^[^\w#\n]*(?:version|outcomes)[\"']?[ \t]*=", re.IGNORECASE | re.MULTILINE)


_SETTINGS = ("target", "last_turn", "minimum_bank", "safe_first_throw")


def rules_to_toml(rules: Rules) -> str:
    settings = {name: getattr(rules, name) for name in _SETTINGS}
    settings["outcomes"] = [
        {"weight": str(outcome.weight), "points": outcome.points, "effect": str(outcome.effect)}
        for outcome in rules.die.outcomes
    ]
    return to_toml("Pig", VERSION, settings)


def save_rules(rules: Rules, path: str | PathLike[str]) -> None:
    save_toml(path, rules_to_toml(rules))


def load_rules(path: str | PathLike[str]) -> Rules:
    return rules_from_toml(read_file(path))


def load_die(path: str | PathLike[str]) -> Die:
    return die_from_csv(read_file(path))


def rules_from_file(name: str, data: bytes, current: Rules) -> Rules:
    """Whole rules from TOML, whatever the file is called, or the `current` ones with the die of an outcome table."""
    require_size(data)
    opening = data[:4_000].replace(b"\0", b"").replace(b"\r", b"\n")  # the keys are plain letters, in UTF-16 too
    if name.lower().endswith(".toml") or _TOML_SETTING.search(opening):
        return rules_from_toml(data)
    return replace(current, die=die_from_csv(data))


def rules_from_toml(data: bytes | str) -> Rules:
    settings = read_settings(data)
    settings.require(newest=VERSION, known=(*_SETTINGS, "outcomes"))
    rules = Rules(die=_die_from_toml(settings)) if "outcomes" in settings.values else Rules()
    return apply_settings(rules, settings, _SETTINGS, _with_setting)


def _with_setting(rules: Rules, name: str, written: Any) -> Rules:
    return replace(rules, **{name: value_like(getattr(rules, name), written)})


def _die_from_toml(settings: Settings) -> Die:
    outcomes = settings.values["outcomes"]
    place = settings.place("outcomes")
    if not isinstance(outcomes, list) or not outcomes or not all(isinstance(entry, dict) for entry in outcomes):
        raise InvalidInput(f"{place}: outcomes must be a list of tables, each with a weight, points and an effect.")
    rows = settings.rows("outcomes", "outcome", COLUMNS, "An outcome's setting")
    return die_from_rows(rows, may_hold_dates=False)
