"""Tells options apart. The figures stopped in a round still differ when the match is decided."""

from collections.abc import Sequence

from getaway.core.protocol.coaching import Standing
from getaway.jailbreak.coaching.reasons import say
from getaway.jailbreak.rules.seating import scores
from getaway.jailbreak.rules.view import JailbreakView

AS_GOOD = 0.1
"""The page shows tenths, so two values that look alike are always called equal."""


def compare(view: JailbreakView, values: Sequence[float]) -> list[Standing]:
    best, *others = values
    note = say("decided") if others and _is_decided(view) else None
    return [Standing(True, note=note), *(Standing(abs(best - value) < AS_GOOD) for value in others)]


def _is_decided(view: JailbreakView) -> bool:
    """Whether this is the last round, and the same side wins however the figures on the table end."""
    points = dict(enumerate(scores(view.seating.players, view.stopped), 1))
    own, *_ = [points.pop(seat) for seat in view.seating.police]
    return view.seating.round == view.rounds and not own <= max(points.values()) <= own + len(view.town.on_table)
