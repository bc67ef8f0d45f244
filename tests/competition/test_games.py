"""Results as columns."""

from math import inf

import pytest

from qwixx.competition import Games
from tests.support.competition import game

FIRST, SECOND = game(1, 2, a=5, b=9, c=5), game(1, 1, d=1, e=2)
LATER, LAST = game(3, 1, a=7, e=0), game(4, 1, a=1, b=2, c=3, d=4, e=5)
GAMES = Games.of([LAST, FIRST, LATER, SECOND])


def listed(games):
    return [result._replace(seats=list(result.seats)) for result in games]


def test_results_come_back_whole_and_in_order_of_round():
    assert listed(GAMES) == [FIRST, SECOND, LATER, LAST]


@pytest.mark.parametrize(
    ("first_round", "next_round", "expected"),
    [
        (1, inf, [FIRST, SECOND, LATER, LAST]),
        (1, 3, [FIRST, SECOND]),
        (2, 4, [LATER]),
        (3, inf, [LATER, LAST]),
        (2, 3, []),
        (5, inf, []),
    ],
)
def test_a_span_of_rounds_has_its_own_games_and_seats(first_round, next_round, expected):
    assert listed(GAMES.between(first_round, next_round)) == expected
