"""One token's results: its games and wins, and its error in each reviewed game."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from getaway.coach.messages import PrincipleCost
from getaway.coach.summary import principle_costs
from getaway.core.protocol import GameKind
from getaway.messages import Message
from getaway.registry import GAMES
from getaway.tables.domain.levels import STANDARD
from getaway.tables.domain.model import REMOTE, Variation
from getaway.tables.domain.outcomes import Part
from getaway.tables.domain.players.profile import Profile, person_id
from getaway.tables.domain.players.seats import person_named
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
    marks: list[Variation]
    """What set the game apart from a plain one."""
    review: Errors | None
    """Null until the game has been reviewed."""


class GameResults(Tally):
    left_out: int
    """Your finished games that do not count."""
    by_difficulty: list[Group]
    """A name is a difficulty, "standard" or for any other set "own_set"."""
    by_company: list[Group]
    """A name is a bot\'s, "remote" for a guest\'s own bot, "alone" or "people"."""
    by_mark: list[Group]
    """The games that have each mark. They count in all the other figures too."""
    head_to_head: list[Group]
    """Against each of the others on your devices or, in a game without opponents, together with them."""
    recent: list[RecentGame]
    """The last 50 in which you held one seat, oldest first."""


class Results(Message):
    games: dict[str, GameResults]


class _Played(NamedTuple):
    """The games in which one person had the same part."""

    part: Part
    games: int
    seats: tuple[int, ...]
    result: Literal["won", "drawn", "lost"]
    company: str


def of(store: Store, key: Key | None, person: str | None = None) -> Results:
    """Count the finished games of a player, or of one of their people. It reads the database, so it blocks."""
    profile = profiles.of(store, key) if key else Profile()
    parts = history.parts(store, key) if key else {}
    games: dict[str, GameResults] = {}
    for name, kind in GAMES.items():
        own = {
            part: seats
            for part in parts
            if part.game == name
            for seats in [_seats_of(person, part, profile)]
            if seats or not any(seat.own for seat in part.seats)
        }
        counted = [game for part, seats in own.items() if (game := _played(kind, part, parts[part], seats))]
        games[name] = {
            **_tally(counted),
            "left_out": sum(parts[part] for part in own) - sum(game.games for game in counted),
            "by_difficulty": _grouped(
                counted, lambda game: [game.part.level or OWN_SET], (*kind.difficulties, STANDARD)
            ),
            "by_company": _grouped(counted, lambda game: [game.company], (ALONE, *kind.bots, REMOTE, PEOPLE)),
            "by_mark": _grouped(counted, lambda game: game.part.marks, ()),
            "head_to_head": _grouped(counted, partial(_met, kind, profile), profile.people),
            "recent": _recent(store, key, counted) if key else [],
        }
    return {"games": games}


def _seats_of(person: str | None, part: Part, profile: Profile) -> tuple[int, ...]:
    names = {number: person_named(seat.name, profile) for number, seat in enumerate(part.seats, 1) if seat.own}
    return tuple(number for number, name in names.items() if (name and person_id(name)) == person)


def _played(kind: GameKind, part: Part, games: int, seats: tuple[int, ...]) -> _Played | None:
    """None unless these seats were one side, and their person played from the first move and was there at the end."""
    own = [part.seats[seat - 1] for seat in seats]
    if not part.from_the_start or len({seat.side for seat in own}) != 1 or any(seat.bot for seat in own):
        return None
    opponents = [seat for seat in part.seats if seat.side != own[0].side]
    # Opponents say more than partners.
    bots = {seat.bot for seat in opponents or part.seats if not seat.person}
    strongest = [bot for bot in (REMOTE, *kind.bots) if bot in bots][-1:]
    company = strongest[0] if strongest else ALONE if len(part.seats) == 1 else PEOPLE
    if not own[0].won:
        return _Played(part, games, seats, "lost", company)
    return _Played(part, games, seats, "drawn" if any(seat.won for seat in opponents) else "won", company)


def _met(kind: GameKind, profile: Profile, game: _Played) -> set[str]:
    """The others on the player's devices who were opponents in this game or, if it has none, partners."""
    side = game.part.seats[game.seats[0] - 1].side
    others = (
        seat
        for number, seat in enumerate(game.part.seats, 1)
        if seat.own and (number not in game.seats if kind.cooperative else seat.side != side)
    )
    return {name for seat in others if (name := person_named(seat.name, profile) or profile.name)}


def _tally(played: Sequence[_Played]) -> Tally:
    results = Counter[str]()
    for game in played:
        results[game.result] += game.games
    return {"games": results.total(), "won": results["won"], "drawn": results["drawn"]}


def _grouped(played: Sequence[_Played], names: Callable[[_Played], Iterable[str]], first: Iterable[str]) -> list[Group]:
    groups: dict[str, list[_Played]] = {}
    for game in played:
        for name in names(game):
            groups.setdefault(name, []).append(game)
    order = dict.fromkeys([*first, *sorted(groups)])
    return [{"name": name, **_tally(groups[name])} for name in order if name in groups]


def _recent(store: Store, key: Key, played: Sequence[_Played]) -> list[RecentGame]:
    # Several seats on one device are several people, whose errors say nothing about one of them.
    alone = {game.part: game for game in played if len(game.seats) == 1}
    most = min(RECENT_GAMES, sum(game.games for game in alone.values()))
    return [
        {
            "table": table,
            "ended": updated,
            "result": alone[part].result,
            "marks": list(part.marks),
            "review": None if reviewed is None else _errors(store, table, reviewed, updated, alone[part].seats[0]),
        }
        for table, updated, part, reviewed in history.latest(store, key, alone, most)
    ]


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
