import json

import pytest

from qwixx import limits
from tests.support.events import Event, totals
from tests.support.files import sample
from tests.support.imports import export, state, upload


@pytest.fixture
def event(organizer):
    return Event(organizer)


def rounds(event):
    return [(each["round"], each["scores"][0]["total"]) for each in event.items("/results")]


def test_each_play_is_a_round_in_date_order_and_the_rest_are_counted(event, database):
    report = upload(event, sample("bgstats.json"), media_type="application/json", expect=201)
    assert (report["kind"], report["other_games"]) == ("bgstats", 1)
    assert report["left_out"] == {"missing_score": 1, "anonymous_player": 1}
    assert rounds(event) == [(1, 70), (2, 90)]
    before = state(database)
    assert upload(event, sample("bgstats.json"), expect=200)["known_tables"] == 2
    assert state(database) == before


def test_a_later_export_adds_its_new_plays_after_the_last_round(event):
    upload(event, export((5, 50, 1)))
    event.play(2, 1, Ana=20, Ben=1)
    upload(event, export((9, 90, 1), (5, 50, 1), (1, 10, 1)))
    assert rounds(event) == [(1, 50), (2, 20), (3, 10), (4, 90)]


def test_what_the_organizer_corrected_or_voided_stays_so(event):
    file = export((1, 10, 1), (2, 20, 1))
    upload(event, file)
    first, second = event.items("/results")
    event.correct(first, totals(1, 1, Ana=11, Ben=1))
    event.void(second)
    upload(event, file, expect=200)
    upload(event, export((3, 30, 1)))
    assert rounds(event) == [(1, 11), (3, 30)]


def test_a_play_that_was_edited_since_is_a_problem_but_a_renamed_player_is_not(event):
    upload(event, export((1, 10, 1)))
    refusal = upload(event, export((1, 12, 1)), expect="import_refused")
    assert "Ana's total it has 10, where the file has 12" in refusal["detail"]
    upload(event, export((1, 10, 1), names=("Ana K.", "Ben")), expect=200)


def test_a_play_that_cannot_be_legal_is_named_by_its_date(event):
    (problem,) = upload(event, export((1, 10, 1), (2, 5, 999)), expect="import_refused")["problems"]
    assert (problem["code"], problem["pointer"]) == ("impossible_score", "/plays/1/playerScores/1")
    assert problem["message"].startswith("The play of 2024-03-02 20:00:")
    assert rounds(event) == []


def test_plays_need_as_many_free_rounds(organizer):
    event = Event(organizer, rounds=1)
    (problem,) = upload(event, export((1, 10, 1), (2, 5, 9)), expect="import_refused")["problems"]
    assert problem["code"] == "too_many_rounds"


def edited(file, **changes):
    """The export with these changes to each of its plays."""
    found = json.loads(file)
    return json.dumps(found | {"plays": [play | changes for play in found["plays"]]})


def habits(*numbers):
    """The sample with only these plays."""
    found = json.loads(sample("bgstats-habits.json"))
    return json.dumps(found | {"plays": [found["plays"][number - 1] for number in numbers]})


def with_bens(*plays):
    """Each play is a day and the id of the Ben whom Ana beats: the first scores 1, the second 2."""
    found = json.loads(export(*((day, 50, ben) for day, ben in plays), names=("Ana", "Ben", "Ben")))
    for play, (_, ben) in zip(found["plays"], plays, strict=True):
        play["playerScores"][1]["playerRefId"] = ben
    return json.dumps(found)


def warnings(report):
    return [(each["code"], each["pointer"]) for each in report["warnings"]]


def table(event):
    rows = event.items("/standings")
    return sorted((row["player"]["name"], row["games"], row["total_score"]) for row in rows)


def test_the_habits_of_real_exports(event, database):
    report = upload(event, sample("bgstats-habits.json"), expect=201)
    assert rounds(event) == [(1, 74), (2, 69), (3, 66)]
    assert table(event) == [("Ana", 3, 209), ("Ben", 1, 60), ("Ben", 2, 88)]
    assert report["left_out"] == {"missing_score": 1, "bot": 1, "other_layout": 1}
    assert sorted(warnings(report)) == [
        ("bot", "/plays/5"),
        ("missing_score", "/plays/2"),
        ("namesake_added", "/plays/4/playerScores/1"),
        ("other_layout", "/plays/3"),
    ]
    assert report["warnings"][1]["message"] == (
        'The play of 2025-03-06 20:15 with "Ana", "Bot" is left out. One of its players is a bot.'
    )
    before = state(database)
    assert upload(event, sample("bgstats-habits.json"), expect=200)["known_tables"] == 3
    assert state(database) == before


