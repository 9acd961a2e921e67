"""Taking back real dice that were entered wrongly. No other table's log ever gets shorter."""

from dataclasses import replace

from getaway.tables import play
from getaway.tables.errors import Reason, Refusal
from getaway.tables.model import Status, Table, rewound
from getaway.tables.tokens import Key, digest


def allowed(table: Table, key: Key | None) -> bool:
    """Also after the end, which the slip may have caused, until a rematch has begun."""
    return (
        table.settings.real_dice
        and table.origin is None
        and table.status in (Status.PLAYING, Status.OVER)
        and table.rematch is None
        and bool(table.members(key))
        and any(entry.move.seat is None for entry in table.log)
    )


def correct(table: Table, key: Key, after: int, request_id: str) -> Table:
    """Take back the last dice and all that followed them."""
    member = table.require_member(key)
    request = digest("correct", member, request_id)
    if table.receipt(request):
        return table
    if not allowed(table, key):
        raise Refusal(Reason.NOT_CORRECTABLE, "only dice that were entered from a real table can be taken back")
    if play.is_stale(table, None, after):
        raise Refusal(Reason.STALE, "other dice have been entered or taken back since", moves=len(table.log))
    kept = max(index for index, entry in enumerate(table.log) if entry.move.seat is None)
    # A late repeat of a move that is taken back must not play it again.
    for entry in table.log[kept:]:
        table = table.with_receipt(entry.request, member) if entry.request else table
    return replace(
        rewound(table, kept).with_receipt(request, member),
        status=Status.PLAYING,
        corrections=table.corrections + 1,
        hints=tuple(hint for hint in table.hints if hint.after <= kept),
    )
