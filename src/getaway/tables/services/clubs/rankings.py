"""A club's standings and its ranking of today's game. Both are worked out once for each change, however many ask."""

import asyncio
from datetime import date
from functools import lru_cache

from getaway.core.protocol import GameKind
from getaway.messages import Message, Outcome
from getaway.tables.domain import clock
from getaway.tables.domain.clubs import standings
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.clubs.standings import Standings
from getaway.tables.domain.model import Status
from getaway.tables.domain.playing import fixed_luck
from getaway.tables.runtime.hall import Hall
from getaway.tables.services import daily
from getaway.tables.storage.clubs import games
from getaway.tables.storage.store import Store


class RankedTry(Message):
    place: int
    """Equals share one."""
    member: str
    name: str
    outcome: Outcome


class DayRanking(Message):
    day: date
    finished: list[str]
    """The members who have played it to its end."""
    ranking: list[RankedTry] | None
    """Their tries, best first. Null until your own has ended, since a score gives the day's dice away."""


class Rankings:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._counting = asyncio.Lock()

    async def standings(self, club: Club, month: str | None) -> Standings:
        store = self._hall.store
        tally = await self._hall.read(games.tally, store, club.id)
        async with self._counting:  # Those who ask together get one count, and it takes only one thread.
            return await asyncio.to_thread(_count, store, club, month, (tally, clock.month_of()))

    async def today(self, club: Club, member: Member, kind: GameKind) -> DayRanking:
        fixed_luck.daily_of(kind)
        hall, day = self._hall, clock.today()
        tries = (await hall.read(games.tries, hall.store, club.id, day)).get(kind.name, {})
        over = {one: tries[one.id][0] for one in club.members if one.id in tries and tries[one.id][1] is Status.OVER}
        answer: DayRanking = {"day": day, "finished": [one.id for one in over], "ranking": None}
        if member.id in tries and tries[member.id][1] not in games.UNENDED:
            async with self._counting:
                answer["ranking"] = await asyncio.to_thread(_rank, hall.store, over)
        return answer


@lru_cache(maxsize=64)
def _count(store: Store, club: Club, month: str | None, _as_of: object) -> Standings:
    return standings.of(club, games.finished(store, club.id), month)


def _rank(store: Store, tables: dict[Member, str]) -> list[RankedTry]:
    scored = [(member, *score) for member, table_id in tables.items() if (score := _score(store, table_id))]
    return [
        {"place": place, "member": member.id, "name": member.name, "outcome": outcome}
        for place, (member, _, outcome) in standings.placed(scored, [margin for _, margin, _ in scored])
    ]


@lru_cache(maxsize=4096)
def _score(store: Store, table_id: str) -> tuple[int, Outcome] | None:
    """A finished game of the day never changes, so it is replayed once. None if it has been deleted."""
    table = store.load(table_id)
    if table is None:
        return None
    return table.kind.duplicate.margins(table.position)[0], daily.outcome_of(table)
