import pytest
import sqlalchemy as sa

from qwixx.database.tables.base import metadata
from qwixx.judging.json_forms import dump_game
from qwixx.rules import LAYOUTS, RULE_SETS, replay
from qwixx.rules.simulation import simulate
from tests.support.events import ANA, BEN, TABLE, Event, totals, with_rows

TOO_EARLY = TABLE | {"sheets": [with_rows(ANA, yellow=[12]), BEN]}
RULING = {"ruling": {"reason": "Both players confirm it"}}


@pytest.fixture
def event(organizer):
    return Event(organizer)


def everything_stored(database):
    with database.reading() as db:
        return {table.name: db.execute(sa.select(table)).all() for table in metadata.sorted_tables}


def test_final_sheets_are_scored_stored_and_readable_by_anyone(event, public):
    posted = event.post("/results", TABLE, expect=201)
    result = posted.json
    assert [score["total"] for score in result["scores"]] == [70, 38]
    assert (result["places"], result["version"], result["reachability"]) == ([1, 2], 1, "possible")
    assert (result["layout"], result["rules"]) == ("classic", "relaxed")
    assert result["sheets"][0] == ANA | {"player_id": result["players"][0]["id"]}
    read = public.get(posted.location)
    assert (read.json, read.headers["ETag"]) == (result, posted.headers["ETag"])
    assert public.items(f"{event.url}/results") == [result]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_log_is_replayed_and_stored_on_every_layout(organizer, layout):
    pad = {"layout": LAYOUTS[layout], "rules": RULE_SETS["official"]}
    game = simulate(7, players=3, **pad)
    event = Event(organizer, layout=layout, rules="official")
    log = dump_game(game)
    result = event.post("/results", {"round": 1, "table": 1, "game": log}, expect=201).json
    expected = [(score.total, "log") for score in replay(game, **pad).scores]
    assert [(score["total"], score["evidence"]) for score in result["scores"]] == expected
    assert result["game"] == log | {"player_ids": [player["id"] for player in result["players"]]}
    by_ids = {name: value for name, value in result["game"].items() if name != "players"}
    event.post("/results", {"round": 2, "table": 1, "game": by_ids}, expect=201)
    event.post("/results", {"round": 1, "table": 1, "sheets": result["sheets"]}, expect=200)


def test_an_unfinished_log_needs_ended_early(event):
    log = dump_game(simulate(1, players=2))
    body = {"round": 1, "table": 1, "game": log | {"turns": log["turns"][:5]}}
    refusal = event.post("/results", body, expect="illegal_result").json
    assert [violation["code"] for violation in refusal["violations"]] == ["game_not_finished"]
    assert "sheet_message" not in refusal["violations"][0]
    assert event.post("/results", body | {"ended_early": True}).json["ended_by"] == []


def test_a_refused_table_gets_the_repairs_that_adjudication_gives(event, public):
    refusal = event.post("/results", TOO_EARLY, expect="illegal_result").json
    verdict = public.post("/v1/tables/adjudicate", {"sheets": TOO_EARLY["sheets"]}).json
    assert refusal["repairs"] == verdict["repairs"]
    assert [(each["kind"], each["pointer"], each["number"]) for each in refusal["repairs"]] == [
        ("remove_lock", "/sheets/0/rows/yellow/0", 12)
    ]
    assert event.items("/results") == []


def test_no_ruling_accepts_a_log_that_breaks_off_at_an_illegal_turn(event):
    log = dump_game(simulate(1, players=2))
    log["turns"][3]["dice"]["white"] = [7, 7]
    body = {"round": 1, "table": 1, "game": log} | RULING
    assert "final sheets" in event.post("/results", body, expect="illegal_result").json["detail"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (TOO_EARLY, "illegal_result"),
        (TABLE | {"sheets": [ANA, BEN | {"player": " ana"}]}, "invalid_request"),
        (TABLE | {"sheets": [with_rows(ANA, red_yellow=[2]), BEN]}, "invalid_request"),
        (TABLE | {"sheets": [ANA, BEN | {"player_id": "p_nobody"}]}, "unknown_player"),
        (TABLE | {"round": 4}, "invalid_request"),
        (TABLE | {"sheets": [ANA]}, "invalid_request"),
        ({"round": 1, "table": 1}, "invalid_request"),
        (totals(1, 1, Ana=400, Ben=1) | RULING, "illegal_result"),
        (totals(2, 2, Newcomer=50, Cleo=40), "already_played"),
    ],
)
def test_a_refused_result_stores_nothing(organizer, database, body, code):
    event = Event(organizer, rounds=3)
    event.play(2, 1, Cleo=60, Dan=50)
    before = everything_stored(database)
    event.post("/results", body, headers={"Idempotency-Key": "one"}, expect=code)
    assert everything_stored(database) == before


