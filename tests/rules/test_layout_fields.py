"""The fields that only some layouts take: where they are refused, needed and compared."""

import pickle

import pytest

from qwixx.rules import (
    LAYOUTS,
    Cross,
    CrossWithChoice,
    Dice,
    Game,
    MalformedError,
    Move,
    Sheet,
    Tally,
    legal_moves,
    replay,
    score_sheet,
    validate_move,
)
from qwixx.rules.simulation import simulate
from tests.support.rules import faults

SEVEN = Dice((3, 4))


def flaws(judge, *arguments, layout, **options):
    with pytest.raises(MalformedError) as refusal:
        judge(*arguments, layout=LAYOUTS[layout], **options)
    return [flaw.pointer for flaw in refusal.value.errors]


@pytest.mark.parametrize(
    ("layout", "sheet", "field"),
    [
        ("classic", Sheet(variant="a"), "variant"),
        ("chain", Sheet(swaps=[1]), "swaps"),
        ("x-change", Sheet(doubles={"red": [2]}), "doubles"),
        ("bonus-b", Sheet(bar=[1]), "bar"),
        ("longo", Tally(counts={}, extras={"steps": 1}), "extras"),
        ("steps", Tally(counts={}, extras={}, free_penalties=True), "free_penalties"),
        ("steps", Sheet(), "variant"),
        ("chain", Sheet(variant="f"), "variant"),
        ("steps", Tally(points={"red": 3}), "extras"),
        ("steps", Tally(total=9, extras={"steps": 3}), "extras"),
        ("bonus-b", Tally(counts={}, extras={"steps": 3}), "extras/steps"),
        ("double-a", Sheet(doubles={"pink": [2]}), "doubles/pink"),
    ],
)
def test_a_field_that_is_foreign_or_missing_is_named(layout, sheet, field):
    assert flaws(score_sheet, sheet, layout=layout) == [f"/sheet/{field}"]


@pytest.mark.parametrize(
    ("layout", "cross", "field"),
    [
        ("classic", CrossWithChoice("red", 4, swap=4), "swap"),
        ("x-change", CrossWithChoice("red", 7, forced_row="red"), "forced_row"),
        ("bonus-b", CrossWithChoice("red", 7, forced_row="pink"), "forced_row"),
    ],
)
def test_a_choice_that_the_layout_does_not_offer_is_named(layout, cross, field):
    found = flaws(validate_move, Sheet(), SEVEN, Move(cross), active=True, layout=layout)
    assert found == [f"/move/white/{field}"]


def test_play_needs_a_variant_from_the_sheet_the_log_or_the_final_sheet():
    game, chain = Game(["Ana", "Ben"]), LAYOUTS["chain"]
    assert flaws(legal_moves, Sheet(), SEVEN, active=True, layout="chain") == ["/sheet/variant"]
    assert flaws(replay, game._replace(variants=["a", ""]), layout="chain") == ["/game/variants/1"]
    assert flaws(replay, game._replace(variants=["a", "b"]), layout="longo") == ["/game/variants"]
    assert replay(game, [Sheet(variant="a"), Sheet(variant="b")], layout=chain).valid
    logged = game._replace(variants=["red-down", "blue-up"])
    assert replay(logged, [Sheet(), Sheet()], layout=LAYOUTS["steps"]).valid


def test_a_wrong_entry_of_the_log_is_not_blamed_on_the_sheet_that_leaves_it_out():
    game, sheets = Game(["Ana", "Ben"]), [Sheet(), Sheet()]
    variants = game._replace(variants=["red-down", "pink"])
    lucky = game._replace(lucky_numbers=[(5, 8), (5, 99)])
    assert flaws(replay, variants, sheets, layout="steps") == ["/game/variants/1"]
    assert flaws(replay, variants, sheets, layout="classic") == ["/game/variants"]
    assert flaws(replay, lucky, sheets, layout="longo") == ["/game/lucky_numbers/1"]


@pytest.mark.parametrize(
    ("layout", "changes", "pointer"),
    [
        ("x-change", {"swaps": [9, 8, 7, 6, 5, 4, 3, 2, 1]}, "swaps"),
        ("double-a", {"doubles": None}, "doubles/"),
        ("steps", {"variant": "green-up"}, "variant"),
    ],
)
def test_a_final_sheet_is_compared_with_the_log_in_these_fields_too(layout, changes, pointer):
    game = simulate(1, players=2, layout=LAYOUTS[layout])
    first, second = replay(game, layout=LAYOUTS[layout]).sheets
    verdict = replay(game, [first._replace(**changes), second], layout=LAYOUTS[layout])
    differences = [at for code, at in faults(verdict) if code == "sheet_mismatch"]

    assert differences
    assert all(at.startswith(f"/sheets/0/{pointer}") for at in differences)


def test_a_cross_stays_a_pair_and_one_with_a_choice_is_a_cross_too():
    swapped = CrossWithChoice("red", 4, swap=4)
    score = score_sheet(Sheet(variant="red-down"), layout=LAYOUTS["steps"]).score

    assert (Cross("red", 4), Cross("red", 4).swap) == (("red", 4), None)
    assert isinstance(swapped, Cross)
    assert swapped != Cross("red", 4)
    assert pickle.loads(pickle.dumps((swapped, score))) == (swapped, score)
    assert pickle.loads(pickle.dumps(score)).extras == {"steps": 0}
