import pytest

from qwixx import limits
from tests.support.events import TABLE, Event, at_once
from tests.support.files import sample
from tests.support.imports import NUMBERS, TOTALS, problems, state, upload


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_a_file_of_results_is_judged_stored_and_reported(event):
    report = upload(event, NUMBERS, expect=201)
    assert (report["kind"], report["cells"], report["stored"]) == ("results", "numbers", True)
    assert (report["new_tables"], report["new_players"]) == (1, ["Ana", "Ben"])
    (table,) = report["tables"]
    assert (table["round"], table["table"], table["row"]) == (1, 1, 2)
    assert table["players"][0] == {"id": event.ids()["Ana"], "name": "Ana", "total": 70, "place": 1}
    assert event.standings("total_score") == [("Ana", 70), ("Ben", 38)]
    event.post("/results", TABLE, expect=200)
    assert event.items("/audit")[0]["action"] == "file_imported"


def test_a_dry_run_reports_the_same_and_leaves_no_trace(event, database):
    before = state(database)
    preview = upload(event, NUMBERS, dry_run="true", expect=200)
    assert state(database) == before
    assert (preview["stored"], preview["new_tables"]) == (False, 1)
    assert [(each["id"], each["is_new_player"]) for each in preview["entrants"]] == [
        (None, True),
        (None, True),
    ]


def test_a_repeat_adds_nothing_and_confirms_nothing(event, database):
    event.scorekeeper().post(f"{event.url}/results", TABLE)
    before = state(database)
    report = upload(event, NUMBERS, expect=200)
    assert (report["new_tables"], report["known_tables"], report["known_entrants"]) == (0, 1, 2)
    assert state(database) == before


def test_a_longer_file_adds_only_its_new_tables(event):
    upload(event, TOTALS)
    report = upload(event, TOTALS + "2,1,ANA,50\n2,1,Cy,60\n", expect=201)
    assert [table["is_new"] for table in report["tables"]] == [False, True]
    assert report["new_players"] == ["Cy"]


def test_a_known_player_is_entered_but_is_not_new(event, organizer):
    Event(organizer).enter("Ana")
    report = upload(event, TOTALS)
    assert (report["new_entrants"], report["new_players"]) == (2, ["Ben"])


def test_one_problem_keeps_the_whole_file_out_and_all_are_listed(event, database):
    event.post("/results", TABLE)
    before = state(database)
    file = NUMBERS.replace("2 3 6 8", "2 3 6 9") + (
        "2,1,Cy,2 3 12,,,,4,\n2,1,Di,5 6 7 8,,,,0,\n"
        "3,1,Ed,2 3,,,,4,\n3,1,Fay,5 6 7,,,,0,\n"
        "3,2,Ed,2 3,,,,4,\n3,2,Gus,5,,,,0,\n"
        "4,1,Ed,2 3,,,,many,\n4,1,Gus,5,,,,0,\n"
    )
    for dry_run in ("true", "false"):
        refusal = upload(event, file, dry_run=dry_run, expect="import_refused")
        assert problems(refusal) == [
            ("result_conflict", 2, "D"),
            ("lock_too_early", 4, "D"),
            ("already_played", 8, "C"),
            ("invalid_number", 10, "H"),
        ]
    assert "Ana's red row it has 2 3 6 8, where the file has 2 3 6 9" in refusal["detail"]
    assert state(database) == before


def test_a_table_with_other_players_names_both_sets(event):
    upload(event, TOTALS)
    refusal = upload(event, TOTALS.replace("Ben", "Bea"), expect="import_refused")
    assert "Its players are Ana, Ben, where the file has Ana, Bea" in refusal["detail"]


def test_a_wrong_sum_is_a_warning_at_its_cell(event):
    (warning,) = upload(event, NUMBERS.replace(",70", ",71"))["warnings"]
    assert (warning["code"], warning["row"], warning["column"]) == (
        "claimed_score_mismatch",
        2,
        "I",
    )