@pytest.mark.parametrize(
    ("layout", "taken"),
    [("classic", [10]), ("longo", [20]), ("mixx-a", []), ("other", [10, 30])],
)
def test_a_play_never_counts_as_another_layout(organizer, layout, taken):
    event = Event(organizer, layout=layout, rounds=2)
    file = json.loads(export((1, 10, 1), (2, 20, 1), (3, 30, 1)))
    file["plays"][1]["board"], file["plays"][2]["board"] = "Longo", "Our own"
    report = upload(event, json.dumps(file))
    assert rounds(event) == list(enumerate(taken, 1))
    assert report["left_out"] == {"other_layout": 3 - len(taken)}


@pytest.mark.parametrize("layout", ["x-change", "other"])
def test_a_play_that_release_1_0_0_took_as_other_still_fits_there(organizer, layout):
    event, file = Event(organizer, layout=layout), json.loads(export((1, 10, 1)))
    file["plays"][0]["board"] = "X-Change"
    upload(event, json.dumps(file), expect=201)
    assert rounds(event) == [(1, 10)]


def test_a_round_with_its_own_layout_takes_a_play_of_that_layout(event):
    event.patch("/rounds/2", {"layout": "big-points"})
    upload(event, habits(1, 2, 4, 5))
    assert rounds(event) == [(1, 74), (2, 180), (3, 66)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"board": "Big Points"}, "other_layout"), ({"ignored": True}, "ignored")],
)
def test_a_stored_play_that_would_now_be_left_out_stays_and_is_named(event, change, reason):
    upload(event, export((1, 10, 1)))
    (warning,) = upload(event, edited(export((1, 10, 1)), **change), expect=200)["warnings"]
    assert warning["code"] == reason
    assert warning["message"].endswith("counts in round 1 until it is corrected or voided.")
    assert rounds(event) == [(1, 10)]


@pytest.mark.parametrize(
    ("ben", "winners", "codes", "places"),
    [
        (50, [False, True], ["tie_kept"], [1, 1]),
        (50, [True, True], [], [1, 1]),
        (40, [False, True], ["winner_differs"], [1, 2]),
    ],
)
def test_the_totals_decide_who_won_and_the_report_says_so(event, ben, winners, codes, places):
    file = json.loads(export((1, 50, ben)))
    for score, winner in zip(file["plays"][0]["playerScores"], winners, strict=True):
        score["winner"] = winner
    report = upload(event, json.dumps(file))
    assert [code for code, _ in warnings(report)] == codes
    assert [seat["place"] for seat in report["tables"][0]["players"]] == places


def test_namesakes_may_meet(event):
    file = export((1, 10, 1), (2, 20, 2), names=("Ben", "ben"))
    upload(event, file)
    upload(event, file, expect=200)
    assert table(event) == [("Ben", 2, 30), ("ben", 2, 3)]


def test_namesakes_keep_their_own_games_in_later_exports(event):
    upload(event, with_bens((5, 1)))
    upload(event, with_bens((1, 2), (5, 1)))
    upload(event, with_bens((1, 2), (5, 1), (6, 2), (7, 1), (8, 2)))
    upload(event, with_bens((8, 2), (9, 2)))
    assert table(event) == [("Ana", 6, 300), ("Ben", 2, 2), ("Ben", 4, 8)]
    refusal = upload(event, with_bens((10, 2)), expect="import_refused")
    assert refusal["problems"][0]["code"] == "ambiguous_player"


def test_namesakes_who_were_renamed_or_merged_here_stay_so(event, organizer):
    report = upload(event, with_bens((1, 1), (2, 2)))
    first, second = (each["players"][1]["id"] for each in report["tables"])
    organizer.patch(f"/v1/players/{second}", {"name": "Ben K."})
    assert upload(event, with_bens((1, 1), (2, 2), (3, 2)))["warnings"] == []
    assert table(event) == [("Ana", 3, 150), ("Ben", 1, 1), ("Ben K.", 2, 4)]
    organizer.post(f"/v1/players/{second}/merge", {"into": first})
    assert upload(event, with_bens((1, 1), (2, 2), (3, 2), (4, 2)))["warnings"] == []
    assert table(event) == [("Ana", 4, 200), ("Ben", 4, 7)]


