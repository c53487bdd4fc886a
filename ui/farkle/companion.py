"""The Play view: a companion for a game with real dice. It keeps the scores, and says what to keep."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine import InvalidInput, farkle
from engine.errors import REFUSALS
from engine.reading.text import parse_whole
from ui import controls, layout, meanwhile, words
from ui.hosting import cached
from ui.state import link, taps
from ui.state.pad import Key, pad
from ui.table import review

from . import aims, house_rules, keys, methods, record
from .record import Record

_LONGEST_NAME = 12
_CSS = """<style>
.st-key-companion { max-width: 34rem; gap: 0.35rem }
.st-key-verdict { min-height: 4.4rem; padding: 0.4rem 0.7rem; justify-content: center }
.st-key-verdict p { margin: 0; line-height: 1.3 }
.st-key-verdict [data-testid="stMarkdownContainer"], .st-key-verdict [data-testid="stCaptionContainer"] { margin: 0 }
</style>"""


def show(rules: farkle.Rules) -> None:
    with st.sidebar:
        house_rules.choose("Rules")
        players = controls.number("Players", "players", 1, farkle.MAX_PLAYERS, 2, on_change=_forget_scores)
        names = controls.text("Names", "names", placeholder="Ann, Bob")
        scores = controls.text("Starting scores", "scores", placeholder="0 0", help="For joining a game, or a what-if.")
        aim = aims.AIMS[controls.choice("Play for", "aim", {slug: aim.label for slug, aim in aims.AIMS.items()})]
    new_game = partial(_new_game, rules, players, scores)
    taps.apply(partial(_on_tap, new_game=new_game))
    played = record.stored(new_game)
    game, seats = played.now, _names(names, len(played.start.scores))
    if aim is aims.WIN and len(seats) == 1:
        aim = aims.TURNS

    moves, refusal = [], None
    try:
        with st.empty():  # taken by a finished game too, so that the pads keep their position
            moves = _advice(game, aim)
    except REFUSALS as error:  # the score can still be kept
        refusal = error

    st.html(_CSS)
    with st.container(key="companion"):
        _table(played, seats, moves, aim, meanwhile.NEVER if refusal else meanwhile.NOT_YET)
    pad("Game", [Key("new", "New game", look="primary" if game.result else "", shortcut="N")])
    st.caption(_setting(played, rules, players, scores))
    if refusal:
        way_out = " Under “Play for”, the other aims take less to solve." if aim is aims.WIN else ""
        st.error(words.plain(refusal) + way_out, icon=":material/block:")
    if game.result and len(seats) > 1:
        _review(played, seats)
    layout.method(methods.COMPANION)
    if not (moves or refusal or game.result):
        meanwhile.solve_and_redraw("Solving the game", aim.solve, aim.rules(game))


def _advice(game: farkle.Game, aim: aims.Aim) -> list[farkle.Move]:
    """The moves, best first, or none until the game is solved. Another aim's would not do: its best move may lose."""
    solution = None if game.result else meanwhile.solution(aim.solve, aim.rules(game))
    return [] if solution is None else aim.advise(solution, game)


def _table(played: Record, names: list[str], moves: list[farkle.Move], aim: aims.Aim, why_none: str) -> None:
    """Draw the scores, the verdict and the pads. With no `moves`, `why_none` stands in place of their value."""
    game = played.now
    best = moves[0] if moves and game.dice else None
    tapped, points = record.tapped_dice(game), record.tapped_points()
    layout.scoreboard(names, game.scores, None if game.result else game.mover, game.turn_total + points)
    with st.container(key="verdict", border=True, gap=None):
        if game.result:
            st.markdown(_result(game, names))
            st.empty()  # in place of the last value, which would stay while the game is reviewed
        else:
            st.markdown(_verdict(best) if best else _prompt(played, names))
            st.caption(_value(game, moves, aim) if moves else why_none)
    keys.throw(played, tapped, best)
    keys.dice(game)
    keys.moves(game, moves, points, aim.cost)


def _verdict(best: farkle.Move) -> str:
    at_stake = f" That makes {best.turn_total:,}." if best.action == "roll" else ""
    return f"**Keep {farkle.spelled(best.keep)} and {keys.action(best)}.**{at_stake}"


