"""Ranking people who play different numbers of games."""

import pytest

from tests.support.events import Event


@pytest.fixture
def event(organizer):
    """Ana has 50, 50 and 20 with two wins, Ben has one 95, and Cy has four games and one win."""
    event = Event(organizer)
    event.play(1, 1, Ana=50, Cy=40)
    event.play(2, 1, Ana=50, Cy=30)
    event.play(3, 1, Ana=20, Cy=60)
    event.play(4, 1, Ben=95, Cy=10)
    return event


def adjust(event, name, amount, **options):
    body = {"player_id": event.ids()[name], "amount": amount, "reason": "Fair play"}
    return event.post("/adjustments", body, **options)


def test_an_average_ranks_and_takes_an_adjustment_undivided(event):
    event.patch("", {"scoring": "average-score"})
    assert event.standings("average_score") == [("Ben", 95), ("Ana", 40), ("Cy", 35)]
    adjust(event, "Cy", 5.5)
    assert event.standings("average_score", "total_score")[1] == ("Cy", 40.5, 140)


def test_wins_rank_and_stay_whole(event):
    adjust(event, "Cy", 2.9)
    event.patch("", {"scoring": "wins"})
    assert event.standings("wins", "adjustment") == [("Cy", 3, 2), ("Ana", 2, 0), ("Ben", 1, 0)]
    adjust(event, "Ben", 0.5, expect="invalid_request")


def test_players_short_of_the_minimum_rank_behind_the_others(event, public):
    event.patch("", {"scoring": "average-score", "minimum_games": 3})
    last = event.standings("rank", "decided_by", "reason")[-1]
    assert last == ("Ben", 3, "games", "Has 1 of the 3 games needed")
    assert "fewer than 3 games" in public.get(f"/tournaments/{event.id}").text


def test_only_the_best_games_count(event):
    event.patch("", {"best_games": 2})
    assert event.standings("total_score", "games", "dropped_rounds", "decided_by") == [
        ("Ana", 100, 3, [3], None),
        ("Cy", 100, 4, [2, 4], "wins"),
        ("Ben", 95, 1, [], "total_score"),
    ]
    assert [each["score"] for each in event.items("/standings")[1]["results"]] == [40, 30, 60, 10]


def test_a_final_does_not_inherit_the_numbers_of_games(event):
    event.patch("", {"minimum_games": 3, "best_games": 1})
    cut = event.post("/cuts", {"size": 2, "rounds": 2, "override": {"reason": "Enough"}}).json
    assert (cut["minimum_games"], cut["scoring_before"]["minimum_games"]) == (None, 3)
    for round_ in (5, 6):
        event.play(round_, 1, Ana=30, Cy=20)
    assert event.standings("total_score", "reason")[0] == ("Ana", 60, None)
