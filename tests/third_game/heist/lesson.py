"""The lesson's script."""

from heist.rules import Act, HeistSet, HeistState, Throw, start

from getaway.core.protocol.learning import Step

STEPS = (
    Step("grab", ("1 grab",), ("2 grab",), start(HeistSet("lesson", 2, 3), 2, None)),
    Step[HeistState]("crack", ("1 crack",), ("die 6", "2 grab")),
)


def mistake(before: HeistState, move: Act | Throw, after: HeistState) -> None:
    return None
