"""What to play now, and how things stand. Both come from one seat's view alone."""

from random import Random

from getaway.coach.messages import Option
from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind, State
from getaway.core.protocol.coaching import Coach, Decision
from getaway.messages import Event

OPTIONS = 3
DIGITS = 4
WARM_UP_MOVES = 12


def hint(kind: GameKind, state: State, seat: int) -> list[Option]:
    """Up to three clearly different options, best first."""
    if seat not in state.to_move:
        raise GetawayError(f"seat {seat} is not to move", "not_your_turn")
    coach = kind.coach(1)
    (best, worth), *others = coach.options(state.view(seat), OPTIONS)
    return [
        option(kind, coach, state, best, worth, others[0][0] if others else None, better=True),
        *(option(kind, coach, state, decision, value, best, better=False) for decision, value in others),
    ]


def odds(kind: GameKind, state: State, seat: int | None) -> float:
    return round(kind.coach(1).odds(state.view(seat)), DIGITS)


def option(
    kind: GameKind,
    coach: Coach,
    state: State,
    decision: Decision,
    value: float,
    rival: Decision | None,
    *,
    better: bool,
) -> Option:
    """A decision with all that the page needs to draw and explain it."""
    reason = coach.reason(state.view(decision[0].seat), decision, rival, better)
    events: list[Event] = []
    for move in decision:
        before, state = state, state.play(move)
        events += kind.events(before, move, state)
    return {
        "moves": [str(move) for move in decision],
        "events": events,
        "value": round(value, DIGITS),
        "reason": reason,
    }


def warm_up(kind: GameKind) -> None:
    """Advise on a game's first moves, so that all that the coach needs is compiled and loaded."""
    coach, rng = kind.coach(0.1), Random(0)
    state = kind.start(kind.standard_set(), kind.players[0], None)
    for _ in range(WARM_UP_MOVES):
        coach.odds(state.view(None))
        decision = coach.options(state.view(state.to_move[0]), 1)[0][0] if state.to_move else (state.draw(rng),)
        for move in decision:
            state = state.play(move)
