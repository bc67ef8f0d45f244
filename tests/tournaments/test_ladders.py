"""A ladder takes games as they happen, and rates them in order of play."""

import datetime as dt
import random

import pytest

from qwixx import limits
from qwixx.leaderboards import rebuild
from tests.support.archives import opened
from tests.support.boards import board, derived, ratings, replayed
from tests.support.events import ANA, BEN, Event, Ladder, at_once, game, totals


def pointers(refusal):
    return [error["pointer"] for error in refusal.json["errors"]]


def test_a_game_gets_a_number_and_the_present_as_its_time(organizer):
    ladder = Ladder(organizer)
    before = dt.datetime.now(dt.UTC).replace(microsecond=0)
    first, rematch = (
        ladder.post("/results", {"sheets": [ANA, BEN]}, expect=201).json for _ in "12"
    )
    assert [(each["round"], each["table"]) for each in (first, rematch)] == [(1, 1), (2, 1)]
    assert before <= dt.datetime.fromisoformat(first["played_at"]) <= dt.datetime.now(dt.UTC)
    assert [each["round"] for each in ladder.items("/results", newest_first="true", limit=1)] == [
        2,
        1,
    ]


def test_a_retry_with_its_key_is_one_game(organizer):
    ladder = Ladder(organizer)
    retry = {"headers": {"Idempotency-Key": "tonight-1"}}
    answers = [ladder.post("/results", game(Ana=9, Ben=8), **retry).json for _ in "12"]
    assert answers[0] == answers[1] == ladder.items("/results")[0]
    assert ladder.standings("games") == [("Ana", 1), ("Ben", 1)]


def test_a_game_with_a_client_id_is_one_game_whichever_key_sends_it(organizer, rival):
    ladder = Ladder(organizer)
    body = game("2026-03-01T19:00:00.250Z", Ana=9, Ben=8) | {"client_id": "tonight:1"}
    first = ladder.scorekeeper().post(f"{ladder.url}/results", body, expect=201).json
    assert ladder.post("/results", body, expect=200).json == first
    ladder.post("/results", body | game(Ana=9, Ben=80), expect="result_conflict")
    changes = [
        {"played_at": "2026-03-02T19:00:00Z"},
        {"layout": "other"},
        {"result_id": first["id"]},
    ]
    refusals = [ladder.post("/results", body | change, expect=422) for change in changes]
    assert list(map(pointers, refusals)) == [["/played_at"], ["/layout"], ["/client_id"]]
    ladder.void(first)
    assert ladder.post("/results", body, expect=200).json["void"]
    assert ladder.items("/results") == []

    copy = rival.post("/v1/archives", ladder.get("/archive").json).json["tournament"]
    rival.post(f"/v1/tournaments/{copy['id']}/results", body, expect=200)
    Ladder(organizer).post("/results", body, expect=201)


def test_games_posted_at_once_are_all_kept_and_rated(organizer, database):
    ladders = [Ladder(organizer), Ladder(organizer)]
    ladders[0].play(Ana=9, Ben=8)
    at_once([lambda each=each: each.play(Ana=8, Ben=9) for each in ladders * 3])
    assert [len(each.items("/results")) for each in ladders] == [4, 3]
    assert ratings(organizer) == replayed("Ana Ben", *["Ben Ana"] * 6)


def test_each_game_is_judged_on_its_own_layout(organizer, public):
    ladder = Ladder(organizer)
    ladder.post("/results", game(Ana=330, Ben=8), expect="illegal_result")
    posted = ladder.post("/results", game(Ana=330, Ben=8) | {"layout": "big-points"}).json
    assert (posted["layout"], posted["rules"]) == ("big-points", "relaxed")
    assert board(public, "best-score") == []
    assert board(public, "best-score", layout="big-points")[0] == (1, "Ana", 330)


def test_standings_list_only_the_games_that_a_player_played(organizer):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    ladder.play(Ana=9, Cy=8)
    played = {name: [each["round"] for each in own] for name, own in ladder.standings("results")}
    assert played == {"Ana": [1, 2], "Ben": [1], "Cy": [2]}


def test_a_correction_keeps_what_it_leaves_out(organizer):
    ladder = Ladder(organizer)
    first = ladder.post(
        "/results", game("2026-03-03T19:00:00Z", Ana=9, Ben=8) | {"layout": "longo"}
    )
    after = ladder.correct(first.json, game(Ana=7, Ben=8)).json
    assert (after["round"], after["layout"], after["places"]) == (1, "longo", [2, 1])
    assert after["played_at"] == "2026-03-03T19:00:00Z"
    moved = ladder.correct(after, totals(2, 1, Ana=7, Ben=8), expect="invalid_request")
    assert pointers(moved) == ["/round"]


