import csv
import io
from urllib.parse import unquote

import openpyxl
import pytest

from qwixx import limits
from qwixx.tournaments.results.result_views import WITHHELD
from tests.support.events import TABLE, Event
from tests.support.imports import eventful_day, standings, upload
from tests.support.pseudo_language import IN_PSEUDO

FILES = [f"{name}.{suffix}" for name in ("standings", "results") for suffix in ("csv", "xlsx")]


@pytest.fixture
def event(organizer):
    return Event(organizer)


def rows(response):
    if response.mimetype == "text/csv":
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))
    header, *body = openpyxl.load_workbook(io.BytesIO(response.data)).active.values
    return [dict(zip(header, row, strict=True)) for row in body]


def test_downloaded_standings_have_the_figures_of_the_json(event):
    event.play(1, 1, Ana=70, Ben=38, Cy=38)
    event.play(2, 1, Ana=10, Ben=61)
    for query in ({}, {"after_round": 1}):
        saved = rows(event.get("/standings.xlsx", query_string=query))
        for row, wanted in zip(saved, event.items("/standings", **query), strict=True):
            wanted |= {f"round_{each['round']}": each["score"] for each in wanted["results"]}
            wanted["player"] = wanted["player"]["name"]
            assert row == {column: wanted[column] for column in row}
    assert [row["round_2"] for row in rows(event.get("/standings.csv"))] == ["61", "10", ""]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_exported_results_import_to_the_same_standings(organizer, suffix):
    played = eventful_day(organizer)
    exported = played.get(f"/results.{suffix}").data
    assert upload(played, exported, expect=200)["new_tables"] == 0
    fresh = Event(organizer, scoring="placement", date="2026-03-14")
    for round_ in played.items("/rounds"):
        fresh.patch(f"/rounds/{round_['round']}", {"layout": round_["layout"]})
    upload(fresh, exported, expect=201)
    assert standings(fresh) == standings(played)
    assert rows(fresh.get("/results.csv")) == rows(played.get("/results.csv"))


def test_csv_for_a_german_excel_has_decimal_commas_and_is_imported_again(event, organizer):
    event.play(1, 1, **{"Ana; B.": 70, "Ben, Jr.": -3})
    event.play(2, 1, **{"Ana; B.": 11, "Ben, Jr.": 0})
    text = event.get("/standings.csv?delimiter=semicolon", headers=IN_PSEUDO).data.decode()
    assert text.startswith("\ufeffrank;number;player;")
    saved = csv.DictReader(io.StringIO(text), delimiter=";")
    assert [row["average_score"] for row in saved] == ["40,5", "-1,5"]
    fresh = Event(organizer)
    upload(fresh, event.get("/results.csv?delimiter=semicolon").data, expect=201)
    assert standings(fresh) == standings(event)
    assert b"rank;player" in organizer.get("/v1/leaderboards/wins.csv?delimiter=semicolon").data
    event.get("/results.csv?delimiter=tab", expect="invalid_request")
    page = f"/tournaments/{event.id}"
    assert ".csv?delimiter=semicolon" in organizer.get(page, headers=IN_PSEUDO).text
    assert "delimiter" not in organizer.get(page).text


def test_the_public_gets_public_names_and_no_ruling_that_may_hold_another(event, public):
    event.post("/entrants", {"name": "Ana", "public_name": "A. K."})
    event.post("/results", TABLE | {"ruling": {"reason": "Ana agrees"}})
    for file in FILES:
        assert rows(event.get(f"/{file}"))[0]["player"] == "Ana"
        seen = rows(public.get(f"{event.url}/{file}"))
        assert seen[0]["player"] == "A. K."
        assert "Ana" not in str(seen)


