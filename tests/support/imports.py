"""Sending files to a tournament."""

import json
from pathlib import Path

import sqlalchemy as sa

from qwixx.database.tables.base import metadata
from tests.support.events import ANA, BEN, TABLE, Event, totals, with_rows

GAMES = Path(__file__).parents[1] / "data" / "games"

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


def export(*plays, names=("Ana", "Ben")):
    """Each play is a day of March 2024 and the players' scores."""
    return json.dumps(
        {
            "games": [{"id": 1, "bggId": 131260}],
            "players": [{"id": id_, "name": name} for id_, name in enumerate(names)],
            "plays": [
                {
                    "uuid": f"play-{day}",
                    "gameRefId": 1,
                    "playDate": f"2024-03-{day:02} 20:00:00",
                    "playerScores": [
                        {"playerRefId": id_, "score": str(score)}
                        for id_, score in enumerate(scores)
                    ],
                }
                for day, *scores in plays
            ],
        }
    )


def problems(refusal):
    return [(each["code"], each["row"], each["column"]) for each in refusal["problems"]]


def state(database):
    """Every row of every table."""
    with database.reading() as db:
        return {
            name: sorted(map(repr, db.execute(sa.select(table))))
            for name, table in metadata.tables.items()
        }


def standings(event):
    """The standings, with names in place of this instance's ids."""
    return [row | {"player": row["player"]["name"]} for row in event.items("/standings")]


def eventful_day(organizer):
    """A tournament with every kind of evidence and layout, a ruling, and two players named Ana."""
    event = Event(organizer, scoring="placement", date="2026-03-14")
    event.post("/results", TABLE)
    illegal = [with_rows(ANA, red=[2, 12]) | {"claimed": {"total": 1}}, BEN]
    event.post("/results", TABLE | {"round": 2, "sheets": illegal, "ruling": {"reason": "Agreed"}})
    tallies = [
        {"player": "Ana", "counts": {"red": 3, "blue": 1}},
        {"player": "Ben", "points": {"red": 3, "green": 10}, "penalties": 1},
        {"player": "=Cy", "rows": {}, "penalties": 2},
    ]
    event.post("/results", {"round": 3, "table": 2, "sheets": tallies, "ended_early": True})
    for round_, layout in enumerate(("longo", "big-points", "mixx-a"), 4):
        event.patch(f"/rounds/{round_}", {"layout": layout})
        game = json.loads((GAMES / f"{layout}.json").read_text())["game"]
        event.post("/results", {"round": round_, "table": 1, "game": game})
    event.patch("/rounds/7", {"layout": "other"})
    other_ana = event.post("/entrants", {"name": "Ana", "namesake": True}).json["id"]
    result = totals(7, 1, Ben=500)
    result["sheets"].append({"player_id": other_ana, "total": -77})
    event.post("/results", result)
    return event
