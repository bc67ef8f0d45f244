import pytest

from tests.support.boards import board, player
from tests.support.events import ANA, TABLE, Event


def found(client, **query):
    return [each["name"] for each in client.items("/v1/players", **query)]


def test_a_player_has_events_games_ratings_a_best_sheet_and_records(organizer, public):
    spring = Event(organizer, date="2026-03-01")
    best = spring.post("/results", TABLE | {"sheets": TABLE["sheets"][::-1]}).json
    spring.play(2, 1, Ana=40, Ben=40, Cy=60)
    spring.post("/close")
    summer = Event(organizer, name="Summer Open", date="2026-06-01")
    summer.play(1, 1, Ana=10, Ben=99)
    summer.post("/close")
    Event(organizer, name="Autumn Open", date="2026-09-01").enter("Ana")
    ana, ben = player(spring, "Ana"), player(spring, "Ben")

    profile = public.get(ana).json
    (classic,) = profile["layouts"]
    sheet = classic.pop("best_sheet")
    assert classic == {
        "layout": "classic",
        "games": 3,
        "wins": 1,
        "wins_rank": 1,
        "win_rate": 0.3333,
        "win_rate_rank": None,
        "average_score": 40,
        "average_score_rank": None,
        "best_score": 70,
        "best_score_rank": 2,
    }
    assert sheet["result_id"] == best["id"]
    assert best["sheets"][sheet["seat"]]["rows"] == ANA["rows"]
    assert [
        (each["tournament"]["name"], each["rank"], each["entrants"], each["games"], each["wins"])
        for each in public.items(f"{ana}/events", limit=1)
    ] == [("Autumn Open", None, 1, 0, 0), ("Summer Open", 2, 2, 1, 0), ("Spring Open", 1, 3, 2, 1)]
    assert [
        (game["score"], game["place"], [other["player"]["name"] for other in game["opponents"]])
        for game in public.items(f"{ana}/games", limit=1)
    ] == [(10, 2, ["Ben"]), (40, 2, ["Ben", "Cy"]), (70, 1, ["Ben"])]
    later, earlier = public.items(f"{ana}/ratings", limit=1)
    assert earlier["change"] == earlier["value"] - 1000
    assert later["change"] == later["value"] - earlier["value"] < 0
    rating = profile["rating"]
    assert (rating["rank"], "Ana", later["value"]) in board(public, "rating")
    assert (rating["value"], rating["games"], rating["provisional"]) == (later["value"], 3, True)
    record = public.get(f"{ana}/record/{ben.split('/')[-1]}").json
    assert [record[name] for name in ("games", "wins", "losses", "draws")] == [3, 1, 1, 1]


@pytest.mark.parametrize("secret", [{"visibility": "private"}, {"standings_hidden": True}])
def test_only_the_organizer_sees_scores_that_are_not_public(organizer, rival, public, secret):
    Event(organizer).play(1, 1, Ana=50, Ben=40)
    event = Event(organizer, **secret)
    event.play(1, 1, Ana=99, Ben=10)
    ana, ben = player(event, "Ana"), event.ids()["Ben"]
    for reader, games in ((public, 1), (rival, 1), (event.scorekeeper(), 1), (organizer, 2)):
        assert len(reader.items(f"{ana}/games")) == len(reader.items(f"{ana}/events")) == games
        assert reader.get(f"{ana}/record/{ben}").json["wins"] == games
        assert reader.get(ana).json["layouts"][0]["best_sheet"]["score"] == 50


def test_a_player_of_only_private_tournaments_is_not_public(organizer, rival, public):
    (ben,) = Event(organizer).enter("Ben")
    (ana,) = Event(organizer, visibility="private").enter("Ana")
    for path in (ana, f"{ana}/events", f"{ana}/games", f"{ana}/ratings", f"{ben}/record/{ana}"):
        public.get(f"/v1/players/{path}", expect="not_found")
        organizer.get(f"/v1/players/{path}")
    rival.patch(f"/v1/players/{ana}", {"name": "Anna"}, expect="not_found")
    assert found(public) == found(organizer) == ["Ben"]
    assert found(organizer, mine="true", limit=1) == ["Ana", "Ben"]
    assert found(rival, mine="true") == []
    public.get("/v1/players?mine=true", expect="unauthorized")


