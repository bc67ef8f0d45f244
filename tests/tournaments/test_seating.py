from collections import Counter
from itertools import chain, combinations

import pytest

from tests.support.events import Event, names_at_tables, totals


def field(organizer, size, **settings):
    event = Event(organizer, **settings)
    event.enter(*(f"P{number}" for number in range(1, size + 1)))
    return event


def repeats(rounds):
    met = Counter(pair for table in chain(*rounds) for pair in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)


def play(event, round, number, table):
    return event.play(round, number, **{name: 60 - seat for seat, name in enumerate(table)})


@pytest.mark.parametrize(("size", "tables"), [(2, [2]), (5, [3, 2]), (17, [4, 4, 3, 3, 3])])
def test_any_field_is_seated_at_fours_and_smaller_tables(organizer, size, tables):
    assert [len(table) for table in field(organizer, size).seat(1)] == tables


def test_one_player_cannot_be_seated(organizer):
    field(organizer, 1).post("/rounds/1/seating", expect="too_few_players")


@pytest.mark.parametrize(("size", "rounds"), [(16, 5), (16, None), (20, None)])
def test_a_tight_field_meets_nobody_twice_in_five_rounds_seated_one_at_a_time(
    organizer, size, rounds
):
    event = field(organizer, size, rounds=rounds)
    assert repeats([event.seat(round, seed=1) for round in range(1, 6)]) == 0


def test_an_open_ended_tournament_seats_its_seated_rounds_again_for_another_field(organizer):
    event = field(organizer, 4)
    for round in (1, 2, 3):
        event.seat(round)
    event.enter("Late")
    event.seat(1, replace=True)
    assert event.get("/rounds/3/seating").json["unseated"] == []


def test_repeats_that_cannot_be_avoided_are_reported(organizer, public):
    event = field(organizer, 3, rounds=2)
    event.seat(1)
    event.seat(2)
    reported = [public.get(f"{event.url}/rounds/{n}/seating").json["repeats"] for n in (1, 2)]
    assert [len(pairs) for pairs in reported] == [0, 3]


def test_pairs_are_kept_apart_and_only_the_organizer_learns_of_them(organizer, public):
    event = field(organizer, 8, rounds=3)
    ids = event.ids()
    organizer.put(f"{event.url}/keep-apart", {"pairs": [[ids["P1"], ids["P2"]]]})
    assert not any({"P1", "P2"} <= set(table) for n in (1, 2) for table in event.seat(n))
    order = [*ids.values()]
    assert (
        len(
            event.post("/rounds/3/seating", {"tables": [order[:4], order[4:]]}).json[
                "not_kept_apart"
            ]
        )
        == 1
    )
    assert public.get(f"{event.url}/rounds/3/seating").json["not_kept_apart"] == []
    organizer.put(f"{event.url}/keep-apart", {"pairs": [[ids["P1"]] * 2]}, expect=422)


def test_a_random_seating_can_be_drawn_again_from_its_recorded_seed(organizer):
    event = field(organizer, 12)
    drawn = event.post("/rounds/1/seating", {"method": "random"}).json
    event.post("/rounds/1/seating", {"method": "random"}, expect="already_seated")
    assert event.seat(1, method="random", seed=drawn["seed"], replace=True) == names_at_tables(
        drawn
    )


def test_seating_by_standing_puts_the_leaders_together(organizer):
    event = Event(organizer, table_size=2)
    event.play(1, 1, Ana=10, Ben=40, Cleo=20, Dan=30)
    assert [set(table) for table in event.seat(2, method="standings")] == [
        {"Ben", "Dan"},
        {"Ana", "Cleo"},
    ]


def test_a_seating_by_hand_must_seat_everyone_once(organizer):
    event = field(organizer, 4)
    a, b, c, d = event.ids().values()
    refusal = event.post("/rounds/1/seating", {"tables": [[a, b], [b, c]]}, expect=422).json
    assert [error["detail"][:18] for error in refusal["errors"]] == [
        "P2 is seated twice",
        "P4 has no seat. Se",
    ]
    assert event.seat(1, method="manual", tables=[[d, a], [b, c]]) == [["P4", "P1"], ["P2", "P3"]]


