"""Every public page, in the states that show other text.

Each scene plays on, and yields the addresses that are worth reading at that moment. An address that
is refused comes with its status.
"""

import sqlalchemy as sa

from qwixx.database.tables.tournaments import tournaments
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from tests.support.events import ANA, BEN, TABLE, Event, Ladder, totals, with_rows
from tests.support.seasons import Season

REASON = {"reason": "Agreed"}
# What the scenes' users type. Their other players have one letter for a name, which is no word.
TYPED = ("Ana", "Anna", "Ben", "Agreed", "Championship", "Dice Club", "Spring Open", "Tuesday club")
# A refusal quotes the parameter that was typed into the address.
TYPED += ("after_round:", "layout:", "other_id:")


def an_empty_server(organizer, admin):
    yield from ["/", "/tournaments", "/check", "/players?q=A", "/series"]
    yield from ["/leaderboards", "/leaderboards/wins", "/leaderboards/rating?minimum_games=2"]
    yield "/leaderboards/wins?from=2026-02-02&to=2026-01-01", 422
    yield "/leaderboards/best-score?layout=other", 422
    yield "/nowhere", 404
    event = Event(organizer)
    home = f"/tournaments/{event.id}"
    yield from ["/", home, f"{home}/projector", f"{home}/projector?show=standings"]
    yield from [f"{home}/projector?show=seating", f"{home}/rounds/1"]
    yield f"{home}?after_round=0", 422
    (ana,) = event.enter("Ana")
    yield from [f"{home}?name=Ana", f"/players/{ana}"]
    club = f"/organizers/{event.get().json['account_id']}"
    yield from [club, f"{club}?q=Z", f"{club}?year=2001", f"{club}?year=2001&q=Z"]


def a_day_with_cuts(organizer, admin):
    event = Event(organizer, scoring="placement", table_size=2, best_games=1, minimum_games=2)
    home, ids = f"/tournaments/{event.id}", {}
    for name in ("Ana", "Ben", *"CDEFG"):
        ids[name] = event.post("/entrants", {"name": name, "category": "Y"}).json["id"]

    def change(name, **entry):
        event.patch(f"/entrants/{ids[name]}", entry)

    def own_views(*names):
        return [f"{home}?player={ids[name]}" for name in names]

    seated = [["Ana", "Ben"], "CD", "EFG"]
    event.seat(1, tables=[[ids[name] for name in table] for table in seated])
    change("G", sits_out=[1])
    ids["H"], ids["I"] = event.enter("H", "I")
    yield from [*own_views("Ana", "G", "H"), f"{home}/projector", f"{home}?name=Anna"]
    yield f"{home}?name=Z"

    first = event.post("/results", TABLE).json
    event.scorekeeper().post(f"{event.url}/results", TABLE, expect=200)
    event.post("/results", totals(1, 1, Ana=70, Ben=83), expect="result_conflict")
    second = event.play(1, 2, C=83, D=70)
    event.correct(second, totals(1, 2, C=38, D=70) | {"ended_early": True})
    change("H", disqualified=True, **REASON)
    change("I", withdrawn_after=0)
    yield from [*own_views("Ana", "H", "I"), f"{home}?name=Ana&category=Y"]
    yield from [f"{home}/projector", f"{home}/rounds/1"]
    yield from [f"{home}/results/{each['id']}" for each in (first, second)]

    event.patch("", {"standings_hidden": True})
    yield from [home, f"{home}/rounds/1", f"{home}/projector"]
    yield f"{home}/results/{first['id']}", 403
    event.patch("", {"standings_hidden": False})

    event.play(1, 3, E=60, F=50)
    illegal = {"round": 2, "sheets": [ANA, with_rows(BEN, yellow=[12])], "ruling": REASON}
    ruled = event.post("/results", TABLE | illegal).json
    event.post("/adjustments", {"player_id": ids["F"], "amount": -1} | REASON)
    yield from [home, f"{home}/results/{ruled['id']}", f"{home}/projector?show=standings"]
    yield f"{home}/rounds/2"

    through = [ids[name] for name in ("Ana", "Ben", "D", "E")]
    event.post("/cuts", {"method": "manual", "player_ids": through, "override": REASON} | REASON)
    yield from own_views("C")
    event.play(3, 1, Ana=50, E=40)
    event.play(3, 2, D=50, Ben=30)
    event.post("/cuts", {"method": "table-winners", "scoring": "total-score"})
    event.play(4, 1, Ana=50, D=50)
    event.post("/close", {"override": REASON})
    yield from [*own_views("Ana", "E"), f"{home}?after_round=1", f"{home}/projector"]

    # A private name keeps the ruling's words back.
    organizer.post(f"/v1/players/{ids['Ben']}/erase")
    yield from [f"{home}/results/{ruled['id']}", f"/players/{ids['Ana']}"]


