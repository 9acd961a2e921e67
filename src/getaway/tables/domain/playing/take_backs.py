"""Taking back a decision: which moves go, who must agree, and the table without them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Hint, Origin, Status, Table, TakeBackRequest, cut, extended
from getaway.tables.domain.playing import play
from getaway.tables.domain.tokens import Key, digest


class TakeBack(NamedTuple):
    """What a take-back would do. Moves are named by their index in the log."""

    seat: int
    """Of the person who decided."""
    own: range
    kept: tuple[int, ...]
    """What other seats wrote at the same time, which stays."""
    replies: tuple[int, ...]
    """The other later moves, which go too."""
    asks: tuple[int, ...]
    """The seats whose people must agree."""
    look: bool
    """The person would decide again knowing a card of another seat."""


def possible(table: Table, key: Key | None) -> TakeBack | None:
    """The take-back of this token's last decision, if the table allows one."""
    mine = [seat for seat in table.seats_of(key) if table.seat(seat).played_by_person]
    if not mine or not _is_open_to_changes(table) or not (found := _last_decision(table, mine)):
        return None
    own, seat = found
    log, before = table.log, table.before(own.start)
    later = range(own.stop, len(log))
    beside = takewhile(lambda at: log[at].move.seat in before.to_move and not table.before(at).shared_decision, later)
    kept = tuple(at for at in beside if log[at].move.seat != log[own.start].move.seat)
    replies = tuple(at for at in later if at not in kept)
    overruled = {at: person for at in replies if (person := _person(table, at)) and not _is_forced(table, at)}
    if any(table.before(at).shared_decision for at in overruled):
        return None  # Whoever made that decision for the team takes it back first.
    look = not table.settings.open_hands and any(other != seat for other in _exposed(table, replies))
    if look and table.dice_key:
        return None
    affected = set(overruled.values())
    if not table.kind.cooperative:
        affected.update(range(1, len(table.seats) + 1))
    elif before.shared_decision or not before.to_move:
        affected.update(play.waiting_for(table))
    asks = tuple(other for other in sorted(affected) if other not in mine and table.seat(other).played_by_person)
    return TakeBack(seat, own, kept, replies, asks, look)


def take_back(table: Table, key: Key, after: int, request_id: str) -> Table:
    """Undo the token's last decision, or ask the people whom that affects."""
    member = table.require_member(key)
    request = digest("take back", member, request_id)
    if table.receipt(request):
        return table
    if not _is_open_to_changes(table):
        table.require_status(Status.PLAYING)
    wanted = possible(table, key)
    if after > len(table.log) or (wanted and after <= wanted.own.start):
        raise Refusal(Reason.STALE, "the game has moved on since you chose to take back", moves=len(table.log))
    if wanted is None:
        raise Refusal(Reason.NOTHING_TO_TAKE_BACK, "you have made no decision that can still be taken back")
    table = table.with_receipt(request, member)
    if not wanted.asks:
        return carry_out(table, wanted, member)
    return replace(table, take_back_request=TakeBackRequest(digest("asked", request), key, wanted.own.start))


def carry_out(table: Table, wanted: TakeBack, member: int) -> Table:
    start, log = wanted.own.start, table.log
    hints = [Hint(min(after, start) + sum(at < after for at in wanted.kept), seat) for after, seat in table.hints]
    if wanted.look:
        hints.append(Hint(start, wanted.seat))
    shorter = extended(_rewritten(table, start, member), [log[at].made for at in wanted.kept])
    # Others may be about to send what they wrote beside it, counting the moves that are now gone.
    reopened = bool(table.before(start).to_move) and not table.before(start).shared_decision and table.kind.cooperative
    longest_log = max(len(log), table.longest_log) if reopened else 0
    return replace(
        shorter,
        hints=tuple(hints),
        looks=table.looks + wanted.look,
        longest_log=longest_log,
        exposed=_exposed(table, wanted.own),
    )


def correctable(table: Table, key: Key | None) -> bool:
    return (
        table.settings.real_dice
        and _is_open_to_changes(table)
        and bool(table.members(key))
        and any(entry.move.seat is None for entry in table.log)
    )


def correct_dice(table: Table, key: Key, after: int, request_id: str) -> Table:
    """Take back the last real dice and all that followed them, asking nobody."""
    member = table.require_member(key)
    request = digest("correct", member, request_id)
    if table.receipt(request):
        return table
    if not correctable(table, key):
        raise Refusal(Reason.NOT_CORRECTABLE, "only dice that were entered from a real table can be taken back")
    if play.is_stale(table, None, after):
        raise Refusal(Reason.STALE, "other dice have been entered or taken back since", moves=len(table.log))
    dice = max(index for index, entry in enumerate(table.log) if entry.move.seat is None)
    corrected = _rewritten(table, dice, member).with_receipt(request, member)
    return replace(corrected, hints=tuple(hint for hint in table.hints if hint.after <= dice))


def _rewritten(table: Table, moves: int, member: int) -> Table:
    """The table with only its first moves, running again."""
    # A late repeat of a move that is taken back must not play it again.
    for entry in table.log[moves:]:
        table = table.with_receipt(entry.request, member) if entry.request else table
    return replace(
        cut(table, moves),
        status=Status.PLAYING,
        resting=False,
        corrections=table.corrections + 1,
        take_back_request=None,
        longest_log=0,
    )


def _is_open_to_changes(table: Table) -> bool:
    """Real dice can be put right after the end, which the slip may have caused, until a rematch has begun."""
    if table.status is Status.OVER:
        return table.settings.real_dice and table.origin is None and table.rematch is None
    return table.status is Status.PLAYING


def _last_decision(table: Table, mine: list[int]) -> tuple[range, int] | None:
    """These seats' last moves that were sent together and were a choice, with the seat that decided."""
    log, first = table.log, len(table.log) - len(table.undoable)
    if table.origin is Origin.RETRY:  # The moves that it began with are another game's.
        first = next((at for at in range(first, len(log)) if log[at].request), len(log))
    stop = len(log)
    for at in reversed(range(first, len(log))):
        seat = log[at].move.seat
        if at > first and seat is not None and not log[at].request and log[at - 1].move.seat == seat:
            if _person(table, at):
                continue
        elif seat is None:
            return range(at, at + 1), mine[0]  # Anyone may enter real dice.
        elif (person := _person(table, at)) in mine and (stop - at > 1 or not _is_forced(table, at)):
            return range(at, stop), person
        stop = at
    return None


def _person(table: Table, at: int) -> int | None:
    """The seat of the person who made a move. Where no maker is stored, a request shows that a person made it."""
    entry = table.log[at]
    if entry.move.seat is None or isinstance(entry.maker, str):
        return None
    if entry.maker:
        return entry.maker
    if table.seat(entry.move.seat).played_by_person:
        return entry.move.seat
    return play.person_from(table, entry.move.seat) if entry.request and table.before(at).shared_decision else None


def _exposed(table: Table, undone: Iterable[int]) -> tuple[int, ...]:
    moves = [table.log[at].move for at in undone]
    return (*table.exposed, *(move.seat for move in moves if move.seat and table.kind.shows_card(move)))


def _is_forced(table: Table, at: int) -> bool:
    return table.before(at).is_forced(table.log[at].move)
