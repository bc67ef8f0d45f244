from random import Random

import pytest

from qwixx.competition import Rating, Result, rate, seat_at_random
from tests.support.competition import field, game


def season(seed, players, rounds, strength=lambda player: 0):
    random = Random(seed)
    return [
        game(round_, **{p: random.randint(0, 9) + strength(p) for p in table})
        for round_ in range(1, rounds + 1)
        for table in seat_at_random(players, seed * 1000 + round_)
    ]


def test_newcomers_start_at_a_thousand_and_leave_a_game_in_the_order_of_their_places():
    after = rate({}, [game(a=90, b=70, c=50, d=30)])
    assert Rating().value == 1000
    assert after["a"].value > after["b"].value > after["c"].value > after["d"].value


def test_a_duel_of_newcomers_follows_the_published_update_rule():
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    gain = variance / (2 * variance + 2 * (25 / 6) ** 2) ** 0.5 / 2
    after = rate({}, [game(a=2, b=1)])
    assert (after["a"].mu, after["b"].mu) == pytest.approx((25 + gain, 25 - gain))


def test_two_tied_winners_gain_alike_and_more_than_third_place():
    after = rate({}, [game(a=70, b=70, c=50, d=30)])
    assert after["a"] == after["b"]
    assert after["b"].mu > after["c"].mu


def test_a_draw_moves_the_stronger_player_down_and_the_weaker_up():
    after = rate({"a": Rating(30, 3, 20), "b": Rating(20, 3, 20)}, [game(a=50, b=50)])
    assert 30 > after["a"].mu > after["b"].mu > 20


def test_only_those_who_played_are_rated_and_the_tenth_game_ends_being_provisional():
    before = {"a": Rating(games=9), "b": Rating(games=8), "away": Rating()}
    after = rate(before, [game(a=2, b=1)])
    assert {p: rating.provisional for p, rating in after.items()} == {"a": False, "b": True}


@pytest.mark.parametrize("seed", range(10))
def test_neither_ids_nor_seats_nor_the_order_of_posting_change_a_rating(seed):
    players = field(11)
    results = season(seed, players, 5)
    alias = dict(zip(players, Random(seed).sample(players, len(players)), strict=True))
    disguised = [
        Result(round_, table, [seat._replace(player=alias[seat.player]) for seat in seats[::-1]])
        for round_, table, seats in results[::-1]
    ]
    assert rate({}, disguised) == {alias[p]: rating for p, rating in rate({}, results).items()}


def test_rating_event_by_event_equals_a_replay_from_the_start():
    results = season(1, field(8), 6)
    assert rate(rate({}, results[:6]), results[6:]) == rate({}, results)


def test_over_a_long_season_the_stronger_player_leads_and_the_field_nears_1400():
    after = rate({}, season(1, field(12), 200, strength=lambda player: 3 * (player == "p7")))
    values = sorted(rating.value for rating in after.values())
    assert after["p7"].value == values[-1]
    assert 1300 < values[6] < 1450
