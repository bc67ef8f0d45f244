"""Reading the final standings of a series' tournaments, and entering their best in a final."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.competition import qualifying
from qwixx.database import Connection
from qwixx.languages import gettext, number
from qwixx.leaderboards.qualifiers.model import (
    Contender,
    QualifierOutcome,
    QualifyingOrder,
    QualifyingReport,
    QualifyingStatus,
)
from qwixx.leaderboards.series import queries as series_queries
from qwixx.leaderboards.series import service as series_service
from qwixx.leaderboards.series.model import Series
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.players.grants import queries as grant_queries
from qwixx.players.model import Player
from qwixx.problems import Forbidden, InvalidRequest, LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.entry_list import StoredEntryList
from qwixx.tournaments.entrants.model import ResolvedPlayer
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import queries as standings_queries
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.service import Standings


class StandingsNotFinal(Problem):
    """The tournament is open. A series' organizer sees its standings once it is closed."""

    status, code = 409, "standings_not_final"


@dataclass(frozen=True, slots=True)
class _Plan:
    """The places of each qualifier that counts, and those who are in the final already."""

    ranks: Mapping[str, Mapping[str, int]]
    players: Mapping[str, Player]
    places: Mapping[str, qualifying.Places]
    entered: frozenset[str]

    @property
    def placed(self) -> dict[str, str]:
        """Each player who has a place, with the qualifier that gave it."""
        return {player: event for event, each in self.places.items() for player in each.taken}

    @property
    def new(self) -> dict[str, str]:
        return {p: event for p, event in self.placed.items() if p not in self.entered}


def final_standings(
    db: Connection,
    caller: Caller,
    series_id: str,
    tournament_id: str,
    window: Window,
    *,
    with_results: bool,
) -> Page[StandingRow]:
    series = series_service.find_as_owner(db, caller, series_id)
    events = series_queries.events_of(db, [series.id])[series.id]
    tournament = next((each for each in events if each.id == tournament_id), None)
    if tournament is None:
        raise NotFound(gettext("This series has no tournament %(id)s.", id=tournament_id))
    if tournament.state != "closed":
        raise StandingsNotFinal(gettext("This tournament is open, so its standings are not final."))
    return Standings(db, caller, tournament).page(window, last_games=None if with_results else 0)


def enter(
    db: Connection, caller: Caller, final_id: str, order: QualifyingOrder, *, dry_run: bool = False
) -> QualifyingReport:
    """Enter those who have qualified and are not entered yet. Nobody is ever taken off the list."""
    final = access.lock_open_as_owner(db, caller, final_id)
    player_queries.lock_players(db, final.account_id)
    series = _lock_own_series(db, final, order.series_id)
    events = [e for e in series_queries.events_of(db, [series.id])[series.id] if e.id != final.id]
    counted = [event for event in events if series.counts(event)]
    plan = _plan(db, final, counted, order)
    if not dry_run:
        held: set[str] = set()
        # Plan again under the locks, whose last holder may have merged or erased a player.
        while wanted := plan.new.keys() - held:
            player_queries.hold_to_enter(db, wanted)
            held |= wanted
            plan = _plan(db, final, counted, order)
        _store(db, caller, final, order, plan)
    return QualifyingReport(dry_run, len(plan.new), _outcomes(caller, events, plan))


def _lock_own_series(db: Connection, final: Tournament, series_id: str) -> Series:
    series = series_queries.get(db, series_id, lock=True)
    if series is None:
        raise NotFound(gettext("There is no series %(id)s.", id=series_id))
    if series.account_id != final.account_id:
        raise Forbidden(
            gettext("Qualifiers come only from a series of this tournament's own organizer.")
        )
    return series


def _plan(
    db: Connection, final: Tournament, events: Sequence[Tournament], order: QualifyingOrder
) -> _Plan:
    ranks = standings_queries.ranks_in(db, [event.id for event in events])
    players: dict[str, Player] = {}
    for some in player_queries.in_batches({id_ for each in ranks.values() for id_ in each}):
        players |= player_queries.by_id(db, some)
    entered = [entrant.player_id for entrant in entrant_queries.every(db, final.id)]
    # An organizer can send on only those whom they may still enter themselves.
    unavailable = {
        (event.id, id_)
        for event in events
        for id_ in ranks[event.id].keys() - entered
        if players[id_].erased_at or not players[id_].open_to(event.account_id)
    }
    places = qualifying.qualify(
        ranks, order.top, unavailable=unavailable, preferred=[*entered, *order.player_ids]
    )
    plan = _Plan(ranks, players, places, frozenset(entered))
    accounted_for = plan.entered.union(plan.placed)
    for index, player_id in enumerate(order.player_ids):
        if player_id not in accounted_for:
            detail = gettext(
                "Must be tied for a place. Choose no more players than a tie has places."
            )
            raise InvalidRequest.at(("player_ids", index), detail)
    if len(entered) + len(plan.new) > limits.ENTRANTS:
        raise LimitReached(
            gettext("A tournament takes at most %(most)s entrants.", most=number(limits.ENTRANTS))
        )
    return plan


def _store(
    db: Connection, caller: Caller, final: Tournament, order: QualifyingOrder, plan: _Plan
) -> None:
    guests = {
        id_: event
        for id_, event in plan.new.items()
        if plan.players[id_].account_id != final.account_id
    }
    grant_queries.add_for_series(db, final.account_id, order.series_id, guests)
    entry_list = StoredEntryList(db, final)
    for player_id in plan.new:
        entrants.enter(entry_list, ResolvedPlayer(plan.players[player_id].name, player_id))
        entrants.log_entered(entry_list, caller, player_id, 1)
    if plan.new:
        details = {"series_id": order.series_id, "top": order.top, "added": len(plan.new)}
        audit.record(db, caller, final.id, "qualifiers_entered", None, **details)


def _outcomes(caller: Caller, events: Sequence[Tournament], plan: _Plan) -> list[QualifierOutcome]:
    placed = plan.placed

    def outcome(event: Tournament) -> QualifierOutcome:
        places = plan.places.get(event.id)
        if places is None:
            return QualifierOutcome(event.id, event.name, event.date, False, [], 0)
        statuses: dict[str, QualifyingStatus] = dict.fromkeys(places.tied, "tied")
        for id_ in places.taken:
            statuses[id_] = "entered" if id_ in plan.entered else "new"
        for id_ in places.passed_on:
            statuses[id_] = "qualified_elsewhere" if id_ in placed else "unavailable"
        players = [
            Contender(display_names.within(event, caller, plan.players[id_]), rank, statuses[id_])
            for id_, rank in plan.ranks[event.id].items()
            if id_ in statuses
        ]
        tied = places.left if places.tied else 0
        return QualifierOutcome(event.id, event.name, event.date, True, players, tied)

    return [outcome(event) for event in events]
