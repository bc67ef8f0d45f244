"""The shapes in which clubs keep their results, and columns that change what a row means."""

import datetime as dt
import random

import pytest

from qwixx.spreadsheets.formats import Entrants, read_file, write_csv, write_xlsx
from qwixx.spreadsheets.formats.grid import Grid
from tests.support.events import Event
from tests.support.files import classic, faults, sample, saved, workbook
from tests.support.imports import problems, upload

NAMES = ["Ana", "Ben Bæk", "Cy", "Dag", "Red", "Ed, Jr."]


@pytest.fixture
def event(organizer):
    return Event(organizer, date="2026-01-05")


@pytest.fixture
def seated(event):
    ana, ben, cy = event.enter("Ana", "Ben", "Cy")
    event.patch(f"/entrants/{cy}", {"sits_out": [2]})
    for round_, ids in ((1, [ana, ben, cy]), (2, [ana, ben])):
        event.post(f"/rounds/{round_}/seating", {"method": "manual", "tables": [ids]})
    return event


def read(*lines, ladder=True):
    return read_file("\n".join(lines).encode(), classic, ladder=ladder)


def scores(outcome):
    assert outcome.problems == ()
    return [{seat.player: seat.sheet.total for seat in table.seats} for table in outcome.tables]


def warned(report):
    return [(each["code"], each["row"], each["column"]) for each in report["warnings"]]


def test_a_column_for_each_player_fills_a_ladder(organizer):
    ladder = Event(organizer, format="ladder")
    upload(ladder, sample("column-per-player.csv"), expect=201)
    assert ladder.standings("total_score", "wins") == [
        ("Ben", 205, 2),
        ("Ana", 125, 1),
        ("Cy", 112, 1),
    ]
    days = sorted(game["played_at"][:10] for game in ladder.items("/results"))
    assert days == ["2026-01-05", "2026-01-05", "2026-01-19"]


def test_notes_and_sums_are_neither_players_nor_games():
    outcome = read(
        "Club nights",
        "Date,Game,Ana,Ben,Cy,Players,Winner,Total,Notes",
        "5.1.2026,1,70,60,-,2,Ana,130,Room 2",
        ",2,55,81,,2,Ben,136,",
        ",,125,141,0",
        "12.1.2026,,,,",
        ",1,10,x,30,2,Cy,40,",
        ",2,0,0,0",
        "Average,,45,70.5,30",
    )
    assert scores(outcome) == [
        {"Ana": 70, "Ben": 60},
        {"Ana": 55, "Ben": 81},
        {"Ana": 10, "Cy": 30},
    ]
    assert [table.played_at.day for table in outcome.tables] == [5, 5, 12]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["Date,Ana,Ben,Cy", "5.1.26,70,60,5o"], ("invalid_number", "D2")),
        (["Date,Ana,Ben", "5.1.26,70,60", "6.1.26,70,"], ("table_size", "3")),
        (["Date,Ana,ana", "5.1.26,70,60"], ("duplicate_player", "C1")),
        (["Date,Ana,Ben", ",70,60"], ("missing_date", "A2")),
        (["Date,Ana,Ben", "5.1.26,70,60,50"], ("extra_cells", "D2")),
        (["Date,Game,Player,Score", "5.1.26,Catan,Ana,9", ",,Ben,8"], ("invalid_value", "B2")),
        (["Date,Name,Score", "5.1.26,Ana,9", ",Ben,8", ",Ana,7"], ("duplicate_player", "B4")),
        (["Game,Layout,Name,Score", "1,longo,Ana,9", "1,classic,Ben,8"], ("mixed_games", "B3")),
        (["Name,Round 1", "Ana,70", "Ben,60"], ("round_not_seated", "B1")),
    ],
)
def test_what_a_ladder_could_misread_is_refused_at_its_cell(lines, fault):
    assert faults(read(*lines)) == [fault]


def test_numbered_scores_are_not_taken_for_players(organizer):
    file = "Date,Player 1,Score 1,Player 2,Score 2\n5.1.26,Ana,70,Ben,60"
    refusal = upload(Event(organizer, format="ladder"), file, expect="import_refused")
    assert problems(refusal) == [("missing_header", 1, None)]


