"""The same deals at every table, and the margin by which matches on them are compared."""

from collections.abc import Callable, Sequence

from getaway.jailbreak.rules.moves import Deal, JailbreakMove
from getaway.jailbreak.rules.state import JailbreakState


def draw(state: JailbreakState, moves: Sequence[JailbreakMove], number: Callable[[str], int]) -> Deal:
    """The next cards of the round's deck, which is shuffled by `number`.

    Who is dealt how many never depends on the play, and each round has a deck of its own. So a table that ends a round
    early meets the same next round as the others.
    """
    deck, (seat, count) = state.set.deck, state.deals_due[0]
    order = sorted(range(len(deck)), key=lambda card: number(f"{state.seating.round} {card}"))
    dealt = len(deck) - len(state.stock)
    return Deal(seat, tuple(deck[card] for card in order[dealt : dealt + count]))


def margins(state: JailbreakState) -> list[int]:
    """The figures that a seat's side has stopped, less those of the best other side."""
    return [
        score - max(state.scores[team[0] - 1] for team in state.teams if seat not in team)
        for seat, score in enumerate(state.scores, 1)
    ]
