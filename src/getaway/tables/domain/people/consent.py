"""Requests that others at the table must agree to: a take-back, and a seat for another device."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import SeatRequest, Table
from getaway.tables.domain.people import seating, talk
from getaway.tables.domain.playing import take_backs
from getaway.tables.domain.playing.take_backs import TakeBack
from getaway.tables.domain.tokens import Key, digest

SEAT_GRANTED = "seat_granted"


class Pending(NamedTuple):
    """A request that still holds."""

    id: str
    kind: Literal["take_back", "seat"]
    key: Key
    seat: int
    waiting_for: tuple[int, ...]
    """A take-back needs a yes from all of these seats, and a seat from any."""
    take_back: TakeBack | None = None


def pending(table: Table, connected: Collection[int]) -> list[Pending]:
    """`connected` are the members who are here."""
    found = [] if table.ended else [_pending_seat(table, request, connected) for request in table.seat_requests]
    return [request for request in (_pending_take_back(table), *found) if request and request.waiting_for]


def ask_for_seat(table: Table, key: Key, number: int, request_id: str) -> Table:
    """Ask to play a person's seat from this device. It replaces any earlier request for that seat."""
    request = SeatRequest(digest("seat", key, request_id), key, table.seat(number).member or 0)
    if table.receipt(request.id) or request in table.seat_requests:
        return table
    table.require_unended()
    if table.members(key):
        raise Refusal(Reason.INVALID, "you are at this table already")
    if not any(grant.member == request.member for grant in table.grants):
        raise Refusal(Reason.INVALID, f"seat {number} is no person's", seat=number)
    others = (other for other in table.seat_requests if other.key != key and other.member != request.member)
    return replace(table, seat_requests=(*others, request))


def answer(table: Table, key: Key, request_id: str, agree: bool, connected: Collection[int]) -> Table:
    member = table.require_member(key)
    receipt = digest("answer", member, request_id)
    if table.receipt(receipt):
        return table
    request = _find(table, request_id, connected)
    answering = set(request.waiting_for).intersection(table.seats_of(key))
    if not answering:
        raise Refusal(Reason.NOT_YOUR_SEAT, "this request is not yours to answer")
    table = table.with_receipt(receipt, member)
    if not agree:
        return _without(table, request.id, member)
    if request.take_back is None:
        return _grant_seat(_without(table, request.id, member), request)
    if answering == set(request.waiting_for):
        return take_backs.carry_out(table, request.take_back, member)
    assert table.take_back_request
    agreed = (*table.take_back_request.agreed, *sorted(answering))
    return replace(table, take_back_request=table.take_back_request._replace(agreed=agreed))


def withdraw(table: Table, key: Key, request_id: str) -> Table:
    asked = (table.take_back_request, *table.seat_requests)
    if not any(request and (request.id, request.key) == (request_id, key) for request in asked):
        return table
    return _without(table, request_id, min(table.members(key), default=0))


def _pending_take_back(table: Table) -> Pending | None:
    request = table.take_back_request
    wanted = request and take_backs.possible(table, request.key)
    if not request or not wanted or wanted.own.start != request.start:
        return None
    waiting_for = tuple(seat for seat in wanted.asks if seat not in request.agreed)
    return Pending(request.id, "take_back", request.key, wanted.seat, waiting_for, wanted)


def _pending_seat(table: Table, request: SeatRequest, connected: Collection[int]) -> Pending | None:
    people = {number: seat.member for number, seat in enumerate(table.seats, 1) if seat.member is not None}
    wanted = tuple(number for number, member in people.items() if member == request.member)
    if not wanted or table.members(request.key):
        return None
    # While its owner is here, an opponent must not be able to let a device of their own into that hand.
    return Pending(request.id, "seat", request.key, wanted[0], wanted if request.member in connected else (*people,))


def _find(table: Table, request_id: str, connected: Collection[int]) -> Pending:
    for request in pending(table, connected):
        if request.id == request_id:
            return request
    raise Refusal(Reason.STALE, "this request has been answered or has lapsed", moves=len(table.log))


def _without(table: Table, request_id: str, member: int) -> Table:
    asked = table.take_back_request
    return replace(
        table.with_receipt(request_id, member),
        take_back_request=None if asked and asked.id == request_id else asked,
        seat_requests=tuple(request for request in table.seat_requests if request.id != request_id),
    )


def _grant_seat(table: Table, request: Pending) -> Table:
    """The chat tells of it, so that the seat's owner would see a wrong one."""
    member = table.seat(request.seat).member
    assert member is not None
    table = seating.admit(table, request.key, {member})
    return talk.with_line(table, request.id, member, request.seat, None, SEAT_GRANTED)
