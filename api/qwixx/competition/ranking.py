"""Standings: the order of the field, stage by stage, and the reason for each step in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise, product
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from qwixx.competition.event import Event, RollOff
from qwixx.competition.figures import Ledger, RoundResult, Tally
from qwixx.competition.metrics import Exact


class Standing(NamedTuple):
    """One row of the standings.

    `stage` is the last one the player reached, 0 for the opening rounds. The `tally` is that
    stage's alone, or the previous stage's until play begins. `ledgers` has one for each stage.

    `decided_by` is what puts the row above ahead: a metric; `stage`, for getting further or for
    the order of the stage before; `roll_off`; or `games`, when this player has yet to play and
    would otherwise not be behind. It is None for the first row, a tie and a disqualified player.
    """

    player: str
    rank: int | None
    tied: bool
    decided_by: str | None
    stage: int
    tally: Tally
    ledgers: Sequence[Ledger]

    @property
    def results(self) -> list[RoundResult]:
        """The player's games of all stages, in order."""
        if len(self.ledgers) == 1:
            return self.tally.results()
        return [game for each in self.ledgers for game in Tally(each, self.player).results()]

    def last_results(self, count: int) -> list[RoundResult]:
        """List the player's last few games, at no cost for the earlier ones."""
        tallies = [Tally(each, self.player) for each in self.ledgers] if count else []
        return [game for tally in tallies for game in tally.results(count)][-count:]


class _Merit(NamedTuple):
    """Everything that ranks a player, most important first. More is better throughout."""

    stage: int
    has_started: bool
    metrics: tuple[Any, ...]
    earlier_order: int
    roll_off: int = 0


def standings(event: Event, *, after_round: int | None = None) -> list[Standing]:
    """Rank every player, best first, with the disqualified last and unranked."""
    if after_round is not None:
        event = _as_of(event, after_round)
    ledgers, metrics = _ledgers(event), event.scoring.metrics
    field = _field(event, [player for ledger in ledgers for player in ledger.entries])
    disqualified = set(event.disqualified)
    tallies: dict[str, Tally] = {}
    merits: dict[str, _Merit] = {}
    groups = [[player for player in field if player not in disqualified]]
    for stage, players in enumerate([field, *(stage.players for stage in event.stages)]):
        earlier = {player: -index for index, group in enumerate(groups) for player in group}
        if stage == 0 or not ledgers[stage].is_empty:
            tallies |= {player: Tally(ledgers[stage], player) for player in players}
        merits |= _merits(stage, {player: tallies[player] for player in players}, metrics, earlier)
        groups = _level_groups(earlier, merits)
        if rolled := _rolled_off(groups, merits, event.roll_offs):
            merits |= rolled
            groups = _level_groups(earlier, merits)

    def row(player: str, rank: int | None, tied: bool, decided_by: str | None) -> Standing:
        stage = merits[player].stage
        return Standing(player, rank, tied, decided_by, stage, tallies[player], ledgers)

    rows = [row(*ranked) for ranked in _ranks(groups, merits, metrics)]
    return rows + [row(player, None, False, None) for player in field if player in disqualified]


def _as_of(event: Event, last: int) -> Event:
    stages = [stage for stage in event.stages if stage.first_round <= last]
    # A roll-off follows its stage's last game, so it cannot part players who were level earlier.
    unfinished = {_stage_of(event, result.round) for result in event.results if result.round > last}
    return replace(
        event,
        players=_field(event, [seat.player for result in event.results for seat in result.seats]),
        results=[result for result in event.results if result.round <= last],
        adjustments=[change for change in event.adjustments if (change.round or 0) <= last],
        stages=stages,
        roll_offs=[roll_off for roll_off in event.roll_offs if roll_off.stage not in unfinished],
    )


def _stage_of(event: Event, round_: int | None) -> int:
    return bisect_right(event.stages, round_ or 0, key=lambda stage: stage.first_round)


def _field(event: Event, seated: Iterable[str]) -> list[str]:
    qualified = [player for stage in event.stages for player in stage.players]
    return list(dict.fromkeys([*event.players, *seated, *qualified]))


def _ledgers(event: Event) -> list[Ledger]:
    by_round = attrgetter("round")
    results = sorted(event.results, key=by_round)
    starts = [bisect_left(results, stage.first_round, key=by_round) for stage in event.stages]
    return [
        Ledger(
            event.scoring,
            results[start:end],
            [change for change in event.adjustments if _stage_of(event, change.round) == stage],
        )
        for stage, (start, end) in enumerate(pairwise([0, *starts, len(results)]))
    ]


def _merits(
    stage: int, tallies: Mapping[str, Tally], metrics: Sequence[str], earlier: Mapping[str, int]
) -> dict[str, _Merit]:
    columns = [_sortable([tally.of(metric) for tally in tallies.values()]) for metric in metrics]
    # Points awarded for a bye count like a game.
    return {
        player: _Merit(stage, tally.games > 0 or tally.adjustment > 0, keys, earlier.get(player, 0))
        for (player, tally), keys in zip(tallies.items(), zip(*columns, strict=True), strict=True)
    }


def _sortable(column: list[Exact | None]) -> list[Any]:
    """Make sort keys. Fractions compare as a quick float first, and exactly if those are equal."""
    if Fraction not in set(map(type, column)):
        return [-inf if value is None else value for value in column]
    return [(-inf, 0) if value is None else (float(value), value) for value in column]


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
