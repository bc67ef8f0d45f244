"""Sending files to a tournament."""

import sqlalchemy as sa

from qwixx.store.tables import metadata

TOTALS = "round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n"
# The same game as TABLE in events.py.
NUMBERS = (
    "round,table,player,red,yellow,green,blue,penalties,total\n"
    "1,1,Ana,2 3 6 8,3 5 8,11 10 8 7 6 3 2,12 10 9 8 7 5 3,2,70\n"
    "1,1,Ben,3 4 6 7 9 12,2 5 6,11 9 8,10 7,1,38\n"
)


def upload(event, content, *, media_type="text/csv", expect=range(200, 202), **query):
    options = {"content_type": media_type, "query_string": query, "expect": expect}
    return event.post("/imports", data=content, **options).json


def problems(refusal):
    return [(each["code"], each["row"], each["column"]) for each in refusal["problems"]]


def state(database):
    """Every row of every table."""
    with database.reading() as db:
        return {
            name: sorted(map(repr, db.execute(sa.select(table))))
            for name, table in metadata.tables.items()
        }
