"""Ending a match before its last move: by resigning, or once its winner cannot change."""

from dataclasses import replace

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.tokens import Key, digest


def winners(table: Table) -> tuple[int, ...]:
    if table.state is None:
        return ()
    return _contenders(table) if table.status is Status.OVER and not table.state.over else table.state.winners


def margins(table: Table) -> tuple[int, ...]:
    """Of a match that was ended early, only the lead that no way of playing on could have cut."""
    state = table.position
    if state.over:
        return tuple(table.kind.duplicate.margins(state))
    return tuple(
        score - max((state.highest_scores[team[0] - 1] for team in state.teams if seat not in team), default=score)
        for seat, score in enumerate(state.scores, 1)
    )


def is_decided(table: Table) -> bool:
    """Whether a running match has a winner whom no way of playing on could catch."""
    return table.status is Status.PLAYING and not table.kind.cooperative and _contenders(table) in table.position.teams


def resign(table: Table, key: Key, seat: int | None, request_id: str) -> Table:
    """The seat's side gives the match up."""
    member = table.require_member(key)
    request = digest("resign", member, request_id)
    if table.receipt(request):
        return table
    table.require_status(Status.PLAYING)
    table.require_no_evening()
    if table.kind.cooperative:
        raise Refusal(Reason.INVALID, f"{table.kind.name} has no other side to resign to; the host can abandon it")
    side = _side(table, key, seat)
    # A stand-in would keep the loss out of the person's results.
    for number in set(side).intersection(table.seats_of(key)):
        table = table.with_seat(number, replace(table.seat(number), bot=None))
    return replace(table.with_receipt(request, member), status=Status.OVER, resigned=side, resting=False)


def finish(table: Table, key: Key, request_id: str) -> Table:
    """End a decided match now."""
    member = table.require_member(key)
    request = digest("finish", member, request_id)
    if table.receipt(request):
        return table
    table.require_status(Status.PLAYING)
    table.require_no_evening()
    if not is_decided(table):
        raise Refusal(Reason.NOT_DECIDED, "the winner can still change")
    return replace(table.with_receipt(request, member), status=Status.OVER, resting=False)


def _side(table: Table, key: Key, seat: int | None) -> tuple[int, ...]:
    state = table.position
    if seat is not None:
        table.require_own(key, seat)
    own = {seat} if seat else set(table.seats_of(key))
    sides = [team for team in state.teams if own.intersection(team)]
    if len(sides) > 1:
        sides = [team for team in sides if set(state.to_move).intersection(team)]
    if len(sides) != 1:
        raise Refusal(Reason.INVALID, "say which of your seats resigns" if own else "you have no seat to resign")
    return sides[0]


def _contenders(table: Table) -> tuple[int, ...]:
    """The seats that have not resigned, and could still win or share the win."""
    state = table.position
    seats = [seat for seat in range(1, state.players + 1) if seat not in table.resigned]
    scores, limits = state.scores, state.highest_scores
    best = max(scores[seat - 1] for seat in seats)
    return tuple(seat for seat in seats if limits[seat - 1] >= best)
