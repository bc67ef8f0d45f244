"""What the service answers can be sent back to it as it is."""

from tests.support.events import TABLE, Event
from tests.support.releases.snapshot import LOG

TURN = {"sheets": [{}, {}], "active": 0, "dice": {"white": [4, 1], "red": 2}}


def test_options_go_back_as_crosses_until_the_turn_is_whole(referee):
    first = referee.post("/v1/turns/options", TURN).json
    white = [first["white_options"][0][0], None]
    second = referee.post("/v1/turns/options", TURN | {"white": white}).json
    moves = [{"white": white[0], "color": second["color_options"][0]}, {}]

    turn = referee.post("/v1/turns/validate", TURN | {"moves": moves}).json

    assert (first["penalty"], second["penalty"], second["white_options"]) == (True, False, None)
    assert (turn["sheets"][0]["rows"]["red"], turn["places"]) == ([5, 6], [1, 2])


def test_a_white_action_needs_an_entry_for_each_seat(referee):
    body = TURN | {"white": [None, None, {"row": "pink", "number": 5}]}
    errors = referee.post("/v1/turns/options", body, expect="invalid_request").json["errors"]
    assert [each["pointer"] for each in errors] == ["/white", "/white/2/row"]


def test_a_marked_sheet_takes_the_next_mark(referee):
    first = referee.post("/v1/sheets/mark", {"sheet": {}, "cross": {"row": "red", "number": 4}})
    second = referee.post("/v1/sheets/mark", {"sheet": first.json["sheet"], "penalty": True}).json
    assert (second["score"]["total"], second["lost"]["red"]) == (-4, [2, 3])


def test_a_stored_results_sheets_and_game_can_be_judged_again(organizer, referee):
    event = Event(organizer)
    sheets = event.post("/results", TABLE).json["sheets"]
    logged = event.post("/results", {"round": 2, "table": 1, "game": LOG, "ended_early": True}).json

    assert referee.post("/v1/tables/adjudicate", {"sheets": sheets}).json["valid"]
    assert referee.post("/v1/sheets/score", {"sheet": sheets[0]}).json["score"]["total"] == 70
    assert referee.post("/v1/sheets/mark", {"sheet": logged["sheets"][0]}).json["valid"]
    replay = {"game": logged["game"], "sheets": logged["sheets"]}
    assert referee.post("/v1/games/replay", replay).json["valid"]
