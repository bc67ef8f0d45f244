"""Reading an organizer. One who has nothing public is treated like one who does not exist."""

from collections import Counter

from qwixx import limits
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.leaderboards.organizers import queries
from qwixx.leaderboards.organizers.model import Organizer, OrganizerName, OrganizerYear
from qwixx.problems import NotFound


def name(db: Connection, account_id: str) -> OrganizerName:
    found = queries.name_if_public(db, account_id)
    if found is None:
        raise NotFound(gettext("There is no organizer %(id)s.", id=account_id))
    return found


def read(db: Connection, account_id: str) -> Organizer:
    """Read an organizer, with the years and layouts that their leaderboards can be asked for."""
    found = name(db, account_id)
    sheets: dict[int, Counter[str]] = {
        day.year: Counter() for day in queries.tournament_dates(db, account_id)
    }
    for day, layout, count in queries.sheets_by_day(db, account_id):
        sheets.setdefault(day.year, Counter())[layout] += count
    years = [OrganizerYear(y, _most_played(sheets[y])) for y in sorted(sheets, reverse=True)]
    layouts = _most_played(sum(sheets.values(), Counter()))
    seasons = queries.public_series(db, account_id, limits.PAGE_SIZE)
    return Organizer(found.id, found.name, years, layouts, seasons)


def _most_played(sheets: Counter[str]) -> list[str]:
    return sorted(sheets, key=lambda layout: (-sheets[layout], layout))
