"""Stored results and disputes, with the names and rulings that a reader may see."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.judging.findings import message_of
from qwixx.languages import gettext_noop, translate
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import (
    Dispute,
    DisputeView,
    ResultFinding,
    ResultVersion,
    ResultView,
)

WITHHELD = gettext_noop("The organizer has given a reason, which is not public.")


def results(
    db: Connection,
    reader: Caller,
    tournament: Tournament,
    versions: Sequence[ResultVersion],
    known: Sequence[Entrant] = (),
) -> list[ResultView]:
    """Show these results. The names of the `known` entrants need not be looked up."""
    named = {each.id: display_names.within(tournament, reader, each) for each in known}
    if others := {id_ for version in versions for id_ in version.player_ids} - named.keys():
        named |= display_names.by_id(db, tournament, reader, others)
    # Names cannot be taken out of prose reliably, so none of it is shown.
    if (
        not reader.works_at(tournament)
        and any(version.ruling or version.reason for version in versions)
        and _has_had_private_names(db, tournament)
    ):
        withheld = translate(WITHHELD)
        versions = [
            replace(each, ruling=each.ruling and withheld, reason=each.reason and withheld)
            for each in versions
        ]
    return [ResultView(_worded(each), [named[id_] for id_ in each.player_ids]) for each in versions]


def _worded(version: ResultVersion) -> ResultVersion:
    """Put a version's findings, which are stored in English, into the reader's language."""
    verdict = version.verdict
    if not verdict.violations and not verdict.warnings:
        return version
    violations, warnings = (
        tuple(each._replace(message=message_of(each, version.rules)) for each in findings)
        for findings in (verdict.violations, verdict.warnings)
    )
    return replace(version, verdict=replace(verdict, violations=violations, warnings=warnings))


def _has_had_private_names(db: Connection, tournament: Tournament) -> bool:
    """Tell whether a ruling could name an entrant, present or removed, whose name is private."""
    if entrant_queries.has_private_names(db, tournament.id):
        return True
    return any(
        player.open_to(tournament.account_id) and (player.public_name or player.erased_at)
        for some in player_queries.in_batches(audit_queries.removed_entrants(db, tournament.id))
        for player in player_queries.by_id(db, some).values()
    )


def result(
    db: Connection,
    reader: Caller,
    tournament: Tournament,
    version: ResultVersion,
    warnings: Sequence[ResultFinding] = (),
    known: Sequence[Entrant] = (),
) -> ResultView:
    """Show one result. `warnings` are about the reader's request, and follow the result's own."""
    verdict = replace(version.verdict, warnings=(*version.verdict.warnings, *warnings))
    return results(db, reader, tournament, [replace(version, verdict=verdict)], known)[0]


def has_one_form(db: Connection, version: ResultVersion) -> bool:
    """Tell whether this version has read the same to every reader since it was stored.

    A confirmation changes it, and so may a player's other names and any text, which can be
    withheld or erased.
    """
    if version.confirmed_at or version.ruling or version.reason:
        return False
    players = player_queries.by_id(db, version.player_ids)
    if any(p.id != asked or p.public_name or p.erased_at for asked, p in players.items()):
        return False
    return not any(player_queries.former_names_of(db, version.player_ids).values())


def disputes(
    db: Connection, reader: Caller, tournament: Tournament, found: Sequence[Dispute]
) -> list[DisputeView]:
    ids = filter(None, chain(*(dispute.player_ids for dispute in found)))
    named = display_names.by_id(db, tournament, reader, ids)
    return [DisputeView(each, [named.get(id_ or "") for id_ in each.player_ids]) for each in found]