def _prompt(played: Record, names: list[str]) -> str:
    game = played.now
    if game.dice:
        return f"{words.plain(names[game.mover])}: tap the move that you make."
    news = ""
    if max(game.scores) >= game.rules.target:
        behind = max(game.scores) - game.scores[game.mover]
        news = f"Last turn, {behind:,} behind. "
    elif played.events and not game.turn_total:
        before = played.games[-2]
        banked = game.scores[before.mover] - before.scores[before.mover]
        news = f"{words.plain(names[before.mover])} banked {banked:,}. " if banked else "Farkle! "
    return f"{news}**{words.plain(names[game.mover])}: tap in {record.dice_count(game.dice_left)}.**"


def _value(game: farkle.Game, moves: list[farkle.Move], aim: aims.Aim) -> str:
    move = moves[0] if game.dice else next(move for move in moves if move.action == "roll")
    return f"{aim.value(move.value)} ({'exact' if move.exact else 'approximate'})."


def _result(game: farkle.Game, names: list[str]) -> str:
    best = max(game.scores)
    winners = [words.plain(name) for name, score in zip(names, game.scores, strict=True) if score == best]
    return f"**{words.listing(winners)} {'wins' if len(winners) == 1 else 'tie'}** with {best:,}."


def _setting(played: Record, rules: farkle.Rules, players: int, scores: str) -> str:
    start = played.start
    text = (
        f"Rules: {house_rules.named(start.rules)}. Tap in each throw, and then the move that was made. To enter a turn "
        "without its dice, add up its points and tap Bank, or tap Farkle."
    )
    if (start.rules, len(start.scores)) != (rules, players):
        text += " **This game keeps the rules and players that it began with.** New game takes up your changes."
    elif scores.strip() and not _starts_like(start, scores):
        text += " **This game keeps the scores that it began with.** New game takes up your changes."
    return text


def _review(played: Record, names: list[str]) -> None:
    race = cached.solve("Solving the game", farkle.solve_race, played.start.rules)
    history = cached.solve("Reviewing the game", farkle.review, played.start, played.events, race)
    (start,) = played.start.advise(race)
    review.show(history, names, 0, start.value, "Exact" if start.exact else "Approximate")
    if any(event.kind == "score" for event in played.events):
        st.caption("A turn that was entered without its dice counts as luck.")
    review.mistakes(history, names, ["score", "turn_total", "dice", "played", "best"])
    with st.expander("Every move"):
        table = history.drop(columns="seat")
        table.insert(0, "player", [names[seat] for seat in history.seat])
        layout.table(table, "game", formats=dict.fromkeys(("cost", "luck", "chance"), "percent"))


def _on_tap(tap: str, new_game: Callable[[], farkle.Game]) -> None:
    """A refusal at the top of the page would move the pad under a finger, so it floats."""
    try:
        record.on_tap(tap, new_game)
    except REFUSALS as refusal:
        st.toast(words.plain(refusal), icon=":material/block:")


def _new_game(rules: farkle.Rules, players: int, typed: str) -> farkle.Game:
    scores = [parse_whole(part.rstrip(",;")) for part in typed[:200].split()] or [0] * players
    if len(scores) != players:
        raise InvalidInput(f"Give {words.count(players, 'starting score')}, one for each player, with spaces between.")
    highest = rules.target - farkle.STEP
    return farkle.Game(rules, tuple(farkle.require_points("A starting score", score, 0, highest) for score in scores))


def _starts_like(start: farkle.Game, typed: str) -> bool:
    try:
        return _new_game(start.rules, len(start.scores), typed) == start
    except InvalidInput:
        return False


def _forget_scores(_: int) -> None:
    link.write(scores=None)


def _names(typed: str, players: int) -> list[str]:
    """Names have commas between them, or else spaces. On a phone, many players have room only for short ones."""
    given = [name.strip()[:_LONGEST_NAME] for name in typed[:500].split("," if "," in typed else None)]
    unnamed = "Player " if players <= 3 else "P"
    return [given[seat] if seat < len(given) and given[seat] else f"{unnamed}{seat + 1}" for seat in range(players)]