def test_a_ruling_gives_away_no_former_name_either(event, public):
    ana = event.post("/entrants", {"name": "Ana", "public_name": "A. K."}).json["id"]
    event.post("/results", TABLE | {"ruling": {"reason": "Ana agrees"}})
    event.organizer.patch(f"/v1/players/{ana}", {"name": "Ana Kvist"})

    assert rows(public.get(f"{event.url}/results.csv"))[0]["ruling"] == WITHHELD


def test_scores_that_are_not_public_cannot_be_downloaded(organizer, public, rival):
    hidden, private = (
        Event(organizer, standings_hidden=True),
        Event(organizer, visibility="private"),
    )
    scorekeeper = hidden.scorekeeper()
    for file in FILES:
        for reader in (public, rival, scorekeeper):
            reader.get(f"{hidden.url}/{file}", expect="standings_hidden")
            reader.get(f"{private.url}/{file}", expect="not_found")
        assert rows(private.get(f"/{file}")) == []
    public.get(f"{private.url}/template.csv", expect="not_found")


def test_a_name_that_looks_like_a_formula_stays_text(event):
    event.play(1, 1, **{"=1+1": 70, "Ben": -5})
    for name in ("standings", "results"):
        assert rows(event.get(f"/{name}.csv"))[0]["player"] == "'=1+1"
        sheet = openpyxl.load_workbook(io.BytesIO(event.get(f"/{name}.xlsx").data)).active
        assert [c.data_type for row in sheet for c in row if c.value == "=1+1"] == ["s"]


def test_any_tournament_name_makes_a_safe_file_name(organizer):
    for name, plain, exact in [
        ('../Århus "Open"; 2026\\', "arhus-open-2026", "århus-open-2026"),
        ("東京", "qwixx", "東京"),
        ("🎲", "qwixx", "qwixx"),
    ]:
        header = Event(organizer, name=name).get("/results.csv").headers["Content-Disposition"]
        assert header.isascii()
        assert unquote(header) == (
            f"attachment; filename=\"{plain}-results.csv\"; filename*=UTF-8''{exact}-results.csv"
        )


