"""One turn by value iteration on its own nodes, up to a highest total. It shares no code with the solvers."""

import numpy as np

from engine.push_luck import Add, Bank, Bust, Chance, Choice

TOTALS = 700


def values(turn, bank, bust, wipe):
    """Each state's values by total, for a `Written` turn. Further axes of `bank` are separate aims.

    They rise from the worst end, so a loop that the player can stay in is never worth more than the best way out.
    """
    worst = np.minimum(bank.min(axis=0), np.minimum(bust, wipe))
    found = dict.fromkeys(reachable(turn), worst + 0 * bank)
    for _ in range(100_000):
        change = 0
        for state in reversed(found):
            match turn.node(state):
                case Chance(outcomes):
                    value = sum(chance * found[following] for chance, following in outcomes)
                case Choice(_, moves):
                    value = np.max([found[following] for following in moves.values()], axis=0)
                case Add(points, following):
                    value = found[following].take(points + np.arange(len(bank)), axis=0, mode="clip")
                case Bank():
                    value = bank
                case Bust(is_wipe):
                    value = (wipe if is_wipe else bust) + 0 * bank
            change = max(change, np.abs(value - found[state]).max())
            found[state] = value
        if change <= 1e-15 * np.abs(bank).max():
            return found
    raise AssertionError("The values did not settle.")


def reachable(turn):
    states = [turn.start]
    for state in states:
        match turn.node(state):
            case Chance(outcomes):
                following = [to for _, to in outcomes]
            case Choice(_, moves):
                following = list(moves.values())
            case Add(_, to):
                following = [to]
            case _:
                following = []
        states += [to for to in dict.fromkeys(following) if to not in states]
    return states


def catching(turn):
    """The chance of winning with a last turn, by how far behind the player is."""
    bank = np.append(np.zeros(2 * TOTALS), [0.5, 1])
    return values(turn, bank, 0, 0)[turn.start][2 * TOTALS :: -1]


def race_values(race, seat, own, other):
    """One turn of a race, given the solution's chances at the starts of all turns."""
    rules = race.rules
    scores = own + np.arange(TOTALS if rules.is_answered(seat) else rules.target + 1)
    bank = np.ones(len(scores))
    if rules.is_answered(seat):
        bank -= catching(rules.turns[1 - seat])[np.maximum(scores - other, 0)]
    for score in range(own, rules.target):
        bank[score - own] = race.chances((other, score), 1 - seat)[1]
    return values(rules.turns[seat], bank, bank[0], race.chances((other, 0), 1 - seat)[1])
