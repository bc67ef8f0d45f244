"""Writes an archive as the JSON document of format 1. The same state gives the same document."""

import datetime as dt
from dataclasses import fields
from typing import Any

from qwixx.archives.digests import digest
from qwixx.archives.model import FORMAT, Archive, ArchivedPost, ArchivedResult, ArchivedVersion
from qwixx.archives.schemas import records
from qwixx.rest.schemas.base import RequestSchema
from qwixx.rest.schemas.fields import rounded
from qwixx.rules import Game
from qwixx.tournaments.cuts.model import CUT_METHODS, TIES, Cut
from qwixx.tournaments.entrants.model import Entry
from qwixx.tournaments.model import TournamentSettings
from qwixx.tournaments.results import stored_json
from qwixx.tournaments.results.model import TableEvidence
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds.model import Override


class GrowingRecord:
    """Writes every field of a dataclass that may gain more, such as the tournament's settings.

    A field that comes after `last_in_format_1` is left out while it has the default that `schema`
    reads in its place. So an archive from before the field existed still equals today's.
    """

    def __init__(self, record: type, schema: RequestSchema, last_in_format_1: str) -> None:
        self._names = [field.name for field in fields(record)]
        later = self._names[self._names.index(last_in_format_1) + 1 :]
        self._defaults = {name: schema.fields[name].load_default for name in later}

    def dump(self, record: object) -> Json:
        return {
            name: value
            for name, value in _members(record, *self._names).items()
            if name not in self._defaults or value != self._defaults[name]
        }


_SETTINGS = GrowingRecord(TournamentSettings, records.ArchivedTournamentSchema(), "entries_closed")
_OVERRIDE = GrowingRecord(Override, records.ArchivedRoundSchema(), "rules")
_ENTRY = GrowingRecord(Entry, records.ArchivedEntrantSchema(), "on_the_spot")


def dump(archive: Archive) -> Json:
    tournament = archive.tournament
    return {
        "format": FORMAT,
        "id": archive.id,
        "tournament": _SETTINGS.dump(tournament.settings)
        | _members(tournament, "state", "demo", "created_at"),
        "rounds": list(map(_OVERRIDE.dump, archive.rounds)),
        "authors": list(map(_all_members, archive.authors)),
        "players": list(map(_all_members, archive.players)),
        "entrants": list(map(_ENTRY.dump, archive.entrants)),
        "keep_apart": archive.keep_apart,
        "seatings": [
            _all_members(each.draw) | {"tables": each.tables} for each in archive.seatings
        ],
        "results": list(map(_result, archive.results)),
        "adjustments": [
            _members(each, "id", "player_id", "round", "reason", "created_at")
            | {"amount": rounded(each.amount)}
            for each in archive.adjustments
        ],
        "cuts": list(map(_cut, archive.cuts)),
        "roll_offs": [
            {"stage": each.stage, "player_ids": each.order} for each in archive.roll_offs
        ],
        "audit": list(map(_all_members, archive.audit)),
    }


def digest_of(archive: Archive) -> str:
    """Work out the digest that this archive's document has when it is received."""
    return digest(dump(archive))


def _members(record: object, *names: str) -> Json:
    return {name: _plain(getattr(record, name)) for name in names}


def _all_members(record: Any) -> Json:
    return _members(record, *(field.name for field in fields(record)))


def _plain(value: object) -> object:
    # To the microsecond, which keeps the order of what happened within one second.
    if isinstance(value, dt.datetime):
        return value.isoformat().replace("+00:00", "Z")
    return value.isoformat() if isinstance(value, dt.date) else value


def _cut(cut: Cut) -> Json:
    """Write a cut. What came after the first release is left out while it has its default."""
    later = {
        "method": cut.method != CUT_METHODS[0] and cut.method,
        "ties": cut.ties != TIES[0] and cut.ties,
        "scoring": cut.scoring and _all_members(cut.scoring),
        "scoring_before": cut.scoring_before and _all_members(cut.scoring_before),
        "substitutions": [{"player_id": p, "replaces_id": r} for p, r in cut.replaced.items()],
    }
    first = _members(cut, "first_round", "rounds_before", "player_ids", "created_at")
    return first | {name: value for name, value in later.items() if value}


def _result(result: ArchivedResult) -> Json:
    return _members(result, "id", "source") | {"versions": list(map(_version, result.versions))}


def _version(version: ArchivedVersion) -> Json:
    ruling = version.submission.ruling
    return {
        **_members(version.submission, "round", "table"),
        **(_members(version.submission, "played_at") if version.submission.played_at else {}),
        **version.round_rules._asdict(),
        **_evidence(version),
        "ruling": ruling and {"reason": ruling},
        **_members(version, "void", "reason", "confirmed_at", "by", "created_at"),
        "disputes": [
            _members(each, "id", "dismissed_at")
            | _evidence(each)
            | _members(each, "by", "created_at")
            for each in version.disputes
        ],
    }


def _evidence(post: ArchivedPost) -> Json:
    """Write the sheets or the log as a request has them, with ids for names."""
    given, ended_early = post.submission.evidence, post.submission.ended_early
    if isinstance(given, Game):
        game = stored_json.dump_evidence(TableEvidence((), given, ended_early))["game"]
        return {"game": {"player_ids": post.player_ids, **game}, "ended_early": ended_early}
    sheets = stored_json.dump_evidence(TableEvidence(tuple(given), None, ended_early))["sheets"]
    seats = zip(post.player_ids, sheets, strict=True)
    return {
        "sheets": [{"player_id": id_, **sheet} for id_, sheet in seats],
        "ended_early": ended_early,
    }
