"""A page for each pupil to write on. It is printed before the lesson, so it holds nothing of the theory."""

from html import escape

from engine.pig.classroom import Lesson
from engine.printed_card import PrintedCard
from ui import layout, saving

from . import door, settings
from .parameters import CODE, path_of

# The page has no margin of its own, so a browser has nowhere to print the address of the teacher's page.
_STYLE = """
@page { margin: 0 }
body { margin: 14mm; font: 11pt/1.35 sans-serif; color: black }
h1 { margin: 0 0 3mm; font-size: 18pt } h2 { margin: 4mm 0 1mm; font-size: 12pt } p { margin: 2mm 0 }
.door { float: right; width: 42mm; margin-left: 6mm; text-align: center; font-size: 9pt; overflow-wrap: anywhere }
.door b { font-size: 18pt; letter-spacing: 0.1em }
.card { clear: both } .card table { table-layout: fixed } .card th:first-child { width: 16mm } .card td { height: 6mm }
li { margin-bottom: 11mm }
"""
_QUESTIONS = (
    "Why did you choose your threshold?",
    "Think of one more throw. What can it gain, what can it lose, and how likely is each?",
    "Did the pupil with the best result play best? How could you tell?",
    "After the reveal: what is the best threshold, and why does the curve have its shape?",
)
_BLANK = "_" * 12


def buttons(lesson: Lesson, code: str | None = None, home: str | None = None) -> None:
    page = html(lesson, code, home)
    saving.print_button(page, "Print the handout")
    layout.download("Save the handout", page, "handout.html", "text/html")


def html(lesson: Lesson, code: str | None = None, home: str | None = None) -> str:
    """With a room's `code` it shows the way in, and without one it is for real dice."""
    if code:
        how = "Join the room with a nickname and your guess. Then play as you think best, and keep the page open."
    else:
        how = "Play with real dice, and keep to your threshold"
        how += "." if lesson.rounds else ", but hold as soon as that reaches the target. Count every turn, even a bust."
    games = [f"Game {number}" for number in range(1, lesson.games + 1)]
    results = PrintedCard(corner="", columns=games, rows={f"{lesson.unit.title()}s": [""] * lesson.games})
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Roll or hold?</title>',
        f"<style>{_STYLE}</style>",
        _way_in(code, home) if code else "",
        f"<h1>Roll or hold?</h1><p>Name: {_BLANK * 3}</p>",
        f"<h2>The rules</h2><p>{escape(settings.rules_line(lesson))}</p>",
        f"<h2>Guess</h2><p>My threshold: I think it is best to hold once a turn has {_BLANK} points.</p>",
        f"<h2>Play</h2><p>{how}</p>",
        results.on_screen(),
        "" if code else _score_sheet(lesson),
        f"<h2>Think</h2><ol>{''.join(f'<li>{question}</li>' for question in _QUESTIONS)}</ol>",
        "</html>",
    ]
    return "".join(parts)


def _way_in(code: str, home: str | None) -> str:
    if home is None:
        return f'<div class="door">Room code<br><b>{code}</b></div>'
    square = door.qr_code(home + path_of(CODE.entry(code)))
    return f'<div class="door">{square}<b>{code}</b><br>{escape(home)}<wbr>classroom</div>'


def _score_sheet(lesson: Lesson) -> str:
    """A box for the score after each turn."""
    turns = [str(turn) for turn in range(1, (lesson.rounds or 20) + 1)]
    rows = {f"Game {number}": [""] * len(turns) for number in range(1, lesson.games + 1)}
    return f"<p>Your score after each turn:</p>{PrintedCard(corner='Turn', columns=turns, rows=rows).on_screen()}"
