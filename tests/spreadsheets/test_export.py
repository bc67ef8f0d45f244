from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qwixx import names
from qwixx.rules import CLASSIC, LAYOUTS, Sheet, Tally, score_sheet
from qwixx.spreadsheets.formats import (
    FileSeat,
    FileTable,
    read_file,
    results_grid,
    template,
    write_csv,
    write_xlsx,
)
from tests.support.files import classic

PADS = [*LAYOUTS.values(), None]
COLORS = CLASSIC.row_names
AWKWARD = [
    *("=1+1", "-5", "'x", "'=1", "''-", "007", "1e3", "@ana", "TRUE", "#N/A", "'#REF!", "Total"),
    *("Round", "Red", "Berg, Ana", 'Ana "A" B', '"', "a;=b", "a;'=b", "a|b", "_x000D_", "sep=;"),
]
WRITERS = pytest.mark.parametrize("write", [write_csv, write_xlsx])


def layout_of(round_number):
    return PADS[round_number - 1]


def texts(extra=""):
    letters = st.characters(exclude_categories=["Cc", "Cs", "Cf"]) | st.sampled_from(
        "=+-@'\",;#_x0" + extra
    )
    return st.sampled_from(AWKWARD) | st.text(letters, max_size=12)


def made(kind, **fields):
    """Unlike st.builds, this leaves a named tuple's other fields at their defaults."""
    return st.fixed_dictionaries(fields).map(lambda values: kind(**values))


def sheets_on(layout):
    total = {"total": st.integers(-20, 400), "penalties": st.none() | st.integers(0, 4)}
    if layout is None:
        return made(Tally, **total)
    # Illegal sheets too, since a ruling can accept them.
    penalties = st.integers(0, 10)
    crosses = st.lists(st.integers(1, 17), max_size=6).map(tuple)
    on_any = {"locks": st.none() | st.lists(st.sampled_from(COLORS), unique=True).map(tuple)}
    for name, _, options, how_many in layout.printing.settings:
        on_any[name] = st.just((5, 8)) if how_many else st.sampled_from(options)
    on_a_sheet = {strip.name: crosses.map(lambda c: c or None) for strip in layout.printing.strips}
    if "doubles" in layout.fields:
        on_a_sheet["doubles"] = st.fixed_dictionaries(dict.fromkeys(COLORS, crosses))
    on_a_tally = {"penalties": penalties, **on_any}
    if lines := dict(layout.printing.score_lines):
        on_a_tally["extras"] = st.fixed_dictionaries(dict.fromkeys(lines, st.integers(0, 20)))
    if "free_penalties" in layout.fields:
        on_a_tally["free_penalties"] = st.sampled_from([None, True])

    def by_color(figures):
        return st.fixed_dictionaries(dict.fromkeys(COLORS, st.sampled_from(figures)))

    return st.one_of(
        made(Tally, **total, **on_any),
        made(Tally, counts=by_color(range(13)), **on_a_tally),
        made(Tally, points=by_color(layout.scoring), **on_a_tally),
        made(
            Sheet,
            rows=st.fixed_dictionaries(dict.fromkeys(layout.row_names, crosses)),
            penalties=penalties,
            **on_any,
            **on_a_sheet,
        ),
    )


def tables_in(round_number):
    seats = made(
        FileSeat,
        player=texts().map(names.tidy).filter(bool),
        sheet=sheets_on(layout_of(round_number)),
        number=st.none() | st.integers(1, 5000),
    )
    return st.builds(
        FileTable,
        round=st.just(round_number),
        table=st.integers(1, 3),
        seats=st.lists(
            seats, min_size=2, max_size=3, unique_by=lambda s: (names.match_key(s.player), s.number)
        ).map(tuple),
        ended_early=st.booleans(),
        ruling=texts("\t\r\n").map(lambda text: text.strip() or None) | st.none(),
    )


