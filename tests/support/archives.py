"""A tournament with some of everything, and all that can be read of one."""

import json
import re

from tests.support.events import TABLE, Event, totals


def full_history(organizer):
    """Corrected, voided, confirmed and disputed; seated, adjusted, rolled off, cut and closed."""
    event = Event(organizer, scoring="placement", place_points=[[2.5, 0.1]], date="2026-03-14")
    desk = event.scorekeeper()
    event.post("/entrants", {"name": "Ana", "public_name": "A. K."})
    ben, cy, di, ed = event.enter("Ben", "Cy", "Di", "Ed")
    ana = event.ids()["Ana"]
    event.organizer.put(f"{event.url}/keep-apart", {"pairs": [[ana, cy]]})
    event.patch(f"/entrants/{ed}", {"sits_out": [1], "withdrawn_after": 2})
    event.seat(1, tables=[[ana, ben], [cy, di]])
    desk.post(f"{event.url}/results", TABLE)
    event.post("/results", TABLE, expect=200)
    second = event.play(1, 2, Cy=70, Di=83)
    desk.post(f"{event.url}/results", totals(1, 2, Cy=70, Di=38), expect="result_conflict")
    event.correct(second, totals(1, 2, Cy=70, Di=38))
    event.patch("/rounds/2", {"layout": "longo"})
    event.void(event.play(2, 1, Anna=5, Ed=6))
    event.play(2, 1, Ed=5, Ben=6)
    conflict = desk.post(f"{event.url}/results", totals(2, 1, Ed=5, Zed=6), expect=409).json
    event.post(f"/disputes/{conflict['dispute_id']}/dismiss", {"reason": "No such player"})
    event.post("/adjustments", {"player_id": ben, "amount": -0.3, "reason": "Late"})
    event.post("/roll-offs", {"player_ids": [cy, ana]})
    event.post("/cuts", {"size": 2, "override": {"reason": "Out of time"}})
    event.post("/results", TABLE | totals(3, 1, Ana=20, Cy=30) | {"ruling": {"reason": "Agreed"}})
    event.post("/close")
    return event


def opened(organizer, tournament_id):
    event = Event.__new__(Event)
    event.organizer, event.id = organizer, tournament_id
    event.url = f"/v1/tournaments/{tournament_id}"
    return event


def everything(event):
    """What its organizer can read of a tournament, with each id replaced by its turn to appear."""
    results = event.items("/results") + event.items("/results", void="true")
    lists = ("entrants", "standings", "rounds", "disputes", "adjustments", "cuts")
    audit = event.items("/audit")
    seen = {
        "tournament": event.get().json,
        **{name: event.items(f"/{name}") for name in lists},
        "seating": event.get("/rounds/1/seating", expect=(200, 404)).json.get("tables"),
        "versions": [event.items(f"/results/{each['id']}/versions") for each in results],
        "audit": [entry for entry in audit if entry["action"] != "tournament_restored"],
        "apart": sorted(map(len, event.get("/keep-apart").json["pairs"])),
    }
    turns = {}
    text = re.sub(
        "[a-z]_[0-9a-f]{20}",
        lambda id_: str(turns.setdefault(id_[0], len(turns))),
        json.dumps(seen),
    )
    return json.loads(text)
