"""Repeats and CPU time of the default seating, at tables of four."""

import sys
import time

from benchmarks.report import Row, show
from qwixx.competition import plan_rounds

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


def measure(players: int, rounds: int, seed: int) -> tuple[int, float]:
    """Repeats in a whole plan, and the seconds it took to make."""
    field = [f"player-{number}" for number in range(players)]
    started = time.process_time()
    plan = plan_rounds([field] * rounds, seed=seed)
    seconds = time.process_time() - started
    return len(plan.repeats), seconds


def main() -> int:
    rows = []
    for players, rounds, allowed in TARGETS:
        counts, times = zip(*(measure(players, rounds, seed) for seed in SEEDS), strict=True)
        cells = [f"{players:,} players, {rounds} rounds", str(max(counts)), f"{max(times):.2f}"]
        met = max(counts) <= allowed and max(times) <= SECONDS_ALLOWED
        rows.append(Row(cells, f"at most {allowed} in {SECONDS_ALLOWED} s", met))
    return show([f"Worst of {len(SEEDS)} seeds", "Repeats", "CPU seconds"], rows)


if __name__ == "__main__":
    sys.exit(main())
