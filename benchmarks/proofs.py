"""Answers and CPU time of adjudicating final sheets."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import Row, show
from qwixx.rules import CLASSIC, LAYOUTS, RULE_SETS, Layout, RuleSet, Sheet, adjudicate, replay
from qwixx.rules.simulation import STYLES, simulate

HONEST_TABLES = 10_000
HONEST_LAYOUTS = ("classic", "mixx-a", "mixx-b")
MEDIAN_MS_ALLOWED = 5
P99_MS_ALLOWED = 50
BORDERLINE = Path(__file__).parents[1] / "tests" / "data" / "borderline-tables.jsonl"
BORDERLINE_SHARE_DECIDED = 0.9


class Table(NamedTuple):
    sheets: Sequence[Sheet]
    layout: Layout
    rules: RuleSet
    truth: str


class Figures(NamedTuple):
    tables: int
    wrong: int
    undecided: int
    median_ms: float
    p99_ms: float
    worst_ms: float


def honest_tables() -> Iterator[Table]:
    """Simulated games, spread evenly over table sizes, styles, rule sets and layouts."""
    kinds = product(range(2, 6), STYLES, RULE_SETS.values(), HONEST_LAYOUTS)
    for seed, (players, style, rules, name) in enumerate(islice(cycle(kinds), HONEST_TABLES)):
        layout = LAYOUTS[name]
        game = simulate(seed, players=players, layout=layout, rules=rules, style=style)
        yield Table(replay(game, layout=layout, rules=rules).sheets, layout, rules, "possible")


def borderline_tables() -> Iterator[Table]:
    for case in map(json.loads, BORDERLINE.read_text().splitlines()):
        sheets = [Sheet(**sheet) for sheet in case["sheets"]]
        yield Table(sheets, CLASSIC, RULE_SETS[case["rules"]], case["expect"])


def measure(tables: Iterable[Table]) -> Figures:
    """Each time covers the whole verdict, with the replay of its proof."""
    times, wrong, undecided = [], 0, 0
    for sheets, layout, rules, truth in tables:
        started = time.process_time()
        answer = adjudicate(sheets, layout=layout, rules=rules).reachability
        times.append(1000 * (time.process_time() - started))
        undecided += answer == "undecided"
        wrong += answer not in (truth, "undecided")
    times.sort()
    count = len(times)
    return Figures(count, wrong, undecided, times[count // 2], times[count * 99 // 100], times[-1])


def cells(name: str, figures: Figures) -> list[str]:
    return [name, *(f"{n:,}" for n in figures[:3]), *(f"{ms:.1f}" for ms in figures[3:])]


def main() -> int:
    honest, borderline = measure(honest_tables()), measure(borderline_tables())
    quick = honest.median_ms < MEDIAN_MS_ALLOWED and honest.p99_ms < P99_MS_ALLOWED
    decided = 1 - borderline.undecided / borderline.tables
    rows = [
        Row(
            cells("Honest", honest),
            f"all proven, median {MEDIAN_MS_ALLOWED} ms, p99 {P99_MS_ALLOWED} ms",
            quick and not honest.wrong and not honest.undecided,
        ),
        Row(
            cells("Borderline", borderline),
            f"none wrong, {BORDERLINE_SHARE_DECIDED:.0%} decided",
            decided >= BORDERLINE_SHARE_DECIDED and not borderline.wrong,
        ),
    ]
    return show(["Tables", "Count", "Wrong", "Undecided", "Median ms", "p99 ms", "Worst ms"], rows)


if __name__ == "__main__":
    sys.exit(main())