def test_ratings_follow_the_order_of_play_among_closed_tournaments(organizer, public):
    ladder = Ladder(organizer)
    may = ladder.play("2026-05-01T19:00:00Z", Ben=9, Cy=8)
    assert ratings(public) == replayed("Ben Cy")

    april = Event(organizer, date="2026-04-01")
    april.play(1, 1, Ana=9, Ben=8)
    april.post("/close")
    march = ladder.play("2026-03-01T19:00:00Z", Dee=9, Ana=8)
    assert ratings(public) == replayed("Dee Ana", "Ana Ben", "Ben Cy")

    may = ladder.correct(may, game("2026-02-01T19:00:00Z", Eve=9, Ben=8)).json
    assert ratings(public) == replayed("Eve Ben", "Dee Ana", "Ana Ben")

    ladder.void(march)
    ladder.post("/close")
    assert ratings(public) == replayed("Eve Ben", "Ana Ben")


@pytest.mark.parametrize(
    "change", [{"standings_hidden": True}, {"visibility": "private"}, {"excluded": True}]
)
def test_a_ladder_that_does_not_count_is_not_rated(organizer, admin, public, change):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    admin.patch(ladder.url, change | {"reason": "A trial"})
    ladder.play(Cy=9, Ana=8)
    assert ratings(public) == {}
    shown = {"standings_hidden": False, "visibility": "public", "excluded": False}
    admin.patch(ladder.url, shown | {"reason": "Not a trial"})
    assert ratings(public) == replayed("Ana Ben", "Cy Ana")


def test_any_run_of_changes_leaves_what_a_rebuild_computes(organizer, database):
    chance = random.Random(15)
    ladders = [Ladder(organizer, time_zone=zone) for zone in ("Asia/Tokyo", "America/Denver")]
    posted = []

    def any_game():
        names = chance.sample(
            ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus"], chance.randint(2, 3)
        )
        when = f"2026-03-0{chance.randint(1, 3)}T{chance.choice(['02', '20'])}:00:00Z"
        return game(when, **{name: chance.randint(1, 3) for name in names})

    for step in range(36):
        if step % 3 < 2:
            ladder = chance.choice(ladders)
            posted.append((ladder, ladder.post("/results", any_game()).json))
        else:
            ladder, result = posted.pop(chance.randrange(len(posted)))
            ladder.correct(result, any_game()) if step % 2 else ladder.void(result)
        if step % 6 == 5:
            with database.reading() as db:
                kept = derived(db)
            rebuild.everything(database)
            with database.reading() as db:
                assert derived(db) == kept


def test_a_merge_rates_both_players_games_as_one_career(organizer, public):
    ladder = Ladder(organizer)
    ladder.play("2026-03-01T19:00:00Z", Anna=9, Ben=8)
    ladder.play("2026-03-02T19:00:00Z", Cy=9, Ana=8)
    ids = ladder.ids()
    organizer.post(f"/v1/players/{ids['Anna']}/merge", {"into": ids["Ana"]})
    assert ratings(public) == replayed("Ana Ben", "Cy Ana")


def test_a_restored_ladder_is_rated_and_goes_on(organizer, rival, public):
    ladder = Ladder(organizer)
    ladder.play("2026-03-02T19:00:00Z", Ana=9, Ben=8)
    ladder.play("2026-03-01T19:00:00Z", Ben=9, Cy=8)
    archive = ladder.get("/archive").json | {"id": "t_elsewhere"}
    ladder.patch("", {"visibility": "private"})
    copy = opened(rival, rival.post("/v1/archives", archive).json["tournament"]["id"])
    assert copy.post("/results", game(Cy=9, Ana=8)).json["round"] == 3
    assert ratings(public) == replayed("Ben Cy", "Ana Ben", "Cy Ana")


@pytest.mark.parametrize(
    ("body", "wrong"),
    [
        (totals(1, 1, Ana=9, Ben=8), "/round"),
        (game("2999-01-01T00:00:00Z", Ana=9, Ben=8), "/played_at"),
        (game("2026-03-01T19:00:00", Ana=9, Ben=8), "/played_at"),
        (game("0001-01-01T00:00:00+14:00", Ana=9, Ben=8), "/played_at"),
    ],
)
def test_a_ladder_refuses_a_table_and_a_time_that_cannot_be(organizer, body, wrong):
    assert pointers(Ladder(organizer).post("/results", body, expect="invalid_request")) == [wrong]


@pytest.mark.parametrize(
    ("body", "wrong"),
    [
        (game(Ana=9, Ben=8), ["/round", "/table"]),
        (totals(1, 1, Ana=9, Ben=8) | {"played_at": "2026-03-01T19:00:00Z"}, ["/played_at"]),
        (totals(1, 1, Ana=9, Ben=8) | {"layout": "longo"}, ["/layout"]),
        (totals(1, 1, Ana=9, Ben=8) | {"client_id": "1"}, ["/client_id"]),
        (totals(1001, 1, Ana=9, Ben=8), ["/round"]),
    ],
)
def test_a_round_refuses_what_only_a_ladder_takes(organizer, body, wrong):
    assert pointers(Event(organizer).post("/results", body, expect="invalid_request")) == wrong


