"""Passes a table's news on to those of its members who are not looking at it."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.people import news
from getaway.tables.domain.people.news import News
from getaway.tables.domain.playing import endings
from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.tasks import cancel_all
from getaway.tables.services.notifications.push import Push
from getaway.texts import LANGUAGES, Catalogue, listed

GRACE_SECONDS = 1.5
"""For a page that is just loading, or a socket that is coming back."""
LAST_SECONDS = 3.0
"""How long a server that stops goes on sending."""
MAX_WAITING = 2000
TEXTS = Catalogue(Path(__file__).parent)


class Notifier:
    """Only the process that has stored a change tells of it, so each is told once."""

    def __init__(self, hall: Hall, push: Push) -> None:
        self._hall, self._push = hall, push
        self._tasks: set[asyncio.Task[None]] = set()
        hall.tell = self._tell

    async def close(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=LAST_SECONDS)
        await cancel_all(lambda: self._tasks)

    def _tell(self, table: Table, by_member: dict[int, News]) -> None:
        for member in by_member.keys() - self._hall.looking_at(table):
            if len(self._tasks) < MAX_WAITING:
                task = asyncio.create_task(self._send(table, member, by_member[member]))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def _send(self, table: Table, member: int, what: News) -> None:
        with suppress(Refusal):  # The table has been deleted, or the database is away.
            if devices := await self._push.devices([grant.key for grant in table.grants if grant.member == member]):
                await asyncio.sleep(GRACE_SECONDS)
                table = (await self._hall.room(table.id)).table
                if _holds(what, table, member) and member not in self._hall.looking_at(table):
                    await self._push.send(devices, what, table.id, partial(_wording, what, table, member))


def _holds(what: News, table: Table, member: int) -> bool:
    if all(grant.member != member for grant in table.grants):
        return False
    return member in news.awaited(table) if what is News.TURN else table.ended == (what is News.END)


def _wording(what: News, table: Table, member: int, language: str) -> tuple[str, str]:
    say, game = TEXTS.translator(language), table.kind.texts.text(language, table.kind.name)
    others = [
        dict.fromkeys(LANGUAGES, seat.name) for seat in table.seats if seat.name and seat.member not in (None, member)
    ]
    title = say("news.title", game=game, others=listed(others)) if others else game
    if what is not News.END:
        return title, say(f"news.{what}", yours=member in news.awaited(table))
    if table.status is Status.ABANDONED:
        return title, say("news.abandoned")
    own = [number in endings.winners(table) for number, seat in enumerate(table.seats, 1) if seat.member == member]
    won = bool(own) and all(own) and (table.kind.cooperative or endings.winners(table) in table.position.teams)
    return title, say("news.won" if won else "news.end", team=table.kind.cooperative and len(table.seats) > 1)
