"""The single changes that an impossible table's verdict suggests."""

from itertools import permutations
from random import Random

import pytest

from qwixx.rules import CLASSIC, OFFICIAL, RELAXED, RULE_SETS, Repair, Sheet, Tally, adjudicate
from qwixx.rules.proofs import repair_search
from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.objections import FinalTable
from tests.support.rules import LOCKED_DOWN, LOCKED_UP, READY_DOWN, READY_UP, every_layout, sheet
from tests.support.tables import honest_table

BYSTANDER = sheet(1, yellow=(2, 3, 4, 5), blue=(12, 11, 10, 9))
TWO_LOCKS = sheet(red=LOCKED_UP, green=LOCKED_DOWN)
# One lock, and four ways to end the game with one mark more.
UNFINISHED = [
    sheet(red=LOCKED_UP, green=READY_DOWN),
    sheet(3, yellow=(2, 3, 4, 5, 6, 7), blue=(12, 11, 10, 9, 8, 7, 6)),
]


def repairs(*sheets, **options):
    return adjudicate(sheets, **options).repairs


def changes(*sheets, **options):
    return [(each.kind, each.sheet, each.row, each.number) for each in repairs(*sheets, **options)]


def test_an_unfinished_table_gets_the_three_likeliest_ways_to_end():
    assert repairs(*UNFINISHED) == (
        Repair("add_penalty", "/sheets/1/penalties", 1),
        Repair("add_lock", "/sheets/1/rows/blue", 1, "blue", 2),
        Repair("add_lock", "/sheets/1/rows/yellow", 1, "yellow", 12),
    )
    assert repairs(*UNFINISHED, ended_early=True) == ()


def test_a_repair_that_gives_the_players_own_total_comes_first():
    first, *others = repairs(UNFINISHED[0]._replace(claimed={"total": 56}), UNFINISHED[1])
    assert first.message == (
        "Sheet 1: Perhaps green 2 and its lock were left out. "
        "The player's own total agrees with that."
    )
    assert [each.agrees_with_total for each in (first, *others)] == [True, False, False]


def test_a_repair_that_spoils_a_right_total_comes_last():
    assert changes(UNFINISHED[0], UNFINISHED[1]._replace(claimed={"total": 34}))[0] == (
        "add_lock",
        0,
        "green",
        2,
    )


def test_an_early_lock_is_a_lock_too_many_or_a_cross_too_few():
    early = sheet(4, red=(2, 3, 4, 5, 12))
    assert changes(early, BYSTANDER) == [
        ("remove_lock", 0, "red", 12),
        ("add_cross", 0, "red", 7),
        ("add_cross", 0, "red", 6),
    ]


@pytest.mark.parametrize(
    ("typed", "pointer", "message"),
    [
        (sheet(red=(2, 3, 55, 4, 5)), "/rows/red/2", "red 55 is one cross too many."),
        (sheet(red=(*LOCKED_UP, 12)), "/rows/red/6", "red 12 is one cross too many."),
        (BYSTANDER._replace(locks=["blue"]), "/locks/0", "the blue lock is not crossed."),
        (BYSTANDER._replace(penalties=5), "/penalties", "there is one penalty too many."),
        (Tally(counts={"red": 13}), "/counts/red", "the count for red should be 12."),
        (Tally(points={"blue": 35}), "/points/blue", "the points for blue should be 36."),
    ],
)
def test_a_sheet_that_is_illegal_by_itself_is_the_one_to_mend(typed, pointer, message):
    best = repairs(TWO_LOCKS, typed)[0]
    assert (best.pointer, best.message) == (f"/sheets/1{pointer}", f"Sheet 2: Perhaps {message}")


def test_points_that_are_one_cross_off_can_hide_a_lock():
    typed = Tally(points={"red": 28, "blue": 21}, claimed={"total": 56})
    (repair,) = repairs(typed, Tally(points={"green": 15}))
    assert repair == Repair(
        "change_points", "/sheets/0/points/blue", 0, "blue", None, 28, None, True
    )


def test_the_other_rule_set_is_a_repair():
    best = repairs(sheet(red=LOCKED_UP, yellow=LOCKED_UP), TWO_LOCKS, rules=OFFICIAL)[0]
    assert best == Repair("change_rules", "/rules", rules="relaxed")
    assert best.message == "Perhaps the game was played under the relaxed rules."


def test_two_mistakes_have_no_repair():
    assert repairs(TWO_LOCKS._replace(penalties=5), sheet(red=(2, 3, 55))) == ()
    assert repairs(sheet(red=READY_UP), sheet(2, green=READY_DOWN)) == ()


def test_the_order_of_the_sheets_changes_no_repair():
    names = dict(
        zip("abcd", (READY_UP, (3, 4, 5, 6, 7), (2, 4, 5, 6, 7), (2, 3, 5, 6, 7)), strict=True)
    )
    table = [
        sheet(red=LOCKED_UP),
        *(sheet(yellow=row)._replace(player=name) for name, row in names.items()),
    ]
    found = {
        tuple(order[each.sheet].player for each in repairs(*order))
        for order in list(permutations(table))[::17]
    }
    assert [len(players) for players in found] == [3]


def mended(sheets, repair):
    """Carry out a repair of crosses by its fields alone, as a client would."""
    if repair.kind == "change_rules":
        return sheets
    old = sheets[repair.sheet]
    if repair.row:
        numbers = {*old.rows[repair.row]} ^ {repair.number}
        new = old._replace(rows={**old.rows, repair.row: sorted(numbers)})
    else:
        new = old._replace(penalties=old.penalties + (1 if repair.kind == "add_penalty" else -1))
    return [new if each is old else each for each in sheets]


@every_layout
def test_every_repair_makes_its_table_possible(layout):
    random, tried = Random(4), 0
    for seed in range(12):
        sheets = list(honest_table(seed, layout, RELAXED))
        at = max(range(len(sheets)), key=lambda seat: sheets[seat].penalties)
        sheets[at] = sheets[at]._replace(penalties=random.choice([3, 5]))
        for repair in repairs(*sheets, layout=layout):
            rules = RULE_SETS[repair.rules or RELAXED.id]
            assert adjudicate(mended(sheets, repair), layout=layout, rules=rules).proof, repair
            tried += 1
    assert tried or not adjudicate(honest_table(0, layout, RELAXED), layout=layout).proof


def test_the_search_for_repairs_ends_with_its_budget(monkeypatch):
    effort = Effort(quick=False)
    monkeypatch.setattr(repair_search, "Effort", lambda **_: effort)
    typed = Sheet({"red": range(13, 60)})
    table = FinalTable([TWO_LOCKS, typed], CLASSIC, RELAXED, False)
    monkeypatch.setattr(repair_search, "_BUDGET", 100)
    assert repair_search.find_repairs(table, quick=False) == ()
    assert 100 < effort.steps < 120
