"""A strategy card as HTML: a table for the screen, and a whole page for the printer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

_STYLE = """
.card { overflow-x: auto }
.card table { border-collapse: collapse; width: 100%; max-width: 46rem; font-variant-numeric: tabular-nums }
.card th, .card td { border: 1px solid #8c8c8c; padding: 0.2rem 0.1rem; text-align: center }
.card th { font-size: 0.8em }
.card .word { font-style: italic; font-size: 0.85em }
@media screen and (max-width: 640px) { .card table { font-size: 0.75rem } }
"""
_ON_PAPER = "@page { margin: 15mm } body { font: 11pt sans-serif; color: black } .card td { padding: 2mm 0 }"


@dataclass(frozen=True, kw_only=True)
class PrintedCard:
    """A grid of `rows`, each with a cell for each of the `columns`. All text is plain, and is escaped here.

    `corner` stands at the top left, and `above_columns`, if there is one, says what the columns are.
    """

    corner: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[str]]
    above_columns: str = ""

    def on_screen(self) -> str:
        return f"<style>{_STYLE}</style>{self._table()}"

    def on_paper(self, *, title: str, rules: str, instructions: str, result: str) -> str:
        """A page that stands alone. `result` says how well the card plays."""
        parts = [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            f"<title>{escape(title)}</title>",
            f"<style>{_STYLE}{_ON_PAPER}</style>",
            f"<h1>{escape(title)}</h1>",
            f"<p><b>{escape(rules)}</b> {escape(instructions)}</p>",
            self._table(),
            f"<p>{escape(result)} Made with Roll or Hold.</p>",
            "</html>",
        ]
        return "".join(parts)

    def _table(self) -> str:
        headings = "".join(_heading(column, "col") for column in self.columns)
        if self.above_columns:
            corner = f'<th rowspan="2">{escape(self.corner)}</th>'
            above = f'<th colspan="{len(self.columns)}">{escape(self.above_columns)}</th>'
            lines = [corner + above, headings]
        else:
            lines = [_heading(self.corner, "row") + headings]
        for name, cells in self.rows.items():
            lines.append(_heading(name, "row") + "".join(map(_cell, cells)))
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f'<div class="card"><table>{body}</table></div>'


def _heading(text: str, scope: str) -> str:
    breakable = escape(text).replace("–", "–<wbr>")  # so that a range such as 10–19 fits a narrow column
    return f'<th scope="{scope}">{breakable}</th>'


def _cell(text: str) -> str:
    if text.isalpha():
        return f'<td class="word">{escape(text)}</td>'
    return f"<td>{escape(text)}</td>"