def test_the_public_sees_and_finds_only_the_public_name(organizer, public):
    event = Event(organizer)
    jerome = event.post("/entrants", {"name": "Jérôme Kjær", "public_name": "Jérôme K."}).json["id"]
    event.play(1, 1, **{"Jérôme Kjær": 70, "100% Ben": 38})
    event.post("/close")
    ben = player(event, "100% Ben")
    assert found(public, q="k. JEROME") == ["Jérôme K."]
    assert found(public, q="kjaer") == found(organizer, q="kjaer") == []
    assert found(public, q="%") == ["100% Ben"]
    assert found(organizer, q="kjaer", mine="true") == ["Jérôme Kjær"]
    for path in (f"/v1/players/{jerome}", f"{ben}/games", f"{ben}/record/{jerome}"):
        assert "Kjær" not in public.get(path).text
        assert "Kjær" in organizer.get(path).text
    assert board(organizer, "wins")[0] == (1, "Jérôme K.", 1)

    organizer.patch(f"/v1/players/{jerome}", {"public_name": None})
    assert found(public, q="kjaer") == ["Jérôme Kjær"]


def test_a_new_name_shows_everywhere_at_once_and_is_not_logged(organizer, rival, admin, public):
    event = Event(organizer)
    event.play(1, 1, Anna=70, Ben=38)
    event.post("/close")
    ana, standings = player(event, "Anna"), f"{event.url}/standings"
    cached = {"If-None-Match": public.get(standings).headers["ETag"]}

    rival.patch(ana, {"name": "Loser"}, expect="forbidden")
    organizer.patch(ana, {"name": "Ana Berg"})

    assert "Ana Berg" in public.get(standings, headers=cached, expect=200).text
    assert Event(organizer).enter("ana  berg") == [event.ids()["Ana Berg"]]
    entry = admin.items("/v1/audit")[0]
    assert (entry["action"], entry["details"]["fields"]) == ("player_changed", ["name"])
    assert "Ana" not in str(entry)


def test_only_an_admin_shares_a_player(organizer, rival, admin):
    (ana,) = Event(organizer, visibility="private").enter("Ana")
    away = Event(rival)
    away.post("/entrants", {"player_id": ana}, expect="forbidden")
    organizer.patch(f"/v1/players/{ana}", {"shared": True}, expect="forbidden")

    assert admin.patch(f"/v1/players/{ana}", {"shared": True}).json["shared"]

    assert found(rival, mine="true") == ["Ana"]
    away.post("/entrants", {"player_id": ana}, expect=201)
    rival.patch(f"/v1/players/{ana}", {"name": "Anna"}, expect="forbidden")
    admin.patch(f"/v1/players/{ana}", {"shared": False})
    Event(rival).post("/entrants", {"player_id": ana}, expect="forbidden")


def test_games_are_dated_and_ordered_by_their_day_which_follows_the_tournament(organizer, public):
    spring, autumn = Event(organizer, date="2026-03-14"), Event(organizer, date="2026-10-01")
    spring.play(1, 1, Ana=70, Ben=60)
    autumn.play(1, 1, Ana=50, Ben=60)

    def games():
        found = public.items(f"{player(spring, 'Ana')}/games", limit=1)
        return [(game["played_on"], game["score"]) for game in found]

    assert games() == [("2026-10-01", 50), ("2026-03-14", 70)]
    spring.patch("", {"date": "2027-03-14"})
    assert games() == [("2027-03-14", 70), ("2026-10-01", 50)]
