import json
import random

import pytest

from qwixx import limits
from qwixx.rules import LAYOUTS, Tally
from qwixx.spreadsheets.formats import Place, read_file
from tests.support.files import classic, refusal, sample


def scores(*pairs):
    return [{"playerRefId": player, "score": score} for player, score in pairs]


GAMES = {
    10: "Qwixx Longo",
    11: "Qwixx: Big Points",
    12: "Qwixx gemixxt",
    13: "Qwixx: Characters",
    14: "Qwixx: Das Duell",
}


def reasons(outcome):
    return [(each.reason, each.place.pointer) for each in outcome.left_out]


def read(*changes):
    """The sample, with just its first play: once for each set of changes."""
    export = json.loads(sample("bgstats.json"))
    export["games"] += [{"id": id_, "bggId": id_, "name": name} for id_, name in GAMES.items()]
    export["players"] += [
        {"id": 5, "name": "Bot", "metaData": '{"color": 3, "isNpc": 1}'},
        {"id": 6, "name": "Bot", "isNpc": True},
        {"id": 7, "name": "Cy", "metaData": '{"isNpc":0}'},
    ]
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
    assert first.seats[1].place == Place(pointer="/plays/2/playerScores/1")
    assert (outcome.other_games, outcome.problems) == (1, ())
    assert reasons(outcome) == [("missing_score", "/plays/3"), ("anonymous_player", "/plays/4")]


@pytest.mark.parametrize(
    ("score", "total"),
    [
        *[("87+77", 164), (" 30 + 6 − 10 ", 26), ("30+-5", 25), ("70,0", 70), (70, 70), (0, 0)],
        *[("28+36+10+", 74), ("28+36--5", 69), ("28++36-+5 + ", 59), ("-5-5", -10)],
    ],
)
def test_a_score_may_be_a_sum(score, total):
    (play,) = read({"playerScores": scores((1, score), (7, "1"))}).plays

    assert play.seats[0].sheet == Tally(total=total)


@pytest.mark.parametrize(
    ("change", "code"),
    [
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
        ({"playerScores": scores((1, "0"), (2, 0.0))}, "missing_score"),
        ({"expansionPlays": [{"gameRefId": 13}]}, "expansion"),
        ({"expansionPlays": [{"gameRefId": 12}]}, "expansion"),
        ({"playerScores": scores((1, "70"), (2, "60"), (5, "80"))}, "bot"),
        ({"playerScores": scores((1, "70"), (6, "80"))}, "bot"),
        *(
            ({"playerScores": scores((1, score), (2, "1"))}, "unreadable_score")
            for score in ["9**9", "len('a')", "7-", "+", "70 5", "1e3", "7.5", "9" * 9, True, ["7"]]
        ),
        ({}, "repeated"),
    ],
)
def test_a_play_that_cannot_be_ranked_is_left_out_with_the_reason(change, reason):
    outcome = read({}, change)

    assert (len(outcome.plays), outcome.problems) == (1, ())
    assert reasons(outcome) == [(reason, "/plays/1")]
    assert str(outcome.left_out[0].title).startswith('The play of 2024-03-16 20:15 with "Ana"')


@pytest.mark.parametrize(
    ("change", "layout"),
    [
        *(({"board": each.name}, each.id) for each in LAYOUTS.values()),
        *(({"board": board}, "classic") for board in [None, "", "Base game", "Standard pad"]),
        *(({"board": board}, None) for board in ["Mixx", "Our own", "Longo／Big Points", 2]),
        ({"board": " BIGPOINTS "}, "big-points"),
        ({"board": "gemixxt (Variante B)"}, "mixx-b"),
        ({"gameRefId": 10}, "longo"),
        ({"gameRefId": 10, "board": "Standard"}, "longo"),
        ({"gameRefId": 10, "board": "Our own"}, None),
        ({"expansionPlays": [{"gameRefId": 11}], "board": "Big Points"}, "big-points"),
        ({"expansionPlays": [{"gameRefId": 12}], "board": "A"}, "mixx-a"),
    ],
)
def test_the_game_its_expansions_and_the_board_name_the_layout(change, layout):
    assert [play.layout for play in read(change).plays] == [layout]


def test_an_expansion_without_its_board_is_told_the_sheets_of_that_pad():
    (left_out,) = read({"expansionPlays": [{"gameRefId": 12}]}).left_out

    assert left_out.reason == "expansion"
    assert left_out.why.startswith('"Qwixx gemixxt" does not say which sheet of that pad')


def test_a_game_that_only_shares_the_name_is_another_game():
    outcome = read({"gameRefId": 14})

    assert (outcome.plays, outcome.left_out, outcome.other_games) == ((), (), 1)


def typed_sum(rng):
    """A total, and a way in which it might be typed."""
    total = rng.randint(1, 78)
    text = str(total)
    for _ in range(rng.randrange(5)):
        signs, factor = rng.choice([("+", 1), (" + ", 1), ("--", 1), ("-", -1), ("+-", -1)])
        term = rng.randrange(79)
        total, text = total + factor * term, f"{text}{signs}{term}"
    return total, text + rng.choice(["", "+", " "])


@pytest.mark.parametrize("seed", range(20))
def test_every_play_is_read_rightly_or_named_whatever_the_others_hold(seed):
    rng = random.Random(seed)
    changes, kept, left_out = [], {}, []
    for index in range(30):
        people = rng.sample([1, 2, 3, 7], rng.randint(2, 4))
        totals, typed = zip(*(typed_sum(rng) for _ in people), strict=True)
        layout, seats = rng.choice(list(LAYOUTS.values())), list(zip(people, typed, strict=True))
        flawed = {
            "bot": [*seats, (5, "40")],
            "missing_score": [(person, "0") for person in people],
            "unreadable_score": [*seats[1:], (people[0], f"{typed[0]}?")],
        }
        if reason := rng.choice([None, None, None, *flawed]):
            left_out.append((reason, f"/plays/{index}"))
        else:
            kept[f"p{index}"] = (layout.id, totals)
        logged = scores(*flawed.get(reason, seats))
        changes.append({"uuid": f"p{index}", "board": layout.name, "playerScores": logged})

    outcome = read(*changes)

    assert (reasons(outcome), outcome.problems) == (left_out, ())
    assert kept == {
        play.uuid: (play.layout, tuple(seat.sheet.total for seat in play.seats))
        for play in outcome.plays
    }


def test_two_different_plays_cannot_share_a_uuid():
    outcome = read({}, {"playDate": "2020-01-01 10:00:00"})

    assert [problem.code for problem in outcome.problems] == ["invalid_play"]


def test_each_qwixx_score_counts_against_the_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_ROWS", 8)

    assert refusal(sample("bgstats.json")).code == "too_many_rows"