TOURNAMENTS = st.lists(
    st.one_of([tables_in(number + 1) for number in range(len(PADS))]),
    min_size=1,
    max_size=3,
    unique_by=lambda table: (table.round, table.table),
).map(lambda tables: sorted(tables, key=lambda table: (table.round, table.table)))


def with_totals_claimed(table):
    def claiming(sheet):
        if getattr(sheet, "total", None) is not None:
            return sheet
        score = score_sheet(sheet, layout=layout_of(table.round)).score
        return sheet._replace(claimed=score and {"total": score.total})

    return replace(table, seats=tuple(replace(s, sheet=claiming(s.sheet)) for s in table.seats))


def assert_imports_again(tables, write):
    outcome = read_file(write(results_grid(tables, layout_of)), layout_of)

    assert outcome.problems == ()
    assert list(outcome.tables) == [with_totals_claimed(table) for table in tables]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TOURNAMENTS)
def test_exported_results_import_again_as_they_were(tables):
    assert_imports_again(tables, write_csv)
    assert_imports_again(tables, write_xlsx)


@WRITERS
def test_awkward_names_a_single_cross_and_a_blank_sheet_import_again(write):
    blank = Sheet(dict.fromkeys(COLORS, ()))
    single = FileSeat("Ana", Sheet({**blank.rows, "red": (7,)}, 4))
    tables = [
        FileTable(1, number, (FileSeat(name, blank), single), ruling=name)
        for number, name in enumerate(AWKWARD, 1)
    ]

    assert_imports_again(tables, write)


def test_a_sheet_with_absurd_penalties_imports_again():
    seats = tuple(
        FileSeat(name, Tally(counts=dict.fromkeys(COLORS, 2), penalties=99_999)) for name in "AB"
    )
    tables = (FileTable(1, 1, seats, ruling="Typed as written"),)

    assert read_file(write_csv(results_grid(tables, classic)), classic).tables == tables


def test_an_export_shows_the_scored_total_and_no_column_of_another_pad():
    ana = FileSeat("Ana", Sheet({"red": (2, 3)}, 1, claimed={"total": 99}), number=4)
    grid = results_grid([FileTable(1, 2, (ana, FileSeat("Ben", Tally(total=70))))], classic)

    assert write_csv(grid).decode("utf-8-sig").splitlines() == [
        "round,table,number,player,red,yellow,green,blue,penalties,total,evidence,ended_early,ruling"
        ",layout,date",
        "1,2,4,Ana,2 3,,,,1,-2,rows,,,,",
        "1,2,,Ben,,,,,,70,total,,,,",
    ]


@WRITERS
@pytest.mark.parametrize("layout", PADS, ids=str)
def test_a_template_that_is_filled_in_imports(layout, write):
    blank = template(layout)
    typed = {"round": 1, "table": 1, "total": 7, "red": "2 3", "red_yellow": 2}
    variant = {"steps": "red-down", "chain": "b"}.get(layout and layout.id)
    typed |= {"lucky_numbers": "5 8", "sheet_variant": variant, "swaps": "1 3", "bar": 1}
    rows = [[{**typed, "player": name}.get(column) for column in blank.header] for name in "AB"]

    empty = read_file(write(blank), lambda _: layout)
    (table,) = read_file(write(replace(blank, rows=rows)), lambda _: layout).tables

    assert (empty.tables, empty.problems) == ((), ())
    sheet = table.seats[0].sheet
    if layout is None:
        assert sheet == Tally(total=7)
    else:
        assert sheet.rows["red"] == (2, 3)
        assert sheet.rows.get("red_yellow") == ((2,) if layout.bonus_rows else None)
        assert sheet.lucky_numbers == ((5, 8) if layout.lucky_numbers else None)
        assert sheet.variant == variant
        assert sheet.swaps == ((1, 3) if layout.id == "x-change" else None)
        assert sheet.bar == ((1,) if layout.id == "bonus-a" else None)
