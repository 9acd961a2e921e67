"""Who may have hints and odds, and the note that a hint leaves."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from getaway.registry import find_game
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import Heading, Hint, Status, Table
from getaway.tables.domain.playing import play
from getaway.tables.domain.tokens import Key


def are_on(table: Heading) -> bool:
    """For the whole table: as set, or else unless it is a club's, people oppose each other or some have them alone."""
    if table.settings.hints is not None:
        return table.settings.hints
    return not (table.club or people_oppose(table) or any(seat.hints for seat in table.seats))


def people_oppose(table: Heading) -> bool:
    """An open seat is a person's."""
    people = {number for number, seat in enumerate(table.seats, 1) if not seat.is_bots}
    return sum(not people.isdisjoint(team) for team in teams(table.kind.name, len(table.seats))) > 1


def require_hint(table: Table, key: Key, seat: int) -> None:
    table.require_member(key)
    table.require_status(Status.PLAYING)
    _require_on(table, [play.deciders(table).get(seat, seat)])
    if seat not in play.acts_for(table, key):
        raise Refusal(Reason.NOT_YOUR_SEAT, f"seat {seat} has no move for you to make now", seat=seat)


def note(table: Table, asked: Table, seat: int) -> Table:
    """Note a hint for the table as it was when asked, or as it is if that position has been taken back."""
    hint = Hint(min(len(asked.log), len(table.log)), seat)
    return table if hint in table.hints else replace(table, hints=(*table.hints, hint))


def viewer_of_odds(table: Table, key: Key | None) -> int | None:
    """Odds from one of several hands on a device would give it away to the others there."""
    seats = table.seats_of(key)
    if table.state is not None and not table.ended:
        _require_on(table, seats)
    return seats[0] if len(seats) == 1 and not table.kind.cooperative else None


def _require_on(table: Table, people: Collection[int]) -> None:
    """They must be on for the table, or for the person in each of these seats."""
    helped = {number for number, seat in enumerate(table.seats, 1) if seat.hints}
    if not are_on(table) and not (people and helped.issuperset(people)):
        raise Refusal(Reason.HINTS_OFF, "this table plays without hints and odds")


@cache
def teams(game: str, players: int) -> tuple[tuple[int, ...], ...]:
    kind = find_game(game)
    return kind.start(kind.standard_set(), players, None).teams
