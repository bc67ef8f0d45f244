import copy
import json
import re
from pathlib import Path

import orjson
import pytest
from marshmallow import ValidationError

from qwixx import limits
from qwixx.accounts import service as accounts
from qwixx.archives.schemas.archive import ArchiveSchema
from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.web.app import create_app
from tests.support import postgres
from tests.support.archives import everything, full_history, opened
from tests.support.client import Client
from tests.support.events import Event, at_once
from tests.support.imports import eventful_day, standings, state

# Written by the first release. Never edit them: every later one must restore them.
DATA = Path(__file__).parents[1] / "data"
FORMAT_1 = json.loads((DATA / "archive-1.json").read_text())
DROPPED_ROUNDS = json.loads((DATA / "archive-1-dropped-rounds.json").read_text())
CURRENT = "/results/0/versions/0"


@pytest.fixture
def elsewhere(backend, postgres_url, tmp_path):
    """An organizer of the same name at another instance, on the other kind of database."""
    with postgres.throwaway_database(postgres_url) as url:
        url = url if backend == "sqlite" else f"sqlite:///{tmp_path}/other.sqlite3"
        app = create_app(Settings(url, rate_limit=False))
        database = app.extensions["database"]
        migrate.upgrade(database)
        with database.writing() as db:
            caller = accounts.local_caller(db, "Dice Club", "organizer")
            secret = accounts.create_key(db, caller, "Laptop").secret
        yield Client(app, secret)
        database.close()


def restored(organizer, archive, path="/v1/archives", expect=201):
    return opened(organizer, organizer.post(path, archive, expect=expect).json["tournament"]["id"])


def changed(archive, pointer, value):
    result = part = copy.deepcopy(archive)
    *steps, last = [int(step) if step.isdecimal() else step for step in pointer.split("/")[1:]]
    for step in steps:
        part = part[step]
    part[last] = value
    return result


def matches(organizer, archive):
    players = organizer.post("/v1/archives", archive).json["players"]
    return sorted((player["name"], player["match"]) for player in players)


def test_a_tournament_moves_to_the_other_database_and_back_unchanged(organizer, elsewhere, rival):
    for event in (full_history(organizer), eventful_day(rival)):
        archive = event.get("/archive")
        assert organizer.key not in archive.text
        moved = restored(elsewhere, archive.json)
        back = restored(event.organizer, moved.get("/archive").json, "/v1/archives?copy=true")
        assert standings(back) == standings(moved) == standings(event)
        # Another account's authors are renamed, so only this one's history reads the same.
        if event.organizer is organizer:
            assert everything(back) == everything(moved) == everything(event)


def test_an_archive_of_the_first_format_restores_and_counts(organizer, public):
    event = restored(organizer, FORMAT_1)
    assert event.standings("rank", "points") == [
        ("Cy", 1, 2.5),
        ("Ana", 2, 0.1),
        ("Ben", 3, 2.3),
        ("Ed", 4, 0.1),
        ("Di", 5, 0.1),
    ]
    best = public.get("/v1/leaderboards/best-score").json["items"]
    assert {row["player"]["name"]: row["value"] for row in best}["A. K."] == 70
    assert len(public.get("/v1/leaderboards/rating").json["items"]) == 5


def test_restoring_again_adds_nothing(organizer, database):
    first = restored(organizer, FORMAT_1)
    own = Event(organizer)
    before = state(database)
    assert restored(organizer, FORMAT_1, expect=200).id == first.id
    assert restored(organizer, own.get("/archive").json, expect=200).id == own.id
    assert state(database) == before


def test_an_archive_sent_twice_at_once_is_restored_once(organizer):
    answers = at_once([lambda: organizer.post("/v1/archives", FORMAT_1)] * 2)
    assert sorted(answer.status_code for answer in answers) == [200, 201]


def test_another_state_of_a_restored_tournament_needs_to_be_asked_for(organizer):
    first = restored(organizer, FORMAT_1)
    later = changed(FORMAT_1, "/tournament/name", "Day two")
    refusal = organizer.post("/v1/archives", later, expect="archive_conflict").json
    assert refusal["tournament_id"] == first.id
    assert restored(organizer, later, "/v1/archives?copy=true").ids()["Ben"] == first.ids()["Ben"]


def test_players_are_matched_only_where_the_name_leaves_no_doubt(organizer, rival):
    Event(rival).enter("Di")
    club = Event(organizer)
    club.enter("Ana", "BEN", "Cy")
    club.post("/entrants", {"name": "Cy", "namesake": True})
    assert matches(organizer, FORMAT_1) == [
        ("Ana", "namesake"),  # or her public name would be lost
        ("Anna", "new"),
        ("BEN", "known"),
        ("Cy", "namesake"),
        ("Di", "new"),
        ("Ed", "new"),
    ]


