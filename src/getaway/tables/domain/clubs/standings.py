"""A club's standings, counted from the outcomes of its games and from nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from getaway.core.protocol import GameKind
from getaway.messages import Message
from getaway.registry import GAMES
from getaway.tables.domain import clock
from getaway.tables.domain.clubs import rated, ratings
from getaway.tables.domain.clubs.model import Club, Member
from getaway.tables.domain.outcomes import Outcome, SeatOutcome

OWN_SET = "own_set"
SETTLED_AFTER = 5
"""So many games make a rating worth reading."""

Item = TypeVar("Item")


class Standing(Message):
    place: int
    """Equals share one."""
    member: str
    name: str
    games: int
    won: int
    drawn: int
    """Shared wins."""
    rating: int | None
    """Null in a game without opponents."""
    provisional: bool
    """The rating comes from fewer than five games."""
    wins: dict[str, int]
    """By each of `levels`."""


class GameStandings(Message):
    rated: bool
    """Places go by rating; else by wins, those at the hardest level first."""
    levels: list[str]
    """Of a game without ratings: its difficulties, hardest first, and any other sets that were played."""
    games: int
    left_out: int
    """The finished games that do not count."""
    rows: list[Standing]
    """The members who have a game that counts, best first."""


class Standings(Message):
    month: str | None
    """As YYYY-MM. Null for all time."""
    months: list[str]
    """The present one and those with games, latest first."""
    games: dict[str, GameStandings]


def of(club: Club, outcomes: Sequence[Outcome], month: str | None) -> Standings:
    """`outcomes` are all the club's, in the order in which they ended. In a month, everyone starts afresh."""
    months = [clock.month_of(outcome.ended) for outcome in outcomes]
    chosen = [outcome for outcome, its in zip(outcomes, months, strict=True) if month in (None, its)]
    return {
        "month": month,
        "months": sorted({clock.month_of(), *months}, reverse=True),
        "games": {
            name: _of_game(club, kind, [outcome for outcome in chosen if outcome.game == name])
            for name, kind in GAMES.items()
        },
    }


def placed(items: Sequence[Item], merits: Sequence[Any]) -> Iterator[tuple[int, Item]]:
    """The greatest merit first, each with its place: 1, 2, 2, 4."""
    places: dict[Any, int] = {}
    for number, (merit, item) in enumerate(sorted(zip(merits, items, strict=True), key=lambda x: x[0], reverse=True)):
        yield places.setdefault(merit, number + 1), item


def _of_game(club: Club, kind: GameKind, outcomes: Sequence[Outcome]) -> GameStandings:
    ids: dict[str | None, str] = dict(club.aliases)
    games = [_with_ids(outcome, ids) for outcome in outcomes]
    counted = [game for game in games if not rated.obstacles(kind, game.marks, game.seats)]
    results: dict[str, list[tuple[str, str]]] = defaultdict(list)
    skills: dict[str, ratings.Skill] = {}
    for game in counted:
        shared = len({seat.side for seat in game.seats if seat.won}) > 1
        for member_id, won in {seat.club_member: seat.won for seat in game.seats if seat.club_member}.items():
            results[member_id].append(("lost" if not won else "drawn" if shared else "won", game.level or OWN_SET))
        if not kind.cooperative:
            skills |= ratings.after_game(skills, *_sides_and_places(game.seats))
    played = sorted({game.level or OWN_SET for game in counted})
    levels = [*dict.fromkeys([*reversed(list(kind.difficulties)), *played])] if kind.cooperative else []
    members = sorted((member for member in club.members if member.id in results), key=lambda one: one.name.casefold())
    rows = [_row(member, results[member.id], skills.get(member.id), levels) for member in members]
    merits = [(row["rating"], *row["wins"].values()) for row in rows]
    return {
        "rated": not kind.cooperative,
        "levels": levels,
        "games": len(counted),
        "left_out": len(games) - len(counted),
        "rows": [{**row, "place": place} for place, row in placed(rows, merits)],
    }


def _with_ids(outcome: Outcome, ids: dict[str | None, str]) -> Outcome:
    if not any(seat.club_member in ids for seat in outcome.seats):
        return outcome
    seats = (seat._replace(club_member=ids.get(seat.club_member, seat.club_member)) for seat in outcome.seats)
    return outcome._replace(seats=tuple(seats))


def _sides_and_places(seats: Sequence[SeatOutcome]) -> tuple[list[list[str]], list[int]]:
    """Winners share the first place, and whoever resigned has the last. A stand-in's game counts for its person."""
    sides: dict[int, list[str]] = defaultdict(list)
    merits = {}
    for seat in seats:
        sides[seat.side].append(seat.club_member or f"bot {seat.bot}")
        merits[seat.side] = (seat.won, not seat.resigned, 0 if seat.won else seat.score or 0)
    places = {side: place for place, side in placed(list(merits), list(merits.values()))}
    return list(sides.values()), [places[side] for side in sides]


def _row(member: Member, results: list[tuple[str, str]], skill: ratings.Skill | None, levels: list[str]) -> Standing:
    counts, at_level = Counter(result for result, _ in results), Counter(results)
    return {
        "place": 0,
        "member": member.id,
        "name": member.name,
        "games": len(results),
        "won": counts["won"],
        "drawn": counts["drawn"],
        "rating": skill.rating if skill else None,
        "provisional": skill is not None and len(results) < SETTLED_AFTER,
        "wins": {level: at_level["won", level] for level in levels},
    }
