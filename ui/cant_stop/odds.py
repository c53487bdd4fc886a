"""The chance of advancing, for every set of three columns."""

from engine import cant_stop
from engine.cant_stop import DICE, MARKERS
from engine.charts import cant_stop as charts
from ui import controls, layout, words
from ui.hosting import cached

_METHOD = r"""
A throw advances if any two of its four dice add up to one of the columns $C$. With $s$-sided dice,

$$
P(C) = \frac{\#\{(d_1, d_2, d_3, d_4) : d_i + d_j \in C \text{ for some } i < j\}}{s^4}
$$

With three markers out and none at the top, every other throw is a bust.
"""


def show(rules: cant_stop.Rules) -> None:
    names, middle = [str(column) for column in rules.columns], rules.sides - 1
    picked = controls.several("Columns", "columns", {name: name for name in names}, names[middle - 1 : middle + 2])
    columns, table = sorted(map(int, picked)), cached.call(cant_stop.advance_table, rules)
    chance, throws = cant_stop.advance_probability(columns, rules), rules.sides**DICE

    sentence = (
        f"A throw advances in {words.listing(columns, 'or')} with a chance of exactly "
        f"**{round(chance * throws):,} in {throws:,}** ({words.percent(chance)})."
    )
    if len(columns) == MARKERS and len(table) > 1:
        safer = int((table.advance > chance).sum())
        sentence += (
            f" Of the {len(table)} sets of three columns, {safer or 'none'} {'is' if safer < 2 else 'are'} safer."
        )
    layout.finding(sentence if columns else "Choose a column to see its chance of advancing.")
    layout.chart(charts.odds(table, columns))
    shown = table.rename(columns={"throws": f"Throws of {throws:,}"}).rename(columns=str.capitalize)
    layout.table(shown, "cant_stop_odds", formats={"Advance": "percent", "Bust": "percent"})
    layout.method(_METHOD)
