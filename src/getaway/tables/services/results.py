"""One token's results: its games and wins, and its error in each reviewed game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from getaway.coach.messages import PrincipleCost
from getaway.coach.summary import principle_costs
from getaway.messages import Message
from getaway.registry import GAMES
from getaway.tables.domain.levels import level_of
from getaway.tables.domain.model import Heading, Origin, Progress
from getaway.tables.domain.players import seats as own_seats
from getaway.tables.domain.players.profile import Profile
from getaway.tables.domain.playing import hints
from getaway.tables.domain.tokens import Key
from getaway.tables.storage import history
from getaway.tables.storage.players import profiles
from getaway.tables.storage.store import Store

RECENT_GAMES = 50
"""Of each kind; a review is large, so only these are read."""
WORST_OF_A_GAME = 3
OWN_SET, ALONE, PEOPLE = "own_set", "alone", "people"


class Tally(Message):
    games: int
    won: int
    drawn: int


class Group(Tally):
    name: str


class Mistake(Message):
    move: int
    """The number of the decision's first move."""
    cost: float


class Errors(Message):
    """Of your decisions, those for a bot roller too, without those for which you had a hint."""

    decisions: int
    cost: float
    mistakes: int
    principles: list[PrincipleCost]
    """Those that your mistakes broke, costliest first."""
    worst: list[Mistake]
    """Up to three, costliest first."""


class RecentGame(Message):
    table: str
    ended: datetime
    result: Literal["won", "drawn", "lost"]
    review: Errors | None
    """Null until the game has been reviewed."""


class GameResults(Tally):
    left_out: int
    """Your finished games that do not count."""
    by_difficulty: list[Group]
    """A name is a difficulty, "standard" or for any other set "own_set"."""
    by_company: list[Group]
    """A name is a bot\'s, "alone" or "people"."""
    head_to_head: list[Group]
    """Against each of the others on your devices or, in a game without opponents, together with them."""
    recent: list[RecentGame]
    """The last 50 in which you held one seat, oldest first."""


class Results(Message):
    games: dict[str, GameResults]


class _Played(NamedTuple):
    table: Heading
    seats: tuple[int, ...]
    result: Literal["won", "drawn", "lost"]
    company: str


def of(store: Store, key: Key | None, person: str | None = None) -> Results:
    """Count the finished games of a player, or of one of their people. It reads the database, so it blocks."""
    profile = profiles.of(store, key) if key else Profile()
    finished = history.finished(store, key) if key else []
    reviewed = history.reviewed(store, key) if key else set()
    sets = history.finished_sets(store, key) if key else {}
    games: dict[str, GameResults] = {}
    for name, kind in GAMES.items():
        own = [
            _played(table, progress, seats)
            for table, progress in finished
            if table.kind is kind and table.id in sets
            for seats in [own_seats.of_person(table, key, profile, person)]
            if seats or not table.seats_of(key)
        ]
        met = [(game, other) for game in own if game for other in _met(game, key, profile)]
        counted = sorted(filter(None, own), key=lambda game: game.table.updated)
        levels = [level_of(name, sets[game.table.id]) or OWN_SET for game in counted]
        games[name] = {
            **_tally(counted),
            "left_out": len(own) - len(counted),
            "by_difficulty": _grouped(counted, levels, kind.difficulties),
            "by_company": _grouped(counted, [game.company for game in counted], (ALONE, *kind.bots, PEOPLE)),
            "head_to_head": _grouped([game for game, _ in met], [other for _, other in met], profile.people),
            # Several seats on one device are several people, whose errors say nothing about one of them.
            "recent": [
                _entry(store, game, (game.table.id, game.table.corrections) in reviewed)
                for game in [game for game in counted if len(game.seats) == 1][-RECENT_GAMES:]
            ],
        }
    return {"games": games}


def _played(table: Heading, progress: Progress, seats: tuple[int, ...]) -> _Played | None:
    """None unless these seats were one side, and their person played from the first move and was there at the end."""
    teams = hints.teams(table.kind.name, len(table.seats))
    sides = [team for team in teams if not set(team).isdisjoint(seats)]
    if table.origin not in (None, Origin.DAILY) or len(sides) != 1 or any(table.seat(seat).bot for seat in seats):
        return None
    # Opponents say more than partners.
    others = [seat for team in teams if team not in sides for seat in team] or sides[0]
    bots = {table.seat(seat).bot for seat in others if table.seat(seat).member is None}
    strongest = [bot for bot in table.kind.bots if bot in bots][-1:]
    company = strongest[0] if strongest else ALONE if len(table.seats) == 1 else PEOPLE
    if seats[0] not in progress.winners:
        return _Played(table, seats, "lost", company)
    return _Played(table, seats, "won" if set(progress.winners) == set(sides[0]) else "drawn", company)


def _met(game: _Played, key: Key | None, profile: Profile) -> list[str]:
    """The others on the player's devices who were opponents in this game or, if it has none, partners."""
    table = game.table
    side = next(team for team in hints.teams(table.kind.name, len(table.seats)) if game.seats[0] in team)
    others = set(table.seats_of(key)).difference(game.seats if table.kind.cooperative else side)
    return sorted({name for seat in others if (name := own_seats.name_at(table, seat, profile))})


def _tally(games: Sequence[_Played]) -> Tally:
    results = Counter(game.result for game in games)
    return {"games": len(games), "won": results["won"], "drawn": results["drawn"]}


def _grouped(games: Sequence[_Played], names: Sequence[str], order: Iterable[str]) -> list[Group]:
    groups: dict[str, list[_Played]] = {name: [] for name in order}
    for name, game in zip(names, games, strict=True):
        groups.setdefault(name, []).append(game)
    return [{"name": name, **_tally(group)} for name, group in groups.items() if group]


def _entry(store: Store, game: _Played, reviewed: bool) -> RecentGame:
    table = game.table
    errors = _errors(store, table.id, table.corrections, table.updated, game.seats[0]) if reviewed else None
    return {"table": table.id, "ended": table.updated, "result": game.result, "review": errors}


@lru_cache(maxsize=4096)
def _errors(store: Store, table_id: str, corrections: int, _updated: datetime, seat: int) -> Errors:
    """`_updated` keeps the cache from mistaking a table for a deleted one of the same id."""
    report = store.review(table_id, corrections)
    steps = report["steps"] if report else []
    # Release 0.1 booked each decision to the seat that moved.
    own = [step for step in steps if step.get("maker", step["seat"]) == seat and not step["hinted"]]
    mistakes = sorted((step for step in own if step["mistake"]), key=lambda step: -(step["cost"] or 0))
    return {
        "decisions": len(own),
        "cost": round(sum(step["cost"] or 0 for step in own), 4),
        "mistakes": len(mistakes),
        "principles": principle_costs(mistakes),
        "worst": [{"move": step["first"], "cost": step["cost"] or 0} for step in mistakes[:WORST_OF_A_GAME]],
    }
