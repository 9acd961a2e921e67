"""What to play now, and how things stand. Both come from one seat's view alone."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from getaway.coach.messages import Option, Suggestion
from getaway.core.errors import GetawayError
from getaway.core.protocol import GameKind, State
from getaway.core.protocol.coaching import Coach, Decision, Standing
from getaway.messages import Event
from getaway.texts import Catalogue, Phrase, sentences

TEXTS = Catalogue(Path(__file__).parent)

OPTIONS = 3
DIGITS = 4
WARM_UP_MOVES = 12


def hint(kind: GameKind, state: State, seat: int) -> list[Suggestion]:
    """Up to three clearly different options, best first."""
    if seat not in state.to_move:
        raise GetawayError(f"seat {seat} is not to move", "not_your_turn")
    coach = kind.coach(1)
    view = state.view(seat)
    best, *others = coach.options(view, OPTIONS)
    if (certain := round(best[1], DIGITS)) in kind.value_range:  # More ways to the same end would be no advice.
        others = [other for other in others if round(other[1], DIGITS) != certain]
    decisions, values = zip(best, *others, strict=True)
    standings = coach.compare(view, values)
    advice: list[Suggestion] = []
    for place, (decision, value, standing) in enumerate(zip(decisions, values, standings, strict=True)):
        rival = decisions[0] if place else next(iter(decisions[1:]), None)
        told = option(kind, coach, state, decision, value, rival, better=standing.as_good)
        remarks = [*_verdict(standings, place), *filter(None, [told.get("drawback")])]
        remark = sentences(remarks) if remarks else None
        advice.append({**told, "as_good": standing.as_good, "gap": standing.gap, "remark": remark})
    return advice


def in_words(advice: Suggestion, language: str = "en") -> str:
    """The reason and the remark, for where there is only text."""
    return sentences(filter(None, [advice["reason"], advice["remark"]]))[language]


def _verdict(standings: Sequence[Standing], place: int) -> Iterator[Phrase]:
    """What an option's place among the others means."""
    as_good, _, note = standings[place]
    if place:
        yield note or TEXTS.phrase("advice.as_good" if as_good else "advice.weaker")
        return
    if note:
        yield note
    if len(standings) > 1 and all(standing.as_good for standing in standings):
        yield TEXTS.phrase("advice.all_as_good")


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
    """A decision with all that the page needs to draw and explain it. `better` is false if the rival beats it."""
    view, events = state.view(decision[0].seat), list[Event]()
    for move in decision:
        before, state = state, state.play(move)
        events += kind.events(before, move, state)
    told: Option = {
        "moves": [str(move) for move in decision],
        "events": events,
        "value": round(value, DIGITS),
        "reason": coach.reason(view, decision, rival),
    }
    if rival and not better and (drawback := coach.drawback(view, decision, rival)):
        told["drawback"] = drawback
    return told


def warm_up(kind: GameKind) -> None:
    """Advise on a game's first moves, so that all that the coach needs is compiled and loaded."""
    coach, rng = kind.coach(0.1), Random(0)
    state = kind.start(kind.standard_set(), kind.players[0], None)
    for _ in range(WARM_UP_MOVES):
        if state.over:
            return
        coach.odds(state.view(None))
        decision = coach.options(state.view(state.to_move[0]), 1)[0][0] if state.to_move else (state.draw(rng),)
        for move in decision:
            state = state.play(move)