def test_erased_and_merged_players_stay_so(organizer, rival):
    event = Event(organizer)
    event.play(1, 1, Ana=70, Benjamin=38)
    event.play(2, 1, Anna=50, Cy=60)
    ids = event.ids()
    earlier = event.get("/archive").json
    organizer.post(f"/v1/players/{ids['Anna']}/merge", {"into": ids["Ana"]})
    organizer.post(f"/v1/players/{ids['Benjamin']}/erase")
    archive = event.get("/archive")
    assert "Benjamin" not in archive.text
    assert standings(restored(rival, archive.json)) == standings(event)
    assert rival.items("/v1/players", mine="true", q="Erased") == []
    assert "Benjamin" not in restored(organizer, earlier, "/v1/archives?copy=true").ids()


def test_erasing_finds_the_names_that_a_player_had_before_the_move(organizer, elsewhere):
    event = Event(organizer)
    event.play(1, 1, Zoeh=70, Ben=38)
    zoe = event.post("/entrants", {"name": "Zoe Kvist", "public_name": "Zuzu"}).json["id"]
    reason = "Zoeh, Zoe Kvist or Zuzu"
    event.post("/adjustments", {"player_id": zoe, "amount": 1, "reason": reason})
    organizer.post(f"/v1/players/{event.ids()['Zoeh']}/merge", {"into": zoe})
    organizer.patch(f"/v1/players/{zoe}", {"name": "Zoe Quist"})
    Event(elsewhere).post("/entrants", {"name": "Zoe Quist", "public_name": "Zizi"})

    moved = restored(elsewhere, event.get("/archive").json)
    elsewhere.post(f"/v1/players/{moved.ids()['Zoe Quist']}/erase")

    assert moved.items("/adjustments")[0]["reason"] == "{0}, {0} or {0}".format("Erased player")
    assert "Zoe" not in moved.get("/archive").text


def test_authors_are_kept_by_name_under_the_restoring_organizer(rival):
    event = restored(rival, FORMAT_1)
    authors = {(e["by"]["account_name"], e["by"]["key_name"]) for e in event.items("/audit")}
    assert authors == {
        ("Rival Club", "Rival Club"),
        ("Rival Club", "Dice Club (Dice Club)"),
        ("Rival Club", "Front desk (Dice Club)"),
    }


def test_every_current_result_is_judged_again(organizer, database):
    before = state(database)
    forged = changed(FORMAT_1, f"{CURRENT}/sheets/0/rows/red", [2, 12])
    refusal = organizer.post("/v1/archives", forged, expect="illegal_result").json
    assert refusal["violations"][0]["pointer"].startswith(f"{CURRENT}/sheets/0/rows/red")
    assert state(database) == before
    restored(organizer, changed(forged, f"{CURRENT}/ruling", {"reason": "So it was played"}))


def test_an_archive_that_does_not_add_up_is_refused_at_the_fault(organizer):
    ana, ben, cy, di, ed = (entrant["player_id"] for entrant in FORMAT_1["entrants"])
    late = FORMAT_1["adjustments"][0] | {"id": "j_late", "player_id": ed}
    for pointer, value, fault in [
        ("/format", "qwixx-archive/2", "/format"),
        ("/tournament/tie_breaks", ["wins", "wins"], "/tournament/tie_breaks"),
        ("/tournament/rounds", 2, "/seatings/1"),
        ("/tournament/created_at", "0001-01-01T00:00:00Z", "/tournament/created_at"),
        ("/entrants/1/number", 1, "/entrants/1"),
        ("/entrants/0/player_id", "nobody", "/entrants/0"),
        ("/keep_apart/0", [ana, ana], "/keep_apart/0"),
        ("/seatings/0/tables", [[ana, cy], [ben, di]], CURRENT),
        ("/seatings/1/tables/0", [ana, ed], "/seatings/1"),
        ("/roll_offs/0/stage", 2, "/roll_offs/0"),
        ("/adjustments/0/player_id", "nobody", "/adjustments/0"),
        ("/adjustments/0/round", 4, "/adjustments/0/round"),
        ("/adjustments", FORMAT_1["adjustments"] + [late | {"round": 3}], "/adjustments/1/round"),
        ("/roll_offs", FORMAT_1["roll_offs"] * (limits.ROLL_OFFS + 1), "/roll_offs"),
        (f"{CURRENT}/scores", [{"total": 300}], f"{CURRENT}/scores"),
        (f"{CURRENT}/layout", "longo", f"{CURRENT}/layout"),
        (f"{CURRENT}/by", "nobody", CURRENT),
        (f"{CURRENT}/sheets/0/rows/pink", [2], f"{CURRENT}/sheets/0/rows/pink"),
        (f"{CURRENT}/sheets/0", {"player": "Ana", "total": 70}, CURRENT),
        ("/results/1/versions/1/reason", None, "/results/1/versions/1"),
        ("/results/1/versions", FORMAT_1["results"][0]["versions"], "/results/1/versions/0"),
        ("/audit/0/details", {"name": "\0"}, "/audit/0/details"),
    ]:
        archive = changed(FORMAT_1, pointer, value)
        refusal = organizer.post("/v1/archives", archive, expect="invalid_request").json
        assert refusal["errors"][0]["pointer"] == fault


