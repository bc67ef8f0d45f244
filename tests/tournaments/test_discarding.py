"""A discarded tournament is gone for everybody else, and comes back whole."""

import pytest

from qwixx.leaderboards import rebuild
from tests.support.boards import board, derived
from tests.support.events import Event, totals

METRICS = ("rating", "wins", "average-score", "best-score")


def discard(event, **options):
    return event.delete("?reason=Only+a+trial", **options)


def played(organizer, date, **scores):
    event = Event(organizer, date=date)
    for round_ in range(1, 6):
        event.play(round_, 1, **scores)
    event.post("/close")
    return event


def overview(client, ana, series):
    """All that a reader finds without the tournament's address."""
    paths = [f"/v1/players/{ana}/{part}" for part in ("events", "games", "ratings")]
    paths += ["/v1/tournaments", "/v1/players", f"{series}/standings"]
    scopes = [{}, {"from": "2026-01-01"}, {"series_id": series.rsplit("/")[-1]}]
    return (
        [board(client, metric, **scope) for metric in METRICS for scope in scopes],
        [client.items(path) for path in paths],
        [client.get(path).json for path in (f"/v1/players/{ana}", series)],
    )


def assert_equals_a_rebuild(database):
    with database.reading() as db:
        before = derived(db)
    rebuild.everything(database)
    with database.reading() as db:
        assert derived(db) == before


def test_it_leaves_every_list_and_comes_back_whole(organizer, public, admin, database):
    real = played(organizer, "2026-03-01", Ana=60, Ben=50)
    season = organizer.post("/v1/series", {"name": "Season", "tournament_ids": [real.id]}).json
    ana, series = real.ids()["Ana"], f"/v1/series/{season['id']}"

    def overviews():
        return [overview(reader, ana, series) for reader in (public, organizer, admin)]

    without = overviews()
    trial = played(organizer, "2026-02-01", Ana=10, Zed=120)
    organizer.patch(series, {"tournament_ids": [real.id, trial.id]})
    with_it, results = overviews(), trial.items("/results")

    assert discard(trial).json["discarded"]
    assert overviews() == without != with_it
    public.get(f"/v1/players/{trial.ids()['Zed']}", expect="not_found")
    assert trial.id not in public.get("/").text
    for query, event in [({}, real), ({"discarded": "true"}, trial)]:
        assert [t["id"] for t in organizer.items("/v1/tournaments", mine="true", **query)] == [
            event.id
        ]
    assert_equals_a_rebuild(database)
    # Editing the season meanwhile does not cost the tournament its place there.
    for members in ([], [real.id]):
        organizer.patch(series, {"tournament_ids": members})

    assert not trial.post("/recover").json["discarded"]
    assert (overviews(), trial.items("/results")) == (with_it, results)
    assert_equals_a_rebuild(database)


def test_a_ladders_ratings_go_and_come_back(organizer, public, database):
    played(organizer, "2026-03-01", Ana=60, Ben=50)
    without, ladder = board(public, "rating"), Event(organizer, format="ladder")
    sheets = [{"player": "Ana", "total": 5}, {"player": "Ben", "total": 40}]
    for month in ("02", "04"):
        ladder.post("/results", {"sheets": sheets, "played_at": f"2026-{month}-04T19:00:00Z"})
    with_it = board(public, "rating")

    discard(ladder)
    assert board(public, "rating") == without != with_it
    assert_equals_a_rebuild(database)
    ladder.post("/recover")
    assert board(public, "rating") == with_it
    assert_equals_a_rebuild(database)


def test_it_is_not_found_by_others_and_takes_no_changes(organizer, rival, public):
    event = Event(organizer)
    keeper, table = event.scorekeeper(), totals(1, 1, Ana=1, Ben=2)
    link = event.post("/keys", {"name": "Dee", "role": "director"}).json
    director = organizer.with_key(link["secret"])
    tag = public.get(event.url).headers["ETag"]
    event.delete("", expect="invalid_request")
    for other in (rival, keeper, director):
        other.delete(f"{event.url}?reason=Mine", expect="forbidden")
    for _ in range(2):
        discard(event)

    for other in (public, rival, keeper, director):
        for path in ("", "/entrants", "/standings", "/results", "/rounds"):
            other.get(event.url + path, headers={"If-None-Match": tag}, expect="not_found")
    for other in (rival, keeper, director):
        other.post(f"{event.url}/results", table, expect="not_found")
    rival.post(f"{event.url}/recover", expect="not_found")
    assert public.get(f"/tournaments/{event.id}", expect=404)
    assert keeper.items("/v1/tournaments", mine="true") == []
    assert rival.items("/v1/tournaments", mine="true", discarded="true") == []
    for other in (public, keeper):
        other.get("/v1/tournaments?discarded=true", expect="unauthorized")
    event.patch("", {"name": "Other"}, expect="tournament_discarded")
    writes = {"/results": table, "/entrants": {"name": "Cy"}, "/reopen": {"reason": "More"}}
    for path, body in (writes | {"/close": None}).items():
        event.post(path, body, expect="tournament_discarded")
    event.post("/imports", data="Ana\nBen\n", expect="tournament_discarded")

    for _ in range(2):
        event.post("/recover")
    log = [(entry["action"], entry["reason"]) for entry in event.items("/audit")]
    assert log[:2] == [("tournament_recovered", None), ("tournament_discarded", "Only a trial")]
    assert log[2][0] == "key_created"
    keeper.post(f"{event.url}/results", table, expect=201)


def test_merging_and_erasing_reach_it(organizer, public, database):
    real = played(organizer, "2026-03-01", Ana=60, Ben=50)
    trial = played(organizer, "2026-02-01", Anna=70, Zed=20)
    trial.delete("?reason=Zed+was+testing")
    organizer.post(f"/v1/players/{trial.ids()['Anna']}/merge", {"into": real.ids()["Ana"]})
    organizer.post(f"/v1/players/{trial.ids()['Zed']}/erase")
    assert board(public, "wins")[0] == (1, "Ana", 5)

    trial.post("/recover")
    assert trial.standings() == [("Ana",), ("Erased player",)]
    assert "Zed" not in trial.get("/audit").text
    assert board(public, "wins")[0] == (1, "Ana", 10)
    assert_equals_a_rebuild(database)


@pytest.mark.parametrize("archived", ["before", "after"])
def test_its_archive_is_restored_in_its_place(organizer, public, archived):
    event = played(organizer, "2026-03-01", Ana=60, Ben=50)
    wins, archives = board(public, "wins"), {"before": event.get("/archive").json}
    discard(event)
    archives["after"] = event.get("/archive").json

    copy = organizer.post("/v1/archives", archives[archived], expect=201).json["tournament"]

    assert (copy["discarded"], event.get().json["discarded"]) == (False, True)
    assert board(public, "wins") == wins


def test_it_does_not_shed_an_exclusion(organizer, admin, public):
    event = played(organizer, "2026-03-01", Ana=60, Ben=50)
    archive = event.get("/archive").json
    admin.patch(event.url, {"excluded": True, "reason": "Invented"})
    discard(event)
    assert organizer.post("/v1/archives", archive).json["tournament"]["excluded"]
    assert event.post("/recover").json["excluded"]
    assert board(public, "wins") == []
