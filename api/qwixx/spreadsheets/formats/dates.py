"""Dates and times of play, as people type them and as spreadsheets store them."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from qwixx import languages
from qwixx.languages import gettext
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.grid import DateCell
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.formats.records import DateOrder

# How each month's name begins in English, German, Danish and Dutch.
_MONTHS = (
    *("jan|jän", "feb", "mar|mär|mae|mrz|mrt|maa", "apr", "ma[yij]|mei", "jun"),
    *("jul", "aug", "sep", "o[ck]t", "nov", "de[cz]"),
)
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[^\W\d]{3,9})"
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
_WEEKDAY = r"(?:(?:mo|ma|di|tu|ti|we|wo|mi|on|th|do|to|fr|vr|sa|za|lø|su|so|sø|zo)\w*[., ]+)?"
_FORMS = [
    re.compile(
        rf"{_WEEKDAY}(?:(?:den|d\.) )?{form}(?:(?:t|,? (?:um |at |kl\.? |om )?)(?P<time>.+))?"
    )
    for form in (
        r"(?P<year>[0-9]{4})[-./](?P<month>[0-9]{1,2})[-./](?P<day>[0-9]{1,2})",
        r"(?P<year>[0-9]{4})(?P<month>[0-9]{2})(?P<day>[0-9]{2})",
        rf"{_DAY}(?P<mark>[-./]) ?(?P<month>[0-9]{{1,2}})[-./] ?{_YEAR}",
        rf"{_DAY}[-./ ]*{_NAME}[-./, ]*{_YEAR}",
        rf"{_NAME}[. ]+{_DAY}[, ]+{_YEAR}",
    )
]
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?P<rest>[:.][0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr|uur)? ?(?P<zone>z|utc|[+-][0-9]{2}(?::?[0-9]{2})?)?"
)
# A date that has lost its format shows as the number of days since Excel's day 0.
_SERIAL = re.compile(r"[3-6][0-9]{4}(?:[.,][0-9]+)?")
_EXCEL_DAY_0 = dt.datetime(1899, 12, 30)  # noqa: DTZ001
YEARS = range(1970, 2200)
_LONGEST = 60


class WrittenDate(NamedTuple):
    """What a date means in either order of day and month. None where it is no date that way."""

    day_first: dt.date | None
    month_first: dt.date | None
    time: dt.time | None = None
    # Written like 05.01.2026, which nobody does with the month first.
    is_dotted: bool = False

    def day(self, asked: DateOrder | None, shown: DateOrder | None) -> dt.date:
        """Give the day that is meant, by the order asked for, or else its dots or other dates."""
        order = asked or ("day-first" if self.is_dotted else shown)
        if order is None and self.day_first != self.month_first:
            raise CellError(
                "ambiguous_date",
                gettext(
                    "This could be %(day)s or %(other_day)s, and no other date settles it. Import"
                    " again with %(option)s as %(day_first)s or %(month_first)s.",
                    day=_spelled(self.day_first),
                    other_day=_spelled(self.month_first),
                    option="date_order",
                    day_first="day-first",
                    month_first="month-first",
                ),
            )
        day = self.month_first if order == "month-first" else self.day_first
        if day is None:
            message = gettext(
                "The file's dates are read %(order)s, and that way this is no date.", order=order
            )
            raise CellError("invalid_date", message)
        return day


def order_shown_by(written: Iterable[WrittenDate]) -> DateOrder | None:
    """Find the order of day and month from the first date that can be read in only one."""
    for date in written:
        if not (date.day_first and date.month_first):
            return "day-first" if date.day_first else "month-first"
    return None


def read_date(reader: RowReader) -> WrittenDate | None:
    """Read a row's date. None if it is blank, or is reported."""
    cell = reader.cell("date")
    if isinstance(cell, DateCell):
        return reader.parse("date", cell.shown, written_date)
    return reader.read("date", written_date)


def read_time(reader: RowReader) -> dt.time | None:
    """Read a row's time of day. None if it is blank, or is reported."""
    cell = reader.cell("time")
    if isinstance(cell, DateCell):
        return reader.parse("time", cell.shown.rpartition("T")[2], _time)
    return reader.read("time", _time)


@lru_cache(maxsize=16)  # row after row has the same
def written_date(text: str) -> WrittenDate:
    plain = " ".join(text[:_LONGEST].removeprefix("'").lower().split())
    with suppress(ValueError):
        date = _date(plain)
        if (day := date.day_first or date.month_first) and day.year in YEARS:
            return date
    message = gettext(
        "%(text)s is not a date. Write it with its year, as in 2026-01-05.", text=quoted(text)
    )
    raise CellError("invalid_date", message)


def _date(text: str) -> WrittenDate:
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 24 * 60 * 60)
        text = (_EXCEL_DAY_0 + dt.timedelta(seconds=seconds)).isoformat(" ")
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match is None:
        raise ValueError(text)
    year = int(match["year"]) + (2000 if len(match["year"]) == 2 else 0)
    month, day = _month(match["month"]), int(match["day"])
    mark = match.groupdict().get("mark")
    as_written = _existing(year, month, day)
    time = _time(match["time"]) if match["time"] else None
    # A spreadsheet stores a bare date as midnight.
    time = None if time == dt.time.min else time
    return WrittenDate(
        as_written, _existing(year, day, month) if mark else as_written, time, mark == "."
    )


def _month(text: str) -> int:
    named = (number for number, name in enumerate(_MONTHS, 1) if re.match(name, text))
    return next(named, None) or int(text)


def _existing(year: int, month: int, day: int) -> dt.date | None:
    with suppress(ValueError):
        return dt.date(year, month, day)
    return None


def _time(text: str) -> dt.time:
    if match := _TIME.fullmatch(" ".join(text[:_LONGEST].lower().split())):
        hour = int(match["hour"])
        if match["half"]:
            hour = hour % 12 + (12 if match["half"] == "p" else 0)
        zone = "Z" if match["zone"] in ("z", "utc") else match["zone"] or ""
        with suppress(ValueError):
            return dt.time.fromisoformat(f"{hour:02}:{match['rest'][1:]}{zone}")
    raise CellError(
        "invalid_date", gettext("%(text)s is not a time of day, such as 19:30.", text=quoted(text))
    )


def _spelled(day: dt.date | None) -> str:
    return languages.day(day) if day else ""
