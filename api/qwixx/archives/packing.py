"""Reads a whole tournament from the database into an archive."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby

from qwixx.accounts.audit.model import AuditEntry, Authored
from qwixx.archives import queries
from qwixx.archives.ids import players_in, translated
from qwixx.archives.model import (
    UNKNOWN_PLAYER,
    Archive,
    ArchivedAuditEntry,
    ArchivedAuthor,
    ArchivedDispute,
    ArchivedPlayer,
    ArchivedResult,
    ArchivedSeating,
    ArchivedTournament,
    ArchivedVersion,
)
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import Player, PlayerRef
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import Dispute, ResultVersion, Submission
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds.model import RoundRules
from qwixx.tournaments.seating import queries as seating_queries


def pack(db: Connection, tournament: Tournament) -> Archive:
    id_ = tournament.id
    versions, disputes = result_queries.every_version(db, id_), dispute_queries.of(db, id_)
    posts: list[ResultVersion | Dispute] = [*versions, *disputes]
    audit = queries.audit_of(db, id_)
    entrants = entrant_queries.every(db, id_)
    took_part = {entrant.player_id for entrant in entrants}
    took_part.update(player_id for post in posts for player_id in post.player_ids if player_id)
    known = _named_players(db, tournament, took_part, audit)
    # History still holds the ids of players who were merged since. The archive has one id a person.
    survivors = {asked: player.id for asked, player in known.items()}
    overrides = round_queries.overrides(db, id_)
    return Archive(
        id=queries.origin_of(db, id_),
        tournament=ArchivedTournament(
            tournament, tournament.state, tournament.demo, tournament.created_at
        ),
        rounds=[overrides[round_] for round_ in sorted(overrides)],
        authors=_authors(chain(audit, (post.by for post in posts))),
        players=_players(db, {player.id: player for player in known.values()}),
        entrants=entrants,
        keep_apart=seating_queries.pairs_apart(db, id_),
        seatings=_seatings(db, id_),
        results=_results(db, id_, versions, disputes, survivors),
        adjustments=adjustment_queries.every(db, id_),
        cuts=cut_queries.cuts_of(db, id_),
        roll_offs=cut_queries.roll_offs_of(db, id_),
        audit=[_audit_entry(entry, survivors) for entry in audit],
    )


def _named_players(
    db: Connection, tournament: Tournament, took_part: set[str], audit: Sequence[AuditEntry]
) -> dict[str, Player]:
    """Find the players whom the archive names, by the ids that the database holds.

    Only the log knows of an entrant who was removed. But a restored log can hold any id, so it
    leads only to the organizer's own players.
    """
    logged = {player_id for entry in audit for player_id in players_in(entry.details)}
    found: dict[str, Player] = {}
    for some in player_queries.in_batches(took_part | logged):
        found |= player_queries.by_id(db, some)
    members = {player.id for asked, player in found.items() if asked in took_part}
    return {
        asked: player
        for asked, player in found.items()
        if player.id in members or player.account_id == tournament.account_id
    }


def _author_id(by: Authored) -> str:
    return by.key_id or by.account_id


def _authors(signatures: Iterable[Authored]) -> list[ArchivedAuthor]:
    by_id = {_author_id(by): by for by in signatures}
    return [ArchivedAuthor(id_, by.account_name, by.key_name) for id_, by in by_id.items()]


def _players(db: Connection, by_id: Mapping[str, Player]) -> list[ArchivedPlayer]:
    former = player_queries.former_names_of(db, by_id)
    return [
        ArchivedPlayer(
            id_,
            None if player.erased_at else player.name,
            player.public_name,
            sorted(former[id_] - {player.name, player.public_name}),
        )
        for id_, player in sorted(by_id.items())
    ]


def _seatings(db: Connection, tournament_id: str) -> list[ArchivedSeating]:
    return [
        ArchivedSeating(draw, list(tables.values()))
        for round_, tables in seating_queries.by_round(db, tournament_id).items()
        if (draw := seating_queries.draw(db, tournament_id, round_))
    ]


def _audit_entry(entry: AuditEntry, survivors: Mapping[str, str]) -> ArchivedAuditEntry:
    details = translated(entry.details, survivors)
    return ArchivedAuditEntry(
        entry.action, entry.reason, details, _author_id(entry), entry.created_at
    )


def _results(
    db: Connection,
    tournament_id: str,
    versions: Sequence[ResultVersion],
    disputes: Sequence[Dispute],
    survivors: Mapping[str, str],
) -> list[ArchivedResult]:
    dismissed_at = queries.dismissals(db, tournament_id)
    against = defaultdict(list)
    for dispute in disputes:
        against[dispute.result_id, dispute.version].append(
            ArchivedDispute(
                submission=_submission(dispute, None, survivors),
                by=_author_id(dispute.by),
                created_at=dispute.by.created_at,
                id=dispute.id,
                dismissed_at=dismissed_at[dispute.id],
            )
        )

    def archived(version: ResultVersion) -> ArchivedVersion:
        return ArchivedVersion(
            submission=_submission(version, version.ruling, survivors),
            by=_author_id(version.by),
            created_at=version.by.created_at,
            round_rules=RoundRules(version.layout, version.rules),
            void=version.void,
            reason=version.reason,
            confirmed_at=version.confirmed_at,
            disputes=against[version.result_id, version.version],
        )

    sources = result_queries.sources(db, tournament_id)
    return [
        ArchivedResult(id_, sources.get(id_), list(map(archived, history)))
        for id_, history in groupby(versions, lambda version: version.result_id)
    ]


def _submission(
    post: ResultVersion | Dispute, ruling: str | None, survivors: Mapping[str, str]
) -> Submission:
    """Turn something stored back into what was posted."""
    players = [
        PlayerRef(None, survivors.get(id_, id_) if id_ else UNKNOWN_PLAYER)
        for id_ in post.player_ids
    ]
    given = post.evidence.game or post.evidence.sheets
    played_at = post.played_at if isinstance(post, ResultVersion) else None
    return Submission(
        post.round, post.table_number, players, given, post.evidence.ended_early, ruling, played_at
    )
