"""What a player keeps beside games and sets. A change names only its own part, so devices never undo each other."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.people.talk import clean_name
from getaway.tables.domain.tokens import digest

MAX_PEOPLE = 40
MAX_PREFERENCES = 16 * 1024


@dataclass(frozen=True)
class Profile:
    """It is stored under these names: add fields with defaults, and never rename one."""

    name: str | None = None
    preferences: dict[str, Any] = field(default_factory=dict)
    people: tuple[str, ...] = ()
    """The others who play on these devices."""
    solved: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Puzzles, by game."""
    seen: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The puzzles whose solution was looked at."""


def person_id(name: str) -> str:
    return digest("person", name.casefold())


def rename(profile: Profile, name: str) -> Profile:
    """Taking the name of one of the people makes them the player."""
    name = clean_name(name)
    return forget_person(replace(profile, name=name), person_id(name))


def prefer(profile: Profile, changes: Mapping[str, Any]) -> Profile:
    preferences = {key: value for key, value in {**profile.preferences, **changes}.items() if value is not None}
    if len(json.dumps(preferences)) > max(MAX_PREFERENCES, len(json.dumps(profile.preferences))):
        raise Refusal(Reason.INVALID, f"preferences may take {MAX_PREFERENCES // 1024} KB", max=MAX_PREFERENCES)
    return replace(profile, preferences=preferences)


def remember_person(profile: Profile, name: str) -> Profile:
    changed = _with_people(profile, [clean_name(name)])
    if changed != profile and len(changed.people) > MAX_PEOPLE:
        raise Refusal(Reason.INVALID, f"at most {MAX_PEOPLE} people are remembered", max=MAX_PEOPLE)
    return changed


def forget_person(profile: Profile, person: str) -> Profile:
    return replace(profile, people=tuple(name for name in profile.people if person_id(name) != person))


def note_puzzles(profile: Profile, game: str, solved: Iterable[int], seen: Iterable[int]) -> Profile:
    return replace(profile, solved=_union(profile.solved, {game: solved}), seen=_union(profile.seen, {game: seen}))


def merged(joined: Profile, joining: Profile, met: bool) -> Profile:
    """Where both have a say, the one that is joined wins. Two names that have `met` at a table are two people."""
    both = Profile(
        name=joined.name or joining.name,
        preferences={**joining.preferences, **joined.preferences},
        solved=_union(joined.solved, joining.solved),
        seen=_union(joined.seen, joining.seen),
    )
    return _with_people(both, [*joined.people, *joining.people, *([joining.name] if met and joining.name else [])])


def _with_people(profile: Profile, names: Iterable[str]) -> Profile:
    people: dict[str, str] = {}
    for name in (*profile.people, *names):
        people.setdefault(person_id(name), name)
    people.pop(person_id(profile.name or ""), None)
    return replace(profile, people=tuple(people.values()))


def _union(one: Mapping[str, Iterable[int]], other: Mapping[str, Iterable[int]]) -> dict[str, tuple[int, ...]]:
    return {game: tuple(sorted({*one.get(game, ()), *other.get(game, ())})) for game in {**one, **other}}