def test_too_many_results_are_downloaded_round_by_round(event, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_ROWS", 3)
    event.play(1, 1, Ana=70, Ben=38)
    event.play(2, 1, Ana=10, Ben=61)
    event.get("/results.csv", expect="limit_reached")
    assert [row["total"] for row in rows(event.get("/results.csv?round=2"))] == ["10", "61"]


def test_a_narrowed_leaderboard_has_its_own_limit_of_rows(event, public, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_NARROWED_ROWS", 1)
    event.play(1, 1, Ana=70, Ben=38)
    for query, count in {"": 2, f"tournament_id={event.id}": 1, "minimum_games=1": 1}.items():
        assert len(rows(public.get(f"/v1/leaderboards/wins.csv?{query}"))) == count


def test_the_template_of_a_seated_round_can_be_filled_in_and_imported(event):
    event.enter("Ana", "Ben")
    event.patch("/rounds/1", {"layout": "other"})
    event.seat(1)
    assert event.get("/template.csv").data.decode("utf-8-sig").split() == [
        "round,table,player,red,yellow,green,blue,penalties,total"
    ]
    blank = event.get("/template.csv?round=1").text
    upload(event, blank.replace("Ana,", "Ana,70").replace("Ben,", "Ben,38"), expect=201)
    assert event.standings("total_score") == [("Ana", 70), ("Ben", 38)]


def test_leaderboards_and_a_series_download_without_what_is_private(organizer, public, monkeypatch):
    event, private = Event(organizer, date="2026-03-14"), Event(organizer, visibility="private")
    event.post("/entrants", {"name": "Ana", "public_name": "=A"})
    event.play(1, 1, Ana=70, Ben=38)
    private.play(1, 1, Ana=1, Ben=99)
    event.post("/close")
    private.post("/close")
    season = {"name": "2026", "points": [10, 4.5], "tournament_ids": [event.id, private.id]}
    address = f"/v1/series/{organizer.post('/v1/series', season).json['id']}/standings"
    assert rows(public.get(f"{address}.xlsx")) == [
        {"rank": 1, "player": "=A", "points": 10, "tournaments": 1, "2026-03-14 Spring Open": 10},
        {
            "rank": 2,
            "player": "Ben",
            "points": 4.5,
            "tournaments": 1,
            "2026-03-14 Spring Open": 4.5,
        },
    ]
    assert [row["points"] for row in rows(organizer.get(f"{address}.csv"))] == ["14.5", "14.5"]
    assert rows(public.get("/v1/leaderboards/best-score.xlsx")) == [
        {"rank": 1, "player": "=A", "best_score": 70, "games": 1},
        {"rank": 2, "player": "Ben", "best_score": 38, "games": 1},
    ]
    assert rows(public.get("/v1/leaderboards/wins.csv?layout=longo")) == []
    public.get("/v1/leaderboards/luck.csv", expect="not_found")
    monkeypatch.setattr(limits, "DOWNLOAD_ROWS", 1)
    (first,) = rows(public.get("/v1/leaderboards/rating.csv"))
    assert (first["player"], first["provisional"]) == ("'=A", "yes")


def test_totals_do_not_come_back_on_another_layout(organizer):
    event = Event(organizer, layout="big-points", date="2026-03-14")
    event.play(1, 1, Ana=190, Ben=150)
    file = event.get("/results.csv")
    assert list(rows(file)[0].items())[-2:] == [("layout", "big-points"), ("date", "2026-03-14")]
    refusal = upload(Event(organizer), file.data, expect="import_refused")
    assert {problem["code"] for problem in refusal["problems"]} == {"layout_mismatch"}


def test_a_final_comes_back_after_its_cut_or_with_a_warning(organizer):
    event, copy = (Event(organizer, date="2026-03-14", rounds=1) for _ in range(2))
    event.play(1, 1, Ana=90, Ben=50, Cy=10)
    event.post("/cuts", {"size": 2})
    event.play(2, 1, Ana=60, Ben=61)
    for path in ("/results.csv", "/results.csv?round=2"):
        report = upload(Event(organizer, date="2026-03-14"), event.get(path).data, dry_run="true")
        assert [warning["code"] for warning in report["warnings"]] == ["stage_not_kept"]

    upload(copy, event.get("/results.csv?round=1").data)
    copy.post("/cuts", {"size": 2})
    assert upload(copy, event.get("/results.csv").data)["warnings"] == []
    assert copy.standings() == event.standings() == [("Ben",), ("Ana",), ("Cy",)]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_ladders_games_come_back_with_their_times_layouts_and_rules(organizer, suffix):
    ladder = Event(organizer, format="ladder", time_zone="Europe/Copenhagen")
    sheets = [{"player": "Ana", "total": 70}, {"player": "Ben", "total": 60}]
    # The last two are both at 2:30 on the night when the clocks go back.
    for game in (
        {"played_at": "2025-01-04T23:00:00Z", "layout": "longo"},
        {"played_at": "2025-10-26T00:30:00Z", "rules": "official"},
        {"played_at": "2025-10-26T01:30:00Z", "layout": "other"},
    ):
        ladder.post("/results", game | {"sheets": sheets})
    file = ladder.get(f"/results.{suffix}").data
    assert upload(ladder, file, expect=200)["known_tables"] == 3

    copy = Event(organizer, format="ladder", time_zone="Asia/Tokyo", layout="big-points")
    upload(copy, file, expect=201)
    original, copied = (
        [(game["played_at"], game["layout"], game["rules"]) for game in each.items("/results")]
        for each in (ladder, copy)
    )
    assert copied == original


def test_a_ladders_template_goes_by_date_and_game(organizer):
    ladder = Event(organizer, format="ladder", layout="other")
    blank = ladder.get("/template.csv").text
    assert upload(ladder, f"{blank}5.1.26,1,Ana,70\n,,Ben,60")["new_tables"] == 1
