"""Standings of random tournaments, against a slow and literal reading of the rules."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from qwixx.competition import (
    METHODS,
    METRICS,
    Adjustment,
    Event,
    Scoring,
    Stage,
    cut,
    seat_at_random,
    standings,
)
from tests.support.competition import field, game, in_full

POINTS = {2: [5, 1], 3: [5, 3, 1], 4: [5, 3, 2, 1], 5: [5, 4, 3, 2, 1]}
SEEDS = range(60)


def random_round(random, round_, players):
    present = random.sample(players, random.randint(max(2, len(players) - 2), len(players)))
    tables = seat_at_random(present, random.randrange(1000), random.randint(2, 5))
    # Few different scores, so that ties are common.
    return [
        game(round_, number, **{player: random.choice([-5, 0, 30, 60]) for player in table})
        for number, table in enumerate(tables, start=1)
    ]


def random_event(seed):
    random = Random(seed)
    players, method = field(random.randint(5, 14)), random.choice(list(METHODS))
    others = [metric for metric in METRICS if metric != METHODS[method][0]]
    scoring = Scoring(
        method,
        random.choice([{}, {3: [Fraction(7, 2), 1, 0], 4: [10, 6, 3, -1]}]),
        random.choice([None, random.sample(others, random.randint(0, 4))]),
        minimum_games=random.choice([None, None, 2, 3]),
        best_games=random.choice([None, None, 1, 2]),
    )
    results = [*random_round(random, 1, players), *random_round(random, 2, players)]
    stages = [Stage(3, random.sample(players, 4))] if random.random() < 0.5 else []
    results += random_round(random, 3, stages[0].players if stages else players)
    adjustments = [
        Adjustment(player, random.choice([-30, 2]), random.choice([None, 1, 3]))
        for player in random.sample(players, 2)
    ]
    disqualified = random.sample(players, random.randint(0, 1))
    return Event(players, results, scoring, disqualified, adjustments, stages)


def naive_points(event, seat, seats):
    by_place = (POINTS | event.scoring.points)[len(seats)]
    ordered = sorted((other.score for other in seats), reverse=True)
    return mean(Fraction(by_place[i]) for i, score in enumerate(ordered) if score == seat.score)


def naive_share(seat, seats):
    total = sum(max(other.score, 0) for other in seats)
    return Fraction(max(seat.score, 0), total) * len(seats) / 4 if total else Fraction(1, 4)


def naive_figures(event, player, rounds):
    def games(who):
        tables = [result.seats for result in event.results if result.round in rounds]
        return [(seat, seats) for seats in tables for seat in seats if seat.player == who]

    def worth(played):
        seat, _ = played
        leading = {"points": naive_points(event, *played), "wins": seat.place == 1}
        return leading.get(event.scoring.metrics[0], 0), seat.score, -seat.place

    own = sorted(games(player), key=worth, reverse=True)[: event.scoring.best_games]
    scores = [seat.score for seat, _ in own]
    opponents = [other.player for seat, seats in own for other in seats if other != seat]
    strengths = [mean(naive_points(event, *g) for g in games(other)) for other in opponents]
    adjustment = sum(
        change.amount
        for change in event.adjustments
        if change.player == player and (change.round or 1) in rounds
    )
    figures = {
        "games": len(games(player)),
        "adjustment": adjustment,
        "total_score": sum(scores),
        "wins": sum(seat.score == max(s.score for s in seats) for seat, seats in own),
        "best_score": max(scores, default=None),
        "average_score": mean(map(Fraction, scores)) if own else None,
        "points": sum(naive_points(event, *played) for played in own),
        "share": sum(naive_share(*played) for played in own),
        "opponents_points": mean(strengths) if own else None,
    }
    if figures[event.scoring.metrics[0]] is not None:
        figures[event.scoring.metrics[0]] += adjustment
    return figures


def naive_stages(event, player):
    """The player's figures in each stage that they reached, the last first."""
    if not event.stages:
        return [naive_figures(event, player, [1, 2, 3])]
    final = [naive_figures(event, player, [3])] if player in event.stages[0].players else []
    return [*final, naive_figures(event, player, [1, 2])]


def naive_key(event, stages):
    key = [len(stages)]
    for figures in stages:
        has_bye = figures["adjustment"] > 0 and event.scoring.method != "average-score"
        key.append(figures["games"] >= (event.scoring.minimum_games or 0))
        key.append(figures["games"] > 0 or has_bye)
        key += [-1000 if figures[m] is None else figures[m] for m in event.scoring.metrics]
    return key


@pytest.mark.parametrize("seed", SEEDS)
def test_every_figure_and_rank_equals_a_naive_recomputation(seed):
    event = random_event(seed)
    stages = {player: naive_stages(event, player) for player in event.players}
    keys = {p: naive_key(event, stages[p]) for p in event.players if p not in event.disqualified}
    table = standings(event)
    assert sorted(row.player for row in table) == sorted(event.players)
    for row in table:
        expected = stages[row.player][0]
        assert {name: getattr(row.tally.figures(), name) for name in expected} == expected
    for row in table[: len(keys)]:
        assert row.rank == 1 + sum(key > keys[row.player] for key in keys.values())
        assert row.tied == (list(keys.values()).count(keys[row.player]) > 1)
    for above, row in pairwise(table[: len(keys)]):
        assert above.rank <= row.rank
        assert (row.decided_by is None) == (above.rank == row.rank)
        if row.decided_by in METRICS and row.tally.figures().games:
            assert above.tally.of(row.decided_by) != row.tally.of(row.decided_by)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_entrants_results_and_seats_decides_nothing(seed):
    event = random_event(seed)
    results = [result._replace(seats=result.seats[::-1]) for result in event.results[::-1]]
    backward = replace(event, players=event.players[::-1], results=results)
    one, other = (
        {in_full(r._replace(decided_by=None)) for r in standings(e)} for e in (event, backward)
    )
    assert one == other
    assert set(cut(event, 3).players) == set(cut(backward, 3).players)
