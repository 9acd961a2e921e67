"""When a day ends, where the clocks change at midnight."""

import time
from datetime import date

import pytest

from getaway.tables.domain import clock


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("name", "day", "end"),
    [
        ("America/Santiago", "2027-09-04", "2027-09-05T01:00:00-03:00"),  # Midnight is skipped.
        ("America/Havana", "2025-03-08", "2025-03-09T01:00:00-04:00"),
        ("Asia/Beirut", "2025-03-29", "2025-03-30T01:00:00+03:00"),
        ("America/Havana", "2025-11-01", "2025-11-02T00:00:00-04:00"),  # Midnight comes twice.
        ("Atlantic/Azores", "2025-10-25", "2025-10-26T00:00:00+00:00"),
        ("America/Santiago", "2025-04-05", "2025-04-06T00:00:00-04:00"),  # The hour before it comes twice.
        ("America/Nuuk", "2025-03-29", "2025-03-30T00:00:00-01:00"),  # The hour before it is skipped.
        ("Pacific/Apia", "2011-12-29", "2011-12-31T00:00:00+14:00"),  # The whole next day is skipped.
        ("Europe/Berlin", "2025-03-30", "2025-03-31T00:00:00+02:00"),
    ],
)
def test_a_day_ends_at_the_first_moment_of_the_next(zone, name, day, end):
    zone(name)
    assert clock.end_of(date.fromisoformat(day)).isoformat() == end
