from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from qwixx.competition import SeriesResult, series_standings
from tests.support.competition import field, game


def summary(table):
    return [(row.player, row.rank, row.tied, row.points) for row in table]


def test_players_who_share_a_rank_split_the_places_they_cover():
    table = series_standings({"may": {"a": 1, "b": 2, "c": 2, "d": 2, "e": 5}}, [10, 6, 4])
    third = Fraction(10, 3)
    assert summary(table) == [
        ("a", 1, False, 10),
        *[(player, 2, True, third) for player in "bcd"],
        ("e", 5, False, 0),
    ]


def test_only_the_best_events_count_and_each_says_whether_it_did():
    events = {"may": {"a": 2, "b": 1}, "june": {"a": 2, "c": 1}, "july": {"a": 1, "b": 2}}
    table = series_standings(events, best=2)
    assert summary(table) == [("a", 1, True, 45), ("b", 1, True, 45), ("c", 3, False, 25)]
    assert table[0].results == (
        SeriesResult("may", 2, 20, counted=True),
        SeriesResult("june", 2, 20, counted=False),
        SeriesResult("july", 1, 25, counted=True),
    )


@pytest.mark.parametrize(
    ("options", "message"), [({"best": 0}, "At least one"), ({"points": [1, 2]}, "place above")]
)
def test_a_series_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        series_standings({}, **options)


@pytest.mark.parametrize("seed", range(20))
def test_a_players_sum_is_the_best_of_any_choice_of_events(seed):
    random, points = Random(seed), [9, 6, 4, 3, 0, 0]
    tables = [game(**{p: random.randrange(4) for p in random.sample(field(8), 6)}) for _ in "12345"]
    events = {str(n): {s.player: s.place for s in table.seats} for n, table in enumerate(tables)}

    def earned(player, ranks):
        places = sorted(ranks.values())
        covered = [points[i] for i, rank in enumerate(places) if rank == ranks.get(player)]
        return Fraction(sum(covered), len(covered) or 1)

    sums = {
        player: max(map(sum, combinations([earned(player, r) for r in events.values()], 3)))
        for player in set().union(*events.values())
    }
    assert {row.player: (row.points, row.rank) for row in series_standings(events, points, 3)} == {
        player: (own, 1 + sum(other > own for other in sums.values()))
        for player, own in sums.items()
    }
