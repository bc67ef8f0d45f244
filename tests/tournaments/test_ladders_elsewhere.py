"""What closing, merging, downloading and restoring make of a ladder, which has no rounds."""

import csv

from qwixx import limits
from tests.support.events import Event, Ladder, game


def test_closing_warns_of_a_disputed_game(organizer):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    second = ladder.play(Ana=70, Ben=83)
    assert ladder.get("/warnings").json["warnings"] == []
    ladder.post("/results", game(Ana=70, Ben=38) | {"result_id": second["id"]}, expect=409)

    warning = {
        "code": "disputes_open",
        "message": "There is an open dispute of game 2.",
        "rounds": [{"round": 2, "tables": [1]}],
    }
    assert ladder.get("/warnings").json["warnings"] == [warning]
    assert ladder.post("/close", None, expect=200).json["warnings"] == [warning]


def test_a_refused_merge_names_the_game_that_both_played(organizer):
    ana, ben = Ladder(organizer).play(Ana=9, Ben=8)["players"]
    merge = f"/v1/players/{ana['id']}/merge"
    refusal = organizer.post(merge, {"into": ben["id"]}, expect="different_people")
    assert "in game 1 of Tuesday club" in refusal.json["detail"]


def test_a_long_ladder_is_downloaded_by_its_own_days(organizer, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_ROWS", 4)
    ladder = Ladder(organizer, time_zone="America/Los_Angeles")
    for day in (5, 6, 7):
        ladder.play(f"2026-01-0{day + 1}T04:00:00Z", Ana=day, Ben=8)
    detail = ladder.get("/results.csv", expect="limit_reached").json["detail"]
    assert "?from= and ?to=" in detail
    assert "round" not in detail

    def days(query):
        rows = csv.DictReader(ladder.get(f"/results.csv?{query}").text.splitlines())
        return [row["date"] for row in rows if row["player"] == "Ana"]

    assert days("from=2026-01-06") == ["2026-01-06", "2026-01-07"]
    assert days("to=2026-01-05") == ["2026-01-05"]
    assert days("from=2026-01-06&to=2026-01-06") == ["2026-01-06"]
    ladder.get("/results.csv?from=2026-01-06&to=2026-01-05", expect=422)


def test_downloaded_standings_have_a_column_for_each_game(organizer):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    ladder.play(Ana=7, Ben=6)
    header, ana, _ = ladder.get("/standings.csv").text.splitlines()
    assert header.endswith(",game_1,game_2")
    assert ana.endswith(",9,7")


def test_a_rating_after_a_game_has_the_day_of_that_game(organizer, public):
    ladder = Ladder(organizer, date="2025-09-01")
    ladder.play("2026-01-12T20:00:00Z", Ana=9, Ben=8)
    ana = ladder.play("2026-01-05T20:00:00Z", Ana=9, Ben=8)["players"][0]["id"]
    event = Event(organizer, date="2026-01-08")
    event.play(1, 1, Ana=9, Ben=8)
    event.post("/close")
    steps = public.items(f"/v1/players/{ana}/ratings")
    assert [step["played_on"] for step in steps] == ["2026-01-12", "2026-01-08", "2026-01-05"]
    assert "Before 5 January 2026" in public.get(f"/players/{ana}").text


def test_an_archive_cannot_bring_a_game_from_the_future(organizer, rival):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    archive = ladder.get("/archive").json
    archive["results"][0]["versions"][0]["played_at"] = "2999-01-01T00:00:00Z"
    (error,) = rival.post("/v1/archives", archive, expect="invalid_request").json["errors"]
    assert error["pointer"] == "/results/0/versions/0/played_at"


def test_a_download_with_erased_players_is_imported_again_and_adds_nothing(organizer):
    ladder = Ladder(organizer)
    for player in ladder.play(Ana=9, Ben=8, Cy=7)["players"][:2]:
        organizer.post(f"/v1/players/{player['id']}/erase")
    report = ladder.post("/imports", data=ladder.get("/results.csv").data, expect=200).json
    assert (report["known_tables"], report["new_entrants"]) == (1, 0)
