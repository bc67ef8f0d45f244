"""Dates as people type them and as spreadsheets store them."""

import datetime as dt

import pytest

from qwixx.spreadsheets.formats import read_results
from tests.support.files import classic, faults

DAY = dt.date(2026, 3, 14)


def read(*dates, order=None):
    rows = [f"{date}\t70\t60" for date in dates]
    data = "\n".join(["Date\tAna\tBen", *rows]).encode()
    return read_results(data, classic, ladder=True, date_order=order)


def days(*dates, order=None):
    outcome = read(*dates, order=order)
    assert outcome.problems == ()
    return [table.played_at for table in outcome.tables]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "2026-03-14 00:00:00", "46095", "'2026-03-14"),
        *("14.03.2026", "14.3.26", "14. 3. 2026", "14/03/2026", "3/14/26", "14-03-2026"),
        *("14 March 2026", "14-Mar-26", "March 14th, 2026", "Saturday, March 14, 2026"),
        *("14. März 2026", "Sa, 14.03.2026", "lørdag den 14. marts 2026", "za 14 mrt. 2026"),
        "3/14/2026 12:00 AM",
    ],
)
def test_each_way_to_write_a_day(text):
    assert days(text) == [DAY]


@pytest.mark.parametrize(
    "text",
    ["2026-03-14T19:30", "14.03.2026 19.30 Uhr", "3/14/2026 7:30:00 PM", "46095,8125"],
)
def test_each_way_to_write_a_time(text):
    assert days(text) == [dt.datetime.combine(DAY, dt.time(19, 30))]


def test_a_time_may_name_its_offset():
    assert days("2026-03-14T19:30:00+01:00") == [dt.datetime(2026, 3, 14, 18, 30, tzinfo=dt.UTC)]


@pytest.mark.parametrize(
    "text", ["14 March", "14.3.", "31.02.2026", "Monday", "3", "2026", "1.1.1026", "14.3.26 25:00"]
)
def test_what_is_no_whole_date_is_refused_once(text):
    assert faults(read(text, "")) == [("invalid_date", "A2")]


def test_where_day_and_month_cannot_be_told_apart_the_option_is_named_once():
    outcome = read("05/01/2026", "06/01/2026")
    assert faults(outcome) == [("ambiguous_date", "A2")]
    assert "5 January 2026 or 1 May 2026" in outcome.problems[0].message
    assert "date_order" in outcome.problems[0].message


def test_the_order_comes_from_the_option_or_else_from_the_other_dates():
    january, may = dt.date(2026, 1, 5), dt.date(2026, 5, 1)
    assert days("05/01/2026", order="day-first") == [january]
    assert days("05/01/2026", order="month-first") == [may]
    assert days("05/01/2026", "14/03/2026") == [january, DAY]
    assert days("05/01/2026", "03/14/2026") == [may, DAY]
    assert days("05.01.2026") == [january]
    assert days("2026-01-05", order="month-first") == [january]


def test_a_file_has_one_order():
    assert faults(read("14/03/2026", "03/15/2026")) == [("invalid_date", "A3")]
    assert faults(read("14/03/2026", order="month-first")) == [("invalid_date", "A2")]
