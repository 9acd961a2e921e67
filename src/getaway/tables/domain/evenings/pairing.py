"""Who sits with whom in a round, and in which seat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

Party = Sequence[str | None]
"""Those at one table, by seat. None is a bot."""

SHUFFLED_PEOPLE = 200
"""The search starts anew until it has shuffled so many, since only small groups get stuck in a poor seating."""


def seat(people: Sequence[str], size: int, earlier: Iterable[Party], rng: Random) -> list[Party]:
    """Seat everyone at tables of `size`, with as few bots as that takes, spread over the tables.

    People meet those whom they have met least in the `earlier` rounds, where all bots count as one acquaintance. Then
    each gets the seat that they have had least.
    """
    past = _Past(earlier)
    best, least = [], None
    for _ in range(max(SHUFFLED_PEOPLE // len(people), 1)):
        parties = _at_random(people, size, rng)
        _untangle(parties, past)
        repeats = sum(map(past.repeats, parties))
        if least is None or repeats < least:
            best, least = parties, repeats
        if not least:
            break
    return [min(permutations(party), key=past.same_seats) for party in best]


class _Past:
    def __init__(self, parties: Iterable[Party]) -> None:
        self._met: defaultdict[str | None, Counter[str | None]] = defaultdict(Counter)
        self._sat: Counter[tuple[str, int]] = Counter()
        for party in parties:
            for one, other in permutations(party, 2):
                self._met[one][other] += 1
            self._sat.update((person, number) for number, person in enumerate(party) if person)

    def cost(self, person: str | None, party: Party, instead_of: int) -> int:
        """Of seating a person in one of a party's places. Squared, so a third meeting is worse than two second ones."""
        met = self._met[person]
        return sum(met.get(other, 0) ** 2 for at, other in enumerate(party) if at != instead_of)

    def repeats(self, party: Party) -> int:
        return sum(self.cost(person, party, at) for at, person in enumerate(party))

    def same_seats(self, party: Party) -> int:
        return sum(self._sat.get((person, number), 0) for number, person in enumerate(party) if person)


def _at_random(people: Sequence[str], size: int, rng: Random) -> list[list[str | None]]:
    bots = -len(people) % size
    places = [*rng.sample(people, len(people)), *[None] * bots]
    tables = len(places) // size
    return [places[table::tables] for table in range(tables)]


def _untangle(parties: list[list[str | None]], past: _Past) -> None:
    """Swap people between tables for as long as that makes for fewer repeats."""
    places = [(party, at) for party in parties for at, person in enumerate(party) if person]
    improved = True
    while improved:
        improved = False
        for party, at in places:
            if not (cost := past.cost(party[at], party, at)):
                continue
            for others, there in places:
                if others is party:
                    continue
                now = cost + past.cost(others[there], others, there)
                if past.cost(party[at], others, there) + past.cost(others[there], party, at) < now:
                    party[at], others[there] = others[there], party[at]
                    improved = True
                    break
