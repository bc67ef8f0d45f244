from dataclasses import replace
from fractions import Fraction

import pytest

from qwixx.competition import Adjustment, Event, RollOff, RoundResult, Scoring, Stage, standings
from tests.support.competition import game, in_full

PLACEMENT = Scoring("placement")


def order(event, **options):
    return [(row.player, row.rank, row.decided_by) for row in standings(event, **options)]


def rows(event):
    return {row.player: row for row in standings(event)}


def test_total_score_is_followed_by_wins_and_then_by_best_score():
    results = [game(1, a=60, b=50, c=55, d=10), game(2, a=40, b=50, c=45, d=70)]
    assert order(Event(results=results)) == [
        ("a", 1, None),
        ("c", 2, "wins"),
        ("b", 3, "best_score"),
        ("d", 4, "total_score"),
    ]


def test_players_level_on_everything_share_a_rank_in_the_order_of_entry():
    table = standings(Event(["d", "c", "b", "a"], [game(a=70, b=50, c=50, d=20)]))
    assert [(row.player, row.rank, row.tied, row.decided_by) for row in table] == [
        ("a", 1, False, None),
        ("c", 2, True, "total_score"),
        ("b", 2, True, None),
        ("d", 4, False, "total_score"),
    ]


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ([9, 1], [5, 1]),
        ([9, 9, 1], [4, 4, 1]),
        ([9, 5, 5, 1], [5, Fraction(5, 2), Fraction(5, 2), 1]),
        ([9, 9, 9, 1], [Fraction(10, 3)] * 3 + [1]),
        ([9, 8, 7, 6, 5], [5, 4, 3, 2, 1]),
    ],
)
def test_tied_players_split_the_points_of_the_places_they_cover(scores, points):
    table = standings(Event(results=[game(**dict(zip("abcde", scores, strict=False)))]))
    assert [row.tally.figures().points for row in table] == points
    assert [row.tally.figures().wins for row in table] == [score == 9 for score in scores]


def test_own_points_replace_only_the_table_sizes_they_name():
    scoring = Scoring("placement", points={2: [Fraction(1, 7), 0]})
    table = rows(Event(results=[game(a=5, b=5), game(1, 2, c=3, d=2, e=1)], scoring=scoring))
    assert (table["a"].tally.figures().points, table["c"].tally.figures().points) == (
        Fraction(1, 14),
        5,
    )


def test_a_share_counts_negative_scores_as_nothing_and_allows_for_the_table_size():
    table = rows(Event(results=[game(a=60, b=30, c=-10), game(1, 2, d=0, e=-5)]))
    quarter = Fraction(1, 4)
    assert [table[p].tally.figures().share for p in "abcde"] == [
        2 * quarter,
        quarter,
        0,
        quarter,
        quarter,
    ]


def test_shares_that_only_floating_point_would_part_are_level():
    scores = {"a": [10, 20, 30], "b": [30, 20, 10]}
    results = [
        game(round_, **{player: score, f"{player}{round_}": 100 - score})
        for player in scores
        for round_, score in enumerate(scores[player], start=1)
    ]
    table = rows(Event(results=results, scoring=PLACEMENT))
    assert table["a"].rank == table["b"].rank


def test_a_difference_too_small_for_floating_point_still_decides():
    tiny = [Adjustment("b", Fraction(1, 10**30))]
    event = Event(results=[game(a=5, b=5)], scoring=PLACEMENT, adjustments=tiny)
    assert order(event) == [("b", 1, None), ("a", 2, "points")]


def test_a_missed_round_is_absent_and_does_not_lower_the_average():
    late = rows(Event(results=[game(1, a=50, b=40), game(2, 3, a=10, late=80)]))["late"]
    assert late.results == [RoundResult(round=2, table=3, score=80, place=1, points=5)]
    assert (late.tally.figures().games, late.tally.figures().average_score) == (1, 80)


def test_someone_without_a_game_follows_even_a_negative_total():
    event = Event(["idle"], [game(a=30, b=-20)])
    assert order(event)[1:] == [("b", 2, "total_score"), ("idle", 3, "games")]
    assert rows(event)["idle"].tally.figures().best_score is None


def test_points_given_for_a_bye_rank_like_a_game():
    event = Event(["bye"], [game(a=30, b=20)], PLACEMENT, adjustments=[Adjustment("bye", 3, 1)])
    assert order(event) == [("a", 1, None), ("bye", 2, "points"), ("b", 3, "points")]


