"""What a change to a table is worth telling a member who is not looking."""

from enum import StrEnum, auto

from getaway.tables.domain.model import Status, Table
from getaway.tables.domain.playing import play


class News(StrEnum):
    START = auto()
    TURN = auto()
    END = auto()


def of_change(old: Table, new: Table) -> dict[int, News]:
    """By member. Whoever begins hears only of the start."""
    if new.ended:
        return {} if old.ended else _for_all(new, News.END)
    if old.status is Status.WAITING:
        return {} if new.status is Status.WAITING else _for_all(new, News.START)
    return dict.fromkeys(awaited(new) - awaited(old), News.TURN)


def _for_all(table: Table, news: News) -> dict[int, News]:
    return dict.fromkeys({grant.member for grant in table.grants}, news)


def awaited(table: Table) -> set[int]:
    """The members whose turn it is. Once their time is up it is the bot's, so their next turn is news again."""
    if table.resting:
        return set()
    late = [countdown.person for countdown in table.countdowns if countdown.ends is None]
    seats = [table.seat(number) for number in play.waiting_for(table) if number not in late]
    return {seat.member for seat in seats if seat.member is not None and seat.bot is None}