def test_a_zero_beside_other_scores_counts_with_a_warning():
    outcome = read("Date,Ana,Ben,Cy", "5.1.26,70,60,0")
    assert scores(outcome) == [{"Ana": 70, "Ben": 60, "Cy": 0}]
    assert [(each.code, each.place.column) for each in outcome.warnings] == [("zero_score", "D")]


def test_among_rounds_each_row_of_players_columns_is_a_table():
    outcome = read("Round,Ana,Ben,Cy,Di", "1,70,60,,", "1,,,50,40", "2,1,,2,", ladder=False)
    assert [(table.round, table.table) for table in outcome.tables] == [(1, 1), (1, 2), (2, 1)]


def test_a_column_for_each_round_uses_the_seated_tables(seated):
    assert upload(seated, sample("column-per-round.csv"), expect=201)["warnings"] == []
    assert seated.standings("total_score") == [("Ben", 141), ("Ana", 125), ("Cy", 48)]
    upload(seated, sample("column-per-round.csv"), expect=200)


def test_rounds_to_come_are_passed_over_and_a_wrong_sum_is_a_warning(seated):
    report = upload(
        seated, "Platz,Name,R1,R2,R3,Summe\n1,Ana,70,,0,71\n2,Ben,60,,0,60\n3,Cy,5,,0,5"
    )
    assert (report["new_tables"], warned(report)) == (1, [("claimed_score_mismatch", 2, "F")])


def test_without_a_seating_a_column_for_each_round_is_refused(event):
    refusal = upload(event, sample("column-per-round.csv"), expect="import_refused")
    assert problems(refusal) == [("round_not_seated", 2, "B"), ("round_not_seated", 2, "C")]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("Ana,,55\nBen,,81\nCy,,48", ("not_as_seated", 4, "C")),
        ("Ana,70,\nBen,60,", ("not_as_seated", 2, None)),
        ("Ana,,55", ("table_size", 2, "C")),
        ("Ana,1,\nBen,1,\nCy,1,", ("missing_score", 2, "B")),
    ],
)
def test_a_rounds_scores_must_fit_its_seating(seated, rows, problem):
    refusal = upload(seated, f"Name,Round 1,Round 2\n{rows}", expect="import_refused")
    assert problems(refusal) == [problem]


def test_a_list_that_ticks_off_rounds_is_still_an_entry_list():
    assert isinstance(read("Name,Round 1,Round 2", "Ana,x,", "Ben,x,x", ladder=False), Entrants)


@pytest.mark.parametrize(
    ("name", "code", "heading"),
    [
        ("two-dates.csv", "mixed_games", '"Date"'),
        ("layout-column.csv", "layout_mismatch", '"Layout"'),
        ("date-and-game.csv", "needs_ladder", '"Date"'),
        ("column-per-player.csv", "needs_ladder", '"Datum"'),
    ],
)
def test_rounds_refuse_a_column_that_they_cannot_use_by_its_name(event, name, code, heading):
    first = upload(event, sample(name), expect="import_refused")["problems"][0]
    assert (first["code"], heading in first["message"]) == (code, True)


def test_two_games_at_one_table_of_a_round_are_refused():
    lines = ["Round,Table,Spiel,Name,Total", "1,1,1,Ana,7", ",,,Ben,6", ",,2,Cy,5", ",,,Di,4"]
    assert faults(read(*lines, ladder=False)) == [("mixed_games", "C4")]


def test_rounds_take_dates_and_layouts_that_agree_and_say_that_other_days_are_not_kept(event):
    event.patch("/rounds/2", {"layout": "longo"})
    file = "Date,Round,Table,Layout,Name,Total\n5.1.26,1,1,Classic,Ana,70\n,,,,Ben,60\n"
    assert warned(upload(event, file, expect=201)) == []
    file += "12.1.26,2,1,Qwixx Longo,Ana,195\n,,,,Ben,160\n"
    assert warned(upload(event, file, expect=201)) == [("date_not_kept", 4, "A")]