def a_tie_that_is_rolled_off(organizer, admin):
    event = Event(organizer)
    home, in_category = f"/tournaments/{event.id}", "?name=Ana&category=Y"
    for name in ("Ana", "Ben"):
        event.post("/entrants", {"name": name, "category": "Y"})
    event.enter(*(f"Z {number}" for number in range(13)))
    event.play(1, 1, Ana=50, Ben=50)
    yield from [f"{home}?name=Z", f"/players/{event.ids()['Ana']}"]
    event.post("/close", {"override": REASON})
    yield from [home, f"{home}?name=Ana", home + in_category, f"/players/{event.ids()['Ana']}"]
    event.post("/reopen", REASON)
    event.post("/roll-offs", {"player_ids": [event.ids()[name] for name in ("Ben", "Ana")]})
    yield home + in_category
    event.post("/close", {"override": REASON})
    yield from [home + in_category, f"/series/{Season(organizer).id}"]


def a_club_with_a_ladder(organizer, admin):
    ladder = Ladder(organizer, tie_breaks=["average_score", "share", "opponents_points"])
    home = f"/tournaments/{ladder.id}"
    ana, ben = ladder.enter("Ana", "Ben")
    yield from [home, f"{home}/games", f"{home}/projector?show=seating"]
    for score in range(45, 56):
        ladder.play(Ana=score, Ben=50)
    ladder.play(Ana=60, C=50)
    yield from [f"{home}?name=Ana", f"{home}/games", f"{home}/games/1", f"{home}/projector"]

    events = [Event(organizer, layout=layout, rules="official") for layout in ("longo", "other")]
    season = Season(organizer, best=1, tie_break="best-results")
    series = f"/series/{season.id}"
    yield series
    organizer.patch(season.url, {"tournament_ids": [event.id for event in events]})
    for event in events:
        result = event.play(1, 1, Ana=60, Ben=50)
        yield series
        event.post("/close")
    yield from [f"/tournaments/{events[1].id}/results/{result['id']}", series, "/series", "/"]
    yield from [f"/players/{ana}?against={ben}", f"/players/{ana}?show=events", "/players?limit=1"]
    yield f"/players/{ana}?against={ana}", 422

    account = ladder.get().json["account_id"]
    yield from [f"/leaderboards/{metric}" for metric in METRICS]
    yield f"/leaderboards/rating?provisional=true&account_id={account}&around={ana}"
    yield f"/leaderboards/wins?minimum_games=99&series_id={season.id}"
    yield from [f"/organizers/{account}", f"/organizers/{account}?metric=rating"]

    admin.patch(ladder.url, {"excluded": True} | REASON)
    with organizer.app.extensions["database"].writing() as db:
        db.execute(sa.update(tournaments).values(demo=True))
    yield from [home, f"{home}/projector"]


SCENES = (an_empty_server, a_day_with_cuts, a_tie_that_is_rolled_off, a_club_with_a_ladder)