def test_seating_rounds_and_a_closed_entry_list_hold_for_files_too(organizer):
    event = Event(organizer, rounds=2, entries_closed=True)
    event.enter("Ana", "Ben", "Cy")
    event.seat(1)
    file = TOTALS + "2,1,Ana,1\n2,1,Benn,2\n3,1,Ana,1\n3,1,Ben,2\n"
    assert problems(upload(event, file, expect="import_refused")) == [
        ("not_as_seated", 2, None),
        ("unknown_player", 5, "C"),
        ("invalid_request", 6, None),
    ]


def test_cells_that_fit_two_readings_are_settled_by_the_option(event):
    file = (
        "round,table,player,red,yellow,green,blue,penalties\n1,1,Ana,3,1,6,3,4\n1,1,Ben,1,1,3,3,0"
    )
    assert problems(upload(event, file, expect="import_refused")) == [("ambiguous_cells", 2, "D")]
    assert upload(event, file, cells="points")["cells"] == "points"
    assert event.standings("total_score") == [("Ben", 8), ("Ana", -7)]


def test_a_hopeless_file_lists_only_its_first_problems(event, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_PROBLEMS", 3)
    rows = "".join(f"{n},1,Ana,999\n{n},1,Ben,1\n" for n in range(1, 9))
    found = problems(upload(event, "round,table,player,total\n" + rows, expect="import_refused"))
    assert [code for code, *_ in found] == [*["impossible_score"] * 3, "too_many_problems"]


def test_a_file_is_told_by_its_content_whatever_clients_call_it(event):
    workbook = sample("counts.xlsx")
    for media_type in (
        None,
        "application/x-www-form-urlencoded",
        "application/vnd.ms-excel",
        "application/x-zip-compressed",
        "application/octet-stream",
        "text/plain; charset=UTF-8",
    ):
        assert upload(event, workbook, media_type=media_type, dry_run="true")["new_tables"] == 3
    for media_type in ("multipart/form-data; boundary=x", "image/png"):
        upload(event, workbook, media_type=media_type, expect="unsupported_media_type")


def test_a_file_that_cannot_be_read_says_why(event):
    for content, code, cause in [
        (b"", "import_refused", "empty_file"),
        (b"%PDF-1.7", "unsupported_media_type", "unsupported_format"),
        (b"PK\x03\x04 cut short", "unparsable", "damaged_file"),
        (TOTALS + "1,1,Cy,3\n" * (limits.IMPORT_ROWS + 50), "too_large", "too_many_rows"),
    ]:
        assert upload(event, content, expect=code)["problems"][0]["code"] == cause
    upload(event, b" " * (limits.IMPORT_BYTES + 1), expect="too_large")


def test_a_retry_with_its_idempotency_key_gets_the_first_answer(event):
    options = {"data": TOTALS, "headers": {"Idempotency-Key": "one"}, "expect": 201}
    assert event.post("/imports", **options).json == event.post("/imports", **options).json


def test_only_the_organizer_imports_and_only_while_it_is_open(event, rival, public):
    for client, code in [(public, 401), (rival, 403), (event.scorekeeper(), 403)]:
        client.post(f"{event.url}/imports", data=TOTALS, expect=code)
    event.post("/close")
    upload(event, TOTALS, expect="tournament_closed")


def test_imported_results_reach_the_leaderboards_once(event, public):
    for dry_run in ("true", "false", "false"):
        upload(event, TOTALS, dry_run=dry_run)
    best = public.get("/v1/leaderboards/best-score").json["items"]
    assert [(row["value"], row["games"]) for row in best] == [(70, 1), (38, 1)]


def test_a_ruling_gets_nothing_into_a_file_that_a_post_could_not_hold(event):
    header, ana, ben = NUMBERS.splitlines()
    ana = ana.replace("2 3 6 8", "2 " * (limits.NUMBERS_IN_ROW + 1))
    file = f"{header},ruling\n{ana},Agreed\n{ben.replace('Ben', 'Ben' + chr(0xFFFF))},Agreed\n"
    found = problems(upload(event, file, expect="import_refused"))
    assert found == [("out_of_range", 2, "D"), ("invalid_text", 3, "C")]


def test_a_file_sent_twice_at_once_is_stored_once(event):
    reports = at_once([lambda: upload(event, TOTALS)] * 2)
    assert sorted(report["stored"] for report in reports) == [False, True]
