"""Restoring an archive as a tournament of the caller's."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from qwixx import competition
from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.archives import checking, history, people, queries
from qwixx.archives.ids import translated
from qwixx.archives.packing import pack
from qwixx.archives.schemas import UNKNOWN_PLAYER, digest
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.problems import Problem
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.adjustments.model import NewAdjustment
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entry
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import RestoredFrom, Tournament, TournamentSettings
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds.model import Override
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Draw


class ArchiveConflict(Problem):
    """The archive's tournament is here already, as `tournament_id`, but in another state.

    With `copy=true` it is restored beside that one.
    """

    status, code = 409, "archive_conflict"


@dataclass(frozen=True, slots=True)
class Restoration:
    stored: bool
    tournament: Tournament
    players: list[Json]


def restore(db: Connection, caller: Caller, archive: Json, *, copy: bool = False) -> Restoration:
    """`archive` is as ArchiveSchema loads it."""
    checking.check(archive)
    history.judge_all(archive["results"])
    account_id = caller.account_id or ""
    # This also makes two restorations of one archive take turns.
    player_queries.lock_players(db, account_id)
    if earlier := _here_already(db, account_id, archive, copy):
        return Restoration(False, earlier, [])
    settings = dict(archive["tournament"])
    state, demo, created_at = (settings.pop(name) for name in ("state", "demo", "created_at"))
    # The server is asked, since an archive can be edited or may be older than the exclusion.
    excluded = queries.is_excluded(db, archive["id"])
    source = RestoredFrom(archive["id"], archive["digest"], state, excluded, created_at)
    tournament = tournament_queries.add(
        db, account_id, TournamentSettings(**settings), demo=demo, restored=source
    )
    matched = people.match_players(db, account_id, archive["players"])
    players = {id_: player["id"] for id_, player in matched.items() if id_ != UNKNOWN_PLAYER}
    _store(db, tournament, archive, players)
    audit.record(db, caller, tournament.id, "tournament_restored", origin=archive["id"])
    leaderboard_updates.add_tournament(db, tournament)
    return Restoration(True, tournament, sorted(matched.values(), key=lambda each: each["name"]))


def _here_already(db: Connection, account_id: str, archive: Json, copy: bool) -> Tournament | None:
    for same in queries.with_origin(
        db, account_id, archive["id"], archive_digest=archive["digest"]
    ):
        return same
    related = queries.with_origin(db, account_id, archive["id"])
    for tournament in related:
        if digest(pack(db, tournament)) == archive["digest"]:
            return tournament
    if related and not copy:
        raise ArchiveConflict(
            f"This tournament is here already, as {related[0].id}, but differs from the archive."
            " To have both, restore it as a copy, and make one private so that its games do not"
            " count twice.",
            tournament_id=related[0].id,
        )
    return None


def _store(db: Connection, tournament: Tournament, archive: Json, players: dict[str, str]) -> None:
    keys = people.stand_ins(db, tournament, archive["authors"])
    _store_field(db, tournament.id, archive, players)
    ids = players | keys | _store_ranking(db, tournament.id, archive, players)
    for result in archive["results"]:
        ids |= history.store(db, tournament, result, players, keys)
    for entry in archive["audit"]:
        audit_queries.add(
            db,
            tournament_id=tournament.id,
            account_id=tournament.account_id,
            key_id=keys[entry["by"]],
            details=translated(entry["details"], ids),
            **{name: entry[name] for name in ("action", "reason", "created_at")},
        )


def _store_field(
    db: Connection, tournament_id: str, archive: Json, players: Mapping[str, str]
) -> None:
    for override in archive["rounds"]:
        round_queries.set_override(db, tournament_id, Override(**override))
    for entrant in archive["entrants"]:
        entry = Entry(**{"sits_out": [], **entrant, "player_id": players[entrant["player_id"]]})
        entrant_queries.add(db, tournament_id, entry)
    seating_queries.set_pairs_apart(db, tournament_id, translated(archive["keep_apart"], players))
    for seating in archive["seatings"]:
        tables = dict(enumerate(map(tuple, translated(seating["tables"], players)), 1))
        draw = Draw(**{name: seating[name] for name in ("round", "method", "seed", "created_at")})
        seating_queries.add(db, tournament_id, draw, tables)


def _store_ranking(
    db: Connection, tournament_id: str, archive: Json, players: Mapping[str, str]
) -> dict[str, str]:
    """Store cuts, roll-offs and adjustments, and return the new id for each adjustment's."""
    for stage, cut in enumerate(archive["cuts"], 1):
        made = {name: cut[name] for name in ("first_round", "rounds_before", "created_at")}
        through = translated(cut["player_ids"], players)
        cut_queries.add_cut(db, tournament_id, Cut(stage, player_ids=through, **made))
    for roll_off in archive["roll_offs"]:
        order = translated(roll_off["player_ids"], players)
        cut_queries.add_roll_off(db, tournament_id, competition.RollOff(roll_off["stage"], order))
    return {
        each["id"]: adjustment_queries.add(
            db,
            tournament_id,
            NewAdjustment(
                players[each["player_id"]],
                each["round"],
                Fraction(str(each["amount"])),
                each["reason"],
            ),
            each["created_at"],
        ).id
        for each in archive["adjustments"]
    }
