"""What a member is told about a club."""

from getaway.messages import Message
from getaway.tables.domain.clubs import challenges, rated
from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.model import Heading, Status


class ClubMember(Message):
    id: str
    name: str
    organiser: bool


class Roster(Message):
    id: str
    name: str
    invitation: str
    """Whoever has it can join. The page's link is `#/join/` and this."""
    members: list[ClubMember]
    """In the order in which they joined."""


class ClubSeat(Message):
    open: bool
    name: str | None
    bot: str | None
    """The bot whose own seat it is."""
    member: str | None
    """For whom it counts or, if it is open, is kept."""


class Challenge(Message):
    by: str | None
    to: str


class ClubTable(Message):
    id: str
    game: str
    status: Status
    resting: bool
    difficulty: str | None
    seats: list[ClubSeat]
    challenge: Challenge | None
    """The ids of the two members, while it waits for an answer."""
    unrated: list[str]
    """Why it does not count in the standings. Empty if it does."""


class ClubPage(Message):
    you: str
    """Your id as a member."""
    club: Roster
    here: list[str]
    """The members who have the club's page or one of its tables open."""
    tables: list[ClubTable]
    """The 200 that changed last of those that wait or run, newest first."""


def roster(club: Club) -> Roster:
    return {
        "id": club.id,
        "name": club.name,
        "invitation": club.invitation,
        "members": [{"id": one.id, "name": one.name, "organiser": one.organiser} for one in club.members],
    }


def club_table(table: Heading) -> ClubTable:
    challenged = challenges.challenged(table)
    return {
        "id": table.id,
        "game": table.kind.name,
        "status": table.status,
        "resting": table.resting,
        "difficulty": table.settings.difficulty,
        "seats": [
            {"open": seat.open, "name": seat.name, "bot": None if seat.member else seat.bot, "member": seat.club_member}
            for seat in table.seats
        ],
        "challenge": {"by": challenges.challenger(table), "to": challenged} if challenged else None,
        "unrated": rated.why_not(table),
    }
