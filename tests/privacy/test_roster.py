"""An organizer's roster, and the log of their account and players."""

from tests.support.events import Event


def roster(client, **query):
    rows = client.items("/v1/roster", **query)
    return [(r["name"], r["last_event"] and r["last_event"]["name"], r["games"]) for r in rows]


def about_players(client):
    entries = [each for each in client.items("/v1/me/audit") if "player" in each["action"]]
    return [(each["action"], [who["name"] for who in each["players"]]) for each in entries]


def test_it_has_each_players_last_event_and_games(organizer, rival):
    Event(organizer, name="May", date="2026-05-01", visibility="private").play(1, 1, Ana=5, Cy=4)
    march = Event(organizer, name="March", date="2026-03-01")
    march.play(1, 1, Ana=5, Ben=4)
    march.delete(f"/entrants/{march.enter('Anabel')[0]}")
    Event(rival).play(1, 1, Ana=5, Zed=4)

    assert roster(organizer, q="ana") == [("Ana", "May", 2), ("Anabel", None, 0)]
    assert roster(organizer, name=" ANA") == [("Ana", "May", 2)]
    assert [name for name, *_ in roster(organizer, limit=1)] == ["Ana", "Anabel", "Ben", "Cy"]
    organizer.get("/v1/roster?q=a&name=Ana", expect="invalid_request")
    for path in ("/v1/roster", "/v1/me/audit"):
        march.scorekeeper().get(path, expect="forbidden")


def test_a_ladder_is_dated_by_the_players_last_game(organizer):
    ladder = Event(organizer, name="Thursdays", format="ladder", date="2026-01-01")
    sheets = [{"player": "Ana", "total": 5}, {"player": "Ben", "total": 4}]
    ladder.post("/results", {"sheets": sheets, "played_at": "2026-06-04T19:00:00Z"}, expect=201)
    Event(organizer, date="2026-03-01").play(1, 1, Ana=5, Ben=4)
    (ana,) = organizer.items("/v1/roster", name="Ana")
    last_event = {"id": ladder.id, "name": "Thursdays", "date": "2026-06-04", "number": 1}
    assert ana["last_event"] == last_event
    assert ana["games"] == 2


def test_a_shared_players_private_games_stay_private(organizer, rival, admin):
    event = Event(organizer, visibility="private")
    event.play(1, 1, Ana=5, Ben=4)
    admin.patch(f"/v1/players/{event.ids()['Ana']}", {"shared": True})
    assert roster(rival) == [("Ana", None, 0)]


def test_the_log_has_changes_to_ones_own_players_whoever_made_them(organizer, rival, admin):
    ana, typo, ben = Event(organizer).enter("Ana", "Anna", "Ben")
    zed, other_ben = Event(rival).enter("Zed", "Benjamin")
    organizer.post(f"/v1/players/{typo}/merge", {"into": ana})
    admin.patch(f"/v1/players/{ana}", {"public_name": "A."})
    rival.patch(f"/v1/players/{zed}", {"name": "Zoe"})
    admin.post(f"/v1/players/{other_ben}/merge", {"into": ben})

    assert about_players(organizer) == [
        ("players_merged", ["Ben"]),
        ("player_changed", ["Ana"]),
        ("players_merged", ["Anna", "Ana"]),
    ]
    assert about_players(rival) == [("players_merged", ["Benjamin"]), ("player_changed", ["Zoe"])]
    own = organizer.get("/v1/me").json["account"]["id"]
    made = [each for each in organizer.items("/v1/me/audit") if each["action"] == "account_created"]
    assert [each["details"]["account_id"] for each in made] == [own]

    organizer.post(f"/v1/players/{ana}/erase")
    assert about_players(organizer)[0] == ("player_erased", ["Erased player"])
    assert "Ann" not in organizer.get("/v1/me/audit").text
