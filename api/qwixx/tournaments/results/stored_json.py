"""Reads and writes the JSON of evidence, verdicts and differences.

The database, the answers and the archive all have this one form. Every release must go on reading
what an earlier one wrote.
"""

from collections.abc import Sequence
from typing import Any

from qwixx.judging import json_forms
from qwixx.problems import field_path, json_pointer
from qwixx.rules import FinalSheet, Game, Layout
from qwixx.tournaments.results.model import Difference, ResultFinding, ResultVerdict, TableEvidence

Json = dict[str, Any]


def dump_evidence(evidence: TableEvidence) -> Json:
    game = evidence.game and json_forms.dump_game(evidence.game)
    return {
        "sheets": list(map(_dump_sheet, evidence.sheets)),
        "game": game and {name: value for name, value in game.items() if name != "players"},
        "ended_early": evidence.ended_early,
    }


def _dump_sheet(sheet: FinalSheet) -> Json:
    """Write a sheet that is in order already. Beside a total, null penalties are unknown ones."""
    given = {name: _plain(value) for name, value in sheet._asdict().items() if value is not None}
    return given | {"penalties": sheet.penalties}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    return list(value) if isinstance(value, tuple) else value


def load_evidence(sheets: Sequence[Json], game: Json | None, ended_early: bool) -> TableEvidence:
    log = json_forms.load_game({"players": [""] * len(sheets), **game}) if game else None
    return TableEvidence(tuple(map(json_forms.load_sheet, sheets)), log, ended_early)


def as_stored(
    sheets: Sequence[FinalSheet], game: Game | None, ended_early: bool, layout: Layout | None
) -> TableEvidence:
    """Put evidence into the form in which it is read back, so that the two can be compared."""
    unnamed = [json_forms.dump_sheet(sheet._replace(player=None), layout) for sheet in sheets]
    log = json_forms.dump_game(game._replace(players=[""] * len(sheets))) if game else None
    return load_evidence(unnamed, log, ended_early)


def dump_verdict(verdict: ResultVerdict) -> Json:
    return {
        "scores": list(map(json_forms.dump_score, verdict.scores)),
        "places": list(verdict.places),
        "ended_by": list(verdict.ended_by),
        "reachability": verdict.reachability,
        "violations": list(map(json_forms.dump_finding, verdict.violations)),
        "warnings": list(map(json_forms.dump_finding, verdict.warnings)),
    }


def load_verdict(stored: Json) -> ResultVerdict:
    return ResultVerdict(
        tuple(map(json_forms.load_score, stored["scores"])),
        tuple(stored["places"]),
        tuple(stored["ended_by"]),
        stored["reachability"],
        tuple(ResultFinding(**finding) for finding in stored["violations"]),
        tuple(ResultFinding(**finding) for finding in stored["warnings"]),
    )


def dump_differences(differences: Sequence[Difference]) -> list[Json]:
    return [
        {
            "pointer": json_pointer(each.field),
            "player_id": each.player_id,
            "subject": each.subject,
            "row": each.row,
            "stored": _plain(each.stored),
            "posted": _plain(each.posted),
        }
        for each in differences
    ]


def load_differences(stored: Sequence[Json]) -> list[Difference]:
    names = ("player_id", "subject", "row", "stored", "posted")
    return [
        Difference(field_path(each["pointer"]), *(each[name] for name in names)) for each in stored
    ]
