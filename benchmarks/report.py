"""Figures as Markdown tables, with a verdict on each target."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """Without a target, its figures are only reported."""

    cells: Sequence[str]
    target: str = ""
    met: bool = True


def show(heads: Sequence[str], rows: Sequence[Row]) -> int:
    """Print the table, and return 1 if a target is missed."""
    print("|", " | ".join(heads), "| Target |")
    print("|---|" + "--:|" * (len(heads) - 1) + "---|")
    for cells, target, met in rows:
        verdict = f"{target}: {'met' if met else 'missed'}" if target else ""
        print("|", " | ".join([*cells, verdict]), "|")
    return 0 if all(row.met for row in rows) else 1


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """Each figure is compared with the one taken next to it, when the machine was as busy."""
    return statistics.median(a / b for a, b in zip(ours, theirs, strict=True))


def rate(rates: Sequence[float]) -> str:
    return f"{round(statistics.median(rates), -1):,.0f}"


def latency(times: Sequence[float]) -> str:
    """The median, and the 95th percentile in brackets."""
    return f"{statistics.median(times):.1f} ({statistics.quantiles(times, n=20)[-1]:.1f})"
