"""Starts and stops all that one server process runs for its tables."""

from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

from getaway.tables.runtime.hall import Hall
from getaway.tables.runtime.maintenance import Maintenance
from getaway.tables.services.clubs.pages import ClubPages
from getaway.tables.services.clubs.rankings import Rankings
from getaway.tables.services.coach import CoachService
from getaway.tables.services.evenings import Evenings
from getaway.tables.services.notifications.notifier import Notifier
from getaway.tables.services.notifications.push import Push
from getaway.tables.services.reviews import Reviews
from getaway.tables.services.trials import Trials
from getaway.tables.services.uploads import Uploads
from getaway.workers.shared_pool import SharedPool

PUZZLE_SECONDS = 20


@dataclass(frozen=True)
class Services:
    hall: Hall
    coach: CoachService
    reviews: Reviews
    trials: Trials
    puzzle_workers: SharedPool
    push: Push
    clubs: ClubPages
    evenings: Evenings
    uploads: Uploads
    rankings: Rankings


@asynccontextmanager
async def run_services(
    hall: Hall, keep: timedelta | None = None, public_url: str | None = None, push_services: Collection[str] = ()
) -> AsyncIterator[Services]:
    async with hall, Maintenance(hall, keep), AsyncExitStack() as stack:
        coach, push, clubs = CoachService(), Push(hall, public_url, push_services), ClubPages(hall)
        services = Services(
            hall,
            coach,
            Reviews(hall, coach),
            Trials(hall),
            SharedPool(1, time_limit=PUZZLE_SECONDS),
            push,
            clubs,
            Evenings(hall, clubs),
            Uploads(hall),
            Rankings(hall),
        )
        for service in (coach, services.reviews, services.trials, services.puzzle_workers, push, Notifier(hall, push)):
            stack.push_async_callback(service.close)
        stack.push_async_callback(services.clubs.close)
        stack.push_async_callback(services.evenings.close)
        stack.push_async_callback(services.uploads.close)
        yield services
