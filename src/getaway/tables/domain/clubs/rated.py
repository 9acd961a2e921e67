"""Which of a club's games count in its standings. A table says so by the same rule by which they are counted."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from getaway.core.protocol import GameKind
from getaway.tables.domain import variations
from getaway.tables.domain.model import REMOTE, Heading

GUEST, SHARED_DEVICE = "guest", "shared_device"


class Taken(Protocol):
    @property
    def member(self) -> int | None: ...
    @property
    def bot(self) -> str | None: ...
    @property
    def club_member(self) -> str | None: ...


def why_not(table: Heading) -> list[str]:
    """Empty for a game that counts."""
    return obstacles(table.kind, variations.of(table), table.seats)


def obstacles(kind: GameKind, varied: Iterable[str], seats: Sequence[Taken]) -> list[str]:
    """A rating needs every opponent's, and hands that are hidden from each other."""
    visitors = [seat for seat in seats if seat.member is not None or seat.bot == REMOTE]
    people = [] if kind.cooperative else [seat.club_member for seat in visitors]
    members = list(filter(None, people))
    present = {GUEST: None in people, SHARED_DEVICE: len(set(members)) < len(members)}
    return [*varied, *(name for name, holds in present.items() if holds)]
