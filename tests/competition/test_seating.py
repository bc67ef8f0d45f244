import pytest

from qwixx.competition import (
    Meeting,
    SeatingFault,
    check_seating,
    not_kept_apart,
    repeats,
    seat_at_random,
    seat_by_standing,
    swap_players,
    table_sizes,
)
from tests.support.competition import field


@pytest.mark.parametrize(
    ("players", "table_size", "sizes"),
    [
        (23, 4, (4, 4, 4, 4, 4, 3)),
        (17, 4, (4, 4, 3, 3, 3)),
        (5, 4, (3, 2)),
        (2, 5, (2,)),
        (7, 2, (3, 2, 2)),
    ],
)
def test_tables_are_of_the_preferred_size_with_smaller_ones_as_needed(players, table_size, sizes):
    assert table_sizes(players, table_size) == sizes


@pytest.mark.parametrize("table_size", [2, 3, 4, 5])
def test_any_field_of_two_or_more_can_be_seated(table_size):
    for players in range(2, 200):
        sizes = table_sizes(players, table_size)
        assert sum(sizes) == players
        assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(table_size, 3))


@pytest.mark.parametrize(
    ("players", "table_size", "message"),
    [(1, 4, "at least 2 players"), (8, 1, "2 to 5"), (12, 6, "2 to 5")],
)
def test_a_lone_player_or_an_impossible_table_size_is_refused(players, table_size, message):
    with pytest.raises(ValueError, match=message):
        table_sizes(players, table_size)


def test_a_recorded_seed_gives_the_same_seating_for_ever():
    assert seat_at_random("abcdef", seed=1) == (tuple("adf"), tuple("ecb"))
    assert seat_at_random("fedcba", seed=1) == seat_at_random("abcdef", seed=1)
    assert seat_at_random("abcdef", seed=2) != seat_at_random("abcdef", seed=1)


def test_by_standing_the_leaders_meet_and_someone_new_starts():
    past = [(tuple("aceg"), tuple("bdf"))]
    assert seat_by_standing("abcdefg", past=past) == (tuple("cdab"), tuple("efg"))


def test_swapped_players_take_each_others_seats():
    seating = (tuple("abc"), tuple("de"))
    assert swap_players(seating, "a", "e") == (tuple("ebc"), tuple("da"))
    with pytest.raises(ValueError, match="seated in this round"):
        swap_players(seating, "a", "z")


def test_a_seating_by_hand_is_told_all_its_faults():
    assert check_seating(["ab", "cde"], list("abcde")) == []
    assert check_seating(["a", "bax"], list("abc")) == [
        SeatingFault("bad_table_size", 0, None),
        SeatingFault("seated_twice", 1, "a"),
        SeatingFault("not_playing", 1, "x"),
        SeatingFault("not_seated", None, "c"),
    ]
    assert check_seating([field(6)], field(6)) == [SeatingFault("bad_table_size", 0, None)]


def test_every_meeting_after_a_pairs_first_is_a_repeat():
    rounds = [["ac", "bd"], ["ca", "db"], ["dc", "ba"]]
    assert repeats(rounds, past=[["ab", "ef"], ["ab", "ef"]]) == (
        Meeting(1, 0, ("a", "c")),
        Meeting(1, 1, ("b", "d")),
        Meeting(2, 1, ("a", "b")),
    )


def test_a_pair_that_should_be_apart_is_found_whichever_is_named_first():
    assert not_kept_apart([["ab", "cde"]], [("e", "c"), ("a", "d")]) == (Meeting(0, 1, ("c", "e")),)