@pytest.mark.parametrize("second", ["17,Ana", "4,Anna"])
def test_a_players_id_must_agree_with_the_name(event, second):
    file = (
        f"Round,Table,Player ID,Name,Total\n1,1,4,Ana,70\n1,1,5,Ben,60\n2,1,{second},7\n,,5,Ben,6"
    )
    refusal = upload(event, file, expect="import_refused")
    assert problems(refusal) == [("player_id_mismatch", 4, "C")]
    upload(event, file.replace(second, "4,Ana"), expect=201)


@pytest.mark.parametrize(
    ("ids", "codes"), [("4575", ["player_id_mismatch"]), ("1234", []), ("1122", [])]
)
def test_a_bare_id_is_the_players_unless_it_numbers_rows_or_games(event, ids, codes):
    rows = zip(ids, ["1,1,Ana,70", "1,1,Ben,60", "2,1,Ana,7", "2,1,Ben,6"], strict=True)
    file = "\n".join(["ID,Round,Table,Name,Total", *map(",".join, rows)])
    answer = upload(event, file, expect=[201, 422])
    assert [problem["code"] for problem in answer.get("problems", [])] == codes
    assert codes or [column["heading"] for column in answer["ignored_columns"]] == ["ID"]


def test_a_column_in_which_each_player_differs_does_not_part_a_table():
    lines = ["Round,Table,Name,Tag,Total", "1,1,Ana,dicey,7", "1,1,Ben,lucky,6"]
    assert scores(read(*lines, ladder=False)) == [{"Ana": 7, "Ben": 6}]


def test_a_row_of_sums_may_have_its_label_among_the_dates():
    lines = ["Date,Game,Name,Score", "5.1.26,1,Ana,7", "5.1.26,1,Ben,6", "Total,2,,13"]
    assert scores(read(*lines)) == [{"Ana": 7, "Ben": 6}]


def test_entrants_own_ids_tell_namesakes_apart(event):
    ids = [event.post("/entrants", {"name": "Ana", "namesake": True}).json["id"] for _ in "12"]
    upload(event, f"Round,Table,Player ID,Name,Total\n1,1,{ids[1]},Ana,70\n1,1,{ids[0]},Ana,60")
    assert [row["player"]["id"] for row in event.items("/standings")] == ids[::-1]


