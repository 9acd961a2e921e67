"""Setting a table up: making it, joining it, choosing seats and settings, and starting."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from getaway.core.errors import shorten
from getaway.core.protocol import GameKind, GameSet
from getaway.tables.domain import given_sets
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.house_rules import set_to_play
from getaway.tables.domain.model import FIRST_MEMBER, Grant, Seat, Status, Table
from getaway.tables.domain.people.talk import clean_name
from getaway.tables.domain.playing import play
from getaway.tables.domain.settings import CHANGEABLE, Changeable, Settings
from getaway.tables.domain.tokens import Key, digest

UNGUESSABLE_ID = 16


def create(
    table_id: str,
    key: Key,
    kind: GameKind,
    seats: Sequence[str],
    *,
    names: Sequence[str | None] = (),
    settings: Settings | None = None,
    set_data: Mapping[str, Any] | None = None,
    lobby: bool = False,
    head_starts: Sequence[int] = (),
    hints_for: Collection[int] = (),
) -> Table:
    """A table whose seats are each "human" (the creator's), "open" or a bot's name."""
    _require_players(kind, len(seats))
    if len(names) > len(seats):
        raise Refusal(Reason.INVALID, f"there are {len(names)} names for {len(seats)} seats")
    padded = [*names, *[None] * (len(seats) - len(names))]
    chosen_set = _read_set(kind, set_data)
    table = Table(
        id=table_id,
        kind=kind,
        status=Status.WAITING,
        seats=tuple(_new_seat(kind, seat, name) for seat, name in zip(seats, padded, strict=True)),
        settings=settings or Settings(),
        chosen_set=chosen_set,
        set_name=chosen_set.name,
        online=lobby or "open" in seats,
        grants=frozenset({Grant(key, FIRST_MEMBER)}),
    )
    for number, head_start in enumerate(head_starts, 1):
        table = _helped(table, number, head_start=head_start) if head_start else table
    for number in hints_for:
        table = _helped(table, number, hints=True)
    return checked(table) if table.online else play.begin(checked(table), set_to_play(table))


def join(
    table: Table,
    key: Key,
    name: str | None,
    number: int | None = None,
    request_id: str | None = None,
    *,
    remote: bool = False,
) -> Table:
    """Take that seat or the first open one, as a person or as a remote bot."""
    member = min(table.members(key), default=table.last_member + 1)
    request = None if request_id is None else digest("join", request_id, name)
    if request_id and request and (receipt := table.receipt(request)):
        if receipt.member in table.members(key):
            return table
        # A newcomer who never got the answer has no token yet, so the id must vouch for the repeat.
        if len(request_id) >= UNGUESSABLE_ID and any(seat.member == receipt.member for seat in table.seats):
            return replace(table, grants=table.grants | {Grant(key, receipt.member)})
    table.require_status(Status.WAITING)
    seat = Seat(member, name=None if name is None else clean_name(name), remote=remote)
    table = table.with_seat(_open_seat(table, number), seat)
    table = replace(table, grants=table.grants | {Grant(key, member)}, last_member=max(member, table.last_member))
    return table.with_receipt(request, member) if request else table


def rename(table: Table, key: Key, number: int, name: str) -> Table:
    return table.with_seat(number, replace(table.require_own(key, number), name=clean_name(name)))


def move_seat(table: Table, key: Key, number: int, target: int, request_id: str | None = None) -> Table:
    member = table.require_member(key)
    request = digest("move", member, request_id)
    if request_id is not None and table.receipt(request):
        return table
    table.require_status(Status.WAITING)
    moving, displaced = _own_or_hosted(table, key, number), table.seat(target)
    members = table.members(key)
    if table.host not in members and displaced.member not in (None, *members):
        raise Refusal(Reason.SEAT_TAKEN, f"seat {target} is taken", seat=target)
    if moving.open:  # The second half of a double click, which must not swap back.
        return table
    table = checked(table.with_seat(number, displaced).with_seat(target, moving))
    return table if request_id is None else table.with_receipt(request, member)


def vacate(table: Table, key: Key, number: int, bot: str | None = None) -> Table:
    """Open a seat, or give it to a bot."""
    table.require_status(Status.WAITING)
    _own_or_hosted(table, key, number)
    return without_unseated(table.with_seat(number, Seat(bot=None if bot is None else known_bot(table.kind, bot))))


def help_seat(table: Table, key: Key, number: int, **concessions: Any) -> Table:
    """Give one person a `head_start` or `hints`, or take them away."""
    table.require_host(key)
    table.require_status(Status.WAITING)
    return checked(_helped(table, number, **concessions))


def configure(table: Table, key: Key, changes: Mapping[str, Any]) -> Table:
    """Change the number of players, the set, or any of the settings."""
    table.require_member(key)
    settings = dict(changes)
    changeable = {CHANGEABLE.get(name, Changeable.BY_HOST_BEFORE_START) for name in settings}
    if changeable <= {Changeable.BY_ANYONE}:
        return replace(table, settings=replace(table.settings, **settings))
    table.require_host(key)
    if table.day:
        raise Refusal(Reason.DAILY, "the game of the day has the same settings for everyone")
    if Changeable.BY_HOST_BEFORE_START not in changeable and not (table.online or table.club):
        return replace(table, settings=replace(table.settings, **settings))
    table.require_status(Status.WAITING)
    if "set" in settings:
        table = replace(table, chosen_set=_read_set(table.kind, settings.pop("set")))
    players = settings.pop("players", len(table.seats))
    if players != len(table.seats):
        table = replace(table, seats=_resized(table, players))
        settings.setdefault("rounds", None)
    return checked(replace(table, settings=replace(table.settings, **settings)))


def start(table: Table, key: Key) -> Table:
    table.require_host(key)
    table.require_status(Status.WAITING)
    if still_open := [number for number, seat in enumerate(table.seats, 1) if seat.open]:
        raise Refusal(Reason.SEATS_OPEN, "some seats are still open; wait, or give them to bots", seats=still_open)
    return play.begin(table, set_to_play(table))


def without_unseated(table: Table) -> Table:
    """Guests who hold no seat any more become spectators, and their head starts go."""
    staying = {table.host, *(seat.member for seat in table.seats)}
    return checked(replace(table, grants=frozenset(grant for grant in table.grants if grant.member in staying)))


def known_bot(kind: GameKind, name: str) -> str:
    if name not in kind.bots:
        message = f"{shorten(name)} is not a bot; choose from {', '.join(kind.bots)}"
        raise Refusal(Reason.INVALID, message, bots=list(kind.bots))
    return name


def _new_seat(kind: GameKind, occupant: str, name: str | None) -> Seat:
    if occupant == "open":
        return Seat()
    name = clean_name(name) if name and name.strip() else None
    if occupant == "human":
        return Seat(FIRST_MEMBER, name=name)
    if occupant not in kind.bots:
        message = f"{shorten(occupant)} cannot take a seat; choose from human, open, {', '.join(kind.bots)}"
        raise Refusal(Reason.INVALID, message, bots=list(kind.bots))
    return Seat(bot=occupant, name=name)


def _helped(table: Table, number: int, **concessions: Any) -> Table:
    seat = table.seat(number)
    if seat.open or seat.is_bots:
        message = f"a head start and hints are for a person, and seat {number} has none"
        raise Refusal(Reason.INVALID, message, seat=number)
    return table.with_seat(number, replace(seat, **concessions))


def _open_seat(table: Table, wanted: int | None) -> int:
    if wanted is not None:
        if not table.seat(wanted).open:
            raise Refusal(Reason.SEAT_TAKEN, f"seat {wanted} is taken", seat=wanted)
        return wanted
    for number, seat in enumerate(table.seats, 1):
        if seat.open:
            return number
    raise Refusal(Reason.TABLE_FULL, "every seat at this table is taken")


def _own_or_hosted(table: Table, key: Key, number: int) -> Seat:
    return table.seat(number) if table.host in table.members(key) else table.require_own(key, number)


def _resized(table: Table, players: int) -> tuple[Seat, ...]:
    """Add open seats, or drop open seats and then bots, from the last."""
    _require_players(table.kind, players)
    seats = [*table.seats, *[Seat()] * (players - len(table.seats))]
    while len(seats) > players:
        spare = [(seat.open, index) for index, seat in enumerate(seats) if seat.member is None]
        if not spare:
            raise Refusal(Reason.SEAT_TAKEN, f"more than {players} people are seated", players=players)
        del seats[max(spare)[1]]
    return tuple(seats)


def _require_players(kind: GameKind, players: int) -> None:
    if players not in kind.players:
        least, most = kind.players[0], kind.players[-1]
        raise Refusal(Reason.INVALID, f"{kind.name} is for {least} to {most} players", least=least, most=most)


def _read_set(kind: GameKind, data: Mapping[str, Any] | None) -> GameSet:
    return kind.standard_set() if data is None else given_sets.read(kind, data)


def checked(table: Table) -> Table:
    """Refuse now the settings that could not start later."""
    if table.settings.real_dice and not table.kind.real_dice:
        raise Refusal(Reason.INVALID, f"{table.kind.name} cannot be played with real dice")
    if table.settings.open_hands and not table.kind.hidden_hands:
        raise Refusal(Reason.INVALID, f"{table.kind.name} has no hands to lay open")
    game_set = set_to_play(table)
    table.kind.start(game_set, len(table.seats), table.settings.rounds)
    return replace(table, set_name=game_set.name, house_rules=game_set.house_rules)
