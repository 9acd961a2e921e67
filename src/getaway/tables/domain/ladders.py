"""Which rung of its game's ladder a table is, and the stars that it earns.

Nobody claims a rung: a table is one if it was set up like one, however it was started.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from getaway.core.protocol import GameSet, Json
from getaway.core.protocol.learning import Rung
from getaway.registry import find_game
from getaway.tables.domain.model import Heading, Progress, Status
from getaway.tables.domain.tokens import Key


class Climb(NamedTuple):
    rung: str
    stars: int
    """0 unless the game was won."""


def climb_of(table: Heading, progress: Progress, played: GameSet) -> Climb | None:
    people = [number for number, seat in enumerate(table.seats, 1) if not seat.is_bots]
    if len(people) != 1 or table.seat(people[0]).open or not _is_plain(table):
        return None
    bots = sorted(seat.bot_playing or "" for seat in table.seats if seat.is_bots)
    rung = next((rung for rung in _rungs_on(table.kind.name, played) if sorted(rung.bots) == bots), None)
    return Climb(rung.key, _stars(table, progress, rung, people[0])) if rung else None


def climbers(table: Heading) -> list[Key]:
    """Who gets its stars: whoever holds the person's seat, and not a host who only watched."""
    people = {seat.member for seat in table.seats if not seat.is_bots}
    return sorted({grant.key for grant in table.grants if grant.member in people})


def _is_plain(table: Heading) -> bool:
    settings, usual_rounds = table.settings, table.kind.match_lengths(len(table.seats))[:1]
    return not (table.origin or settings.open_hands or settings.real_dice) and settings.rounds in (None, *usual_rounds)


def _stars(table: Heading, progress: Progress, rung: Rung, seat: int) -> int:
    won = seat in progress.winners and (table.kind.cooperative or len(progress.winners) < len(table.seats))
    if table.status is not Status.OVER or not won or table.seat(seat).stand_in or seat in progress.stood_in:
        return 0
    # A game that an earlier release stored has no margins.
    margin = progress.margins[seat - 1] if progress.margins else 0
    second, third = rung.margins
    return 1 + (margin >= second) + (margin >= third and not table.hints)


@lru_cache(maxsize=256)
def _rungs_on(game: str, played: GameSet) -> list[Rung]:
    content = _content(played)
    return [rung for rung, other in _contents(game) if other == content]


@cache
def _contents(game: str) -> list[tuple[Rung, Json]]:
    kind = find_game(game)
    return [
        (rung, _content(kind.choose_set(None, rung.difficulty, rung.house_rules, rung.preset))) for rung in kind.ladder
    ]


def _content(game_set: GameSet) -> Json:
    return game_set.to_data() | {"name": None}