def test_namesakes_who_were_stored_as_one_are_named_and_not_doubled(event):
    upload(event, export((1, 50, 1), (2, 50, 2)))
    report = upload(event, with_bens((1, 1), (2, 2)), expect=200)
    assert warnings(report) == [("namesake_confused", "/plays/1/playerScores/1")]
    assert table(event) == [("Ana", 2, 100), ("Ben", 2, 3)]


def test_a_closed_entry_list_gets_no_namesake(event):
    event.enter("Ana", "Ben")
    event.patch("", {"entries_closed": True})
    refusal = upload(event, with_bens((1, 1), (2, 2)), expect="import_refused")
    assert {each["code"] for each in refusal["problems"]} == {"ambiguous_player"}


@pytest.fixture
def ladder(organizer):
    return Event(organizer, format="ladder", time_zone="Europe/Copenhagen")


def games(ladder):
    found = ladder.items("/results")
    return [(each["played_at"], each["layout"], each["scores"][0]["total"]) for each in found]


def test_in_a_ladder_each_play_keeps_its_date_and_its_layout(ladder, database):
    report = upload(ladder, sample("bgstats-habits.json"), expect=201)
    assert games(ladder) == [
        ("2025-03-01T19:15:00Z", "classic", 74),
        ("2025-03-02T19:15:00Z", "classic", 69),
        ("2025-03-04T19:15:00Z", "big-points", 180),
        ("2025-03-05T19:15:00Z", "classic", 66),
    ]
    assert table(ladder) == [("Ana", 4, 389), ("Ben", 1, 60), ("Ben", 3, 238)]
    assert report["left_out"] == {"missing_score": 1, "bot": 1}
    before = state(database)
    again = upload(ladder, sample("bgstats-habits.json"), expect=200)
    assert sorted(code for code, _ in warnings(again)) == ["bot", "missing_score"]
    assert state(database) == before


@pytest.mark.parametrize(
    ("own", "board", "layout", "codes"),
    [
        ("longo", "", "classic", []),
        ("classic", "Our own", "other", ["not_checked", "unknown_layout"]),
        ("other", "", "other", ["not_checked"]),
        ("other", "Longo", "longo", []),
        ("other", "X-Change", "x-change", []),
    ],
)
def test_a_ladders_own_layout_does_not_change_a_plays(organizer, own, board, layout, codes):
    ladder = Event(organizer, format="ladder", layout=own)
    file = edited(export((1, 10, 1)), board=board)
    assert [code for code, _ in warnings(upload(ladder, file))] == codes
    assert [each["layout"] for each in ladder.items("/results")] == [layout]
    assert upload(ladder, file, expect=200)["warnings"] == []


def test_a_board_that_names_only_a_pad_is_told_its_sheets(ladder):
    report = upload(ladder, edited(export((1, 10, 1)), board="Mixx"))
    assert '"Mixx" does not say which sheet of that pad' in report["warnings"][-1]["message"]


def test_a_ladder_takes_more_plays_than_a_tournament_has_rounds(ladder, monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS", 1)
    monkeypatch.setattr(limits, "LADDER_GAMES", 2)
    assert upload(ladder, export((1, 10, 1), (2, 20, 1)))["new_tables"] == 2
    (problem,) = upload(ladder, export((3, 30, 1)), expect="import_refused")["problems"]
    assert problem["code"] == "limit_reached"


def test_a_play_that_was_moved_in_the_app_is_named_and_not_doubled(ladder):
    upload(ladder, export((1, 10, 1)))
    report = upload(ladder, edited(export((1, 10, 1)), playDate="2024-02-01 20:00:00"), expect=200)
    assert warnings(report) == [("date_differs", "/plays/0")]
    assert games(ladder) == [("2024-03-01T19:00:00Z", "classic", 10)]


@pytest.mark.parametrize(
    ("year", "cause"), [("0001", "Its year must"), ("9999", "Its year must"), ("2150", "future")]
)
def test_only_a_ladder_minds_a_date_that_cannot_be(ladder, event, year, cause):
    file = edited(export((1, 10, 1)), playDate=f"{year}-01-01 00:00:00")
    assert cause in upload(ladder, file, expect="import_refused")["detail"]
    upload(event, file, expect=201)
