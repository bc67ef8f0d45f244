"""What closing, merging, downloading and restoring make of a ladder, which has no rounds."""

from qwixx import limits
from tests.support.events import Ladder, game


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


def test_a_ladder_too_long_to_download_points_to_what_has_every_game(organizer, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_ROWS", 1)
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    detail = ladder.get("/results.csv", expect="limit_reached").json["detail"]
    assert "archive" in detail
    assert "round" not in detail


def test_an_archive_cannot_bring_a_game_from_the_future(organizer, rival):
    ladder = Ladder(organizer)
    ladder.play(Ana=9, Ben=8)
    archive = ladder.get("/archive").json
    archive["results"][0]["versions"][0]["played_at"] = "2999-01-01T00:00:00Z"
    (error,) = rival.post("/v1/archives", archive, expect="invalid_request").json["errors"]
    assert error["pointer"] == "/results/0/versions/0/played_at"
