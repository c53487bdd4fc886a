"""The Play page: who is playing, the keys in front of them, and the advice."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts.pig_house import outcome_label
from engine.errors import REFUSALS
from ui import layout, meanwhile, words
from ui.hosting import cached
from ui.state.pad import Key, die, pad
from ui.state.parameters import Flag, OneOf
from ui.table.own_dice import SEED
from ui.table.race import what_is_kept

from . import field, maps, play_story
from .play_notation import MAX_PLAYERS, MOVES
from .play_table import MODE, NAMES, SEAT, AgainstTheComputer, AmongPeople, change_mode

PLAYERS = OneOf("players", "2", options={str(count): str(count) for count in range(2, MAX_PLAYERS + 1)})
OPPONENT = OneOf("opponent", "optimal", options=field.OPTIONS)
HINT = Flag("hint", True)

_LONGEST_NAME = 16
_METHOD = r"""
Every position has a value $V$: the mover's chance of winning if all play their best from there. A decision and a throw
each change it:

$$
\text{cost} = V(\text{best}) - V(\text{chosen}), \qquad \text{luck} = V(\text{after the throw}) - V(\text{roll})
$$

Luck averages 0 whatever you do, and a cost is never negative. Between two players they lead from the starting chance to
the result. The link holds the whole game.
"""
APPROXIMATION = """
This table is too large to solve exactly. The advice is the best reply to opponents who race on their own from their
present scores, each as fast as anyone could. With three players to 100, where the exact game is known, following it
gives up about 0.2 of a percentage point of the chance of winning. The chances shown are rougher than the advice.
"""


def choose_table(rules: pig.Rules, panel: DeltaGenerator) -> AmongPeople:
    with st.container(horizontal=True, gap="xsmall"):
        if MODE.tabs("Mode", on_change=change_mode) == "real":
            with st.popover("Players", icon=":material/group:"):
                return _among_people(rules)
    with panel:
        return _against_the_computer(rules)


def _among_people(rules: pig.Rules) -> AmongPeople:
    st.caption("How many are playing?")
    table = AmongPeople(rules, int(PLAYERS.tabs("Players")))
    seats = max(table.players, len(table.record().start.scores))
    for seat, name in enumerate(NAMES[:seats], start=1):
        name.box(f"Player {seat}", placeholder="Name")
    return table


def _against_the_computer(rules: pig.Rules) -> AgainstTheComputer:
    chosen = field.chosen(rules, [OPPONENT.but(options=field.titles()).select("Opponent")])

    def opponent(games_rules: pig.Rules) -> pig.Strategy:
        return cached.solve("Preparing the opponent", field.strategy, replace(chosen, rules=games_rules))

    table = AgainstTheComputer(rules, 1 if SEAT.get() == "first" else 0, opponent)
    SEAT.radio("You play", on_change=table.change_seat)
    SEED.control(has_begun=MOVES.text is not None)
    return table


def show(table: AmongPeople, panel: DeltaGenerator) -> None:
    with panel:
        is_advised = HINT.but(default=table.computer is None).toggle("Show advice")
    table.apply_taps()
    with layout.overlay("reply"):  # the computer's strategy may have to be solved first
        table.restate()
        record = table.record()
    game = record.now
    names = _names(table, len(game.scores))

    layout.scoreboard(names, game.scores, None if game.result else game.mover, game.turn_total)
    _pads(table, game)
    finding, kept = st.container(), st.empty()
    if sentence := what_is_kept(record.start, table.rules, table.players):
        kept.caption(f"The target is {game.rules.target:,}. {sentence}")
    table.corrections(names)
    with finding:
        try:
            race = meanwhile.solution(pig.quick_race, game.rules, len(names))
        except REFUSALS:
            layout.finding(_ending(game, names) if game.result else meanwhile.NEVER)
            raise
        layout.finding(_finding(table, names, race, is_advised))
    if race is None:
        st.empty()  # in place of the story, which may be an earlier game's
        meanwhile.solve_and_redraw("Solving the game", pig.quick_race, game.rules, len(names))
    if record.events:
        with st.container():
            play_story.show(record, race, names, own_seat=1 if table.computer == 0 else 0)
    layout.method(_METHOD if play_story.note(race) == "Exact" else _METHOD + APPROXIMATION)


def _names(table: AmongPeople, seats: int) -> list[str]:
    if table.computer is not None:
        return ["Computer" if seat == table.computer else "You" for seat in range(seats)]
    names: list[str] = []
    for seat, typed in enumerate(NAMES[:seats], start=1):
        name = " ".join(typed.get().split())[:_LONGEST_NAME] or f"Player {seat}"
        names.append(f"{name} ({seat})" if name in names else name)
    return names


def _pads(table: AmongPeople, game: pig.GameState) -> None:
    keys = [Key("hold", "Hold", look="" if game.may_hold else "dim", shortcut="H", once=True), table.undo_key()]
    if table.computer is None:
        pad("The throw", _throw_keys(game.rules.die))
    else:
        label = "Start" if table.awaits_start() else "Roll"
        keys.insert(0, Key("roll", label, look="dim" if game.result else "primary", shortcut="D", once=True))
    pad("Moves", [*keys, *table.game_keys()])


def _throw_keys(thrown: pig.Die) -> list[Key]:
    """A plain die is drawn as its faces. Any other has a key for each outcome, which typing its points presses."""
    outcomes = {str(event): outcome for event, outcome in enumerate(thrown.outcomes)}
    adding = {outcome.points: tap for tap, outcome in outcomes.items() if outcome.effect is pig.Effect.ADD}
    if _is_a_plain_die(thrown):
        keys = [die(face, adding.get(face, "0")) for face in range(1, 7)]
    else:
        spare = next((str(digit) for digit in (1, 0) if digit not in adding), "")
        shortcuts = {"0": spare}  # the first outcome is usually a bust
        shortcuts |= {tap: str(points) for points, tap in adding.items()}
        keys = [Key(tap, outcome_label(outcome), shortcut=shortcuts.get(tap, "")) for tap, outcome in outcomes.items()]
    return [key._replace(once=not outcomes[key.tap].effect.adds) for key in keys]


def _is_a_plain_die(thrown: pig.Die) -> bool:
    """Six faces that are equally likely, of which one ends the turn and the others add their own numbers."""
    first, *others = thrown.outcomes
    faces = {outcome.points for outcome in others if outcome.effect is pig.Effect.ADD} & set(range(1, 7))
    is_fair = len({outcome.weight for outcome in thrown.outcomes}) == 1
    return is_fair and not first.effect.adds and len(others) == len(faces) == 5


def _finding(table: AmongPeople, names: list[str], race: pig.AnyRace | None, is_advised: bool) -> str:
    game = table.record().now
    if game.result:
        return _ending(game, names)
    if table.awaits_start():
        return "The computer throws first. Press **Start**."
    if race is None:
        return meanwhile.NOT_YET
    name = words.plain(names[game.mover]) if table.computer is None else ""
    return _advice(game, race, name) if is_advised else _chance(game, race, name)


def _ending(game: pig.GameState, names: list[str]) -> str:
    best, second = sorted(game.scores, reverse=True)[:2]
    winner = words.plain(names[game.scores.index(best)])
    if best == second:
        ending = "A tie"
    elif winner == "You":
        ending = "You win"
    else:
        ending = f"{winner} wins"
    return f"**{ending}**, {best:,} to {second:,}."


def _chance(game: pig.GameState, race: pig.AnyRace, name: str) -> str:
    """The mover has no `name` if they are playing the computer."""
    chance = race.advise(game.position.scores, game.turn_total, seat=game.mover, forced=game.forced)[0].value
    whose = f"{name}'s" if name else "Your"
    note = play_story.note(race).lower()
    return f"{whose} chance of winning is **{words.percent(chance, 1)}** with the best play ({note})."


def _advice(game: pig.GameState, race: pig.AnyRace, name: str) -> str:
    advice = maps.verdict(race, game.position.scores, game.turn_total, seat=game.mover, forced=game.forced)
    whom = f"{name}: " if name else ""
    return f"{whom}{advice} {play_story.note(race)}."
