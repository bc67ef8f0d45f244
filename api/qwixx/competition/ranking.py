"""Standings: the order of the field, stage by stage, and the reason for each step in it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, product
from math import inf
from typing import NamedTuple

from qwixx.competition.event import Event, RollOff
from qwixx.competition.figures import Ledger, RoundResult
from qwixx.competition.metrics import Exact, Figures


class Standing(NamedTuple):
    """One row of the standings.

    `stage` is the last one the player reached, 0 for the opening rounds. The `figures` are that
    stage's alone, or the previous stage's until play begins. `results` has the games of all
    stages, and no missed round.

    `decided_by` is what puts the row above ahead: a metric; `stage`, for getting further or for
    the order of the stage before; `roll_off`; or `games`, when this player has yet to play and
    would otherwise not be behind. It is None for the first row, a tie and a disqualified player.
    """

    player: str
    rank: int | None
    tied: bool
    decided_by: str | None
    stage: int
    results: tuple[RoundResult, ...]
    figures: Figures


class _Merit(NamedTuple):
    """Everything that ranks a player, most important first. More is better throughout."""

    stage: int
    has_started: bool
    metrics: tuple[tuple[float, Exact], ...]
    earlier_order: int
    roll_off: int = 0


def standings(event: Event, *, after_round: int | None = None) -> list[Standing]:
    """Rank every player, best first, with the disqualified last and unranked."""
    if after_round is not None:
        event = _as_of(event, after_round)
    field, ledgers, metrics = _field(event), _ledgers(event), event.scoring.metrics
    disqualified = set(event.disqualified)
    figures: dict[str, Figures] = {}
    merits: dict[str, _Merit] = {}
    groups = [[player for player in field if player not in disqualified]]
    for stage, players in enumerate([field, *(stage.players for stage in event.stages)]):
        earlier = {player: -index for index, group in enumerate(groups) for player in group}
        for player in players:
            if stage == 0 or not ledgers[stage].is_empty:
                figures[player] = ledgers[stage].figures(player)
            merits[player] = _merit(stage, figures[player], metrics, earlier.get(player, 0))
        groups = _level_groups(earlier, merits)
        if rolled := _rolled_off(groups, merits, event.roll_offs):
            merits |= rolled
            groups = _level_groups(earlier, merits)

    def row(player: str, rank: int | None, tied: bool, decided_by: str | None) -> Standing:
        results = tuple(chain(*[ledger.results(player) for ledger in ledgers]))
        stage = merits[player].stage
        return Standing(player, rank, tied, decided_by, stage, results, figures[player])

    rows = [row(*ranked) for ranked in _ranks(groups, merits, metrics)]
    return rows + [row(player, None, False, None) for player in field if player in disqualified]


def _as_of(event: Event, last: int) -> Event:
    stages = [stage for stage in event.stages if stage.first_round <= last]
    # A roll-off follows its stage's last game, so it cannot part players who were level earlier.
    unfinished = {_stage_of(event, result.round) for result in event.results if result.round > last}
    return replace(
        event,
        players=_field(event),
        results=[result for result in event.results if result.round <= last],
        adjustments=[change for change in event.adjustments if (change.round or 0) <= last],
        stages=stages,
        roll_offs=[roll_off for roll_off in event.roll_offs if roll_off.stage not in unfinished],
    )


def _stage_of(event: Event, round_: int | None) -> int:
    return bisect_right(event.stages, round_ or 0, key=lambda stage: stage.first_round)


def _field(event: Event) -> list[str]:
    seated = [seat.player for result in event.results for seat in result.seats]
    qualified = [player for stage in event.stages for player in stage.players]
    return list(dict.fromkeys([*event.players, *seated, *qualified]))


def _ledgers(event: Event) -> list[Ledger]:
    results = sorted(event.results, key=lambda result: result.round)
    return [
        Ledger(
            event.scoring,
            [result for result in results if _stage_of(event, result.round) == stage],
            [change for change in event.adjustments if _stage_of(event, change.round) == stage],
        )
        for stage in range(len(event.stages) + 1)
    ]


def _merit(stage: int, figures: Figures, metrics: Sequence[str], earlier_order: int) -> _Merit:
    values = [figures.of(metric) for metric in metrics]
    # Points awarded for a bye count like a game.
    has_started = figures.games > 0 or figures.adjustment > 0
    return _Merit(stage, has_started, tuple(map(_sortable, values)), earlier_order)


def _sortable(value: Exact | None) -> tuple[float, Exact]:
    """Make a sort key that compares as a quick float first, and exactly if the floats are equal."""
    return (-inf, 0) if value is None else (float(value), value)


def _level_groups(players: Iterable[str], merits: Mapping[str, _Merit]) -> list[list[str]]:
    ordered = sorted(players, key=merits.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(ordered, merits.__getitem__)]


def _rolled_off(
    groups: list[list[str]], merits: Mapping[str, _Merit], roll_offs: Sequence[RollOff]
) -> dict[str, _Merit]:
    """Settle each tie by the latest roll-off of its stage that all its players took part in."""
    rolled: dict[str, _Merit] = {}
    ties = [group for group in groups if len(group) > 1]
    for (stage, order), tie in product(roll_offs, ties):
        if merits[tie[0]].stage == stage and all(player in order for player in tie):
            rolled |= {p: merits[p]._replace(roll_off=-order.index(p)) for p in tie}
    return rolled


def _ranks(
    groups: list[list[str]], merits: Mapping[str, _Merit], metrics: Sequence[str]
) -> Iterator[tuple[str, int, bool, str | None]]:
    rank, above = 1, None
    for group in groups:
        merit = merits[group[0]]
        decided_by = _decided_by(above, merit, metrics) if above else None
        for player in group:
            yield player, rank, len(group) > 1, decided_by
            decided_by = None
        rank, above = rank + len(group), merit


def _decided_by(above: _Merit, below: _Merit, metrics: Sequence[str]) -> str:
    if above.stage != below.stage:
        return "stage"
    if above.has_started != below.has_started and above.metrics[0] <= below.metrics[0]:
        return "games"
    for metric, better, worse in zip(metrics, above.metrics, below.metrics, strict=True):
        if better != worse:
            return metric
    return "stage" if above.earlier_order != below.earlier_order else "roll_off"
