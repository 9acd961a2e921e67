"""Today's game: a table for one on the day's dice, and the expert's game on the same dice."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import accumulate

from getaway.core.protocol import GameKind
from getaway.messages import Message, Outcome
from getaway.tables.domain import clock, tokens
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.model import EXPERT, Made, Origin, Seat, Status, Table, extended
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import fixed_luck
from getaway.tables.domain.settings import Settings
from getaway.tables.domain.tokens import Key
from getaway.tables.runtime.hall import Hall
from getaway.tables.services import coach_jobs
from getaway.tables.services.coach import CoachService
from getaway.tables.storage import history

EXPERT_WAIT = 2.0
"""Seconds after which a request for the expert's game is told to ask again."""


class Today(Message):
    day: date
    ends: datetime
    """When the next day's game begins."""
    table: str | None
    """Your try, once you have begun it."""
    status: Status | None
    streak: int
    """On how many days in a row, up to today or yesterday, you have finished it."""


class Comparison(Message):
    day: date
    yours: Outcome
    expert: Outcome | None
    """Null while the expert is getting ready; ask again."""


async def describe(hall: Hall, kind: GameKind, key: Key | None) -> Today:
    fixed_luck.daily_of(kind)
    day = clock.today()
    table, status, streak = await hall.read(history.daily, hall.store, kind.name, key, day) if key else history.Daily()
    return {"day": day, "ends": clock.end_of(day), "table": table, "status": status, "streak": streak}


async def begin(hall: Hall, coach: CoachService, kind: GameKind, key: Key, name: str | None, pace: float) -> str:
    """The id of this token's table of today, which is made unless it has one."""
    fixed_luck.daily_of(kind)
    day, secret = clock.today(), hall.store.secret
    if mine := (await hall.read(history.daily, hall.store, kind.name, key, day)).table:
        return mine
    # The id follows from the day and the token, so that two requests at once make one table.
    table = new_table(tokens.table_id("daily", secret, kind.name, day, key), key, kind, day, secret, name, pace)
    await hall.add(table)
    with suppress(Refusal):  # The game can be played even while the coach is failing.
        coach.warm_up(kind.name)
    return table.id


def new_table(
    table_id: str, key: Key, kind: GameKind, day: date, secret: str, name: str | None = None, pace: float = 0
) -> Table:
    settings = Settings(fixed_luck.daily_of(kind).DIFFICULTY, pace=pace, hints=False)
    waiting = lobby.create(table_id, key, kind, ["human"], names=[name], settings=settings, lobby=True)
    fixed = replace(
        waiting, online=False, origin=Origin.DAILY, day=day, dice_key=fixed_luck.key_of_day(secret, kind.name, day)
    )
    return lobby.start(fixed, key)


async def compare(hall: Hall, coach: CoachService, table: Table, key: Key) -> Comparison:
    """The expert's game shows the day's dice, so it is only for those whose own has ended."""
    table.require_member(key)
    if table.day is None:
        raise Refusal(Reason.INVALID, "this table is no game of the day")
    if not table.ended:
        raise Refusal(Reason.NOT_OVER, "the expert's game is shown once yours is over")
    experts = await _experts_table(hall, coach, table)
    return {"day": table.day, "yours": outcome_of(table), "expert": outcome_of(experts) if experts else None}


async def _experts_table(hall: Hall, coach: CoachService, own: Table) -> Table | None:
    """It is stored as a table of nobody's, which every process can serve and the page can replay."""
    game, first = own.kind.name, own.kind.start(own.position.set, len(own.seats), None)
    table_id = tokens.table_id("expert", own.dice_key)
    try:
        return (await hall.room(table_id)).table
    except Refusal as refusal:
        if refusal.reason is not Reason.NO_TABLE:
            raise
    await asyncio.wait([coach.warm_up(game)], timeout=EXPERT_WAIT)
    moves = await coach.ask(own, table_id, coach_jobs.play_day, game, first, own.dice_key, str(own.day))
    if moves is None:
        return None
    await hall.add(_played_by_expert(replace(own, id=table_id, state=first), moves))
    return (await hall.room(table_id)).table


def _played_by_expert(start: Table, moves: Sequence[str]) -> Table:
    table = Table(
        id=start.id,
        kind=start.kind,
        status=Status.OVER,
        seats=(Seat(bot=EXPERT),),
        settings=replace(start.settings, pace=0),
        chosen_set=start.chosen_set,
        set_name=start.set_name,
        origin=Origin.DAILY,
        day=start.day,
        grants=frozenset(),
        created=start.updated,
        updated=start.updated,
        state=start.state,
    )
    return extended(table, [Made(start.kind.parse_move(move), maker=EXPERT) for move in moves])


def outcome_of(table: Table) -> Outcome:
    first = table.kind.start(table.position.set, len(table.seats), None)
    states = accumulate((entry.move for entry in table.log), lambda state, move: state.play(move), initial=first)
    return fixed_luck.daily_of(table.kind).outcome({"table": table.id, "over": table.position.over}, list(states))
