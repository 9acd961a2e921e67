"""Moves at a table: who decides, and what follows from a move."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from random import SystemRandom

from getaway.coach.notes import Maker
from getaway.core.errors import IllegalMove
from getaway.core.protocol import GameSet, Move
from getaway.core.recent import once_for_each
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import REMOTE, Made, Progress, Status, Table, extended
from getaway.tables.domain.playing import endings, fixed_luck
from getaway.tables.domain.tokens import Key, digest

_CHANCE = SystemRandom()


def begin(table: Table, game_set: GameSet) -> Table:
    state = table.kind.start(game_set, len(table.seats), table.settings.rounds)
    rules = game_set.house_rules
    return draw_chance(replace(table, status=Status.PLAYING, state=state, set_name=game_set.name, house_rules=rules))


@once_for_each  # A move asks seven times.
def deciders(table: Table) -> Mapping[int, int]:
    """For each seat that may move, the seat that decides: itself, or the person to whom its bot only proposes."""
    if table.status is not Status.PLAYING:
        return {}
    return {seat: _decider(table, seat) for seat in table.position.to_move}


def _decider(table: Table, seat: int) -> int:
    state = table.position
    if table.seat(seat).played_by_member or not state.shared_decision or len(state.legal_moves) == 1:
        return seat
    return person_from(table, seat)


def person_from(table: Table, seat: int) -> int:
    """The first seat from this one on that a person plays, if there is any."""
    seats = [*range(seat, len(table.seats) + 1), *range(1, seat)]
    return next((other for other in seats if table.seat(other).played_by_person), seat)


def chance_due(table: Table) -> bool:
    """Whether real dice are to be entered."""
    return table.settings.real_dice and table.status is Status.PLAYING and not table.position.to_move


def waiting_for(table: Table) -> tuple[int, ...]:
    if chance_due(table):
        return (person_from(table, table.log[-1].move.seat or 1),)
    return tuple(sorted(set(deciders(table).values())))


def acts_for(table: Table, key: Key | None) -> tuple[int, ...]:
    """The seats whose moves this token may send now."""
    own = [seat for seat in table.seats_of(key) if table.seat(seat).played_by_member]
    return tuple(seat for seat, decider in deciders(table).items() if decider in own)


def bots_to_move(table: Table) -> dict[int, bool]:
    """The seats whose bots must think, each with whether it only proposes. One whose time is up has a bot too."""
    if table.resting:
        return {}
    late = [countdown.seat for countdown in table.countdowns if countdown.ends is None]
    return {
        seat: decider != seat and seat not in late
        for seat, decider in deciders(table).items()
        if table.seat(seat).bot or seat in late
    }


@once_for_each
def progress(table: Table) -> Progress:
    if table.state is None:
        return Progress()
    bots_due = bool(table.countdowns or any(seat.bot for seat in table.seats)) and not all(bots_to_move(table).values())
    found = Progress(waiting_for(table), table.state.scores, endings.winners(table), bots_due)
    if table.status is not Status.OVER:
        return found
    stood_in = {seat for entry in table.log if (seat := table.stood_in_at(entry))}
    return found._replace(margins=endings.margins(table), stood_in=tuple(sorted(stood_in)))


def submit(table: Table, key: Key, texts: Sequence[str], request_id: str, after: int | None = None) -> Table:
    """A person's moves, all or none, and then the dice or deals that they call for."""
    member = table.require_member(key)
    repeats = {digest(own, request_id) for own in table.members(key)}
    if not repeats.isdisjoint(map(attrgetter("request"), table.log)) or any(map(table.receipt, repeats)):
        return table
    moves = [table.kind.parse_move(text) for text in texts]
    if after is not None and any(is_stale(table, move.seat, after) for move in moves):
        raise Refusal(Reason.STALE, "the game has moved on since you chose that move", moves=len(table.log))
    # Chance comes last: a batch that could be refused after a throw would be a way to throw again.
    table = draw_chance(_play_as(table, key, moves, digest(member, request_id)))
    return replace(table, resting=False, exposed=()) if table.resting or table.exposed else table


def preview(table: Table, key: Key, texts: Sequence[str]) -> Table:
    """The table after a person's moves, with no chance drawn."""
    table.require_member(key)
    return _play_as(table, key, [table.kind.parse_move(text) for text in texts], None)


def submit_for_bot(table: Table, seat: int, move: Move, after: int, bot: str | None = None) -> Table:
    """A bot's move, chosen after that many moves, by the seat's bot or another. It is dropped if no longer wanted."""
    if bots_to_move(table).get(seat, True) or is_stale(table, seat, after):
        return table
    try:
        return draw_chance(_play(table, Made(move, maker=bot or table.seat(seat).bot)))
    except IllegalMove:
        if after == len(table.log):
            raise
        return table


def is_stale(table: Table, seat: int | None, after: int) -> bool:
    """Whether chance or this seat has moved since the first `after` moves. Others may write meanwhile."""
    if after > len(table.log):
        return seat is None or after > table.longest_log
    return any(entry.move.seat in (None, seat) for entry in table.log[after:])


def _play_as(table: Table, key: Key, moves: Sequence[Move], request: str | None) -> Table:
    table.require_status(Status.PLAYING)
    for move in moves:
        # Asked before the rules are, whose refusal could tell what another seat holds.
        _require_voice(table, key, move.seat)
        table, request = _play(table, Made(move, request, move.seat and _maker(table, move.seat))), None
    return table


def _maker(table: Table, seat: int) -> Maker:
    return REMOTE if table.seat(seat).bot_playing == REMOTE else person_from(table, seat)


def _require_voice(table: Table, key: Key, seat: int | None) -> None:
    if seat is None:
        if table.settings.real_dice:
            return
        raise Refusal(Reason.NOT_YOUR_SEAT, "dice and deals come from the server", seat=None)
    if seat in acts_for(table, key):
        return
    if seat not in table.seats_of(key):
        raise Refusal(Reason.NOT_YOUR_SEAT, f"seat {seat} is not yours", seat=seat)
    if table.seat(seat).stand_in:
        raise Refusal(Reason.NOT_YOUR_SEAT, f"a bot plays seat {seat}; take it back first", seat=seat, stand_in=True)


def _play(table: Table, made: Made) -> Table:
    if made.move.seat is None and (table.longest_log or any(seat.marks for seat in table.seats)):
        table = replace(table, seats=tuple(replace(seat, marks=()) for seat in table.seats), longest_log=0)
    return extended(table, [made])


def draw_chance(table: Table) -> Table:
    while not table.settings.real_dice and not table.position.over and not table.position.to_move:
        table = _play(table, Made(_chance(table)))
    return table


def _chance(table: Table) -> Move:
    if table.dice_key is None:
        return table.position.draw(_CHANCE)
    return fixed_luck.draw(table.kind, table.dice_key, table.position, [entry.move for entry in table.log])
