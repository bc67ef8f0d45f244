"""What a file's date, with or without a time, means in a ladder's time zone."""

import datetime as dt
from zoneinfo import ZoneInfo

from qwixx.database.tables.base import now
from qwixx.tournaments.model import TournamentSettings

_NOON = dt.time(12)


def moment_of(ladder: TournamentSettings, written: dt.date | None) -> dt.datetime | None:
    """Give the time of play. A bare date stands for noon, or for now if it is not yet noon today.

    Games of one moment count in the order of their numbers.
    """
    if written is None:
        return None
    zone = ZoneInfo(ladder.time_zone)
    if isinstance(written, dt.datetime):
        return written.replace(tzinfo=written.tzinfo or zone).astimezone(dt.UTC)
    noon, present = dt.datetime.combine(written, _NOON, zone).astimezone(dt.UTC), now()
    return min(noon, present) if ladder.day_of(present) == written else noon


def day_of(ladder: TournamentSettings, written: dt.date | None) -> dt.date | None:
    return ladder.day_of(moment_of(ladder, written)) if written else None


def span_of(
    ladder: TournamentSettings, first: dt.date, last: dt.date
) -> tuple[dt.datetime, dt.datetime]:
    """Give the first moment of one day, and the last of another."""
    zone = ZoneInfo(ladder.time_zone)
    start = dt.datetime.combine(first, dt.time.min, zone)
    end = dt.datetime.combine(last, dt.time.max, zone)
    return start.astimezone(dt.UTC), end.astimezone(dt.UTC)


def agrees(ladder: TournamentSettings, written: dt.date | None, stored: dt.datetime | None) -> bool:
    """Tell whether a game of the same day has the written time, if there is one, to the minute."""
    moment = moment_of(ladder, written) if isinstance(written, dt.datetime) else None
    return not (moment and stored) or abs(moment - stored) < dt.timedelta(minutes=1)
