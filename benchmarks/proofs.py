"""Answers and CPU time of adjudicating final sheets, and how often a repair names the mistake."""

import gc
import json
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.mistakes import MISTAKES, as_points, miscopy
from benchmarks.report import Row, show
from qwixx.rules import (
    CLASSIC,
    LAYOUTS,
    RULE_SETS,
    FinalSheet,
    GameVerdict,
    Layout,
    RuleSet,
    Sheet,
    Tally,
    adjudicate,
    replay,
)
from qwixx.rules.simulation import STYLES, Style, simulate

HONEST_TABLES = 10_000
HONEST_LAYOUTS = ("classic", "mixx-a", "mixx-b")
EVIDENCE = ("crosses", "counts", "points", "totals and penalties", "totals")
OTHER_TABLES = 1_000
OTHER_LAYOUTS = ("big-points", "longo")
MISCOPIED_TABLES = 2_000
MEDIAN_MS_ALLOWED = 5
P99_MS_ALLOWED = 50
BORDERLINE = Path(__file__).parents[1] / "tests" / "data" / "borderline-tables.jsonl"
BORDERLINE_SHARE_DECIDED = 0.9


class Table(NamedTuple):
    sheets: Sequence[FinalSheet]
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


def honest_games(
    count: int, layouts: Sequence[str], styles: Sequence[Style] = STYLES
) -> Iterator[GameVerdict]:
    """Simulated games, spread evenly over table sizes, styles, rule sets and layouts."""
    kinds = product(range(2, 6), styles, RULE_SETS.values(), layouts)
    for seed, (players, style, rules, name) in enumerate(islice(cycle(kinds), count)):
        layout = LAYOUTS[name]
        game = simulate(seed, players=players, layout=layout, rules=rules, style=style)
        yield replay(game, layout=layout, rules=rules)


def handed_in(games: Iterable[GameVerdict], kinds: Sequence[str]) -> Iterator[Table]:
    """Each game's table, with every sheet as one of these kinds of evidence, at random."""
    random = Random(1)
    for end in games:
        sheets = []
        for sheet, score, points in zip(end.sheets, end.scores, as_points(end), strict=True):
            counts = {row: part.crosses for row, part in (score.rows or {}).items()}
            forms: dict[str, FinalSheet] = {
                "crosses": sheet,
                "counts": Tally(counts=counts, penalties=sheet.penalties),
                "points": points,
                "totals and penalties": Tally(total=score.total, penalties=sheet.penalties),
                "totals": Tally(total=score.total),
            }
            sheets.append(forms[random.choice(kinds)])
        yield Table(sheets, LAYOUTS[end.layout], RULE_SETS[end.rules], "possible")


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


def honest_row(name: str, tables: Iterable[Table]) -> Row:
    figures = measure(tables)
    quick = figures.median_ms < MEDIAN_MS_ALLOWED and figures.p99_ms < P99_MS_ALLOWED
    return Row(
        cells(name, figures),
        f"all proven, median {MEDIAN_MS_ALLOWED} ms, p99 {P99_MS_ALLOWED} ms",
        quick and not figures.wrong and not figures.undecided,
    )


def show_proofs() -> int:
    games = list(honest_games(HONEST_TABLES, HONEST_LAYOUTS))
    gc.freeze()  # or the collector's passes over those games would count as the referee's time
    rows = [honest_row(f"Honest, as {kind}", handed_in(games, [kind])) for kind in EVIDENCE]
    rows.append(honest_row("Honest, mixed", handed_in(games, EVIDENCE)))
    for name in OTHER_LAYOUTS:
        figures = measure(handed_in(honest_games(OTHER_TABLES, [name]), EVIDENCE))
        rows.append(
            Row(cells(f"Honest, mixed, on {name}", figures), "none wrong", not figures.wrong)
        )
    borderline = measure(borderline_tables())
    decided = 1 - borderline.undecided / borderline.tables
    rows.append(
        Row(
            cells("Borderline", borderline),
            f"none wrong, {BORDERLINE_SHARE_DECIDED:.0%} decided",
            decided >= BORDERLINE_SHARE_DECIDED and not borderline.wrong,
        )
    )
    return show(["Tables", "Count", "Wrong", "Undecided", "Median ms", "p99 ms", "Worst ms"], rows)


def mistake_row(name: str, games: Iterable[GameVerdict]) -> Row:
    """How many such mistakes make a table impossible, and how many of those the repairs name."""
    random, tables, times = Random(1), 0, []
    named: Counter[bool] = Counter()
    for end in games:
        layout, rules = LAYOUTS[end.layout], RULE_SETS[end.rules]
        if not (miscopied := miscopy(end, layout, MISTAKES[name], random)):
            continue
        tables += 1
        bare, truth = miscopied
        claiming = [
            sheet._replace(claimed={"total": score.total})
            for sheet, score in zip(bare, end.scores, strict=True)
        ]
        for own_totals, sheets in ((False, bare), (True, claiming)):
            started = time.process_time()
            verdict = adjudicate(sheets, layout=layout, rules=rules)
            if verdict.valid:
                break
            times.append(1000 * (time.process_time() - started))
            named[own_totals] += truth in [
                (each.sheet, each.kind, each.row, each.number or each.value)
                for each in verdict.repairs
            ]
    noticed = len(times) // 2
    shares = [f"{named[own] / noticed:.0%}" if noticed else "" for own in (False, True)]
    took = [f"{median(times):.1f}", f"{max(times):.0f}"] if noticed else ["", ""]
    return Row([name, f"{tables:,}", f"{noticed:,} ({noticed / tables:.1%})", *shares, *took])


def show_repairs() -> int:
    games = list(honest_games(MISCOPIED_TABLES, HONEST_LAYOUTS, ["careful"]))
    heads = ["Mistake", "Tables", "Noticed", "Named", "With own totals", "Median ms", "Worst ms"]
    return show(heads, [mistake_row(name, games) for name in MISTAKES])


def main() -> int:
    missed = show_proofs()
    print()
    return missed | show_repairs()


if __name__ == "__main__":
    sys.exit(main())
