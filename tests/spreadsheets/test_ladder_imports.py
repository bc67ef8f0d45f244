"""Spreadsheets of results, imported into a ladder."""

import datetime as dt

import pytest

from qwixx import competition
from tests.support.boards import ratings, replayed
from tests.support.events import Event
from tests.support.files import sample, saved, workbook
from tests.support.imports import problems, state, upload

HEADER = "Date,Game,Player,Score\n"
GAME = "2026-01-05,1,Ana,70\n2026-01-05,1,Ben,60\n"


@pytest.fixture
def ladder(organizer):
    return Event(organizer, format="ladder", time_zone="America/Los_Angeles")


def games(ladder):
    return [
        (game["played_at"], *(score["total"] for score in game["scores"]))
        for game in sorted(ladder.items("/results"), key=lambda game: game["round"])
    ]


def sheets(**scores):
    return [{"player": name, "total": total} for name, total in scores.items()]


def warned(report):
    return [warning["code"] for warning in report["warnings"]]


def test_each_game_keeps_its_day_and_a_second_import_adds_nothing(ladder, database):
    before = state(database)
    preview = upload(ladder, sample("date-and-game.csv"), dry_run="true")["tables"]
    assert [game["date"] for game in preview] == ["2026-01-05", "2026-01-05", "2026-01-12"]
    assert state(database) == before

    upload(ladder, sample("date-and-game.csv"), expect=201)
    assert games(ladder) == [
        ("2026-01-05T20:00:00Z", 70, 60),
        ("2026-01-05T20:00:00Z", 55, 81),
        ("2026-01-12T20:00:00Z", 47, 52),
    ]
    assert ladder.standings("total_score") == [("Ana", 172), ("Ben", 141), ("Cy", 52)]
    before = state(database)
    assert upload(ladder, sample("date-and-game.csv"), expect=200)["known_tables"] == 3
    assert state(database) == before


def test_imported_games_are_rated_like_posted_ones(ladder, organizer):
    upload(ladder, sample("date-and-game.csv"))
    twin = Event(organizer, format="ladder")
    for game in ladder.items("/results"):
        seats = zip(game["players"], game["scores"], strict=True)
        scores = {f"{player['name']} II": score["total"] for player, score in seats}
        twin.post("/results", {"played_at": game["played_at"], "sheets": sheets(**scores)})
    board = organizer.items("/v1/leaderboards/rating")
    rating = {row["player"]["name"]: row["value"] for row in board}
    assert len(set(rating.values())) == 3
    assert all(rating[name] == rating[f"{name} II"] for name in ("Ana", "Ben", "Cy"))


def test_a_file_rates_its_own_games_and_the_later_ones_but_none_before(ladder, monkeypatch):
    def day(number, ana):
        return f"2026-01-0{number},1,Ana,{ana}\n2026-01-0{number},1,Ben,60\n"

    upload(ladder, HEADER + day(1, 70) + day(2, 71) + day(5, 50))
    rated, rate = [], competition.rate
    monkeypatch.setattr(competition, "rate", lambda *given: rated.append(1) or rate(*given))
    upload(ladder, HEADER + day(6, 72) + day(4, 40))

    assert len(rated) == 3
    in_order = ["Ana Ben", "Ana Ben", "Ben Ana", "Ben Ana", "Ana Ben"]
    assert ratings(ladder.organizer) == replayed(*in_order)


def test_one_table_on_two_dates_is_two_games(ladder):
    upload(ladder, sample("two-dates.csv"))
    assert sorted(ladder.standings("wins")) == [("Ana", 1), ("Ben", 0), ("Cy", 1), ("Di", 0)]


def test_a_game_has_the_layout_and_rules_that_its_rows_name(ladder):
    assert warned(upload(ladder, sample("layout-column.csv"))) == ["undated_games"]
    upload(ladder, sample("layout-column.csv"), expect=200)
    upload(ladder, "Date,Variante,Regeln,Name,Summe\n5.1.26,Big Points,official,Ana,9\n,,,Ben,8")
    found = [(game["layout"], game["rules"]) for game in ladder.items("/results")]
    assert sorted(found) == [("big-points", "official"), ("longo", "relaxed")]


def test_equal_games_in_one_file_are_as_many_games(ladder):
    upload(ladder, HEADER + GAME)
    assert upload(ladder, HEADER + GAME + GAME.replace(",1,", ",2,"))["new_tables"] == 1
    assert len(games(ladder)) == 2


def test_a_game_that_was_posted_corrected_or_voided_does_not_come_again(ladder):
    ladder.post("/results", {"played_at": "2026-01-13T03:00:00Z", "sheets": sheets(Cy=52, Ana=47)})
    file = sample("date-and-game.csv")
    assert upload(ladder, file)["new_tables"] == 2
    _, first, second = sorted(ladder.items("/results"), key=lambda game: game["round"])
    ladder.correct(first, {"sheets": sheets(Ana=71, Ben=60)})
    ladder.void(second)
    upload(ladder, file, expect=200)
    upload(ladder, file.replace(b"Ana,70", b"Ana,71"), expect=200)


@pytest.mark.parametrize("edit", [b"Ben,61", b"Benn,60"])
def test_a_game_that_was_changed_in_the_file_is_not_added_beside_itself(ladder, edit):
    upload(ladder, sample("date-and-game.csv"))
    changed = sample("date-and-game.csv").replace(b"Ben,60", edit)
    assert problems(upload(ladder, changed, expect="import_refused")) == [
        ("result_conflict", 2, None)
    ]


def test_another_file_of_the_same_evening_is_added_with_a_warning(ladder):
    upload(ladder, HEADER + GAME)
    assert warned(upload(ladder, HEADER + GAME.replace("70", "33"), expect=201)) == ["similar_game"]


def test_a_workbooks_dates_and_times_are_in_the_ladders_zone(ladder):
    book = workbook(
        ["Datum", "Uhrzeit", "Name", "Punkte"],
        [dt.date(2026, 7, 1), dt.time(19, 30), "Ana", 70],
        [None, None, "Ben", 60],
        [None, dt.time(20), "Ana", 1],
        [None, None, "Ben", 2],
    )
    upload(ladder, saved(book))
    assert games(ladder) == [("2026-07-02T02:30:00Z", 70, 60), ("2026-07-02T03:00:00Z", 1, 2)]


def test_a_date_in_the_future_is_refused_at_its_cell(ladder):
    refusal = upload(ladder, HEADER + GAME.replace("2026", "2126"), expect="import_refused")
    assert problems(refusal) == [("invalid_request", 2, "A")]
