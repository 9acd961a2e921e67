"""The town in the kernel: placing a card, and the runs that follow."""

from getaway.core.routines import routine
from getaway.jailbreak.bots.kernel.layout import (
    EMPTY,
    ESCAPED,
    FIGURES,
    LEAVE,
    ONLY_END,
    SIDE,
    STANDS,
    STOPPED,
    Record,
    wide,
)

VISITED = 128
FAR = 7


@routine(forceinline=True)
def beyond(cell: int, end: int) -> int:
    """The spot reached by leaving a cell by one of its ends."""
    return wide(cell * 8 + LEAVE[end])


@routine(forceinline=True)
def distance(pos: Record, cell: int) -> int:
    """The fewest cards in a straight line from this cell to a forbidden one; 0 if it is forbidden itself."""
    x, y = cell % SIDE, cell // SIDE
    across: int = pos.width - max(x - pos.left, pos.right - x)
    along: int = pos.length - max(y - pos.top, pos.bottom - y)
    return min(across, along)


@routine(forceinline=True)
def met(pos: Record, runner: int, spot: int) -> int:
    """The figure that the runner meets at this spot, or -1."""
    facing = beyond(spot >> 3, spot & 7)
    found = -1
    for figure in range(FIGURES):
        if (figure != runner) & ((pos.figures[figure] == spot) | (pos.figures[figure] == facing)):
            found = figure
    return found


@routine(forceinline=True)
def follow(pos: Record, runner: int, spot: int) -> int:
    """The first spot from here on that ends the run or enters a junction."""
    while ONLY_END[pos.exits[spot]] >= 0 and met(pos, runner, spot) < 0:
        spot = beyond(spot >> 3, wide(ONLY_END[pos.exits[spot]]))
    return spot


@routine(forceinline=True)
def ends_run(pos: Record, runner: int, spot: int) -> bool:
    return pos.exits[spot] & 63 == 0 or met(pos, runner, spot) >= 0


@routine(forceinline=True)
def fate(pos: Record, runner: int, spot: int) -> int:
    """STOPPED, ESCAPED or STANDS, for a run that ends at this spot."""
    if pos.exits[spot] == 0 or met(pos, runner, spot) >= 0:
        return STOPPED
    return ESCAPED if distance(pos, spot >> 3) <= 0 else STANDS


@routine
def find_ends(pos: Record, runner: int, start: int) -> int:
    """Put each spot where a run from `start` can end into `pos.ends`, and count them."""
    pos.ends[0] = start
    pos.exits[start] |= VISITED
    done, reached = 0, 1
    while done < reached:
        spot = wide(pos.ends[done])
        done += 1
        if not ends_run(pos, runner, spot):
            for end in range(6):
                onward = beyond(spot >> 3, end)
                if pos.exits[spot] >> end & 1 and not pos.exits[onward] & VISITED:
                    pos.exits[onward] |= VISITED
                    pos.ends[reached] = onward
                    reached += 1
    pos.explored += reached
    count = 0
    for index in range(reached):
        spot = wide(pos.ends[index])
        pos.exits[spot] ^= VISITED
        if ends_run(pos, runner, spot):
            pos.ends[count] = spot
            count += 1
    return count


@routine
def peril(pos: Record, runner: int, spot: int) -> int:
    """How bad a run that ends here is for the convicts, roughly: 0 for an escape, then by distance, then stops."""
    if met(pos, runner, spot) >= 0:
        return FAR + 2
    return FAR + 1 if pos.exits[spot] == 0 else min(distance(pos, spot >> 3), FAR)


@routine
def safest_end(pos: Record, runner: int, start: int) -> int:
    best, least = start, 2 * FAR
    for index in range(find_ends(pos, runner, start)):
        spot = wide(pos.ends[index])
        risk = peril(pos, runner, spot)
        if risk < least:
            best, least = spot, risk
    return best


@routine
def run(pos: Record, runner: int, spot: int) -> None:
    """End a figure's run at this spot."""
    outcome = fate(pos, runner, spot)
    other = met(pos, runner, spot)
    if other >= 0:
        pos.figures[other] = STOPPED
    pos.figures[runner] = spot if outcome == STANDS else outcome


@routine(forceinline=True)
def is_waiting(pos: Record, figure: int) -> bool:
    return bool(pos.figures[figure] >= 0 and pos.exits[pos.figures[figure]] != EMPTY)


@routine(forceinline=True)
def count_waiting(pos: Record) -> int:
    count = 0
    for figure in range(FIGURES):
        count += is_waiting(pos, figure)
    return count


@routine(forceinline=True)
def count_stopped(pos: Record) -> int:
    count = 0
    for figure in range(FIGURES):
        count += pos.figures[figure] == STOPPED
    return count


@routine
def place(pos: Record, card: int, way: int, cell: int) -> None:
    """Put a card down, free the figures that it frees, and make the runs that are no moves."""
    for end in range(6):
        pos.exits[cell * 8 + end] = pos.faces[card, way, end]
    x, y = cell % SIDE, cell // SIDE
    if x < pos.left or x > pos.right or y < pos.top or y > pos.bottom:
        pos.left, pos.right = min(pos.left, x), max(pos.right, x)
        pos.top, pos.bottom = min(pos.top, y), max(pos.bottom, y)
        for figure in range(FIGURES):
            if pos.figures[figure] >= 0 and distance(pos, pos.figures[figure] >> 3) <= 0:
                pos.figures[figure] = ESCAPED
    for figure in range(FIGURES):
        if pos.figures[figure] >> 3 == cell:
            spot = follow(pos, figure, wide(pos.figures[figure]))
            if ends_run(pos, figure, spot):
                run(pos, figure, spot)
