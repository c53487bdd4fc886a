"""The formats of links. A link that says more than format 1 can is marked `v=2`, so that an older release says so."""

import re

from .visit import Address

READABLE = ("1", "2")  # a link without `v` is in format 1
_FORCES_OR_HALVES = re.compile(r"\d[fh]\d")
_PIG = "die target sides bust last_turn"
_SEATS = " ".join(f"score{seat} seat{seat}" for seat in range(1, 11))
_FORMAT_1 = {
    "sample_paths": f"{_PIG} threshold games seed game",
    "histogram": f"{_PIG} threshold finish games seed",
    "threshold_averages": f"{_PIG} finish highest simulate seed",
    "optimal_strategy": f"{_PIG} aim throws turns",
    "multiplayer_pig": f"{_PIG} {_SEATS} view total seat turns unfinished players",
    "house_rules": f"{_PIG} view other other_target",
    "tournament": f"{_PIG} {_SEATS} view strategies strategy seat base per race players games seed",
    "play": f"{_PIG} mode opponent seat seed hint moves base per race",
    "check": f"{_PIG} source statistic result games threshold second finish",
    "coino": "coins games left points seed target view whole",
    "yahtzee": "aim bonus card dice joker mover opponent rerolls score target view",
    "cant_stop": "click columns dice games guess markers playouts progress seed shortest sides step values view",
    "backgammon": "checkers cube mover opponent play position roll turn view",
    "game_lab": "example focus step table view",
}


def marked(page: str, address: Address) -> Address:
    """The address, with the lowest format that can hold it.

    >>> marked("coino", {"coins": "3", "v": "2"}), marked("coino", {"sides": "3"})
    ({'coins': '3'}, {'sides': '3', 'v': '2'})
    >>> marked("histogram", {"die": "1h0_5a4"})["v"]
    '2'
    """
    bare = {name: value for name, value in address.items() if name != "v"}
    has_new_effect = any(_FORCES_OR_HALVES.search(bare.get(die, "")) for die in ("die", "other"))
    is_newer = page in _FORMAT_1 and (has_new_effect or not bare.keys() <= set(_FORMAT_1[page].split()))
    return bare | {"v": "2"} if is_newer else bare
