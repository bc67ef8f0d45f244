"""Sheets and logs on their way into a stored result, and out again."""

import json

import pytest

from qwixx.judging.json_forms import dump_game, dump_sheet, load_sheet
from qwixx.judging.schemas.games import ResultGame
from qwixx.judging.schemas.sheets import ResultSheet, Signed
from qwixx.problems import InvalidRequest
from qwixx.rest.schemas.base import RequestSchema
from qwixx.rules import CLASSIC, LAYOUTS, Sheet, Tally, replay
from qwixx.rules.simulation import simulate

NONE = {"red": 0, "yellow": 0, "green": 0, "blue": 0}


class EvidenceSchema(RequestSchema):
    sheet = ResultSheet()
    game = ResultGame()


def read(**given):
    (value,) = EvidenceSchema().read(given).values()
    return value


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_game_and_its_sheets_come_back_unchanged(layout):
    game = simulate(3, layout=layout, style="reckless")
    stored = json.loads(json.dumps(dump_game(game)))

    loaded = read(game=stored).game
    assert loaded == game
    assert dump_game(loaded) == stored
    assert replay(loaded, layout=layout) == replay(game, layout=layout)
    for sheet in replay(game, layout=layout).sheets:
        stored = json.loads(json.dumps(dump_sheet(sheet, layout)))
        assert load_sheet(stored) == read(sheet=stored).sheet == sheet


def test_a_sheet_is_written_left_to_right_with_its_illegal_crosses():
    sheet = Sheet({"green": [13, 3, 9, 3]}, locks=["blue", "red"], claimed={"total": 3})
    assert dump_sheet(sheet, CLASSIC) == {
        "rows": {"red": [], "yellow": [], "green": [9, 3, 3, 13], "blue": []},
        "locks": ["red", "blue"],
        "penalties": 0,
        "claimed": {"total": 3},
    }


@pytest.mark.parametrize(
    ("tally", "layout", "written"),
    [
        (Tally(counts={"blue": 2}), CLASSIC, {"counts": NONE | {"blue": 2}, "penalties": 0}),
        (Tally(points={}, penalties=4), CLASSIC, {"points": NONE, "penalties": 4}),
        (Tally(total=0), CLASSIC, {"total": 0, "penalties": None}),
        (
            Tally(total=36, locks=["red"], lucky_numbers=[9, 5]),
            LAYOUTS["longo"],
            {"total": 36, "penalties": None, "locks": ["red"], "lucky_numbers": [5, 9]},
        ),
        (Tally(total=412, penalties=0), None, {"total": 412, "penalties": 0}),
    ],
)
def test_less_evidence_is_written_whole_and_can_be_sent_again(tally, layout, written):
    assert dump_sheet(tally, layout) == written
    assert dump_sheet(load_sheet(written), layout) == written
    assert read(sheet=written | {"player_id": "p_1"}) == Signed(load_sheet(written), "p_1")


def test_what_was_stored_is_read_whatever_the_limits_on_requests():
    assert load_sheet({"rows": {"red": [2] * 1000}}).rows == {"red": (2,) * 1000}


def test_a_game_signed_with_ids_has_blank_names():
    signed = read(game={"player_ids": ["p_1", "p_2"], "turns": []})
    assert (signed.game.players, signed.player_ids) == (("", ""), ["p_1", "p_2"])


@pytest.mark.parametrize(
    ("given", "pointer"),
    [
        ({"sheet": {"total": 3, "player": None}}, "/sheet/player"),
        ({"game": {"turns": []}}, "/game/players"),
        (
            {"game": {"turns": [], "players": list("AB"), "player_ids": list("abc")}},
            "/game/player_ids",
        ),
    ],
)
def test_evidence_must_say_whose_it_is(given, pointer):
    with pytest.raises(InvalidRequest) as refusal:
        read(**given)
    assert [error["pointer"] for error in refusal.value.document()["errors"]] == [pointer]