@pytest.mark.parametrize(("method", "expected"), [("total-score", (48, 5)), ("placement", (50, 3))])
def test_an_adjustment_counts_on_the_leading_metric_alone(method, expected):
    event = Event([], [game(a=50, b=40)], Scoring(method), adjustments=[Adjustment("a", -2)])
    a, b = rows(event)["a"], rows(event)["b"]
    assert (a.tally.figures().total_score, a.tally.figures().points) == expected
    assert (
        a.tally.figures().adjustment,
        a.tally.figures().average_score,
        b.tally.figures().opponents_points,
    ) == (
        -2,
        50,
        5,
    )


def test_a_disqualified_player_is_last_and_opponents_keep_what_they_earned():
    event = Event(results=[game(cheat=90, a=50, b=40)], scoring=PLACEMENT)
    after = replace(event, disqualified={"cheat"})
    assert order(after) == [("a", 1, None), ("b", 2, "points"), ("cheat", None, None)]
    assert in_full(rows(after)["b"]) == in_full(rows(event)["b"]._replace(rank=2))


def test_standings_as_of_a_round_leave_out_later_games_and_adjustments():
    results = [game(1, a=50, b=40), game(2, b=90, late=10)]
    event = Event(results=results, adjustments=[Adjustment("a", -45, round=2)])
    assert [row.player for row in standings(event, after_round=1)] == ["a", "b", "late"]
    assert [row.player for row in standings(event)] == ["b", "late", "a"]


HEAT = game(1, a=90, b=80, c=70, d=60, e=50)
FINAL = Stage(2, ["a", "b", "c"])


def test_the_final_decides_the_top_places_on_its_own_games():
    event = Event(results=[HEAT, game(2, a=-5, b=10, c=11)], stages=[FINAL])
    assert order(event) == [
        ("c", 1, None),
        ("b", 2, "total_score"),
        ("a", 3, "total_score"),
        ("d", 4, "stage"),
        ("e", 5, "total_score"),
    ]
    winner = rows(event)["c"]
    assert (winner.stage, winner.tally.figures().total_score, len(winner.results)) == (1, 11, 2)
    assert order(event, after_round=1) == order(Event(results=[HEAT]))


def test_a_tie_in_the_final_falls_back_to_the_stage_before():
    event = Event(results=[HEAT, game(2, c=40, b=40, a=10)], stages=[FINAL])
    assert order(event)[:2] == [("b", 1, None), ("c", 2, "stage")]


def test_finalists_show_their_earlier_figures_until_the_final_is_played():
    leader = standings(Event(results=[HEAT], stages=[FINAL]))[0]
    assert (leader.player, leader.stage, leader.tally.figures().total_score) == ("a", 1, 90)


def test_each_stage_keeps_the_order_of_those_who_went_out_in_it():
    results = [HEAT, game(2, a=1, b=2, c=3, d=4), game(3, c=9, d=8)]
    event = Event(results=results, stages=[Stage(2, list("abcd")), Stage(3, list("cd"))])
    table = standings(event)
    assert [row.player for row in table] == list("cdbae")
    assert [row.stage for row in table] == [2, 2, 1, 1, 0]


def test_the_latest_roll_off_parts_players_who_are_level_and_no_others():
    roll_offs = [RollOff(0, ["b", "c"]), RollOff(0, ["c", "b", "a"])]
    event = Event(results=[game(a=9, b=5, c=5)], roll_offs=roll_offs)
    assert order(event) == [("a", 1, None), ("c", 2, "total_score"), ("b", 3, "roll_off")]


def test_a_roll_off_does_not_settle_a_tie_that_a_correction_has_widened():
    event = Event(results=[game(a=5, b=5, c=5)], roll_offs=[RollOff(0, ["b", "a"])])
    assert [row.rank for row in standings(event)] == [1, 1, 1]


def test_a_roll_off_does_not_reach_back_to_earlier_rounds():
    results = [game(1, a=5, b=5), game(2, a=7, b=7)]
    event = Event(results=results, roll_offs=[RollOff(0, ["b", "a"])])
    assert order(event, after_round=1) == [("a", 1, None), ("b", 1, None)]
    assert order(event, after_round=2) == [("b", 1, None), ("a", 2, "roll_off")]
