"""A series that other organizers join, in few words."""

from tests.support.events import Event


class Season:
    """A new series. Its methods act as its owner, except where a guest joins."""

    def __init__(self, owner, **settings):
        self.owner = owner
        self.id = owner.post("/v1/series", {"name": "Championship"} | settings).json["id"]
        self.url = f"/v1/series/{self.id}"

    def invite(self, **terms):
        return self.owner.post(f"{self.url}/invitations", terms or None, expect=201).json["secret"]

    def admit(self, *events):
        invitation = self.invite(uses=len(events))
        for event in events:
            event.post("/series", {"invitation": invitation}, expect=201)

    def send_on(self, final, top, *, dry_run=False, expect=200, **order):
        body = {"series_id": self.id, "top": top} | order
        query = {"dry_run": "true"} if dry_run else {}
        return final.post("/qualifiers", body, query_string=query, expect=expect).json


def qualifier(organizer, day, scores, *, public_names=None, **settings):
    """A closed tournament of one game."""
    event = Event(organizer, name=f"Day {day}", date=f"2026-05-{day:02}", **settings)
    for name, public_name in (public_names or {}).items():
        event.post("/entrants", {"name": name, "public_name": public_name})
    event.play(1, 1, **scores)
    event.post("/close")
    return event


def statuses(report):
    """For each qualifier, its players' names with what becomes of them."""
    return [
        {each["player"]["name"]: each["status"] for each in event["players"]}
        for event in report["tournaments"]
    ]
