"""Coming and going: stand-in bots, leaving and resting, abandoning, the host's role, private links and the rematch."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime

from getaway.tables.domain import clock, house_rules, seals, tokens
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import STAND_IN, Grant, Seat, Status, Table
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import play
from getaway.tables.domain.tokens import Key

MAX_TOKENS = 100


def hand_over(table: Table, key: Key, number: int, bot: str | None, connected: Collection[int]) -> Table:
    """Let a bot play a person's seat. `connected` are the members who are here."""
    table.require_status(Status.PLAYING)
    if table.day:
        raise Refusal(Reason.DAILY, "no bot plays the game of the day for you")
    seat, own = table.seat(number), table.seats_of(key)
    if not own or seat.member is None:
        raise Refusal(Reason.NOT_YOUR_SEAT, f"seat {number} is not yours to hand over", seat=number)
    if number not in own and seat.member in connected:
        raise Refusal(Reason.SEAT_PRESENT, f"the player of seat {number} is here", seat=number)
    level = lobby.known_bot(table.kind, bot or seat.bot or STAND_IN)
    counts_for_person = table.evening or (table.club and not table.kind.cooperative)
    if counts_for_person and level != STAND_IN:
        message = f"in a club's match and in an evening, only the {STAND_IN} bot stands in"
        raise Refusal(Reason.INVALID, message, bots=[STAND_IN])
    return table.with_seat(number, replace(seat, bot=level, marks=()))


def reclaim(table: Table, key: Key, number: int) -> Table:
    """Play a seat again for which a bot stood in."""
    table.require_status(Status.PLAYING)
    if table.evening and table.evening.called:
        raise Refusal(Reason.EVENING, "the organiser has ended this round, so a bot finishes your game")
    return replace(table.with_seat(number, replace(table.require_own(key, number), bot=None)), resting=False)


def rest(table: Table, key: Key) -> Table:
    """Leave a running game. The last to leave keeps their seats, and the game waits for someone to come back."""
    table.require_member(key)
    table.require_status(Status.PLAYING)
    members = table.members(key)
    if table.evening or any(seat.played_by_person and seat.member not in members for seat in table.seats):
        return leave(table, key)
    return replace(table, resting=True)


def come_back(table: Table, key: Key) -> Table:
    table.require_member(key)
    table.require_status(Status.PLAYING)
    for number in table.seats_of(key):
        table = reclaim(table, key, number)
    return replace(table, resting=False)


def become_host(table: Table, key: Key, connected: Collection[int]) -> Table:
    """Take over from a host who is away."""
    member = table.require_member(key)
    table.require_unended()
    table.require_no_evening()
    if table.host in table.members(key):
        return table
    if table.host in connected:
        raise Refusal(Reason.SEAT_PRESENT, "the host is here")
    return replace(table, host=member)


def leave(table: Table, key: Key) -> Table:
    members = table.members(key)
    if not members or table.ended:
        return table
    playing = [seat for seat in table.seats if seat.played_by_member]
    own = [seat for seat in playing if seat.member in members]
    if not own and table.host not in members:  # They have left before.
        return table
    others = {seat.member for seat in playing if seat.member and not seat.remote} - members
    if table.host in members and others:
        table = replace(table, host=min(others))
    if table.status is Status.WAITING and table.host not in members:
        seats = tuple(Seat() if seat.member in members else seat for seat in table.seats)
        return lobby.without_unseated(replace(table, seats=seats))
    if not others and not table.evening and (table.host in members or not all(seat.remote for seat in own)):
        return replace(table, status=Status.ABANDONED)
    return replace(table, seats=tuple(_stood_in(seat) if seat.member in members else seat for seat in table.seats))


def forget(table: Table, key: Key) -> Table:
    """Leave, and give the table up on every device and private link. Once nobody keeps it, it is deleted."""
    if table.day and table.day >= clock.today() and table.members(key):
        raise Refusal(Reason.DAILY, "today's game is your one try, so it can be deleted only from tomorrow")
    members, table = table.members(key), leave(table, key)
    return replace(table, grants=frozenset(grant for grant in table.grants if grant.member not in members))


def abandon(table: Table, key: Key) -> Table:
    table.require_host(key)
    return table if table.ended else replace(table, status=Status.ABANDONED)


def share(table: Table, key: Key, other: Key) -> Table:
    """Let another token act for the same members."""
    table.require_member(key)
    return admit(table, other, table.members(key))


def admit(table: Table, key: Key, members: Collection[int]) -> Table:
    """Let a token act for those of these members who still keep the table."""
    seals.require_lifted(table)
    grants = table.grants | {Grant(key, grant.member) for grant in table.grants if grant.member in members}
    # Counted by member, so that nobody can use up the others' links.
    if any(sum(grant.member == member for grant in grants) > MAX_TOKENS for member in members):
        raise Refusal(Reason.INVALID, f"a seat can have at most {MAX_TOKENS} private links and devices")
    return replace(table, grants=grants)


def rematch(table: Table, key: Key) -> Table:
    """The next table of the same people. Its id follows from this one, so two who ask at once get one table."""
    member = table.require_member(key)
    if not table.ended:
        raise Refusal(Reason.NOT_OVER, "this game is not over yet")
    seals.require_lifted(table)
    asking, remaining = table.members(key), {grant.member for grant in table.grants}

    def again(seat: Seat) -> Seat:
        if seat.remote and seat.member not in asking:  # It came for one game.
            return Seat(bot=STAND_IN)
        if seat.member in asking:
            return replace(seat, bot=None, marks=())
        return replace(seat, marks=()) if seat.member is None or seat.member in remaining else _stood_in(seat)

    now, following = datetime.now(UTC), tokens.table_id("rematch", table.secret)
    new = replace(
        table,
        id=following,
        status=Status.WAITING,
        seats=tuple(again(seat) for seat in (table.seats[-1], *table.seats[:-1])),
        host=table.host if table.host in remaining else member,
        secret=tokens.digest("secret", table.secret),
        version=1,
        created=now,
        updated=now,
        receipts=(),
        rematch=None,
        settings=replace(table.settings, hints=None) if table.day else table.settings,
        origin=None,
        day=None,
        evening=None,
        dice_key=None,
        hints=(),
        looks=0,
        corrections=0,
        resting=False,
        resigned=(),
        countdowns=(),
        take_back_request=None,
        seat_requests=(),
        undoable=(),
        longest_log=0,
        exposed=(),
        chat=(),
        log=(),
        state=None,
    )
    if table.state is None:  # Abandoned in the waiting room, so that is where it goes on.
        return lobby.checked(replace(new, seats=tuple(Seat() if seat.stand_in else seat for seat in new.seats)))
    # Head starts move on with their people.
    return play.begin(new, house_rules.from_settings(new) if new.house_rules else table.state.set)


def _stood_in(seat: Seat) -> Seat:
    return replace(seat, bot=seat.bot or STAND_IN, marks=())
