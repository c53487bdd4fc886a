"""The view that sets one strategy against the best play, and lists its costliest mistakes."""

from statistics import fmean

from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_versus
from ui import layout, words
from ui.hosting import cached
from ui.layout import Figure
from ui.pig import field, sidebar
from ui.state.parameters import OneOf

from .method import METHOD

STRATEGY = OneOf("strategy", "hold-20", options=field.OPTIONS)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    with panel:
        name = STRATEGY.but(options=titles).select("Strategy")
        entrant = field.chosen(rules, [name])
    title = words.plain(titles[name])
    if sidebar.is_guessing(f"{title}: **how often does it win** against optimal play?"):
        return

    audit = cached.solve("Judging the strategy", field.audit, entrant)
    optimal = _figure("Against optimal play", audit.against_optimal)
    response = _figure("Against its best response", audit.against_best_response)
    layout.finding(
        f"{title} wins **{optimal.value}** against optimal play, and **{response.value}** against the best response "
        "to it, which knows its plans and exploits them (exact, averaged over both seats)."
    )
    layout.figures(optimal, response)
    _mistakes(audit)
    layout.method(METHOD)


def _figure(label: str, by_seat: tuple[float, float]) -> Figure:
    first, second = by_seat
    note = f"Exact: {words.percent(first)} moving first, {words.percent(second)} second"
    return Figure(label, words.percent(fmean(by_seat)), note)


def _mistakes(audit: pig.Audit) -> None:
    table = audit.frame()
    if table.empty:
        layout.section("It makes no mistakes", "Every move that it makes against optimal play is a best move.")
        return
    layout.section(
        "Its costliest mistakes",
        "Exact: the chance of winning given up, times how often a game against optimal play brings the position. "
        f"All its mistakes together cost {words.percent(audit.lost)} a game, "
        f"and these {words.percent(table.cost_per_game.sum())}.",
    )
    layout.chart(pig_versus.mistakes(table))
    table = table.rename(columns={"move": "played"})
    table.insert(4, "better", table.played.map({"roll": "hold", "hold": "roll"}))
    layout.table(table, "mistakes", formats={"cost": "%.5f", "frequency": "%.5f", "cost_per_game": "%.6f"})
