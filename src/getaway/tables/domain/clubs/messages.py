"""What a member is told about a club."""

from getaway.messages import Message
from getaway.tables.domain.clubs.model import Club
from getaway.tables.domain.messages import Listing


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


class ClubPage(Message):
    you: str
    """Your id as a member."""
    club: Roster
    here: list[str]
    """The members who have the club's page or one of its tables open."""
    tables: list[Listing]
    """Those that wait or run, newest first, as a spectator would see them."""


def roster(club: Club) -> Roster:
    return {
        "id": club.id,
        "name": club.name,
        "invitation": club.invitation,
        "members": [{"id": one.id, "name": one.name, "organiser": one.organiser} for one in club.members],
    }