def test_a_seated_round_refuses_other_players_and_says_who_sits_there(organizer):
    event = field(organizer, 6)
    here, there = event.seat(1)
    mixed = totals(1, 1, **dict.fromkeys([*here[:2], there[0]], 50))
    refusal = event.post("/results", mixed, expect="not_as_seated").json
    assert ", ".join(here) in refusal["detail"]
    assert (
        "tables 1 to 2" in event.post("/results", mixed | {"table": 3}, expect=422).json["detail"]
    )
    ids = event.ids()
    event.post("/rounds/1/seating/swaps", {"player_ids": [ids[here[2]], ids[there[0]]]})
    event.post("/results", mixed, expect=201)
    progress = event.scorekeeper().get(f"{event.url}/rounds/1/progress").json
    assert [table["status"] for table in progress["tables"]] == ["unconfirmed", "missing"]
    assert (progress["tables_in"], progress["tables_seated"]) == (1, 2)


def test_a_played_table_keeps_its_seats(organizer):
    event = field(organizer, 6)
    here, there = event.seat(1)
    play(event, 1, 1, here)
    ids = event.ids()
    swap = {"player_ids": [ids[here[0]], ids[there[0]]]}
    event.post("/rounds/1/seating/swaps", swap, expect="round_has_results")
    event.post("/rounds/1/seating", {"replace": True}, expect="round_has_results")
    event.delete("/rounds/1/seating", expect="round_has_results")
    # Someone leaves before the other table has begun.
    event.patch(f"/entrants/{ids[there[0]]}", {"withdrawn_after": 0})
    tables = [[ids[name] for name in table] for table in (here, there[1:])]
    assert event.seat(1, tables=tables, replace=True) == [here, there[1:]]


def test_when_the_field_changes_only_unplayed_rounds_are_planned_again(organizer):
    event = field(organizer, 19, rounds=3)
    first = event.seat(1)
    event.seat(2)
    event.seat(3)
    play(event, 1, 1, first[0])
    event.post("/entrants", {"name": "Late", "first_round": 2})
    event.patch(f"/entrants/{event.ids()['P1']}", {"sits_out": [3]})
    outdated = event.get("/rounds/3/seating").json
    assert [outdated[name][0]["name"] for name in ("unseated", "absent")] == ["Late", "P1"]
    event.seat(2, replace=True)
    rounds = [names_at_tables(event.get(f"/rounds/{n}/seating").json) for n in (1, 2, 3)]
    assert rounds[0] == first
    assert [len({*chain(*tables)}) for tables in rounds] == [19, 20, 19]
    assert "P1" not in chain(*rounds[2])
    assert repeats(rounds) == 0


def test_a_round_that_was_played_without_seating_counts_as_met(organizer):
    event = Event(organizer, rounds=2, table_size=2)
    event.play(1, 1, Ana=1, Ben=2)
    event.play(1, 2, Cleo=1, Dan=2)
    assert {"Ana", "Ben"} not in [set(table) for table in event.seat(2)]
    event.delete("/rounds/2/seating", expect=204)
    event.get("/rounds/2/seating", expect="not_found")


def test_seating_again_keeps_tables_that_fit_unless_a_seed_asks_for_another_draw(organizer):
    event = field(organizer, 12, rounds=1)
    drawn = event.seat(1, seed=1)
    assert event.seat(1, replace=True) == drawn
    assert event.seat(1, replace=True, seed=2) != drawn
    assert event.seat(1, replace=True, seed=1) == drawn


def test_seating_again_without_someone_who_did_not_turn_up_moves_nobody_else(organizer):
    event = field(organizer, 23, rounds=4)
    (absent, *first), *others = event.seat(1, seed=1)
    event.patch(f"/entrants/{event.ids()[absent]}", {"withdrawn_after": 0})
    assert event.seat(1, replace=True) == [first, *others]
    assert repeats([[first, *others], *(event.seat(round) for round in (2, 3, 4))]) == 0
