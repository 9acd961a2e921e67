"""The lesson: half a round as the convicts, then three cards as the police."""

from collections.abc import Callable

from getaway.core.protocol.learning import Step
from getaway.jailbreak.learning.positions import set_up
from getaway.jailbreak.rules.moves import JailbreakMove, Lay
from getaway.jailbreak.rules.state import JailbreakState
from getaway.jailbreak.rules.town import Fate

_AT_THE_BORDER = (
    "1 lay 14-26-35 1,0",
    "2 lay 14-26s-35 2,0",
    "1 lay 1-26-345 0,-1",
    "1 run 1 1,-1:5",
    "2 lay 14-26s-35 -1,0",
    "1 lay 14-26-35 3,0",
    "2 lay 14s-26-35 0,1",
    "1 lay 14-25-36 4,0",
    "2 lay 14-26-35 1,-1",
    "1 lay 14-26-35 5,0",
    "2 lay 14-25-36 2,-1",
)


def _gain(fate: Fate, before: JailbreakState, after: JailbreakState) -> int:
    return after.town.figures.count(fate) - before.town.figures.count(fate)


def _one_more(fate: Fate) -> Callable[[JailbreakState, JailbreakState], bool]:
    other = Fate.STOPPED if fate is Fate.ESCAPED else Fate.ESCAPED
    return lambda before, after: _gain(fate, before, after) > 0 and not _gain(other, before, after)


STEPS: tuple[Step[JailbreakState], ...] = (
    Step("goal", start=set_up((), ("14-26-35", "126-35-4", "14-25-36"), ("14-26s-35", "15-26-34", "16-25-34"))),
    Step("lay", ("1 lay 14-26-35 1,0",), ("2 lay 14-26s-35 2,0",)),
    Step("barrier"),
    Step("turn", ("1 lay 1-26-345 0,-1",)),
    Step("junction", ("1 run 1 1,-1:5",), goal=lambda before, after: True),
    Step(
        "escape",
        ("1 lay 12-36-45 6,0",),
        start=set_up(_AT_THE_BORDER, ("14-23-56", "12-36-45", "14-25-36")),
        goal=_one_more(Fate.ESCAPED),
    ),
    Step(
        "stop",
        ("1 lay 14s-26-35 0,-1",),
        ("2 lay 16-25-34 -1,0",),
        start=set_up(
            ("2 lay 14-26-35 1,0",), ("1-26-35-4", "14-23-56", "14s-26-35"), ("16-25-34", "14-25-36"), earlier=(3,)
        ),
    ),
    Step("meeting", ("1 lay 14-23-56 2,0",), ("2 lay 14-25-36 0,1",)),
    Step("dead_end", ("1 lay 1-26-35-4 0,2",), goal=_one_more(Fate.STOPPED)),
)


def mistake(before: JailbreakState, move: JailbreakMove, after: JailbreakState) -> str | None:
    if not isinstance(move, Lay):
        return None
    if after.town.figures == before.town.figures and not after.town.waiting:
        return "nobody"
    stopped = _gain(Fate.STOPPED, before, after)
    if before.view(move.seat).is_police:
        return None if stopped else "runs_on"
    return "own_stopped" if stopped else None
