import json

import pytest

from qwixx import limits
from qwixx.rules import Tally
from qwixx.spreadsheets.formats import Place, read_file
from tests.support.files import classic, refusal, sample


def scores(*pairs):
    return [{"playerRefId": player, "score": score} for player, score in pairs]


def read(*changes):
    """The sample, with just its first play: once for each set of changes."""
    export = json.loads(sample("bgstats.json"))
    export["plays"] = [{**export["plays"][0], **change} for change in changes]
    return read_file(json.dumps(export).encode(), classic)


def test_qwixx_plays_come_in_date_order_and_the_rest_are_counted():
    outcome = read_file(sample("bgstats.json"), classic)

    assert [[(s.player, s.sheet.total) for s in play.seats] for play in outcome.plays] == [
        [("Søren", 70), ("Ana", 64), ("Jörg Müller", 51)],
        [("Ana", 90), ("Jörg Müller", -4)],
    ]
    first = outcome.plays[0]
    assert first.uuid == "5f0c1b2a-0000-4000-8000-000000000003"
    assert first.played_at.isoformat() == "2024-03-09T19:30:00"
    assert first.locate("/sheets/1/total") == Place(pointer="/plays/2/playerScores/1")
    assert (outcome.other_games, outcome.problems) == (1, ())
    assert outcome.left_out == {"missing_score": 1, "anonymous_player": 1}


@pytest.mark.parametrize(
    ("score", "total"),
    [("87+77", 164), (" 30 + 6 − 10 ", 26), ("30+-5", 25), ("70,0", 70), (70, 70), (0, 0)],
)
def test_a_score_may_be_a_sum(score, total):
    (play,) = read({"playerScores": scores((1, score), (2, "1"))}).plays

    assert play.seats[0].sheet == Tally(total=total)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        *(
            ({"playerScores": scores((1, score), (2, "1"))}, "invalid_number")
            for score in ["9**9", "len('a')", "7+", "70 5", "1e3", "7.5", True, ["7"]]
        ),
        ({"playerScores": scores((1, "7"), (99, "1"))}, "missing_player"),
        ({"playerScores": scores((1, "7"), (1, "1"))}, "duplicate_player"),
        ({"playerScores": "none"}, "invalid_play"),
        ({"playDate": "09/03/2024"}, "invalid_play"),
        ({"uuid": None}, "invalid_play"),
    ],
)
def test_a_play_that_cannot_be_read_is_pointed_at(change, code):
    outcome = read({"uuid": "sound"}, change)

    assert [(p.code, p.place.pointer) for p in outcome.problems] == [(code, "/plays/1")]
    assert [play.uuid for play in outcome.plays] == ["sound"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ignored": True}, "ignored"),
        ({"usesTeams": 1}, "teams"),
        ({"expansionPlays": [{"gameRefId": 9}]}, "expansion"),
        ({"playerScores": scores((1, "70"))}, "player_count"),
        ({"playerScores": scores((1, "70"), (2, None))}, "missing_score"),
        ({}, "repeated"),
    ],
)
def test_a_play_that_cannot_be_ranked_is_left_out_with_the_reason(change, reason):
    outcome = read({}, change)

    assert (len(outcome.plays), outcome.left_out, outcome.problems) == (1, {reason: 1}, ())


def test_two_different_plays_cannot_share_a_uuid():
    outcome = read({}, {"playDate": "2020-01-01 10:00:00"})

    assert [problem.code for problem in outcome.problems] == ["invalid_play"]


def test_each_qwixx_score_counts_against_the_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_ROWS", 8)

    assert refusal(sample("bgstats.json")).code == "too_many_rows"
