import pytest

from qwixx.rules import LAYOUTS, Sheet, Tally, replay, score_sheet
from qwixx.rules.simulation import simulate
from qwixx.spreadsheets.formats import read_results
from tests.support.files import HEADER, classic, faults, results, sample, sheets

EITHER = "3,6,1,10,0"
"""Scores 83 as counts, and 20 as points."""


def rows(*scores):
    return [f"1,{seat // 2 + 1},P{seat},{score}" for seat, score in enumerate(scores)]


@pytest.mark.parametrize(
    ("name", "cells"),
    [("numbers.csv", "numbers"), ("counts.csv", "counts"), ("points_german.csv", "points")],
)
def test_each_sample_is_read_as_what_it_holds(name, cells):
    outcome = read_results(sample(name), classic)

    assert (outcome.cells, outcome.problems) == (cells, ())


@pytest.mark.parametrize(
    ("scores", "cells"),
    [
        (["4,5,7,2,0,", "3,6,6,3,1,"], "counts"),
        (["10,15,28,3,0,", "3,6,6,3,1,"], "points"),
        (["4 5,5,7,2,0,", "3,6,6,3,1,"], "numbers"),
        ([f"{EITHER},83", f"{EITHER},83"], "counts"),
        ([f"{EITHER},20", f"{EITHER},20"], "points"),
        ([f"{EITHER},20", f"{EITHER},"], "points"),
        ([f"{EITHER},20", f"{EITHER},21"], "points"),
        (["7,5,,,4,-18", "8,,,,0,1"], "numbers"),
        (["1,0,1,0,4,", "0,0,0,1,0,"], "counts"),
        (["4,5,7,2,0,1", "3,6,6,3,1,2"], "counts"),
    ],
)
def test_the_cells_and_totals_together_settle_the_reading(scores, cells):
    outcome = results(*rows(*scores))

    assert (outcome.cells, outcome.problems) == (cells, ())


@pytest.mark.parametrize("totals", [("", ""), (83, 20), (50, 51), (20, 1, 2, 3)])
def test_where_counts_and_points_both_fit_the_file_is_refused_and_the_option_named(totals):
    outcome = results(*rows(*(f"{EITHER},{total}" for total in totals)))

    assert faults(outcome) == [("ambiguous_cells", "D2")]
    assert '"cells"' in outcome.problems[0].message
    assert outcome.tables == ()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("cells", ["numbers", "counts", "points"])
@pytest.mark.parametrize("totals", [True, False])
def test_played_games_are_read_back_to_their_scores(layout, cells, totals):
    pad = LAYOUTS[layout]
    games = [replay(simulate(seed, players=2, layout=pad), layout=pad) for seed in range(3)]
    lines = []
    for sheet, score in (
        pair for game in games for pair in zip(game.sheets, game.scores, strict=True)
    ):
        again = sheet.doubles or {}
        crossed = {row: [*found, *again.get(row, ())] for row, found in sheet.rows.items()}
        written = {
            "numbers": {row: " ".join(map(str, found)) for row, found in crossed.items()},
            "counts": {row: each.crosses for row, each in score.rows.items()},
            "points": {row: each.points for row, each in score.rows.items()},
        }[cells]
        figures = [written.get(row, "") for row in LAYOUTS["big-points"].row_names]
        figures += [(score.extras or {}).get(n, "") for n in ("steps", "lowest_row", "thirteen")]
        is_free = cells != "numbers" and sheet.penalties and not score.penalty_points
        figures += [sheet.variant or "", "yes" if is_free else ""]
        lines.append(",".join(map(str, [*figures, sheet.penalties, score.total if totals else ""])))
    more = "red_yellow,green_blue,Steps,Lowest row,13 points,Sheet variant,Free penalties"
    header = HEADER.replace("blue", f"blue,{more}")

    found = sheets(results(*rows(*lines), header=header, layout=layout))

    assert [score_sheet(sheet, layout=pad).score.total for sheet in found] == [
        score.total for game in games for score in game.scores
    ]


def test_the_option_settles_it():
    lines = rows(f"{EITHER},", f"{EITHER},")
    figures = {"red": 3, "yellow": 6, "green": 1, "blue": 10}

    assert sheets(results(*lines, cells="counts"))[0] == Tally(counts=figures, penalties=0)
    assert sheets(results(*lines, cells="points"))[0] == Tally(points=figures, penalties=0)


