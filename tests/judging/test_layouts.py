import pytest

from qwixx.judging.json_forms import dump_sheet
from qwixx.rules import LAYOUTS, replay
from qwixx.rules.simulation import simulate


def total_by_description(layout, sheet):
    """What a program would do that knows nothing but the layout's answer."""
    total = sheet["penalties"] * layout["penalty_points"]
    for row in (row for row in layout["rows"] if row["kind"] == "color"):
        crossed = [cell for cell in row["cells"] if cell["number"] in sheet["rows"][row["name"]]]
        bonuses = [bonus for bonus in layout["rows"] if row["name"] in bonus["neighbors"]]
        crosses = len(crossed) + any(cell["locks"] for cell in crossed)
        crosses += sum(len(sheet["rows"][bonus["name"]]) for bonus in bonuses)
        total += layout["scoring"][min(crosses, layout["score_cap"] or crosses)]
    return total


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_tells_enough_to_score_its_sheets(referee, layout):
    described = referee.get(f"/v1/layouts/{layout.id}").json
    for seed in range(10):
        end = replay(simulate(seed, layout=layout), layout=layout)
        totals = [total_by_description(described, dump_sheet(each, layout)) for each in end.sheets]
        assert totals == [score.total for score in end.scores]


def test_bonus_rows_are_drawn_between_their_neighbors(referee):
    rows = referee.get("/v1/layouts/big-points").json["rows"]
    names = [row["name"] for row in rows]

    assert names == ["red", "red_yellow", "yellow", "green", "green_blue", "blue"]
    assert rows[4]["cells"][-1] == {"number": 2, "die": None, "locks": False}


def test_a_cell_has_its_own_die_and_says_whether_it_locks(referee):
    mixx, longo = (referee.get(f"/v1/layouts/{name}").json for name in ("mixx-a", "longo"))

    assert mixx["rows"][0]["cells"][0] == {"number": 2, "die": "yellow", "locks": False}
    assert mixx["dice"] == ["white", "white", "red", "yellow", "green", "blue"]
    assert [cell["number"] for cell in longo["rows"][2]["cells"] if cell["locks"]] == [3, 2]
    assert (longo["die_faces"], longo["crosses_to_lock"], longo["lucky_numbers"]) == (8, 6, 2)


def test_layouts_and_rule_sets_are_lists_like_any_other(referee):
    layouts = referee.items("/v1/layouts", limit=2)
    rule_sets = referee.items("/v1/rules", limit=1)

    assert layouts == [referee.get(f"/v1/layouts/{name}").json for name in LAYOUTS]
    assert [(each["id"], each["either_order"]) for each in rule_sets] == [
        ("relaxed", True),
        ("official", False),
    ]


def test_an_unknown_layout_is_answered_with_the_known_ones(referee):
    assert "mixx-a" in referee.get("/v1/layouts/Mixx", expect="not_found").json["detail"]
