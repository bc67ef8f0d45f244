"""Seating near the standings, and keeping players at fixed tables, on random fields."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from qwixx.competition import (
    at_fixed_tables,
    not_kept_apart,
    repeats,
    seat_at_random,
    seat_by_standing,
    seat_near_standing,
)
from tests.support.competition import field


def table_of(seating):
    return {player: number for number, table in enumerate(seating, 1) for player in table}


@pytest.mark.parametrize("seed", range(6))
def test_near_the_standings_nobody_moves_far_and_fewer_meet_again(seed):
    players = field(21 + seed)
    plain = seat_by_standing(players)
    past, apart = [plain, seat_at_random(players, seed)], [("p0", "p1")]
    near = seat_near_standing(players, past=past, keep_apart=apart)
    assert sorted(chain(*near)) == sorted(players)
    assert list(map(len, near)) == list(map(len, plain))
    assert max(abs(table_of(near)[p] - table_of(plain)[p]) for p in players) <= 2
    assert len(repeats([near], past)) <= len(repeats([plain], past)) / 4
    assert not not_kept_apart([near], apart)


def test_without_a_repeat_to_avoid_nobody_moves():
    assert seat_near_standing(field(10)) == seat_by_standing(field(10))


@pytest.mark.parametrize("seed", range(100))
def test_everyone_reaches_a_fixed_table_that_exists_and_has_room(seed):
    random = Random(seed)
    players = field(random.randint(6, 20))
    drawn = seat_at_random(players, seed, random.randint(3, 5))
    fixed = {p: random.randint(1, 5) for p in random.sample(players, random.randint(1, 6))}
    seating = at_fixed_tables(drawn, fixed)
    assert sorted(chain(*seating)) == sorted(players)
    assert sorted(map(len, seating)) == sorted(map(len, drawn))
    for number, wanted in Counter(fixed.values()).items():
        if number <= len(seating):
            there = [player for player in seating[number - 1] if fixed.get(player) == number]
            assert len(there) == min(wanted, len(seating[number - 1]))
    if len(fixed) == 1:
        assert set(seating) == set(drawn)