@pytest.mark.parametrize(("right", "slip", "cells"), [(83, 20, "counts"), (20, 83, "points")])
def test_two_slips_in_a_long_file_change_nothing_even_if_they_suit_the_other_reading(
    right, slip, cells
):
    outcome = results(*rows(*(f"{EITHER},{total}" for total in [slip, slip, *[right] * 10])))

    assert outcome.cells == cells
    assert sheets(outcome)[0].claimed == {"total": slip}


def test_one_impossible_figure_does_not_turn_points_into_counts():
    outcome = results(*rows("3,5,1,10,0,20", *[f"{EITHER},20"] * 7))

    assert outcome.cells == "points"


def test_one_cell_with_two_numbers_does_not_turn_counts_into_crossed_numbers():
    outcome = results(*rows("4 5,5,7,2,0,", *["4,5,7,2,0,"] * 5))

    assert faults(outcome) == [("mixed_cells", "D2")]


def test_a_row_of_counts_among_crossed_numbers_is_not_scored_as_four_crosses():
    outcome = results(*rows(*["2 3,4 5,,,0,6"] * 3, "4,5,7,2,0,56"))

    assert faults(outcome) == [("mixed_cells", "D5")]


def test_evidence_overrides_both_the_guess_and_the_option():
    lines = rows("7,,,,0,,rows", "7,,,,0,,Counts", "6,,,,0,,", "7,,,,,70,total")
    found = sheets(results(*lines, header=f"{HEADER},evidence", cells="points"))

    assert found[0] == Sheet({"red": (7,), "yellow": (), "green": (), "blue": ()})
    assert (found[1].counts["red"], found[2].points["red"], found[3]) == (7, 6, Tally(total=70))


@pytest.mark.parametrize(
    ("written", "counted"),
    [
        (["2", ""], [2, 0]),
        (["-10", "−5"], [2, 1]),
        (["xx", "-"], [2, 0]),
        (["10", "5"], [2, 1]),
        (["5", "0"], [5, 0]),
        (["10", "2"], [10, 2]),
    ],
)
def test_penalties_are_a_count_or_points(written, counted):
    outcome = results(*rows(*(f"4,5,7,2,{penalties}," for penalties in written)))

    assert [sheet.penalties for sheet in sheets(outcome)] == counted


def test_evidence_of_colors_that_are_not_there_does_not_score_as_zero():
    blank = results(*rows(",,,,0,70,counts", ",,,,0,0,rows"), header=f"{HEADER},evidence")
    absent = results(*rows("70,rows", "60,total"), header="round,table,name,total,evidence")

    assert faults(blank) == [("missing_score", "J2")]
    assert faults(absent) == [("missing_score", "E2")]


def test_a_total_alone_leaves_blank_penalties_unknown():
    outcome = results(*rows(",,,,,70", ",,,,0,-0"))

    assert sheets(outcome) == [Tally(total=70), Tally(total=0, penalties=0)]
    assert outcome.cells is None


def test_big_points_has_bonus_rows():
    header = f"{HEADER},Red/Yellow,Bonus green-blue"
    lines = rows("2 3,3,,,0,,3,", "5,,9,,0,,,9")

    found = sheets(results(*lines, header=header, layout="big-points"))

    assert (found[0].rows["red_yellow"], found[1].rows["green_blue"]) == ((3,), (9,))
    assert faults(results(*lines, header=header)) == [
        ("not_on_layout", "J2"),
        ("not_on_layout", "K3"),
    ]


def test_bonus_crosses_beside_counts_are_not_dropped_in_silence():
    lines = rows("4,5,7,2,0,,3", "4,5,7,2,0,,")
    outcome = results(*lines, header=f"{HEADER},red_yellow", layout="big-points", cells="counts")

    assert faults(outcome) == [("mixed_cells", "J2")]


def test_longo_has_lucky_numbers():
    header = f"{HEADER},Lucky numbers"
    lines = rows("2 14,,,,0,,5 8", "16 3,,,,0,,6 11")

    assert sheets(results(*lines, header=header, layout="longo"))[1].lucky_numbers == (6, 11)
    assert faults(results(*lines, header=header))[0] == ("not_on_layout", "J2")


def test_a_pad_that_is_not_modelled_keeps_totals_only():
    assert sheets(results(*rows("9,9,9,9,1,412", ",,,,,-3"), layout=None)) == [
        Tally(total=412, penalties=1),
        Tally(total=-3),
    ]
    assert faults(results(*rows("9,9,9,9,1,", ",,,,,3"), layout=None)) == [("missing_score", "I2")]
