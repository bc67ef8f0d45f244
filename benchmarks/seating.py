"""Repeats and CPU time of the default seating and of seating by standing, at tables of four."""

import sys
import time
from random import Random
from statistics import mean

from benchmarks.report import Row, show
from qwixx.competition import (
    plan_rounds,
    repeats,
    seat_at_random,
    seat_by_standing,
    seat_near_standing,
)

SECONDS_ALLOWED = 5
SEEDS = range(3)
# Players, rounds and the repeats allowed.
TARGETS = (
    (16, 5, 0),
    (20, 5, 0),
    (23, 4, 0),
    (24, 6, 1),
    (28, 7, 2),
    (32, 7, 0),
    (40, 8, 0),
    (500, 8, 0),
    (2000, 50, 0),
)
# Players, and the round that is measured.
BY_STANDING = ((24, 4), (36, 5), (100, 6), (2000, 8))
EVENTS = range(10)
# A player's usual score varies this much across the field, and from game to game.
SKILL, LUCK = 8, 16


def measure(players: int, rounds: int, seed: int) -> tuple[int, float]:
    """Repeats in a whole plan, and the seconds it took to make."""
    field = [f"player-{number}" for number in range(players)]
    started = time.process_time()
    plan = plan_rounds([field] * rounds, seed=seed)
    seconds = time.process_time() - started
    return len(plan.repeats), seconds


def last_round(players: int, rounds: int, seed: int, *, near: bool) -> tuple[float, ...]:
    """Play an event that is drawn by lot at first, and then seated by total score.

    Returns the last round's repeats, the mean and the most tables that a player sat away from
    the one of their rank, and the seconds that it took to seat.
    """
    random = Random(seed)
    skill = {f"player-{number}": random.gauss(70, SKILL) for number in range(players)}
    totals = dict.fromkeys(skill, 0.0)
    played = [seat_at_random(skill, seed)]
    for _ in range(rounds - 1):
        totals = {player: totals[player] + random.gauss(skill[player], LUCK) for player in skill}
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        started = time.process_time()
        seating = (seat_near_standing if near else seat_by_standing)(ranked, 4, played)
        seconds = time.process_time() - started
        played.append(seating)
    home = {player: at for at, table in enumerate(seat_by_standing(ranked)) for player in table}
    moves = [abs(at - home[player]) for at, table in enumerate(seating) for player in table]
    return len(repeats([seating], played[:-1])), mean(moves), max(moves), seconds


def by_standing() -> int:
    rows = []
    for players, round_ in BY_STANDING:
        for method in ("standings", "near-standings"):
            seeds = EVENTS if players < 1000 else EVENTS[:1]
            near = method == "near-standings"
            found = [last_round(players, round_, seed, near=near) for seed in seeds]
            again, moved, furthest, seconds = zip(*found, strict=True)
            cells = [
                f"{players:,} players, round {round_}, `{method}`, {len(seeds)}",
                f"{mean(again):.1f} ({max(again)})",
                f"{mean(moved):.2f} ({max(furthest)})",
                f"{max(seconds):.2f}",
            ]
            rows.append(Row(cells, f"{SECONDS_ALLOWED} s", max(seconds) <= SECONDS_ALLOWED))
    heads = ["Field, method, events", "Repeats (most)", "Tables from rank (most)", "CPU seconds"]
    return show(heads, rows)


def avoiding_repeats() -> int:
    rows = []
    for players, rounds, allowed in TARGETS:
        counts, times = zip(*(measure(players, rounds, seed) for seed in SEEDS), strict=True)
        cells = [f"{players:,} players, {rounds} rounds", str(max(counts)), f"{max(times):.2f}"]
        met = max(counts) <= allowed and max(times) <= SECONDS_ALLOWED
        rows.append(Row(cells, f"at most {allowed} in {SECONDS_ALLOWED} s", met))
    return show([f"Worst of {len(SEEDS)} seeds", "Repeats", "CPU seconds"], rows)


def main() -> int:
    missed = avoiding_repeats()
    print()
    return missed | by_standing()


if __name__ == "__main__":
    sys.exit(main())
