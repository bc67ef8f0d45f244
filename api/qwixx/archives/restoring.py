"""Restores an archive as a tournament of the caller's.

`find_here` and `judge` do the slow work while nothing is locked, and `restore` then only writes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit import service as audit
from qwixx.accounts.audit.model import NewAuditEntry
from qwixx.accounts.model import Caller
from qwixx.archives import checking, document, history, people, queries
from qwixx.archives.history import JudgedResult
from qwixx.archives.ids import translated
from qwixx.archives.model import UNKNOWN_PLAYER, Archive, ReceivedArchive, Restoration
from qwixx.archives.packing import pack
from qwixx.competition import RollOff
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.languages import gettext
from qwixx.players import queries as player_queries
from qwixx.problems import Problem
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import RestoredFrom, Tournament
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.seating import queries as seating_queries


class ArchiveConflict(Problem):
    """The archive's tournament is here already, as `tournament_id`, but in another state.

    With `copy=true` it is restored beside that one.
    """

    status, code = 409, "archive_conflict"


@dataclass(frozen=True, slots=True)
class JudgedArchive:
    """An archive that keeps every rule, with the verdicts on its results."""

    received: ReceivedArchive
    results: Sequence[JudgedResult]


def find_here(database: Database, caller: Caller, received: ReceivedArchive) -> Tournament | None:
    """Find the caller's tournament that was restored from this archive, or would write it now."""
    account_id, archive = caller.account_id or "", received.archive
    with database.reading() as db:
        for same in queries.copies(db, account_id, archive.id, received.digest):
            return same
        # Every change adds to the log, so its length rules out most copies without packing them.
        for tournament in queries.copies(db, account_id, archive.id):
            as_long = queries.audit_length(db, tournament.id) == len(archive.audit)
            if as_long and document.digest_of(pack(db, tournament)) == received.digest:
                return tournament
    return None


def judge(received: ReceivedArchive) -> JudgedArchive:
    """Check an archive and judge its results, or refuse it. This needs no database."""
    checking.check(received.archive)
    return JudgedArchive(received, history.judge(received.archive.results))


def restore(
    db: Connection, caller: Caller, judged: JudgedArchive, *, copy: bool = False
) -> Restoration:
    """Store an archive that `find_here` did not find."""
    received, archive = judged.received, judged.received.archive
    account_id = caller.account_id or ""
    # This also makes two restorations of one archive take turns.
    player_queries.lock_players(db, account_id)
    for same in queries.copies(db, account_id, archive.id, received.digest):
        return Restoration(False, same)
    if not copy:
        _check_no_other_state(db, account_id, archive.id)
    tournament = _add_tournament(db, account_id, received)
    matched = people.match_players(db, account_id, archive.players)
    players = {id_: player.id for id_, player in matched.items() if id_ != UNKNOWN_PLAYER}
    _store(db, tournament, archive, judged.results, players)
    audit.record(db, caller, tournament.id, "tournament_restored", origin=archive.id)
    leaderboard_updates.add_tournament(db, tournament)
    return Restoration(True, tournament, sorted(matched.values(), key=lambda each: each.name))


def _check_no_other_state(db: Connection, account_id: str, origin: str) -> None:
    if related := queries.copies(db, account_id, origin):
        raise ArchiveConflict(
            gettext(
                "This tournament is here already, as %(id)s, but differs from the archive. To "
                "have both, restore it as a copy, and make one private so that its games do not "
                "count twice.",
                id=related[0].id,
            ),
            tournament_id=related[0].id,
        )


def _add_tournament(db: Connection, account_id: str, received: ReceivedArchive) -> Tournament:
    origin, archived = received.archive.id, received.archive.tournament
    # The server is asked, since an archive can be edited or may be older than the exclusion.
    excluded = queries.is_excluded(db, origin)
    source = RestoredFrom(origin, received.digest, archived.state, excluded, archived.created_at)
    return tournament_queries.add(
        db, account_id, archived.settings, demo=archived.demo, restored=source
    )


def _store(
    db: Connection,
    tournament: Tournament,
    archive: Archive,
    results: Sequence[JudgedResult],
    players: Mapping[str, str],
) -> None:
    """Store all that belongs to the new tournament. `players` has the new id for each old one."""
    authors = people.add_stand_ins(db, tournament, archive.authors)
    _store_field(db, tournament.id, archive, players)
    ids = {**players, **{id_: author.key_id or "" for id_, author in authors.items()}}
    ids |= _store_ranking(db, tournament.id, archive, players)
    ids |= history.store(db, tournament, results, players, authors)
    log = (
        NewAuditEntry(
            action=entry.action,
            reason=entry.reason,
            details=translated(entry.details, ids),
            account_id=tournament.account_id,
            key_id=authors[entry.by].key_id,
            created_at=entry.created_at,
        )
        for entry in archive.audit
    )
    audit_queries.add_all(db, tournament.id, log)


def _store_field(
    db: Connection, tournament_id: str, archive: Archive, players: Mapping[str, str]
) -> None:
    """Store the rounds' own layouts, the entrants and the seatings."""
    for override in archive.rounds:
        round_queries.set_override(db, tournament_id, override)
    entries = (replace(entry, player_id=players[entry.player_id]) for entry in archive.entrants)
    entrant_queries.add_all(db, tournament_id, entries)
    pairs = [[players[id_] for id_ in pair] for pair in archive.keep_apart]
    seating_queries.set_pairs_apart(db, tournament_id, pairs)
    for seating in archive.seatings:
        tables = [tuple(players[id_] for id_ in table) for table in seating.tables]
        seating_queries.add(db, tournament_id, seating.draw, dict(enumerate(tables, 1)))


def _store_ranking(
    db: Connection, tournament_id: str, archive: Archive, players: Mapping[str, str]
) -> dict[str, str]:
    """Store cuts, roll-offs and adjustments, and return the new id for each adjustment's."""
    for cut in archive.cuts:
        through = [players[id_] for id_ in cut.player_ids]
        replaced = {players[now]: players[first] for now, first in cut.replaced.items()}
        cut_queries.add_cut(db, tournament_id, replace(cut, player_ids=through, replaced=replaced))
    for roll_off in archive.roll_offs:
        order = [players[id_] for id_ in roll_off.order]
        cut_queries.add_roll_off(db, tournament_id, RollOff(roll_off.stage, order))
    return {
        each.id: adjustment_queries.add(
            db, tournament_id, replace(each, player_id=players[each.player_id]), each.created_at
        ).id
        for each in archive.adjustments
    }
