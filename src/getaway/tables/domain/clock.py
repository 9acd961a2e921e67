"""The server's day."""

from datetime import UTC, date, datetime, time, timedelta


def today() -> date:
    """In the server's own time zone, so that at home the game changes at midnight."""
    return datetime.now().astimezone().date()


def month_of(moment: datetime | None = None) -> str:
    """As YYYY-MM, of that moment or of today."""
    return (moment.astimezone() if moment else today()).strftime("%Y-%m")


def end_of(day: date) -> datetime:
    """The first moment of the next day, also where the clocks skip or repeat midnight."""
    midnight = datetime.combine(day + timedelta(days=1), time())
    # By way of the timestamp: astimezone() alone would put a skipped midnight an hour back, into the day itself.
    return datetime.fromtimestamp(midnight.timestamp(), UTC).astimezone()
