"""An organizer's tournaments in which everything confidential is a word or number easy to spot."""

import re
from dataclasses import dataclass
from functools import cached_property

from tests.support.events import Event, totals

# Each is in one kind of place only, so that finding it tells what got out.
MARKS = {
    "full name": "Zqfull",
    "former name": "Zqformer",
    "merged-away name": "Zqmerged",
    "ruling": "Zqruling",
    "reason": "Zqreason",
    "key name": "Zqkey",
    "voided score": "173",
    "disputed score": "179",
    "full name in a finished tournament": "Zqfinalist",
    "ruling in a finished tournament": "Zqverdict",
    "full name in a hidden tournament": "Zqhidden",
    "ruling in a hidden tournament": "Zqunseen",
    "hidden score": "187",
    "name in a private tournament": "Zqprivate",
    "ruling in a private tournament": "Zqindoors",
    "private score": "193",
    "private tournament's name": "Zqparty",
    "private series' name": "Zqseason",
    "qualifier's name": "Zqheat",
    "full name of a qualifier's winner": "Zqwinner",
    "score in a qualifier": "197",
}
_PATTERNS = {
    kind: re.compile(rf"(?<![\w.-]){mark}(?!\w|\.\d*[1-9])" if mark.isdigit() else mark.lower())
    for kind, mark in MARKS.items()
}


def marks_in(text):
    """The kinds of mark in the text, each with the words around it."""
    text = text.lower()
    return {
        kind: text[max(0, found.start() - 60) : found.end() + 60]
        for kind, pattern in _PATTERNS.items()
        if MARKS[kind].lower() in text and (found := pattern.search(text))
    }


@dataclass
class Place:
    """A tournament, and a value for each part that a path to it or to its players can have."""

    event: Event
    parts: dict


def plain_place(organizer, **settings):
    """A tournament without marks, in which Ana and Ben have played a round."""
    event = Event(organizer, **settings)
    result = event.play(1, 1, Ana=30, Ben=30)
    ana, ben = (player["id"] for player in result["players"])
    parts = {"tournament_id": event.id, "result_id": result["id"], "first_result": result["id"]}
    return Place(event, parts | {"player_id": ben, "other_id": ana})


class Marked:
    """`places` are the organizer's tournaments, and `ids` all that an outsider might try."""

    def __init__(self, organizer):
        self.organizer = organizer
        self.child, merged = self._child_with_a_past()
        finished = self._tournament(
            "full name in a finished tournament", "ruling in a finished tournament", 55
        )
        hidden = self._tournament(
            "full name in a hidden tournament",
            "ruling in a hidden tournament",
            int(MARKS["hidden score"]),
            standings_hidden=True,
        )
        private = self._tournament(
            "name in a private tournament",
            "ruling in a private tournament",
            int(MARKS["private score"]),
            visibility="private",
            name=MARKS["private tournament's name"],
        )
        for place in (finished, hidden, private):
            place.event.post("/cuts", {"size": 2, "override": {"reason": MARKS["reason"]}})
        for place in (finished, private):
            place.event.post("/close")
        self.places = [self.public_place(), finished, hidden, private]
        self.places[0].parts |= {"player_id": self.child, "other_id": merged}
        self._add_series(finished, name="Winter League")
        self._add_series(private, name=MARKS["private series' name"], visibility="private")
        self.places[0].parts["account_id"] = organizer.get("/v1/me").json["account"]["id"]
        self.ids = [
            *dict.fromkeys(
                value
                for place in self.places
                for name, value in place.parts.items()
                if name.endswith("_id")
            ),
        ]

    def public_place(self, *, standings_hidden=False):
        """Another running public tournament, with the child in it."""
        place = plain_place(self.organizer, standings_hidden=standings_hidden)
        place.event.post("/entrants", {"player_id": self.child})
        (friend,) = place.event.enter("Cy")
        score = int(MARKS["hidden score"]) if standings_hidden else 44
        place.parts |= self._history(place.event, self.child, friend, "ruling", score, table=2)
        return place

    @cached_property
    def qualifier(self):
        """A private, closed tournament in which the child came second. It joins `places`."""
        event = Event(self.organizer, name=MARKS["qualifier's name"], visibility="private")
        name = MARKS["full name of a qualifier's winner"]
        winner = event.post("/entrants", {"name": name, "public_name": "Kid 9"}).json["id"]
        parts = {"tournament_id": event.id, "player_id": winner, "other_id": self.child}
        event.post("/entrants", {"player_id": self.child})
        score = int(MARKS["score in a qualifier"])
        parts |= self._history(event, winner, self.child, "ruling", score)
        event.post("/close")
        self.places.append(Place(event, parts))
        return event

    def _child_with_a_past(self):
        event = Event(self.organizer)
        entry = {"name": f"Mia {MARKS['former name']}", "public_name": "Kid 1"}
        child = event.post("/entrants", entry).json["id"]
        self.organizer.patch(f"/v1/players/{child}", {"name": f"Mia {MARKS['full name']}"})
        entry = {"name": f"Mia {MARKS['merged-away name']}", "public_name": "Kid 2"}
        double = event.post("/entrants", entry).json["id"]
        self.organizer.post(f"/v1/players/{double}/merge", {"into": child})
        return child, double

    def _tournament(self, name_mark, ruling_mark, score, **settings):
        event = Event(self.organizer, **settings)
        entry = {"name": f"Mia {MARKS[name_mark]}"}
        if settings.get("visibility") != "private":
            entry["public_name"] = f"Kid {score % 10}"
        player = event.post("/entrants", entry).json["id"]
        # Di's page is public, and must leave out the games that are not.
        (rival,) = event.enter("Di")
        parts = {"tournament_id": event.id, "player_id": player, "other_id": rival}
        return Place(event, parts | self._history(event, player, rival, ruling_mark, score))

    def _history(self, event, player, rival, ruling_mark, score, table=1):
        """A game that was voided, posted anew, corrected with a ruling and disputed."""

        def game(total):
            sheets = [{"player_id": player, "total": total}, {"player_id": rival, "total": 9}]
            return totals(1, table) | {"sheets": sheets}

        reason = {"reason": MARKS["reason"]}
        key = event.post("/keys", {"name": MARKS["key name"]}).json
        desk = self.organizer.with_key(key["secret"])
        void = event.post("/results", game(int(MARKS["voided score"]))).json
        event.delete(f"/results/{void['id']}", query_string=reason, headers={"If-Match": "*"})
        result = desk.post(f"{event.url}/results", game(10)).json
        event.correct(result, game(score) | reason | {"ruling": {"reason": MARKS[ruling_mark]}})
        dispute = desk.post(f"{event.url}/results", game(int(MARKS["disputed score"])), expect=409)
        adjustment = event.post("/adjustments", {"player_id": player, "amount": -2} | reason)
        return {
            "result_id": result["id"],
            "void_result_id": void["id"],
            "dispute_id": dispute.json["dispute_id"],
            "adjustment_id": adjustment.json["id"],
            "key_id": key["id"],
        }

    def _add_series(self, place, **settings):
        every = {"tournament_ids": [each.event.id for each in self.places]}
        series_id = self.organizer.post("/v1/series", settings | every).json["id"]
        invitation = self.organizer.post(f"/v1/series/{series_id}/invitations").json
        place.parts |= {"series_id": series_id, "invitation_id": invitation["id"]}
