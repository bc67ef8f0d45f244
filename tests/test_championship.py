"""A federation's season with three organizers, from invitation to trophy, without an admin."""

from tests.support.archives import opened
from tests.support.events import Event
from tests.support.seasons import Season, statuses


def test_a_season_from_invitation_to_trophy(sign_up, public):
    federation, shop, library = map(sign_up, ("Federation", "Corner Shop", "Library"))
    season = Season(federation, points=[10, 6, 4, 2], tie_break="best-results")
    spring = Event(shop, name="Spring", date="2026-03-01")
    summer = Event(shop, name="Summer", date="2026-06-01")
    youth = Event(library, name="Youth day", date="2026-04-01", visibility="private")
    for event in (spring, summer, youth):
        event.post("/series", {"invitation": season.invite()}, expect=201)
    final = Event(federation, name="Final", date="2026-09-01", rounds=1, table_size=3)

    spring.play(1, 1, Ana=80, Ben=70, Cy=60, Di=50)
    spring.post("/close")
    youth.post("/entrants", {"name": "Mia Holm", "public_name": "Kid 1"})
    youth.play(1, 1, **{"Mia Holm": 75, "Noa": 60, "Ole": 60})
    youth.post("/close")
    assert statuses(season.send_on(final, 2)) == [
        {"Ana": "new", "Ben": "new"},
        {"Kid 1": "new", "Noa": "tied", "Ole": "tied"},
        {},
    ]

    youth.post("/reopen", {"reason": "The tie is rolled off"})
    youth.post("/roll-offs", {"player_ids": [youth.ids()[name] for name in ("Ole", "Noa")]})
    youth.post("/close")
    summer.play(1, 1, Di=90, Ana=85, Cy=40, Ben=30)
    summer.post("/close")
    assert statuses(season.send_on(final, 2)) == [
        {"Ana": "entered", "Ben": "entered"},
        {"Kid 1": "entered", "Ole": "new"},
        {"Di": "new", "Ana": "qualified_elsewhere", "Cy": "new"},
    ]
    ids = final.ids()
    assert ids == spring.ids() | {name: youth.ids()[name] for name in ("Mia Holm", "Ole")}

    final.organizer = final.director("Dora")
    final.patch("", {"entries_closed": True})
    final.play(1, 1, Ana=100, Ben=95, Cy=90)
    final.play(1, 2, **{"Mia Holm": 80, "Ole": 60, "Di": 50})
    # Mia won her table, so she goes on although Cy scored more.
    final.post("/cuts", {"method": "table-winners", "size": 3})
    final.play(2, 1, **{"Mia Holm": 88, "Ana": 70, "Ben": 65})
    final.post("/close")
    federation.patch(season.url, {"tournament_ids": [final.id]})

    podium = [row["player"]["name"] for row in public.items(f"{final.url}/standings")[:3]]
    assert podium == ["Kid 1", "Ana", "Ben"]
    assert public.get(f"/v1/players/{ids['Mia Holm']}").json["name"] == "Kid 1"
    assert len(public.items(f"/v1/players/{ids['Ana']}/events")) == 3
    # The library's private day counts for the federation, but not in public.
    for reader, leaders in (
        (public, [("Ana", 22), ("Di", 12), ("Ben", 12), ("Kid 1", 10)]),
        (federation, [("Ana", 22), ("Mia Holm", 20), ("Di", 12), ("Ben", 12)]),
    ):
        rows = reader.items(f"{season.url}/standings")[:4]
        assert [(row["player"]["name"], row["points"]) for row in rows] == leaders
        assert [row["rank"] for row in rows] == [1, 2, 3, 4]

    archive = final.get("/archive").json | {"id": "t_copy"}
    copy = opened(federation, federation.post("/v1/archives", archive).json["tournament"]["id"])
    assert copy.ids() == ids
    authors = {entry["action"]: entry["by"]["key_name"] for entry in copy.items("/audit")}
    assert (authors["qualifiers_entered"], authors["cut_made"]) == ("Federation", "Dora")
