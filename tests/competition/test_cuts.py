from dataclasses import replace

import pytest

from qwixx.competition import CutOutcome, Event, RollOff, Stage, cut, snake, table_sizes
from tests.support.competition import field, game

LEVEL = Event(results=[game(a=90, b=70, c=70, d=70, e=10)])


def test_a_cut_takes_the_best_who_are_neither_withdrawn_nor_disqualified():
    event = Event(results=[game(a=9, b=8, c=7, d=6, e=5)], disqualified={"a"})
    assert cut(event, 2, withdrawn={"c"}) == CutOutcome(("b", "d"), tie=(), stage=0)


def test_a_full_tie_across_the_line_is_reported_and_not_decided():
    assert cut(LEVEL, 3) == CutOutcome(("a",), tie=("b", "c", "d"), stage=0)


def test_a_tie_wholly_inside_the_cut_does_not_stop_it():
    assert cut(LEVEL, 4) == CutOutcome(("a", "b", "c", "d"), tie=(), stage=0)


def test_a_roll_off_settles_the_tie():
    rolled = replace(LEVEL, roll_offs=[RollOff(0, ["d", "b", "c"])])
    assert cut(rolled, 3) == CutOutcome(("a", "d", "b"), tie=(), stage=0)


def test_a_player_who_has_left_need_not_roll_off():
    assert cut(LEVEL, 2, withdrawn={"b"}).tie == ("c", "d")
    rolled = replace(LEVEL, roll_offs=[RollOff(0, ["d", "c"])])
    assert cut(rolled, 2, withdrawn={"b"}).players == ("a", "d")


def test_a_second_cut_chooses_within_its_stage_and_needs_its_own_roll_off():
    results = [*LEVEL.results, game(2, a=1, b=5, c=5, d=9)]
    event = Event(results=results, stages=[Stage(2, list("abcd"))])
    assert cut(event, 2) == CutOutcome(("d",), tie=("b", "c"), stage=1)
    assert cut(replace(event, roll_offs=[RollOff(1, ["c", "b"])]), 2).players == ("d", "c")
    assert "e" not in cut(event, 5).players


def test_after_a_correction_the_cut_can_be_asked_who_would_be_through_now():
    corrected = game(1, a=90, b=60, c=70)
    event = Event(results=[corrected, game(2, a=1, b=99)], stages=[Stage(2, ["a", "b"])])
    assert cut(event, 2, after_round=1).players == ("a", "c")


def test_a_cut_to_one_player_is_refused():
    with pytest.raises(ValueError, match="at least 2 players"):
        cut(LEVEL, 1)


def test_seeds_are_dealt_across_the_tables_and_back():
    assert snake("12345678") == (tuple("1458"), tuple("2367"))
    assert snake("1234567") == (tuple("1457"), tuple("236"))


@pytest.mark.parametrize("table_size", [2, 3, 4, 5])
def test_the_snake_seats_any_field(table_size):
    for size in range(2, 30):
        tables = snake(field(size), table_size)
        assert tuple(map(len, tables)) == table_sizes(size, table_size)
        assert {player for table in tables for player in table} == set(field(size))
