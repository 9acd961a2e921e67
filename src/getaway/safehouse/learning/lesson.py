"""The lesson: three turns alone, then the last turn of a game for two."""

from dataclasses import replace

from getaway.core.protocol.learning import Step
from getaway.safehouse.learning.positions import with_rows
from getaway.safehouse.rules.moves import Done, SafehouseMove, Write
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.sets import standard_set
from getaway.safehouse.rules.state import SafehouseState, start


def _last_turn() -> SafehouseState:
    """The last turn of a game for two. Each player lacks one number, but only one's colour is outside the lid."""
    state = start(standard_set(), 2)
    long_ones = {5: (1, 3, 4, 7, 9), 6: (2, 5, 6, 7, 9), 7: (1, 2, 4, 6, 8, 8), 8: (1, 2, 2, 5, 6, 6, 7, 10)}
    mine = with_rows(state.team[0], {**long_ones, 1: (4, 4, 4), 3: (2, 4, EMPTY)})
    theirs = with_rows(state.team[1], {**long_ones, 2: (1, 3, 5, 8), 3: (1, 3, EMPTY)})
    return replace(state, team=(mine, theirs), pursuer=34, ignores=0, rerolls=0, turn=18, pool="GG")


STEPS: tuple[Step[SafehouseState], ...] = (
    Step("goal", start=start(standard_set(), 1)),
    Step("throw", ("1 throw RGB",), ("dice R3 G3 Bx",)),
    Step("keep", ("1 keep",)),
    Step("write", ("1 write R 1.1", "1 write G 1.2", "1 done")),
    Step("lid", ("1 continue",)),
    Step("needed", ("1 throw BW",), ("dice B5 W2",)),
    Step("reroll", ("1 reroll B5",), ("dice B1", "1 keep")),
    Step("white", ("1 write B+W2 1.3", "1 done")),
    Step("recall", ("1 recall",)),
    Step("all", ("1 throw RRGGBBYYWW",), ("dice R4 R5 Gx Gx B1 B1 Y2 Y3 W1 Wx",)),
    Step("ignore", ("1 ignore",)),
    Step("rising", ("1 write B 3.1", "1 write Y 3.2", "1 write R 3.3", "1 done")),
    Step("team", ("2 throw GG",), ("dice G2 G4", "2 keep", "2 write G 3.3", "2 done"), start=_last_turn()),
    Step("chameleon", ("1 write G 3.3 chameleon",)),
)


def mistake(before: SafehouseState, move: SafehouseMove, after: SafehouseState) -> str | None:
    if isinstance(move, Done):
        return "early"
    if isinstance(move, Write) and after.team[0].open_orders > max(1, before.team[0].open_orders):
        return "opens"
    return None