def test_a_ladder_has_no_rounds_and_keeps_its_format_and_time_zone(organizer):
    ladder = Ladder(organizer)
    ladder.patch("", {"time_zone": "Europe/Berlin"})
    ladder.play(Ana=9, Ben=8, Cy=7)
    assert ladder.items("/rounds") == []
    ladder.post("/rounds/1/seating", {}, expect="not_found")
    ladder.post("/cuts", {"size": 2}, expect=range(400, 500))
    for change in ({"rounds": 3}, {"format": "rounds"}, {"time_zone": "UTC"}):
        assert pointers(ladder.patch("", change, expect="invalid_request")) == [
            f"/{name}" for name in change
        ]


def test_a_full_ladder_says_so(organizer, monkeypatch):
    monkeypatch.setattr(limits, "LADDER_GAMES", 1)
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    assert "new one" in ladder.post("/results", game(Ana=9, Ben=8), expect="limit_reached").text


def test_the_pages_speak_of_games_and_their_dates(organizer, app):
    ladder = Ladder(organizer, time_zone="Asia/Tokyo")
    home, visitor = f"/tournaments/{ladder.id}", app.test_client()
    assert "No games yet" in visitor.get(f"{home}/games").text
    ladder.play("2026-03-03T20:00:00Z", Ana=9, Ben=8)
    pages = {
        path: visitor.get(home + path, buffered=True)
        for path in ("", "?name=ana", "/games", "/games/1", "/projector")
    }
    assert {page.status_code for page in pages.values()} == {200}
    assert [path for path, page in pages.items() if "Round" in page.text] == []
    assert f'href="{home}/games/1"' in pages[""].text
    assert "4 March 2026" in pages["/games"].text
    assert visitor.get(f"{home}/games/2").status_code == 404

    ladder.patch("", {"standings_hidden": True})
    assert {visitor.get(home + path).status_code for path in ("/games", "/games/1")} == {403}
    assert {visitor.get(home + path).status_code for path in ("", "/projector")} == {200}


def test_a_second_entry_confirms_or_disputes_the_game_that_it_names(organizer):
    ladder = Ladder(organizer)
    first = ladder.play(Ana=70, Ben=83)
    named = {"result_id": first["id"]}
    ladder.post("/results", game(None, Ana=70, Ben=83) | named, expect=200)
    conflict = ladder.post("/results", game(None, Ana=70, Ben=38) | named, expect=409).json
    assert conflict["detail"].startswith("Game 1 has a different result")
    assert [table["status"] for table in ladder.get("/rounds/1/progress").json["tables"]] == [
        "disputed"
    ]
    assert len(ladder.items("/results")) == 1

    def refusal(event, **more):
        body = game(None, Ana=70, Ben=38) | named | more
        return event.post("/results", body, expect=422).json["errors"][0]["pointer"]

    assert refusal(ladder, layout="other") == "/layout"
    assert refusal(Ladder(organizer)) == "/result_id"
    assert refusal(Event(organizer), round=1, table=1) == "/result_id"
    ladder.void(first)
    assert refusal(ladder) == "/result_id"
    assert ladder.get("/rounds/1/progress").json["tables"] == []


def test_a_withdrawn_player_keeps_their_games_and_plays_no_more(organizer):
    ladder = Ladder(organizer)
    ana = ladder.play(Ana=70, Ben=83)["players"][0]["id"]
    ladder.patch(f"/entrants/{ana}", {"withdrawn_after": 0})
    refusal = ladder.post("/results", game(Ana=1, Ben=2), expect="not_in_round").json
    assert refusal["detail"].startswith("Ana is withdrawn from this ladder.")
    assert [row["games"] for row in ladder.items("/standings")] == [1, 1]


def test_a_players_page_and_the_home_page_know_a_ladder(organizer, app):
    ana = Ladder(organizer).play(Ana=70, Ben=83)["players"][0]["id"]
    page = app.test_client().get(f"/players/{ana}", headers={"Accept": "text/html"}).text
    assert ", game&nbsp;1" in page
    assert ", round" not in page
    assert "A ladder, since" in app.test_client().get("/", headers={"Accept": "text/html"}).text


def test_a_ladder_says_that_it_has_no_cuts_or_seating(organizer):
    ladder = Ladder(organizer)
    assert "no cuts" in ladder.post("/cuts", {"size": 2}, expect=404).json["detail"]
    assert "no seating" in ladder.get("/rounds/1/seating", expect=404).json["detail"]
    ana, ben = ladder.enter("Ana", "Ben")
    refusals = [
        organizer.put(f"{ladder.url}/keep-apart", {"pairs": [[ana, ben]]}, expect=422),
        ladder.post("/entrants", {"name": "Cy", "fixed_table": 1}, expect=422),
        ladder.patch(f"/entrants/{ana}", {"fixed_table": 1}, expect=422),
    ]
    assert all("no seating" in refusal.text for refusal in refusals)
    ladder.post("/imports", data="name,fixed_table\nDee,2\n")
    assert [entrant["fixed_table"] for entrant in ladder.items("/entrants")] == [None] * 3
