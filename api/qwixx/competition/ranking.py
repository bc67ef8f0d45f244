"""Standings: the order of the field, stage by stage, and the reason for each step in it."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product
from math import inf
from typing import Any, NamedTuple

from qwixx.competition.columns import rows
from qwixx.competition.event import Event, RollOff, Stage
from qwixx.competition.figures import Ledger, RoundResult, Tally
from qwixx.competition.metrics import Exact
from qwixx.competition.scoring import Scoring


class Standing(NamedTuple):
    """One row of the standings.

    `stage` is the last one the player reached, 0 for the opening rounds. The `tally` is that
    stage's alone, or the previous stage's until play begins. `ledgers` has one for each stage.

    `decided_by` is what puts the row above ahead: a metric; `stage`, for getting further or for
    the order of the stage before; `roll_off`; or `games`, when this player is short of the minimum,
    or has yet to play and would otherwise not be behind. It is None for the first row, a tie and a
    disqualified player.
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
        return [game for ledger in self.ledgers for game in ledger.results(self.player)]

    def last_results(self, count: int) -> list[RoundResult]:
        """List the player's last few games, at no cost for the earlier ones."""
        if not count:
            return []
        seats = [
            (ledger, seat)
            for ledger in self.ledgers
            for seat in ledger.seats.get(self.player, [])[-count:]
        ]
        return [ledger.result_at(seat) for ledger, seat in seats[-count:]]


class _Merit(NamedTuple):
    """Everything that ranks a player, most important first. More is better throughout."""

    stage: int
    has_enough_games: bool
    has_started: bool
    metrics: tuple[Any, ...]
    earlier_order: int
    roll_off: int


def standings(
    event: Event, *, after_round: int | None = None, among: Collection[str] | None = None
) -> list[Standing]:
    """Rank every player, best first, with the disqualified last and unranked.

    With `among`, only those players are listed. They keep their order, and get ranks of their own.
    """
    if after_round is not None:
        event = _as_of(event, after_round)
    field = _field(event)
    stages = [Stage(1, field), *event.stages]
    ledgers = _ledgers(event, stages)
    disqualified = set(event.disqualified)
    tallies: dict[str, Tally] = {}
    merits: dict[str, _Merit] = {}
    scorings: list[Scoring] = []
    groups = [[player for player in field if player not in disqualified]]
    for stage, (_, players, _, rolls_off_ties) in enumerate(stages):
        earlier = {player: -index for index, group in enumerate(groups) for player in group}
        has_begun = stage == 0 or not ledgers[stage].is_empty
        if has_begun:
            tallies |= ledgers[stage].tallies(players)
        scorings.append(ledgers[stage].scoring if has_begun else scorings[-1])
        deciding = earlier
        if has_begun and rolls_off_ties:
            deciding = {p: order for p, order in earlier.items() if not tallies[p].has_started}
        merits |= _merits(stage, {p: tallies[p] for p in players}, scorings[stage], deciding)
        groups = _level_groups(earlier, merits)
        if rolled := _rolled_off(groups, merits, event.roll_offs):
            merits |= rolled
            groups = _level_groups(earlier, merits)

    if among is not None:
        field = [player for player in field if player in among]
        groups = [kept for group in groups if (kept := [p for p in group if p in among])]

    def row(player: str, rank: int | None, tied: bool, decided_by: str | None) -> Standing:
        stage = merits[player].stage
        return Standing(player, rank, tied, decided_by, stage, tallies[player], ledgers)

    ranked = [row(*each) for each in _ranks(groups, merits, scorings)]
    return ranked + [row(player, None, False, None) for player in field if player in disqualified]


def _as_of(event: Event, last: int) -> Event:
    stages = [stage for stage in event.stages if stage.first_round <= last]
    # A roll-off follows its stage's last game, so it cannot part players who were level earlier.
    unfinished = {_stage_of(event, round_) for round_ in set(event.games.rounds) if round_ > last}
    # An adjustment without a round counts from when its player joined.
    adjustments = [
        c for c in event.adjustments if (c.round or event.joined_in.get(c.player, 0)) <= last
    ]
    adjusted = {change.player for change in adjustments}
    return replace(
        event,
        # Anyone with a result by then is in the field, whenever they are said to have joined.
        players=[p for p in _field(event) if event.joined_in.get(p, 0) <= last or p in adjusted],
        results=event.games.between(1, last + 1),
        disqualified=[p for p in event.disqualified if event.disqualified_in.get(p, 0) <= last],
        adjustments=adjustments,
        stages=stages,
        roll_offs=[roll_off for roll_off in event.roll_offs if roll_off.stage not in unfinished],
    )


def _stage_of(event: Event, round_: int | None) -> int:
    return bisect_right(event.stages, round_ or 0, key=lambda stage: stage.first_round)


def _field(event: Event) -> list[str]:
    qualified = [player for stage in event.stages for player in stage.players]
    return list(dict.fromkeys([*event.players, *event.games.players, *qualified]))


def _ledgers(event: Event, stages: Sequence[Stage]) -> list[Ledger]:
    ends = [*(stage.first_round for stage in stages[1:]), inf]
    return [
        Ledger(
            stage.scoring or event.scoring,
            stage.players,
            event.games.between(stage.first_round, end),
            [change for change in event.adjustments if _stage_of(event, change.round) == number],
        )
        for number, (stage, end) in enumerate(zip(stages, ends, strict=True))
    ]


def _merits(
    stage: int, tallies: Mapping[str, Tally], scoring: Scoring, earlier: Mapping[str, int]
) -> dict[str, _Merit]:
    players, own = tallies.keys(), tallies.values()
    columns = [_sortable([tally.of(name) for tally in own]) for name in scoring.metrics]
    minimum = scoring.minimum_games or 0
    merits = rows(
        _Merit,
        [stage] * len(own),
        [tally.games >= minimum for tally in own],
        [tally.has_started for tally in own],
        zip(*columns, strict=True),
        [earlier.get(player, 0) for player in players],
        [0] * len(own),
    )
    return dict(zip(players, merits, strict=True))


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
    groups: list[list[str]], merits: Mapping[str, _Merit], scorings: Sequence[Scoring]
) -> Iterator[tuple[str, int, bool, str | None]]:
    metrics = [scoring.metrics for scoring in scorings]
    rank, above = 1, None
    for group in groups:
        merit = merits[group[0]]
        decided_by = _decided_by(above, merit, metrics[merit.stage]) if above else None
        for player in group:
            yield player, rank, len(group) > 1, decided_by
            decided_by = None
        rank, above = rank + len(group), merit


def _decided_by(above: _Merit, below: _Merit, metrics: Sequence[str]) -> str:
    if above.stage != below.stage:
        return "stage"
    if above.has_enough_games != below.has_enough_games:
        return "games"
    if above.has_started != below.has_started and above.metrics[0] <= below.metrics[0]:
        return "games"
    for position, metric in enumerate(metrics):
        if above.metrics[position] != below.metrics[position]:
            return metric
    return "stage" if above.earlier_order != below.earlier_order else "roll_off"