def test_a_ruling_accepts_an_illegal_table_and_stays_visible(event, public):
    event.scorekeeper().post(f"{event.url}/results", TOO_EARLY | RULING, expect="forbidden")
    result = public.get(event.post("/results", TOO_EARLY | RULING, expect=201).location).json
    assert result["ruling"] == RULING["ruling"]
    assert "lock_too_early" in [violation["code"] for violation in result["violations"]]
    assert event.scorekeeper().post(f"{event.url}/results", TOO_EARLY).json["confirmed"]


def test_a_slip_in_the_players_arithmetic_is_stored_as_a_warning(event):
    body = TABLE | {"sheets": [ANA | {"claimed": {"total": 62}}, BEN]}
    result = event.organizer.get(event.post("/results", body).location).json
    assert result["scores"][0]["total"] == 70
    assert [warning["code"] for warning in result["warnings"]] == ["claimed_score_mismatch"]
    (warning,) = result["warnings"]
    assert warning["message"] == f"Sheet 1: {warning['sheet_message']}"
    assert event.get("/rounds/1/progress").json["tables"][0]["warnings"] == [
        "claimed_score_mismatch"
    ]


def test_a_pad_that_is_not_modelled_takes_totals_and_says_that_nothing_was_checked(event):
    event.patch("/rounds/1", {"layout": "other"})
    assert "only totals" in event.post("/results", TABLE, expect="invalid_request").json["detail"]
    locked = [{"player": "Ana", "total": 70, "locks": ["red"]}, {"player": "Ben", "total": 38}]
    event.post("/results", TABLE | {"sheets": locked}, expect="invalid_request")
    result = event.play(1, 1, Ana=999, Ben=-77)
    assert (result["layout"], result["places"]) == ("other", [1, 2])
    assert [warning["code"] for warning in result["warnings"]] == ["not_checked"]


@pytest.mark.parametrize(
    "spelling", ["JÉRÔME  strauß", "Je\u0301ro\u0302me Strauss", "\u200bJérôme\u00a0Strauß "]
)
def test_a_name_matches_in_any_case_spacing_or_composition(event, spelling):
    first = event.play(1, 1, **{"Jérôme Strauß": 50, "Ben": 40})
    assert event.play(2, 1, **{spelling: 50, "Ben": 40})["players"] == first["players"]


def test_a_name_means_the_same_player_across_one_organizers_tournaments_only(organizer, rival):
    first, second, theirs = (
        Event(owner).play(1, 1, Ana=50, Ben=40) for owner in (organizer, organizer, rival)
    )
    assert first["players"] == second["players"] != theirs["players"]
    body = {"player_id": first["players"][0]["id"]}
    Event(rival).post("/entrants", body, expect="forbidden")


def test_no_name_is_stored_in_evidence_or_the_audit_log(event, database):
    event.post("/results", TOO_EARLY | RULING)
    event.post("/results", TABLE, expect="result_conflict")
    log = dump_game(simulate(1, players=2)) | {"players": ["Ana", "Ben"]}
    event.post("/results", {"round": 2, "table": 1, "game": log})
    stored = everything_stored(database)
    assert "Ana" in repr(stored.pop("players"))
    assert "Ana" not in repr(stored)


def test_only_the_organizer_an_admin_and_its_scorekeepers_post(event, public, rival, admin):
    address = f"{event.url}/results"
    public.post(address, TABLE, expect="unauthorized")
    rival.post(address, TABLE, expect="forbidden")
    Event(event.organizer).scorekeeper().post(address, TABLE, expect="forbidden")
    admin.post(address, TABLE, expect=201)


def test_results_page_by_round_and_table(event):
    for round, table in [(2, 1), (1, 10), (1, 2)]:
        event.play(round, table, **{f"A{table}": 50, f"B{table}": 40})
    listed = [(result["round"], result["table"]) for result in event.items("/results", limit=1)]
    assert listed == [(1, 2), (1, 10), (2, 1)]
    assert [result["table"] for result in event.items("/results", round=1, table=10)] == [10]
    event.get("/results?cursor=WzFd", expect="invalid_request")