@pytest.mark.parametrize("seed", range(30))
def test_any_games_read_the_same_in_every_shape(seed):
    rng = random.Random(seed)
    days = sorted(dt.date(2026, 1, 13) + dt.timedelta(rng.choice([0, 7, 50])) for _ in range(6))
    days[0] = dt.date(2026, 1, 13)
    games = [
        {name: rng.choice([-1, 1]) * rng.randint(1, 20) for name in rng.sample(NAMES, size)}
        for size in rng.choices(range(2, 6), k=6)
    ]
    form = rng.choice(["%Y-%m-%d", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y"])
    played = [(f"{day:{form}}", game) for day, game in zip(days, games, strict=True)]
    write = rng.choice([write_csv, lambda grid: write_xlsx(grid, "Games")])

    by_player = [[date, *map(game.get, NAMES)] for date, game in played]
    by_game = [
        [date, n, *seat] for n, (date, game) in enumerate(played, 1) for seat in game.items()
    ]
    for grid in Grid(["Date", *NAMES], by_player), Grid(["Date", "Game", "Name", "Score"], by_game):
        outcome = read_file(write(grid), classic, ladder=True)
        assert scores(outcome) == games
        assert [table.played_at for table in outcome.tables] == days

    by_round = [[name, *(game.get(name) for game in games)] for name in NAMES]
    header = ["Name", *(f"Round {number}" for number in range(1, 7))]
    assert scores(read_file(write(Grid(header, by_round)), classic)) == games


@pytest.mark.parametrize(
    ("label", "layout"),
    [
        ("Longo", "longo"),
        ("Big Points", "big-points"),
        ("Game 2 Mixx A", "mixx-a"),
        ("Qwixx", None),
        ("1st game", None),
        ("f3a9-77bc", None),
    ],
)
def test_a_games_label_may_name_its_layout(label, layout):
    outcome = read("Date,Game,Player,Score", f"5.1.26,{label},Ana,9", ",,Ben,8")
    assert [table.layout for table in outcome.tables] == [layout]


@pytest.mark.parametrize(
    ("file", "layouts"),
    [
        (
            "Date,Game,Layout,Name,Score|5.1.26,1,Longo,,|,,,Ana,9|,,,Ben,8|,2,,Ana,7|,,,Ben,6",
            ["longo", None],
        ),
        (
            "Date,Layout,Ana,Ben|5.1.26,Longo,,|,,9,8|,,7,6|6.1.26,,5,4",
            ["longo", "longo", None],
        ),
        ("Date,Game,Ana,Ben|5.1.26,Longo,9,8|,,7,6", ["longo", "longo"]),
    ],
)
def test_a_layout_holds_for_the_games_that_it_stands_above(file, layouts):
    assert [table.layout for table in read(*file.split("|")).tables] == layouts


@pytest.mark.parametrize(
    ("ladder", "rows", "fault"),
    [
        (True, "1,1,7 Wonders,Ana,9|,,,Ben,8", ("invalid_value", "C2")),
        (False, "1,1,Qwixx,Ana,9|,,,Ben,8|2,1,Catan,Ana,9|,,,Ben,8", ("invalid_value", "C4")),
        (False, "1,1,Longo,Ana,9|,,,Ben,8", ("layout_mismatch", "C2")),
        (False, "1,1,Longo,,|,,,Ana,9|,,,Ben,8", ("layout_mismatch", "C2")),
    ],
)
def test_another_game_or_layout_is_not_stored_as_classic(ladder, rows, fault):
    assert faults(read("Round,Table,Game,Name,Total", *rows.split("|"), ladder=ladder)) == [fault]


@pytest.mark.parametrize(
    ("heading", "cell", "is_ignored"),
    [
        ("Date", "13/01/2026", False),
        ("Date", "5.1.", True),
        ("Date", "05/01/2026", True),
        ("Tag", "dicey", True),
        ("Match", "Final", True),
    ],
)
def test_rounds_tell_of_a_date_or_game_that_they_do_not_keep(event, heading, cell, is_ignored):
    report = upload(event, f"{heading},Round,Table,Name,Total\n{cell},1,1,Ana,70\n,,,Ben,60")
    assert [each["heading"] for each in report["ignored_columns"]] == [heading] * is_ignored
    assert warned(report) == ([] if is_ignored else [("date_not_kept", 2, "A")])


@pytest.mark.parametrize(
    ("lines", "dag"),
    [
        (["Round,Ana,Ben,Dag", "1,70,60,20"], {"Dag": 20}),
        (["Round,Dag,Ana,Ben", "1,50,70,60"], {"Dag": 50}),
        (["Runde,Dag,Ana,Ben", "1,1,70,60"], {}),
        (["Runde,Ana,Ben,Dag", "1,70,60,46027"], {}),
    ],
)
def test_dag_is_a_player_above_scores_and_a_date_above_days(lines, dag):
    assert scores(read(*lines, ladder=False)) == [{"Ana": 70, "Ben": 60, **dag}]


def test_a_note_does_not_make_a_game_a_row_of_averages():
    lines = ["Date,Venue,Ana,Ben,Notes", "5.1.26,,9,8,average", ",,7,6,average", ",Average,8,7,"]
    assert scores(read(*lines)) == [{"Ana": 9, "Ben": 8}, {"Ana": 7, "Ben": 6}]


def test_dots_put_the_day_first_whatever_the_other_dates_show():
    outcome = read("Date,Ana,Ben", "05.01.2026,9,8", "1/13/2026,7,6")
    assert [str(table.played_at) for table in outcome.tables] == ["2026-01-05", "2026-01-13"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Round", "Ana", "Ben"], [1, "=1+1", "=2+2"]],
        [["Name", "Round 1", "Round 2"], ["Ana", "=1+1", "=2+2"]],
    ],
)
def test_a_grid_of_formulas_without_values_is_refused_as_such(rows):
    found = faults(read_file(saved(workbook(*rows)), classic))
    assert found == [("formula_without_value", "B2"), ("formula_without_value", "C2")]


def test_the_refusal_of_standings_names_the_option_that_takes_them(event):
    event.play(1, 1, Ana=70, Ben=38)
    refusal = upload(event, event.get("/standings.csv").data, expect="import_refused")
    assert "kind=entrants" in refusal["problems"][0]["message"]
