"""The time for a move: whose clock runs, and when a bot moves instead.

`now` is always the servers' running time in seconds, so that an outage costs nobody any time.
"""

from dataclasses import replace

from getaway.tables.domain.messages import TimeLeft
from getaway.tables.domain.model import STAND_IN, Countdown, Heading, Table
from getaway.tables.domain.playing import play


def wound(old: Table, new: Table, now: float) -> Table:
    """The changed table, with a countdown for each move that a person must decide. Real dice are no such move."""
    if new.settings.move_time is None:
        return new
    running = {(countdown.seat, countdown.person): countdown for countdown in new.countdowns}
    countdowns = []
    for seat, person in play.deciders(new).items():
        if not new.seat(person).played_by_member:
            continue
        countdown = running.get((seat, person))
        if countdown is None or not _goes_on(countdown, old, new):
            countdown = Countdown(seat, person, _start(new, now) + new.settings.move_time)
        elif countdown.ends is not None and old.resting != new.resting:
            countdown = countdown._replace(ends=countdown.ends - _start(old, now) + _start(new, now))
        countdowns.append(countdown)
    return replace(new, countdowns=tuple(countdowns))


def deadline(table: Heading) -> float | None:
    """When the next countdown ends."""
    ends = [countdown.ends for countdown in table.countdowns if countdown.ends is not None]
    return min(ends) if ends and not table.resting else None


def run_out(table: Table, now: float) -> Table:
    """Leave the moves whose time is up to a bot."""
    if table.resting:
        return table
    for one in table.countdowns if table.evening else ():
        # The other tables wait for this one, so whoever misses two moves in a row is taken to have left.
        if one.ends is not None and not _seconds(table, one, now) and _missed_last_move(table, one.person):
            table = table.with_seat(one.person, replace(table.seat(one.person), bot=STAND_IN, marks=()))
    return replace(
        table,
        countdowns=tuple(one if _seconds(table, one, now) else one._replace(ends=None) for one in table.countdowns),
    )


def _missed_last_move(table: Table, seat: int) -> bool:
    makers = (entry.maker for entry in reversed(table.log) if seat in (entry.move.seat, entry.maker))
    return isinstance(next(makers, None), str)


def time_left(table: Heading, now: float) -> list[TimeLeft]:
    return [{"seat": one.person, "seconds": round(_seconds(table, one, now), 1)} for one in table.countdowns]


def _seconds(table: Heading, countdown: Countdown, now: float) -> float:
    return 0 if countdown.ends is None else max(countdown.ends - _start(table, now), 0)


def _start(table: Heading, now: float) -> float:
    """A resting game counts from a moment that never moves."""
    return 0 if table.resting else now


def _goes_on(countdown: Countdown, old: Table, new: Table) -> bool:
    """Whether the change has left the seat with the same move to make."""
    seat = countdown.seat
    if new.corrections != old.corrections:
        return _moves_concerning(old, seat) == _moves_concerning(new, seat)
    if not play.is_stale(new, seat, len(old.log)):
        return True
    if countdown.ends is not None or not isinstance(new.log[len(old.log)].maker, str):
        return False
    # The bot finishes what it has begun, such as the writing, and plays the steps that leave no choice.
    unfinished = new.log[-1].move.seat == seat and new.position.shared_decision == old.position.shared_decision
    return unfinished or len(new.position.legal_moves) == 1


def _moves_concerning(table: Table, seat: int) -> int:
    return sum(entry.move.seat in (None, seat) for entry in table.log)
