import pytest

from qwixx.judging.json_forms import dump_sheet
from qwixx.rules import LAYOUTS, replay
from qwixx.rules.simulation import simulate
from tests.support import naive_referee as naive


def rows_by_description(layout, sheet):
    """What a program would do that knows nothing but the layout's answer."""
    points = {}
    boxes = [mark for mark in layout["cell_marks"] if mark["shape"] == "box"]
    for row in (row for row in layout["rows"] if row["kind"] == "color"):
        name = row["name"]
        crossed = [cell for cell in row["cells"] if cell["number"] in sheet["rows"][name]]
        bonuses = [bonus for bonus in layout["rows"] if name in bonus["neighbors"]]
        crosses = len(crossed) + any(cell["locks"] for cell in crossed)
        crosses += sum(len(sheet["rows"][bonus["name"]]) for bonus in bonuses)
        crosses += sum(b["number"] in sheet[b["name"]][name] for b in boxes if b["row"] == name)
        points[name] = layout["scoring"][min(crosses, layout["score_cap"] or crosses)]
    return points


def total_by_description(layout, sheet, score):
    """Only the referee knows what the score lines are worth, and whether penalties are free."""
    total = sum(rows_by_description(layout, sheet).values())
    total += sum(score.extras[line["name"]] for line in layout["score_lines"])
    if layout["free_penalties"] and not score.penalty_points:
        return total
    return total + sheet["penalties"] * layout["penalty_points"]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_tells_enough_to_score_its_sheets(referee, layout):
    described = referee.get(f"/v1/layouts/{layout.id}").json
    for seed in range(10):
        end = replay(simulate(seed, layout=layout), layout=layout)
        for sheet, score in zip(end.sheets, end.scores, strict=True):
            assert total_by_description(described, dump_sheet(sheet, layout), score) == score.total


def marked(layout, **wanted):
    marks = [mark for mark in layout["cell_marks"] if wanted.items() <= mark.items()]
    return {(mark["row"], mark["number"]) for mark in marks}


def test_the_marks_and_strips_are_where_they_are_printed(referee):
    steps, chain, swaps, bar, pairs = (
        referee.get(f"/v1/layouts/{name}").json
        for name in ("steps", "chain", "x-change", "bonus-a", "bonus-b")
    )
    assert steps["settings"][0]["options"] == list(naive.STEPS)
    for variant, rows in naive.STEPS.items():
        by_row = zip(naive.COLOR.values(), rows, strict=True)
        assert marked(steps, variant=variant) == {(row, n) for row, own in by_row for n in own}
    for variant, text in naive.CHAINS.items():
        assert marked(chain, variant=variant) == naive.cells(text)
    assert marked(chain, variant="a", shape="link_down") == naive.cells("r6r11y3y8g9g4")
    assert [cell["text"] for cell in swaps["strips"][0]["cells"]][:2] == ["8/5", "9/7"]
    assert [cell["color"] for cell in bar["strips"][0]["cells"]] == naive.BAR[1:]
    assert marked(bar, shape="frame") == naive.BOXES
    assert marked(pairs, text="+13") == naive.THIRTEEN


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