def test_a_sheet_that_cannot_be_judged_is_refused_before_any_verdict(organizer):
    illegal = changed(FORMAT_1, f"{CURRENT}/sheets/0/rows/red", [2, 12])
    late = "/results/1/versions/1/sheets/0/claimed"
    refusal = organizer.post("/v1/archives", changed(illegal, late, {"pink": 1}), expect=422).json
    assert [error["pointer"] for error in refusal["errors"]] == [f"{late}/pink"]


def test_what_the_first_release_left_in_dropped_rounds_restores_whole(organizer):
    archive = restored(organizer, DROPPED_ROUNDS).get("/archive").json
    assert archive["tournament"]["rounds"] == 1
    assert [each["round"] for each in archive["adjustments"] + archive["rounds"]] == [4, 5]
    assert [
        (e["first_round"], e["sits_out"], e["withdrawn_after"]) for e in archive["entrants"]
    ] == [
        (1, [7], 8),
        (1, [], None),
        (9, [], None),
    ]


def test_an_adjustment_for_a_round_that_the_tournament_never_had_is_refused(organizer):
    for round_ in (6, 900):
        archive = changed(DROPPED_ROUNDS, "/adjustments/0/round", round_)
        refusal = organizer.post("/v1/archives", archive, expect="invalid_request").json
        assert [error["pointer"] for error in refusal["errors"]] == ["/adjustments/0/round"]


def test_a_history_past_the_limits_of_the_api_is_refused(organizer, monkeypatch):
    monkeypatch.setattr(limits, "ADJUSTMENTS", 0)
    monkeypatch.setattr(limits, "DISPUTES", 0)
    monkeypatch.setattr(limits, "VERSIONS", 1)
    refusal = organizer.post("/v1/archives", FORMAT_1, expect="invalid_request").json
    pointers = [error["pointer"] for error in refusal["errors"]]
    assert [each.rpartition("/")[2] for each in pointers] == [
        "adjustments",
        "versions",  # only of the corrected result: one at the limit can still be voided
        "disputes",
        "disputes",
    ]


def test_former_names_are_limited_for_all_players_together(organizer, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FORMER_NAMES", 3)
    archive = changed(FORMAT_1, "/players/0/former_names", ["Anna", "Anne"])
    too_many = changed(archive, "/players/1/former_names", ["Benny", "Benno"])
    refusal = organizer.post("/v1/archives", too_many, expect="invalid_request").json
    assert refusal["detail"] == "/players: Must have at most 3 former names in all, not 4."
    for pointer in ("/players", "/players/1", "/players/1/former_names"):
        refusal = organizer.post("/v1/archives", changed(archive, pointer, 7), expect=422).json
        assert [error["pointer"] for error in refusal["errors"]] == [pointer]
    restored(organizer, changed(archive, "/players/1/former_names", ["Benny"]))


def test_an_audit_entrys_details_may_be_eight_levels_deep(organizer):
    def nested(levels):
        return changed(
            FORMAT_1, "/audit/0/details", json.loads('{"a":' * levels + "1" + "}" * levels)
        )

    refusal = organizer.post("/v1/archives", nested(9), expect="invalid_request").json
    assert refusal["detail"] == "/audit/0/details: Must be nested at most 8 levels deep."
    restored(organizer, nested(8))


def test_reading_stops_at_the_faults_that_a_refusal_names():
    versions = [{"round": 1, "disputes": [{}] * 60}] * 60
    unknown = {f"field {number}": 1 for number in range(1000)}
    for flood in ({"results": [{"versions": versions}] * 60}, {"players": [{}] * 1000}, unknown):
        with pytest.raises(ValidationError) as refusal:
            ArchiveSchema().load(FORMAT_1 | flood)
        assert 50 <= len(re.findall("required|no such field", str(refusal.value.messages))) < 60


def test_an_archive_that_is_little_but_brackets_is_refused_unparsed(organizer):
    flood = changed(FORMAT_1, "/results/0/versions", [{}] * 100_000)
    refusal = organizer.post("/v1/archives", flood, expect="invalid_request").json
    assert "more objects and lists" in refusal["detail"]


def test_brackets_in_reasons_and_the_densest_logs_are_no_flood():
    turn = {"dice": {"white": [4, 1], "red": 2, "blue": 6, "green": 1}, "moves": [{}] * 5}
    move = {"white": {"row": "red", "number": 5}}
    for item in ('\\"' + "{[" * 400, turn, turn | {"moves": [move] * 5}):
        assert ArchiveSchema().screen(orjson.dumps([item] * 10_000)) is None


def test_only_the_organizer_gets_the_archive(organizer, rival, public):
    event = Event(organizer)
    for reader, status in [(public, 401), (rival, 403), (event.scorekeeper(), 403)]:
        reader.get(f"{event.url}/archive", expect=status)
