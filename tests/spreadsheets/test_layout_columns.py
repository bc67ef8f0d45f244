import pytest

from qwixx.judging.json_forms import dump_game
from qwixx.rules import LAYOUTS, replay
from qwixx.rules.simulation import simulate
from tests.support.events import Event
from tests.support.files import HEADER, faults, results, sheets
from tests.support.imports import standings, upload


def table(layout, more, scores):
    lines = (f"1,1,{name},{scores}" for name in "AB")
    return results(*lines, header=f"{HEADER},{more}", layout=layout)


@pytest.mark.parametrize(
    ("layout", "more", "scores", "fault"),
    [
        ("steps", "Notes", "2 3,4 5,,,0,,", ("missing_value", "2")),
        ("steps", "Sheet variant", "2 3,4 5,,,0,,a", ("invalid_value", "J2")),
        ("steps", "Steps", "4,5,7,2,0,,", ("missing_score", "J2")),
        ("steps", "Steps", ",,,,0,70,10", ("mixed_cells", "J2")),
        ("x-change", "Swaps", "4,5,7,2,0,,1 3", ("mixed_cells", "J2")),
        ("bonus-b", "Free penalties", "2 3,4 5,,,1,,yes", ("mixed_cells", "J2")),
        ("classic", "Lucky numbers", "4,5,7,2,0,,5 8", ("not_on_layout", "J2")),
    ],
)
def test_a_cell_that_is_missing_or_out_of_place_is_named(layout, more, scores, fault):
    assert faults(table(layout, more, scores))[0] == fault


@pytest.mark.parametrize("cell", ["The Crown", "12"])
def test_a_heading_that_means_something_else_is_listed_as_ignored(cell):
    outcome = table("classic", "Bar", f"2 3,4 5,,,0,,{cell}")

    assert outcome.problems == ()
    assert [column.heading for column in outcome.ignored_columns] == ["Bar"]


def test_a_number_twice_is_a_second_cross_only_where_there_are_boxes():
    double, plain = (
        sheets(table(id_, "Notes", "2 3 3,,,,0,,"))[0] for id_ in ("double-a", "longo")
    )

    assert (double.rows["red"], double.doubles["red"]) == ((2, 3), (3,))
    assert (plain.rows["red"], plain.doubles) == ((2, 3, 3), None)


@pytest.mark.parametrize(
    ("name", "hint"),
    [("Qwixx Connected", "Connected A, Connected B"), ("yellow-down", '"Sheet variant"')],
)
def test_what_is_nearly_a_layouts_name_gets_a_hint(name, hint):
    assert hint in table("steps", "Variant", f",,,,,70,{name}").problems[0].message


def test_a_log_on_each_layout_survives_a_download_and_an_archive(organizer):
    played, fresh = (Event(organizer, rounds=len(LAYOUTS)) for _ in range(2))
    for round_, layout in enumerate(LAYOUTS.values(), 1):
        for event in (played, fresh):
            event.patch(f"/rounds/{round_}", {"layout": layout.id})
        game = simulate(round_, players=2, layout=layout)._replace(players=["Ana", "Ben"])
        stored = played.post(
            "/results", {"round": round_, "table": 1, "game": dump_game(game)}
        ).json
        totals = [score.total for score in replay(game, layout=layout).scores]
        assert [score["total"] for score in stored["scores"]] == totals
    exported = played.get("/results.csv").data

    assert upload(played, exported, expect=200)["new_tables"] == 0
    upload(fresh, exported, expect=201)
    assert standings(fresh) == standings(played)
    assert fresh.get("/results.csv").data == exported

    copy = organizer.post("/v1/archives?copy=true", json=played.get("/archive").json).json
    restored = copy["tournament"]["id"]
    assert organizer.get(f"/v1/tournaments/{restored}/results.csv").data == exported
